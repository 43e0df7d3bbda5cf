"""The production stack on one machine, without Docker: `make stack`, or `python -m deploy.stack`.

PostgreSQL, Redis, Neo4j, the web processes and both kinds of worker, all on 127.0.0.1.
"""

import argparse
import os
import secrets
import shlex
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, Self
from urllib.request import ProxyHandler, build_opener

from assistant.home import open_home, private_file

HOST = "127.0.0.1"
XUNJIAN = sys.executable, "-m", "assistant.cli"
GRACE = 20  # seconds in which a process is to stop
PATIENCE = 600  # and to start


class Ports(NamedTuple):
    web: int = 8000
    postgresql: int = 15432
    redis: int = 16379
    neo4j: int | None = 17690


@dataclass
class Service:
    name: str
    command: Sequence[object]
    log: Path
    is_ready: Callable[[], bool] = lambda: True
    stop_signal: int = signal.SIGTERM
    options: dict[str, Any] = field(default_factory=dict)
    process: subprocess.Popen[bytes] | None = None

    @property
    def is_running(self) -> bool:
        return bool(self.process and self.process.poll() is None)

    def start(self) -> None:
        with private_file(self.log).open("ab") as log:
            options: dict[str, Any] = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log}
            options |= self.options
            command = [*map(str, self.command)]
            self.process = subprocess.Popen(command, start_new_session=True, **options)

    def wait(self) -> None:
        deadline = time.monotonic() + PATIENCE
        while not self.is_ready():
            if not self.is_running or time.monotonic() > deadline:
                ending = self.log.read_text(errors="replace")[-2000:]
                raise SystemExit(f"{self.name} did not start. {self.log} ends:\n{ending}")
            time.sleep(0.2)

    def stop(self) -> None:
        if self.process:
            self.process.send_signal(self.stop_signal)
            with suppress(subprocess.TimeoutExpired):
                self.process.wait(GRACE)
        self.kill()

    def kill(self) -> None:
        """With its children, and with no warning."""
        if self.process:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
            self.process = None


class Stack:
    """Each worker has a home folder of its own, as it would on another host."""

    def __init__(self, home: Path, ports: Ports, web_processes: int = 2, workers: int = 1) -> None:
        self.home, self.ports = open_home(str(home)), ports
        (self.home / "logs").mkdir(exist_ok=True)
        self._password = _kept_password(self.home / "stack_password")
        self.env = self._variables()
        self.servers = [self._postgresql(), self._redis(), *([self._neo4j()] * bool(ports.neo4j))]
        self.web = web_server(self.home, ports.web, self.env, f"--workers={web_processes}")
        self.assessors = [self._worker("assess", number + 1) for number in range(workers)]
        self.trainer = self._worker("train", 1)
        self.services = [*self.servers, self.web, *self.assessors, self.trainer]

    def __getitem__(self, name: str) -> Service:
        return next(service for service in self.services if service.name == name)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        for service in reversed(self.services):
            service.stop()

    def start_servers(self) -> None:
        for port in filter(None, self.ports):
            try:
                socket.create_server((HOST, port)).close()
            except OSError as error:
                raise SystemExit(f"Port {port} cannot be used: {error}") from error
        lines = (f"export {name}={shlex.quote(value)}\n" for name, value in self.env.items())
        private_file(self.home / "stack.env").write_text("".join(lines))
        self._create_cluster()
        start(*self.servers)

    def start_site(self) -> None:
        start(self.web, *self.assessors, self.trainer)

    def _variables(self) -> dict[str, str]:
        password, ports = self._password, self.ports
        return {
            "XUNJIAN_HOME": str(self.home),
            "XUNJIAN_STORAGE": os.environ.get("XUNJIAN_STORAGE") or str(self.home / "files"),
            "DATABASE_URL": f"postgres://xunjian:{password}@{HOST}:{ports.postgresql}/postgres",
            "REDIS_URL": f"redis://:{password}@{HOST}:{ports.redis}/0",
            "NEO4J_URL": f"bolt://neo4j:{password}@{HOST}:{ports.neo4j}" if ports.neo4j else "",
        }

    def _service(self, name: str, *command: object, **details: Any) -> Service:
        return Service(name, command, self.home / "logs" / f"{name}.log", **details)

    def _postgresql(self) -> Service:
        address = "-h", HOST, "-p", str(self.ports.postgresql)
        ask = [_postgresql_program("pg_isready"), "-q", "-U", "xunjian", "-d", "postgres", *address]
        self._cluster = _cluster_folder(self.home / "postgresql")
        return self._service(
            "postgresql",
            *(_postgresql_program("postgres"), "-D", self._cluster, *address, "-k", ""),
            is_ready=lambda: subprocess.call(ask) == 0,
            stop_signal=signal.SIGINT,  # SIGTERM would wait for every client to leave
            options=_as_postgres(),
        )

    def _create_cluster(self) -> None:
        if (self._cluster / "PG_VERSION").exists():
            return
        command = _postgresql_program("initdb"), "--encoding=UTF8", "--locale=C.UTF-8"
        with tempfile.NamedTemporaryFile("w", buffering=1) as password:
            password.write(f"{self._password}\n")
            os.chown(password.name, self._cluster.stat().st_uid, -1)
            login = "--username=xunjian", "--auth=scram-sha-256", f"--pwfile={password.name}"
            subprocess.run(
                [*command, *login, self._cluster],
                check=True,
                stdout=subprocess.DEVNULL,
                **_as_postgres(),
            )

    def _redis(self) -> Service:
        (folder := self.home / "redis").mkdir(exist_ok=True)
        private_file(folder / "redis.conf").write_text(
            f"bind {HOST}\nport {self.ports.redis}\nrequirepass {self._password}\nappendonly yes\n"
        )
        return self._service(
            "redis",
            *(_program("redis-server"), folder / "redis.conf"),
            is_ready=lambda: _listens(self.ports.redis),
            options={"cwd": folder},
        )

    def _neo4j(self) -> Service:
        return self._service(
            "neo4j",
            *(Path(__file__).with_name("neo4j.sh"), self.home / "neo4j", self.ports.neo4j),
            is_ready=lambda: _listens(self.ports.neo4j or 0),
            options={"env": os.environ | {"NEO4J_PASSWORD": self._password}},
        )

    def _worker(self, queue: str, number: int) -> Service:
        name = f"{queue}-{number}"
        env = os.environ | self.env | {"XUNJIAN_HOME": str(self.home / "workers" / name)}
        return self._service(name, *XUNJIAN, "worker", queue, options={"env": env})


