"""Kills the parts of a busy site, and checks that nothing is lost or done twice.

python -m benchmarks.faults stack      a worker, a web process, Redis, Neo4j and PostgreSQL, in turn
python -m benchmarks.faults alone      every worker: how long a reply then takes
python -m benchmarks.faults embedded   the embedded server, five times
python -m benchmarks.faults idle       a socket that says nothing for ten minutes, on Redis

Each makes a scratch site, and exits with 1 if a check fails.
"""

import argparse
import asyncio
import json
import os
import random
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple
from uuid import uuid4

import django
import psutil
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

from benchmarks.bench import table
from deploy.stack import XUNJIAN, Ports, Service, Stack, erase, start, web_server

CRITICAL = "{}号主变油箱冒烟"
TEXTS = (
    CRITICAL,
    "{}号主变油箱漏油，每3秒一滴，油位正常",
    "{}号主变油箱漏油，每9秒一滴，油位正常",
)
PING_EVERY, LONGEST_RETRY = 15, 5  # seconds, as in the chat page
OUTAGE, SPREAD, PATIENCE = 8, 5, 300  # seconds
PROMISED = 5  # seconds to a reply with no worker up

numbers = count(1)
failures: list[str] = []


@dataclass
class Sent:
    """One message, and all that its sender was told of it."""

    number: int = field(default_factory=lambda: next(numbers))
    at: float = field(default_factory=time.monotonic)
    seqs: set[int] = field(default_factory=set)
    levels: set[str | None] = field(default_factory=set)
    seconds: float = 0
    card: dict[str, Any] = field(default_factory=dict)
    final: dict[str, Any] = field(default_factory=dict)

    @property
    def is_critical(self) -> bool:
        return TEXTS[self.number % len(TEXTS)] == CRITICAL

    @property
    def text(self) -> str:
        return TEXTS[self.number % len(TEXTS)].format(self.number)

    def hear(self, entry: dict[str, Any]) -> None:
        self.seqs.add(entry["seq"])
        if reply := entry["reply"]:
            self.levels.add(reply.get("level"))
            if not self.card:
                self.card, self.seconds = reply, time.monotonic() - self.at
            if entry["complete"]:
                self.final = reply


class Phone:
    """Does as the chat page does: reconnects, resends what was not acknowledged, and pings."""

    def __init__(self, port: int, session: str, pings: bool) -> None:
        self.url = f"ws://127.0.0.1:{port}/ws/conversations/{uuid4()}/"
        self.headers, self.pings = {"Cookie": f"sessionid={session}"}, pings
        self.sent: dict[str, Sent] = {}
        self.socket: ClientConnection | None = None
        self.connections = 0
        self.running = asyncio.create_task(self._stay_connected())

    async def say(self, after: float = 0) -> Sent:
        await asyncio.sleep(after)
        message = Sent()
        self.sent[str(message.number)] = message
        with suppress(WebSocketException):
            await self._send(message)
        return message

    async def _send(self, message: Sent) -> None:
        if self.socket:
            event = {"text": message.text, "client_id": str(message.number)}
            await self.socket.send(json.dumps(event))

    def _after(self) -> int:
        done = {seq for message in self.sent.values() if message.final for seq in message.seqs}
        return next(seq for seq in count() if seq + 1 not in done)

    async def _stay_connected(self) -> None:
        delay = 0.5
        while True:
            with suppress(OSError, TimeoutError, WebSocketException):
                url = f"{self.url}?after={self._after()}"
                options = {"additional_headers": self.headers, "ping_interval": None, "proxy": None}
                async with connect(url, **options) as self.socket:
                    self.connections += 1
                    for message in [each for each in self.sent.values() if not each.seqs]:
                        await self._send(message)
                    while True:
                        await self._listen(self.socket)
                        delay = 0.5
            self.socket = None
            await asyncio.sleep(delay)
            delay = min(2 * delay, LONGEST_RETRY)

    async def _listen(self, socket: ClientConnection) -> None:
        try:
            async with asyncio.timeout(PING_EVERY if self.pings else None):
                event = json.loads(await socket.recv())
        except TimeoutError:
            await socket.send(json.dumps({"type": "ping", "after": self._after()}))
            return
        if event["type"] == "entry":
            self.sent[event["client_id"]].hear(event)
        elif event["type"] == "error":
            failures.append(f"A message was refused: {event}")


class Fault(NamedTuple):
    name: str
    cause: Callable[[], object]
    mend: Callable[[], object]


