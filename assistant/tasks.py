"""Where work runs: on Celery workers when REDIS_URL is set, and in this process otherwise."""

import atexit
import logging
import os
import subprocess
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from uuid import UUID

from celery import Celery, Task
from django.conf import settings
from django.core.management import call_command
from django.db import close_old_connections
from kombu.exceptions import OperationalError

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "assistant.settings")
logger = logging.getLogger(__name__)

TICK = 5  # seconds

app = Celery("xunjian")
app.config_from_object("django.conf:settings", namespace="CELERY")

# A worker imports this module before Django is ready, so each task imports what it needs.


@app.task(name="answer")
def answer(conversation_id: UUID) -> None:
    from assistant.conversations import answering

    if answering.answer(conversation_id):
        dispatch(give_opinions, conversation_id)


@app.task(name="give_opinions")
def give_opinions(conversation_id: UUID) -> None:
    from assistant.conversations import answering

    answering.give_opinions(conversation_id)


@app.task(name="sweep")
def sweep() -> None:
    from assistant.escalations import timers

    timers.sweep()


@app.task(name="deliver")
def deliver() -> None:
    from assistant.escalations import notifying

    notifying.deliver()


@app.task(name="audit")
def audit(audit_id: UUID) -> None:
    from assistant.audits import uploads

    uploads.run_apart(audit_id)


@app.task(name="load_risk_models")
def load_risk_models() -> None:
    from assistant.replies.assessor import LEVEL_TASK, Assessor

    Assessor().warm_up(list(LEVEL_TASK.values()))


@app.task(name="train_risk_models")
def train_risk_models() -> None:
    from knowledge.store import current_pack
    from training import runs

    runs.train(current_pack(), runs.SLOW)


@app.task(name="retrain_due")
def retrain_due() -> None:
    from knowledge.store import current_pack
    from training import runs
    from training.retraining import schedule

    if run := schedule.queue_due(current_pack()):
        runs.start(run)


@app.task(name="run_command")
def run_command(*command: str) -> None:
    call_command(*(word for word in command if word != "--background"))  # a worker stays as it is


def start_command(*command: str) -> None:
    """Training holds the interpreter's lock for long, so it never runs in a thread here."""
    if settings.REDIS_URL:
        try:
            run_command.delay(*command)
        except OperationalError:  # the page shows it waiting, and offers to cancel
            logger.exception("Could not queue %s", command)
        return
    child = subprocess.Popen([sys.executable, "-m", "assistant.cli", *command])
    atexit.register(child.terminate)
    threading.Thread(target=child.wait, daemon=True).start()


# Cards and audits each have a thread to themselves, so that slow work never queues ahead of them.
_cards, _encoder, _audits = (ThreadPoolExecutor(1, name) for name in ("cards", "encoder", "audits"))


def dispatch(task: Task, *args: UUID) -> None:
    """Call this after the transaction that stored the work has committed."""
    if settings.REDIS_URL:
        try:
            task.delay(*args)
        except OperationalError:  # the work is stored, and the client's next poll asks again
            logger.exception("Could not queue %s", task.name)
    else:
        {answer.name: _cards, audit.name: _audits}.get(task.name, _encoder).submit(
            _run_here, task, *args
        )


@contextmanager
def keeping_time() -> Iterator[None]:
    """The server runs the timers itself, even with Celery, so they go on while workers are down."""
    stopped = threading.Event()

    def repeat(task: Task) -> None:
        while not stopped.is_set():
            _run_here(task)
            stopped.wait(TICK)

    for task in sweep, deliver, retrain_due:
        threading.Thread(target=repeat, args=[task], name=task.name, daemon=True).start()
    try:
        yield
    finally:
        stopped.set()


def _run_here(task: Task, *args: UUID) -> None:
    try:
        task.run(*args)
    except Exception:
        logger.exception("%s failed", task.name)
    finally:
        close_old_connections()
