"""Where work runs: on Celery workers when REDIS_URL is set, and in this process otherwise."""

import atexit
import logging
import os
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, suppress
from typing import Any
from uuid import UUID

from celery import Celery, Task, signals
from django.conf import settings
from django.core.management import call_command
from filelock import Timeout
from kombu.exceptions import OperationalError

from assistant.batching import Batcher, log_failure, release_connection
from assistant.cli import spawn

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "assistant.settings")
logger = logging.getLogger(__name__)

ASSESS, TRAIN = QUEUES = ("assess", "train")

app = Celery("xunjian")
app.config_from_object("django.conf:settings", namespace="CELERY")

# A worker imports this module before Django is ready, so each task imports what it needs.


@app.task(name="answer")
def answer(*conversations: UUID) -> None:
    from assistant.conversations import queues

    wait([queues.cards.submit(conversation) for conversation in conversations])


@app.task(name="catch_up", expires=10)
def catch_up() -> None:
    from assistant.conversations import queues

    queues.catch_up()


@app.task(name="audit")
def audit(audit_id: UUID) -> None:
    from assistant.audits import uploads
    from training import locks

    with suppress(Timeout), locks.held(f"audit-{audit_id}", wait=False):  # unless one is at it
        uploads.run_apart(audit_id)


@app.task(name="count_figures")
def count_figures(user_id: int) -> None:
    from assistant.escalations import figures

    figures.recount(user_id)


@app.task(name="load_models")
def load_models() -> None:
    from assistant.replies.assessor import Assessor

    Assessor().warm_up()


@app.task(name="train_risk_models")
def train_risk_models() -> None:
    from knowledge.store import current_pack
    from training import runs

    runs.train(current_pack(), runs.FAST + runs.SLOW)


@app.task(name="run_command")
def run_command(*command: str) -> None:
    call_command(*(word for word in command if word != "--background"))  # a worker stays as it is


def start_command(*command: str) -> None:
    """Training holds the interpreter's lock for long, so it never runs in a thread here."""
    if settings.REDIS_URL:
        try:
            run_command.delay(*command)
        except OperationalError:  # the page shows it waiting, and a worker takes a run up later
            logger.exception("Could not queue %s", command)
        return
    child = spawn(*command)
    atexit.register(child.terminate)
    threading.Thread(target=child.wait, daemon=True).start()


_audits, _background = ThreadPoolExecutor(1, "audits"), ThreadPoolExecutor(1, "background")


def dispatch(task: Task, *args: UUID | int) -> None:
    """Call this after the transaction that stored the work has committed."""
    if settings.REDIS_URL:
        try:
            task.delay(*args)
        except OperationalError as error:  # the work is stored, and a timer takes it up
            logger.warning("Could not queue %s: %s", task.name, error)
    else:
        (_audits if task.name == audit.name else _background).submit(run_here, task.run, *args)


def request_answers(conversations: Iterable[UUID]) -> list[Future[None]]:
    """Returns at once, even if the broker is down."""
    from assistant.conversations import queues

    batcher = _to_workers if settings.REDIS_URL else queues.cards
    return [batcher.submit(conversation) for conversation in conversations]


def _queue_answers(conversations: list[UUID]) -> None:
    dispatch(answer, *conversations)


_to_workers = Batcher(_queue_answers, most=32)


def run_here(work: Callable[..., object], *args: object) -> None:
    try:
        work(*args)
    except Exception as error:
        log_failure(getattr(work, "__name__", repr(work)), error)
    finally:
        release_connection()


_worker_timers = ExitStack()
atexit.register(_worker_timers.close)  # a cold shutdown sends no signal


@signals.worker_ready.connect
def _start_timers(sender: Any, **rest: Any) -> None:
    from assistant import timers

    own_queues = list(app.amqp.queues.consume_from)
    _worker_timers.enter_context(timers.of_a_worker(sender.hostname, own_queues))


@signals.worker_shutdown.connect
def _stop_timers(**rest: Any) -> None:
    _worker_timers.close()
