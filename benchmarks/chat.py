"""A new site from its first start: its models on the cases, and its speed by each interface."""

import csv
import json
import os
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any
from urllib.request import Request, urlopen
from uuid import uuid4

import django
from websockets.sync.client import connect

from benchmarks.bench import Bench, table, timed
from classifiers.base import Labelled
from training.evaluation import score

XUNJIAN = Path(sys.executable).with_name("xunjian")
TABLE_ROWS = 2000
DECIDED, OPEN = "1号主变油箱冒烟", "1号主变油箱漏油"

Rows = Iterator[list[str]]


def run(bench: Bench) -> None:
    lines = (bench.material / "cases" / "cases.jsonl").read_text(encoding="utf-8").splitlines()
    cases = [*map(json.loads, lines)]
    texts = [case["turns"][0] for case in cases]
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(
            XUNJIAN_HOME=home,
            XUNJIAN_ENCODER=bench.chinese,
            DJANGO_SETTINGS_MODULE="assistant.settings",
        )
        rows = [
            ["first reply of a new site", f"{_command('assess', DECIDED):.0f} s"],
            ["training the risk models", f"{_command('train'):.0f} s"],
        ]
        django.setup()
        header = ["task", "cases", "accuracy", "95% interval", "calibration error", "abstained"]
        table("A new site's models alone, on the cases", header, _on_cases(cases))
        table("A site's speed", ["", "time"], [*rows, *_served(texts), *_commands(texts)])


def _on_cases(cases: list[dict[str, Any]]) -> Rows:
    from knowledge.store import current_pack
    from training.models import Task
    from training.versions import served

    pack = current_pack()
    type_of = {row.id: pack.type_of(s) for s in pack.subjects for row in s.criteria}
    cases = [c for c in cases if c["kind"] == "defect" and len(c.get("findings", [])) == 1]
    labelled = {
        Task.DEFECT_TYPE: [(c, type_of[c["findings"][0]["row"]]) for c in cases],
        Task.DEFECT_LEVEL: [(c, c["levels"][0]) for c in cases if len(c["levels"]) == 1],
    }
    for task, pairs in labelled.items():
        test = Labelled(["\n".join(c["turns"]) for c, _ in pairs], [label for _, label in pairs])
        cells = (
            "{accuracy:.1%}|{accuracy_low:.1%} to {accuracy_high:.1%}|"
            "{calibration_error:.3f}|{abstained:.0%}"
        ).format(**score(served(pack, task).model, test))
        yield [task, str(len(test)), *cells.split("|")]


def _spread(name: str, seconds: Iterable[float]) -> list[str]:
    ordered = sorted(seconds)
    median, high = statistics.median(ordered), ordered[int(len(ordered) * 0.95)]
    return [name, f"{median * 1000:.0f} ms; 95th percentile {high * 1000:.0f} ms"]


def _command(*arguments: str) -> float:
    return timed(lambda: subprocess.run([XUNJIAN, *arguments], check=True, capture_output=True))


def _commands(texts: list[str]) -> Rows:
    for name, text in [("decided", DECIDED), ("open", OPEN)]:
        yield [f"`assess`, {name}", f"{min(_command('assess', text) for _ in range(3)):.1f} s"]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "log.csv")
        with path.open("w", encoding="utf-8", newline="") as log:
            rows = ([f"{n}、{texts[n % len(texts)]}"] for n in range(TABLE_ROWS))
            csv.writer(log).writerows([["text"], *rows])
        rate = TABLE_ROWS / _command("assess", "--file", str(path))
        yield ["`assess --file`", f"{rate:.0f} rows a second"]


def _served(texts: list[str]) -> Rows:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    serve = [XUNJIAN, "serve", "--port", str(port)]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
        try:
            next(line for line in server.stdout if str(port) in line)
            yield from _requests(texts, f"127.0.0.1:{port}")
        finally:
            server.terminate()


def _requests(texts: list[str], address: str) -> Rows:
    from django.contrib.auth.models import User
    from django.test import Client
    from rest_framework.authtoken.models import Token

    user, _ = User.objects.get_or_create(username="benchmark")
    browser = Client()
    browser.force_login(user)
    cookie = {"Cookie": f"sessionid={browser.cookies['sessionid'].value}"}
    token = Token.objects.get_or_create(user=user)[0]

    def over_socket(text: str) -> tuple[float, float]:
        with connect(
            f"ws://{address}/ws/conversations/{uuid4()}/", additional_headers=cookie
        ) as ws:
            while json.loads(ws.recv())["type"] != "ready":
                pass
            start, card = time.perf_counter(), 0.0
            ws.send(json.dumps({"text": text}))
            while True:
                event = json.loads(ws.recv())
                if event["type"] == "error":
                    raise RuntimeError(event["error"]["message"])
                if event["type"] != "entry":
                    continue
                elapsed = time.perf_counter() - start
                card = card or elapsed * bool(event["reply"])
                if event["complete"]:
                    return card, elapsed

    def over_rest(text: str) -> float:
        headers = {"Authorization": f"Token {token}", "Content-Type": "application/json"}
        body = json.dumps({"text": text}).encode()
        request = Request(f"http://{address}/api/v1/assessments/", body, headers)
        return timed(lambda: urlopen(request).read())  # noqa: S310

    over_socket(texts[0])  # waits for the models to load
    cards, opinions = zip(*map(over_socket, texts), strict=True)
    yield _spread("socket, card", cards)
    yield _spread("socket, card and opinion", opinions)
    yield _spread("REST", map(over_rest, texts))
    longest = ["；".join(texts[n:] + texts)[:2000] for n in range(0, 50, 10)]
    yield _spread("socket, card for 2,000 characters", (over_socket(text)[0] for text in longest))
