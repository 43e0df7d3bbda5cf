"""The whole product through each interface, as ratios to a bare `transformers` pipeline."""

import csv
import json
import random
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from itertools import chain, count, islice
from pathlib import Path
from statistics import mean, median
from urllib.request import Request, urlopen

from benchmarks import sockets
from benchmarks.bench import Bench, cpu_timed, table, timed
from benchmarks.site import XUNJIAN, cookies, serving, trained_site

SOCKETS, CARDS, ROWS, SAMPLE = 500, 3000, 10_000, 200
SYLLABLES = "青墩菱塘桃源龙湾安宁柳林金沙梅岭松江云溪凤城杨桥莲花"
DECIDED, OPEN = "1号主变油箱冒烟", "1号主变油箱漏油"
ONE_CALL = "from transformers import pipeline; pipeline('text-classification', {!r})({!r})"
# A small process between, since a child's peak memory starts from its parent's.
LAUNCHER = """import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"""

Rows = Iterator[list[str]]


def run(bench: Bench) -> None:
    trained_site(bench)
    texts = distinct([case["turns"][0] for case in bench.cases()])
    calls = _baseline(bench.chinese, list(islice(texts, SAMPLE)))
    rows = [
        ["one baseline call", f"{median(calls) * 1000:.0f} ms; {1 / mean(calls):.1f} a second", ""]
    ]
    files = _files(texts, 1 / mean(calls))
    for row in chain(_served(texts, calls), _commands(bench.chinese), _criteria(texts), files):
        print(*row, sep="; ", file=sys.stderr)
        rows.append(row)
    table("Speed", ["", "measured", "ratio to the baseline"], rows)


def distinct(texts: Sequence[str]) -> Iterator[str]:
    """The texts over and over, each time at another station, so that no cache can answer."""
    chance, seen = random.Random(), set()
    for number in count():
        text = f"{''.join(chance.sample(SYLLABLES, 3))}变，{texts[number % len(texts)]}"
        if text not in seen:
            seen.add(text)
            yield text


def _baseline(encoder: str, texts: list[str]) -> list[float]:
    from transformers import pipeline

    classify = pipeline("text-classification", encoder, device="cpu")
    return [timed(classify, text) for text in texts][10:]


def _process(*command: object) -> tuple[float, float]:
    """Its seconds, and the megabytes of its largest process."""
    launched = [sys.executable, "-c", LAUNCHER, *map(str, command)]
    seconds, kilobytes = subprocess.run(launched, check=True, capture_output=True).stdout.split()
    return float(seconds), int(kilobytes) / 1024


def _commands(encoder: str) -> Rows:
    commands = {
        "a baseline process": [sys.executable, "-c", ONE_CALL.format(encoder, OPEN)],
        "`--help`": [XUNJIAN, "--help"],
        "`assess`, decided": [XUNJIAN, "assess", DECIDED],
        "`assess`, open, with the encoder's opinion": [XUNJIAN, "assess", OPEN],
    }
    rounds = [[_process(*command)[0] for command in commands.values()] for _ in range(3)]
    seconds = [median(times) for times in zip(*rounds, strict=True)]
    for name, spent in zip(commands, seconds, strict=True):
        yield [name, f"{spent:.2f} s", f"{spent / seconds[0]:.2f} of its time"]


def _files(texts: Iterator[str], baseline: float) -> Rows:
    for size, options in (ROWS, []), (ROWS, ["--json"]), (5 * ROWS, []):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "log.csv")
            with path.open("w", encoding="utf-8", newline="") as log:
                csv.writer(log).writerows([["text"], *([text] for text in islice(texts, size))])
            seconds, megabytes = _process(XUNJIAN, "assess", "--file", path, *options)
        yield [
            f"`{' '.join(['assess --file', *options])}`, {size:,} rows",
            f"{size / seconds:.0f} rows a second; {megabytes:.0f} MB",
            f"{size / seconds / baseline:.1f} times its rate",
        ]


def _criteria(texts: Iterator[str]) -> Rows:
    """Nine more copies of the rows: on new equipment, and as new parts of the same equipment."""
    from assistant.replies.assessor import Assessor
    from knowledge.pack import DEFECTS, Pack

    assessor = Assessor()
    content = assessor.pack.content

    def enlarged(column: str) -> Pack:
        rows = [
            row | {"id": f"{row['id']}{mark}", column: f"{mark}型{row[column].split(';')[0]}"}
            for mark in "甲乙丙丁戊己庚辛壬"
            for row in content[DEFECTS]
        ]
        return Pack({**content, DEFECTS: content[DEFECTS] + rows})

    packs = [assessor.pack, enlarged("equipment"), enlarged("part")]
    seconds = [0.0] * len(packs)
    for number, text in enumerate(islice(texts, 4 * SAMPLE)):
        for place, assessor.pack in enumerate(packs):
            spent = cpu_timed(assessor.read, text)
            seconds[place] += spent if number >= 2 * SAMPLE else 0
    for name, spent in zip(["new equipment", "new parts"], seconds[1:], strict=True):
        ratio = f"{spent / seconds[0]:.2f} times the starter pack's"
        yield [f"ten times the criteria, as {name}", f"{spent / SAMPLE * 500:.1f} ms", ratio]


def _served(texts: Iterator[str], calls: list[float]) -> Rows:
    from django.contrib.auth.models import User
    from rest_framework.authtoken.models import Token

    crowd = cookies(SOCKETS)
    token = Token.objects.get_or_create(user=User.objects.get(username="inspector-0"))[0]

    def spread(name: str, seconds: list[float]) -> list[str]:
        middle, high = median(seconds), sorted(seconds)[int(len(seconds) * 0.95)]
        measured = f"{middle * 1000:.0f} ms; 95th percentile {high * 1000:.0f} ms"
        return [name, measured, f"{middle / median(calls):.2f} of its time"]

    def over_rest(text: str) -> float:
        headers = {"Authorization": f"Token {token}", "Content-Type": "application/json"}
        body = json.dumps({"text": text}).encode()
        request = Request(f"http://{address}/api/v1/assessments/", body, headers)
        return timed(lambda: urlopen(request).read())  # noqa: S310

    def over_socket(sent: Iterator[str], field: str, size: int = SAMPLE) -> list[float]:
        return sockets.one_at_a_time(address, crowd[0], list(islice(sent, size)), field)

    with serving() as address:
        over_socket(texts, "complete", 20)  # waits for the models to load
        yield spread("REST", [*map(over_rest, islice(texts, SAMPLE))])
        yield spread("socket, card and opinion", over_socket(texts, "complete"))
        yield spread("socket, card", over_socket(texts, "reply"))
        longest = ("；".join(islice(texts, 200))[:2000] for _ in count())
        yield spread("socket, card for 2,000 characters", over_socket(longest, "reply", 5))
        rate = sockets.cards_a_second(address, crowd, list(islice(texts, CARDS)))
        yield [
            f"{SOCKETS} sockets",
            f"{rate:.0f} cards a second",
            f"{rate * mean(calls):.1f} times its rate",
        ]
