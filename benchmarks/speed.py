"""Times a trained site through each interface, beside a plain `transformers` pipeline.

XUNJIAN_HOME=<a scratch site, after `xunjian train`> python benchmarks/speed.py CASES.jsonl
"""

import argparse
import csv
import json
import os
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from urllib.request import Request, urlopen
from uuid import uuid4

import django
from websockets.sync.client import connect

XUNJIAN = Path(sys.executable).with_name("xunjian")
TABLE_ROWS = 2000


def timed(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def report(name: str, seconds: Iterable[float]) -> None:
    ordered = sorted(seconds)
    median, high = statistics.median(ordered), ordered[int(len(ordered) * 0.95)]
    print(
        f"{name}: median {median * 1000:.0f} ms, 95th percentile {high * 1000:.0f} ms", flush=True
    )


def time_pipeline(texts: list[str]) -> None:
    from transformers import pipeline

    from training.models import Task
    from training.versions import newest_run

    classify = pipeline("text-classification", newest_run(Task.DEFECT_LEVEL).encoder)
    classify(texts[0])
    report("pipeline, one text", (timed(lambda text=text: classify(text)) for text in texts))


def time_commands(texts: list[str]) -> None:
    def run(*arguments: str) -> float:
        command = [XUNJIAN, *arguments]
        return timed(lambda: subprocess.run(command, check=True, capture_output=True))

    report("--help", (run("--help") for _ in range(3)))
    report("assess, decided", (run("assess", "1号主变油箱冒烟") for _ in range(3)))
    report("assess, open", (run("assess", "1号主变油箱漏油") for _ in range(3)))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "log.csv")
        with path.open("w", encoding="utf-8", newline="") as table:
            rows = ([f"{n}、{texts[n % len(texts)]}"] for n in range(TABLE_ROWS))
            csv.writer(table).writerows([["text"], *rows])
        print(f"assess --file: {TABLE_ROWS / run('assess', '--file', str(path)):.0f} rows a second")


def time_server(texts: list[str], address: str) -> None:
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
            ws.recv()
            start, card = time.perf_counter(), 0.0
            ws.send(json.dumps({"text": text}))
            while True:
                event = json.loads(ws.recv())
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
    report("socket, card", cards)
    report("socket, card and opinion", opinions)
    report("REST", map(over_rest, texts))
    longest = ["；".join(texts[n:] + texts)[:2000] for n in range(0, 50, 10)]
    report("socket, card for 2,000 characters", (over_socket(text)[0] for text in longest))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", type=Path)
    lines = parser.parse_args().cases.read_text(encoding="utf-8").splitlines()
    texts = [json.loads(line)["turns"][0] for line in lines]
    os.environ["DJANGO_SETTINGS_MODULE"] = "assistant.settings"
    django.setup()

    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    serve = [XUNJIAN, "serve", "--port", str(port)]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
        try:
            next(line for line in server.stdout if str(port) in line)
            time_server(texts, f"127.0.0.1:{port}")
        finally:
            server.terminate()
    time_commands(texts)
    time_pipeline(texts)


if __name__ == "__main__":
    main()