def check(holds: object, claim: str) -> None:
    print(f"{'ok    ' if holds else 'FAILED'} {claim}", flush=True)
    if not holds:
        failures.append(claim)


async def until(condition: Callable[[], object]) -> bool:
    deadline = time.monotonic() + PATIENCE
    while not (is_met := bool(condition())) and time.monotonic() < deadline:
        await asyncio.sleep(0.01)
    return is_met


async def wave(phones: list[Phone], seconds: float) -> list[Sent]:
    return await asyncio.gather(*(phone.say(random.uniform(0, seconds)) for phone in phones))


async def strike(phones: list[Phone], fault: Fault) -> list[str]:
    """Each socket sends four messages: before, at the very moment, during, and after."""
    print(f"Fault: {fault.name}", file=sys.stderr)
    sent = await wave(phones, SPREAD)
    await until(lambda: all(message.card for message in sent))
    burst = await wave(phones, 0)
    await until(lambda: any(message.seqs for message in burst))
    in_flight = sum(not message.card for message in burst)
    await asyncio.to_thread(fault.cause)
    sent += burst + await wave(phones, OUTAGE)
    sent += (await asyncio.gather(wave(phones, SPREAD), asyncio.to_thread(fault.mend)))[0]
    await until(lambda: all(message.final for message in sent))
    seconds = [message.seconds for message in sent]
    alone = sum(not message.card.get("type_model") for message in sent)
    times = f"{statistics.median(seconds):.1f} s", f"{max(seconds):.1f} s"
    return [fault.name, str(len(sent)), str(in_flight), str(alone), *times]


async def endure(phones: list[Phone], faults: list[Fault]) -> None:
    rows = [await strike(phones, fault) for fault in faults]
    header = ["fault", "messages", "in flight", "by the standards alone", "median", "slowest"]
    table("From sending to the card", header, rows)


async def with_no_worker(phones: list[Phone], stack: Stack) -> None:
    for worker in stack.assessors:
        worker.kill()
    sent: list[Sent] = []
    for when, pause in ("just after", 0), ("once its heartbeat is missed", 15):
        await asyncio.sleep(pause)
        sent.extend(latest := await wave(phones, SPREAD))
        await until(lambda: all(message.card for message in sent))
        seconds = [message.seconds for message in latest]
        times = f"median {statistics.median(seconds):.1f} s, slowest {max(seconds):.1f} s"
        check(max(seconds) <= PROMISED, f"{len(latest)} replies with no worker, {when}: {times}")
    check(all(m.card["notices"] and not m.final for m in sent), "each said that it had no model")
    escalated = await asyncio.to_thread(_escalated)
    check(all(escalated[str(m.number)] == m.is_critical for m in sent), "escalations did not wait")
    start(stack.assessors[0])
    began = time.monotonic()
    await until(lambda: all(message.final for message in sent))
    print(f"The opinions had followed {time.monotonic() - began:.0f} s after a worker was started")


async def stay_idle(phones: list[Phone], seconds: int) -> None:
    await asyncio.sleep(seconds)
    sent = await wave(phones, 0)
    await until(lambda: all(message.final for message in sent))
    check(all(phone.connections == 1 for phone in phones), f"no socket closed in {seconds} s")
    check(all(m.final for m in sent), "a worker's opinions then reached them, without a ping")


def _escalated() -> Counter[str]:
    """How many escalations name each number."""
    from assistant.models import Escalation

    assets = Escalation.objects.values_list("asset", flat=True)
    return Counter(asset.partition("号")[0] for asset in assets)


def verify(sent: list[Sent]) -> None:
    from assistant.models import Escalation, Event, Message

    stored = Counter(Message.objects.values_list("client_id", flat=True))
    replies = Message.objects.filter(assessment__reply__has_key="level")
    answered = Counter(replies.values_list("client_id", flat=True))
    once = Counter(str(message.number) for message in sent)
    critical = Counter(str(message.number) for message in sent if message.is_critical)
    check(all(len(m.seqs) == 1 for m in sent), f"all {len(sent):,} were acknowledged, in one place")
    check(stored == answered == once, "each is stored once, with one reply")
    check(all(m.final and len(m.levels) == 1 for m in sent), "each sender saw that one reply")
    opinions = Counter(message.final.get("opinion", {}).get("status") for message in sent)
    check(opinions.keys() == {"given"}, f"each has the models' opinion: {dict(opinions)}")
    check(_escalated() == critical, f"the {len(critical)} critical ones alone have one escalation")
    raised = Event.objects.filter(action=Event.Action.RAISE).count()
    check(raised == Escalation.objects.count(), "each escalation was raised once")


