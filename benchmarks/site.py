"""A real site in the benchmarks' cache, with its first models."""

import os
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import django

from benchmarks.bench import Bench

XUNJIAN = Path(sys.executable).with_name("xunjian")


def trained_site(bench: Bench) -> None:
    """Makes it this process's site too."""
    os.environ.update(
        XUNJIAN_HOME=str((bench.cache / "site").resolve()),
        XUNJIAN_ENCODER=bench.chinese,
        DJANGO_SETTINGS_MODULE="assistant.settings",
    )
    subprocess.run([XUNJIAN, "train"], check=True, stdout=sys.stderr)
    django.setup()


@contextmanager
def serving() -> Iterator[str]:
    """The server's address."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        address = f"127.0.0.1:{probe.getsockname()[1]}"
    command = [XUNJIAN, "serve", "--port", address.partition(":")[2]]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            next(line for line in server.stdout if address in line)
            yield address
        finally:
            server.terminate()


def cookies(count: int) -> list[str]:
    """The sessions of that many inspectors, in teams of twenty with a supervisor each."""
    from django.contrib.auth.models import User
    from django.test import Client

    from assistant.models import Team

    def member(name: str, team: Team, role: str) -> User:
        user = User.objects.get_or_create(username=name)[0]
        user.memberships.get_or_create(team=team, role=role)
        return user

    made = []
    for number in range(count):
        team = Team.objects.get_or_create(name=f"team {number // 20}")[0]
        member(f"supervisor-{team.pk}", team, "supervisor")
        browser = Client()
        browser.force_login(member(f"inspector-{number}", team, "inspector"))
        made.append(f"sessionid={browser.cookies['sessionid'].value}")
    return made
