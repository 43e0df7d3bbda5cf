"""What each process repeats for as long as it runs."""

import socket
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import partial

from django.conf import settings

from assistant import tasks, workers
from assistant.audits import uploads
from assistant.batching import OUTAGE
from assistant.conversations import pushes, queues

TICK = 5.0  # seconds
QUICK_TICK = 0.5


@contextmanager
def of_the_server() -> Iterator[None]:
    """The server keeps the site's time even with Celery, so that it goes on with no worker up."""
    for audit in uploads.unfinished():
        tasks.dispatch(tasks.audit, audit.pk)
    timed = tasks.sweep, tasks.deliver, tasks.retrain_due, tasks.sync_graph
    chores = {task.run: TICK for task in timed}
    if settings.REDIS_URL:
        chores |= {queues.stand_in: QUICK_TICK, pushes.relay: 2 * QUICK_TICK}
    else:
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
    chores: dict[Callable[[], object], float] = {partial(workers.beat, name, own_queues): TICK}
    if tasks.ASSESS in own_queues:  # through the broker, since this may be a pool's parent
        chores[partial(tasks.dispatch, tasks.catch_up)] = TICK
    with _repeating(chores):
        yield
    with suppress(*OUTAGE):
        workers.leave(name)


@contextmanager
def _repeating(chores: Mapping[Callable[[], object], float]) -> Iterator[None]:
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
