import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import uvicorn
from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from uvicorn.supervisors import Multiprocess

from assistant import tasks
from assistant.bootstrap import ADMIN, create_first_admin
from assistant.cli import spawn
from assistant.replies.assessor import Assessor
from knowledge.store import current_pack
from training import runs

MOST_FRAME_BYTES = 2**22


class Command(BaseCommand):
    help = "Serve the whole product on 127.0.0.1."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=port, default=8000)
        parser.add_argument("--host", default="127.0.0.1", help="the address to listen on")
        parser.add_argument("--workers", type=int, default=1, help="web processes; needs REDIS_URL")

    def handle(self, *, host: str, port: int, workers: int, **options: Any) -> None:
        if workers > 1 and not settings.REDIS_URL:
            raise CommandError("Several web processes need REDIS_URL, to push to each other.")
        config = uvicorn.Config(
            "assistant.asgi:application",
            host,
            port,
            lifespan="on",
            workers=workers,
            timeout_worker_healthcheck=60,  # a new process first loads the standards
            log_level="warning",
            ws_max_size=MOST_FRAME_BYTES,
            timeout_graceful_shutdown=5,
        )
        listener = config.bind_socket()  # first, so that a port in use is reported at once
        if not settings.REDIS_URL:
            runs.train(current_pack(), runs.FAST)
            Assessor().warm_up(runs.FAST)
        if workers == 1:  # otherwise each process loads its own
            config.load()
        listener.listen(config.backlog)
        if password := create_first_admin():
            self.stdout.write(f"Log in as {ADMIN} with password {password} (shown only this once)")
        self.stdout.write(f"Xunjian is at http://{host}:{port}/")
        self.stdout.flush()

        # uvicorn raises the signal again after shutting down; exiting lets the trainer be stopped.
        signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
        with _slow_training():
            if workers > 1:
                Multiprocess(config, [listener]).run()
            else:
                uvicorn.Server(config).run([listener])


def port(text: str) -> int:
    if not 0 < int(text) < 2**16:
        raise ValueError(text)
    return int(text)


@contextmanager
def _slow_training() -> Iterator[None]:
    trainer = None
    if runs.untrained(runs.SLOW):
        if settings.REDIS_URL:
            tasks.dispatch(tasks.train_risk_models)
        else:
            trainer = spawn("train", "--background")
    try:
        yield
    finally:
        if trainer:
            trainer.terminate()
