"""What each process repeats for as long as it runs."""

import socket
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import timedelta
from functools import partial

from django.conf import settings
from django.utils import timezone

from assistant import tasks, workers
from assistant.audits import uploads
from assistant.batching import OUTAGE
from assistant.conversations import pushes, queues
from assistant.escalations.notifying import deliver
from assistant.escalations.timers import sweep
from assistant.explorer import syncing
from assistant.replies.assessor import Assessor
from knowledge.store import current_pack
from training import runs
from training.models import Run
from training.retraining import schedule
from training.versions import newest_run

TICK = 5.0  # seconds
QUICK_TICK = 0.5
SLOW_TICK = 60.0

Chores = dict[Callable[[], object], float]  # each with the seconds between its runs


def retrain_due() -> None:
    if run := schedule.queue_due(current_pack()):
        runs.start(run)


OF_THE_SITE = sweep, deliver, retrain_due


@contextmanager
def of_the_server() -> Iterator[None]:
    """The server keeps the site's time even with Celery, so that it goes on with no worker up."""
    chores: Chores = dict.fromkeys([*OF_THE_SITE, syncing.keep_up], TICK)
    if settings.REDIS_URL:
        tasks.run_here(_load_the_standards)  # a process may start while the database is away
        chores |= {queues.stand_in: QUICK_TICK, pushes.relay: 2 * QUICK_TICK}
    else:
        _take_up_audits()
        tasks.dispatch(tasks.load_models)
        chores[queues.catch_up] = QUICK_TICK
        chores[partial(workers.beat, f"server@{socket.gethostname()}", tasks.QUEUES)] = TICK
    try:
        with _repeating(chores):
            yield
    finally:
        uploads.stopping.set()


@contextmanager
def of_a_worker(name: str, own_queues: Sequence[str]) -> Iterator[None]:
    chores: Chores = {partial(workers.beat, name, own_queues): TICK}
    if tasks.ASSESS in own_queues:  # through the broker, since this may be a pool's parent
        chores[partial(tasks.dispatch, tasks.catch_up)] = TICK
        chores[_take_up_audits] = SLOW_TICK
    if tasks.TRAIN in own_queues:
        chores[_take_up_runs] = SLOW_TICK
    with _repeating(chores):
        yield
    with suppress(*OUTAGE):
        workers.leave(name)


def _load_the_standards() -> None:
    Assessor(with_models=False).warm_up()


def _take_up_audits() -> None:
    """Their tasks may have been lost, with Redis or with a process."""
    for audit in uploads.unfinished():
        tasks.dispatch(tasks.audit, audit.pk)


def _take_up_runs() -> None:
    runs.notice_interruptions()
    if not Run.objects.filter(status=Run.Status.RUNNING).exists():
        queued_by = timezone.now() - timedelta(seconds=TICK)
        for run in Run.objects.filter(status=Run.Status.QUEUED, created_at__lt=queued_by):
            runs.start(run)
        last = map(newest_run, runs.untrained(runs.SLOW))
        if any(not run or run.status == Run.Status.INTERRUPTED for run in last):  # not a failed one
            tasks.dispatch(tasks.train_risk_models)


@contextmanager
def _repeating(chores: Chores) -> Iterator[None]:
    stopped = threading.Event()

    def repeat(chore: Callable[[], object], seconds: float) -> None:
        while not stopped.is_set():
            tasks.run_here(chore)
            stopped.wait(seconds)

    for chore in chores.items():
        threading.Thread(target=repeat, args=chore, daemon=True).start()
    try:
        yield
    finally:
        stopped.set()
        for batcher in queues.ALL:  # it is stored as due, for the next process
            batcher.drop_waiting()