def sessions(how_many: int) -> Iterator[str]:
    from django.contrib.auth.models import User
    from django.test import Client

    for number in range(how_many):
        browser = Client()
        browser.force_login(User.objects.create_user(f"inspector{number}"))
        yield browser.cookies["sessionid"].value


def wait_for(what: str, condition: Callable[[], object]) -> None:
    print(f"Waiting for {what}", file=sys.stderr)
    deadline = time.monotonic() + 12 * PATIENCE
    while not condition():
        if time.monotonic() > deadline:
            raise SystemExit(f"Gave up waiting for {what}.")
        time.sleep(1)


def killing(name: str, service: Service) -> Fault:
    return Fault(name, service.kill, lambda: start(service))


def stack_faults(stack: Stack) -> list[Fault]:
    def kill_the_busiest_web_process() -> None:
        assert stack.web.process
        children = psutil.Process(stack.web.process.pid).children()
        max(children, key=lambda child: len(child.net_connections())).kill()

    database = stack["postgresql"]
    return [
        killing("a worker killed", stack.assessors[0]),
        Fault("a web process killed", kill_the_busiest_web_process, stack.web.wait),
        killing("Redis killed", stack["redis"]),
        killing("Neo4j killed", stack["neo4j"]),
        Fault("PostgreSQL restarted", database.stop, lambda: start(database)),
    ]


def restore(backup: Path | None) -> None:
    if backup:
        subprocess.run([*XUNJIAN, "restore", backup], check=True)


Scenario = Callable[[list[Phone]], Awaitable[None]]


def open_site(given: argparse.Namespace, home: Path, closing: ExitStack) -> Scenario:
    if given.scenario == "embedded":
        os.environ.update(XUNJIAN_HOME=str(home), DATABASE_URL="", REDIS_URL="", NEO4J_URL="")
        (home / "logs").mkdir()
        server = web_server(home, given.port, {})
        closing.callback(server.stop)
        restore(given.backup)
        start(server)
        return lambda phones: endure(phones, [killing("the server killed", server)] * 5)
    is_whole = given.scenario == "stack"
    ports = Ports(given.port, given.port + 1, given.port + 2, given.port + 3 if is_whole else None)
    stack = Stack(home, ports, workers=2 if is_whole else 1)
    closing.enter_context(stack).start_servers()
    os.environ.update(stack.env)
    restore(given.backup)
    stack.start_site()
    return {
        "stack": lambda phones: endure(phones, stack_faults(stack)),
        "alone": lambda phones: with_no_worker(phones, stack),
        "idle": lambda phones: stay_idle(phones, given.idle),
    }[given.scenario]


async def play(scenario: Scenario, given: argparse.Namespace, keys: list[str]) -> list[Sent]:
    phones = [Phone(given.port, key, pings=given.scenario != "idle") for key in keys]
    await until(lambda: all(phone.socket for phone in phones))
    await scenario(phones)
    return [message for phone in phones for message in phone.sent.values()]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("scenario", choices=("stack", "alone", "embedded", "idle"))
    parser.add_argument("--sockets", type=int, default=100)
    parser.add_argument("--idle", type=int, default=600, metavar="SECONDS")
    parser.add_argument("--port", type=int, default=8170, help="and the three after it")
    parser.add_argument("--backup", type=Path, help="of a trained site with no messages")
    given = parser.parse_args()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # so that the site is stopped too
    os.environ.update(DJANGO_SETTINGS_MODULE="assistant.settings", XUNJIAN_STORAGE="")
    home = Path(tempfile.mkdtemp(prefix="xunjian-faults-"))
    print(f"The site and its logs are in {home}, and are kept if a check fails", file=sys.stderr)
    with ExitStack() as closing:
        scenario = open_site(given, home, closing)
        django.setup()
        from django.db import connection

        from assistant import workers
        from knowledge.graph.stores import neo4j_state
        from training import runs

        wait_for("the first models", lambda: not runs.untrained(runs.FAST + runs.SLOW))
        wait_for("a worker", lambda: any("assess" in each.queues for each in workers.alive()))
        keys = [*sessions(given.sockets)]
        connection.close()
        verify(asyncio.run(play(scenario, given, keys)))
        wait_for("Neo4j, if any, to catch up", lambda: neo4j_state() in ("off", "current"))
    if failures:
        sys.exit(1)
    erase(home)


if __name__ == "__main__":
    main()
