import os
import signal
import socket
from typing import Any

from celery.exceptions import WorkerShutdown
from celery.signals import worker_ready
from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from assistant import tasks
from assistant.operations import health
from knowledge.store import current_pack
from training import runs

# Neither pool forks, which CUDA requires. The threads only hand messages to one that batches them.
POOLS = {tasks.ASSESS: ["--pool=threads", "--concurrency=16"], tasks.TRAIN: ["--pool=solo"]}


class Command(BaseCommand):
    help = "Run a Celery worker for one queue."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("queue", choices=tasks.QUEUES)

    def handle(self, *, queue: str, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError("Workers need REDIS_URL. Without it, `xunjian serve` does the work.")
        try:  # or it would train first models, and serve them in place of the site's
            health.reach_storage()
        except FileNotFoundError as error:
            raise CommandError(
                f"{error}. XUNJIAN_STORAGE must be the same on every host. "
                "If the model is lost for good, run `xunjian train`."
            ) from error
        if queue == tasks.ASSESS:  # before it takes a message, which would otherwise wait
            runs.train(current_pack(), runs.FAST)
            tasks.load_models.run()
        else:
            worker_ready.connect(_stop_mid_run)
        name = f"--hostname={queue}-{os.getpid()}@{socket.gethostname()}"
        quiet = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
        tasks.app.worker_main(["worker", f"--queues={queue}", name, *POOLS[queue], *quiet])


def _stop_mid_run(**sender: Any) -> None:
    """Celery's own handler would wait for the run, which may take hours."""

    def stop(*_signal: object) -> None:
        raise WorkerShutdown(0)

    signal.signal(signal.SIGTERM, stop)