def web_server(home: Path, port: int, env: dict[str, str], *options: str) -> Service:
    def is_ready() -> bool:
        with suppress(OSError):
            build_opener(ProxyHandler({})).open(f"http://{HOST}:{port}/readyz", timeout=5).close()
            return True
        return False

    command = *XUNJIAN, "serve", f"--port={port}", *options
    log = home / "logs" / "web.log"
    return Service("web", command, log, is_ready, options={"env": os.environ | env})


def start(*services: Service) -> None:
    for service in services:
        service.start()
    for service in services:
        service.wait()


def erase(home: Path) -> None:
    for folder in (home / "postgresql").resolve(), home:
        shutil.rmtree(folder, ignore_errors=True)


def _kept_password(file: Path) -> str:
    if not private_file(file).stat().st_size:
        file.write_text(secrets.token_hex(16))
    return file.read_text()


def _listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0


def _program(name: str, folders: Sequence[Path] = ()) -> str:
    if found := shutil.which(name, path=os.pathsep.join([*os.get_exec_path(), *map(str, folders)])):
        return found
    raise SystemExit(f"{name} is not installed. On Debian: apt install postgresql redis-server")


def _postgresql_program(name: str) -> str:
    """Debian keeps them off the PATH."""
    return _program(name, sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True))


def _as_postgres() -> dict[str, Any]:
    """PostgreSQL does not run as root."""
    as_root = {"user": "postgres", "group": "postgres", "extra_groups": [], "cwd": "/"}
    return as_root if os.geteuid() == 0 else {}


def _cluster_folder(folder: Path) -> Path:
    """The user postgres cannot enter root's folders, so there it is a link to /var/lib."""
    if _as_postgres() and not folder.exists():
        outside = tempfile.mkdtemp(prefix="xunjian-postgresql-", dir="/var/lib")
        shutil.chown(outside, "postgres", "postgres")
        folder.symlink_to(outside)
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder.resolve()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=Ports().web)
    for name in Ports._fields[1:]:
        default = getattr(Ports(), name)
        parser.add_argument(f"--{name}-port", type=int, default=default, dest=name, metavar="PORT")
    parser.add_argument("--no-neo4j", action="store_true", help="keep the graph in PostgreSQL")
    parser.add_argument("--web-processes", type=int, default=2)
    parser.add_argument("--workers", type=int, default=1, help="on the assess queue")
    given = parser.parse_args()
    ports = Ports(
        given.port, given.postgresql, given.redis, None if given.no_neo4j else given.neo4j
    )
    home = Path(os.environ.get("XUNJIAN_HOME") or "~/.xunjian-stack")

    def stop(*_signal: object) -> None:
        for each in stops:
            signal.signal(each, lambda *_: None)  # a second one must not cut the stopping short
        sys.exit()

    for each in (stops := (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)):
        signal.signal(each, stop)
    with Stack(home, ports, given.web_processes, given.workers) as stack:
        stack.web.options["stdout"] = None  # the first password is shown, and kept in no log
        _say(f"Starting {', '.join(s.name for s in stack.services)}. Logs: {stack.home}/logs")
        stack.start_servers()
        stack.start_site()
        _say(f"Ctrl-C stops it. To run commands on this site: . {stack.home}/stack.env")
        while True:
            time.sleep(2)
            for service in stack.services:
                if not service.is_running:
                    _say(f"{service.name} has stopped, and is started again. See {service.log}")
                    service.kill()
                    service.start()


def _say(text: str) -> None:
    sys.stderr.write(f"{text}\n")


if __name__ == "__main__":
    main()
