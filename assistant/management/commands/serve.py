import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import uvicorn
from django.conf import settings
from django.core.management.base import BaseCommand, CommandParser

from assistant import tasks
from assistant.audits import uploads
from assistant.bootstrap import ADMIN, create_first_admin
from assistant.models import Message
from assistant.replies.assessor import Assessor
from knowledge.store import current_pack
from training import runs

HOST = "127.0.0.1"
MOST_FRAME_BYTES = 2**22


class Command(BaseCommand):
    help = "Serve the whole product on 127.0.0.1."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=port, default=8000)

    def handle(self, *, port: int, **options: Any) -> None:
        config = uvicorn.Config(
            "assistant.asgi:application",
            HOST,
            port,
            lifespan="off",
            log_level="warning",
            ws_max_size=MOST_FRAME_BYTES,
            timeout_graceful_shutdown=5,
        )
        listener = config.bind_socket()  # first, so that a port in use is reported at once
        runs.train(current_pack(), runs.FAST)
        Assessor().warm_up(runs.FAST)
        config.load()
        listener.listen()
        if password := create_first_admin():
            self.stdout.write(f"Log in as {ADMIN} with password {password} (shown only this once)")
        self.stdout.write(f"Xunjian is at http://{HOST}:{port}/")
        self.stdout.flush()

        unanswered = Message.objects.filter(assessment=None).values_list("conversation", flat=True)
        for conversation in set(unanswered):
            tasks.dispatch(tasks.answer, conversation)
        for audit in uploads.unfinished():
            tasks.dispatch(tasks.audit, audit.pk)
        tasks.dispatch(tasks.load_risk_models)
        # uvicorn raises the signal again after shutting down; exiting lets the trainer be stopped.
        signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
        with _slow_training(), tasks.keeping_time():
            try:
                uvicorn.Server(config).run([listener])
            finally:
                uploads.stopping.set()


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
            trainer = subprocess.Popen(
                [sys.executable, "-m", "assistant.cli", "train", "--background"]
            )
    try:
        yield
    finally:
        if trainer:
            trainer.terminate()
