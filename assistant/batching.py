"""Doing together the work that arrives together."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, Generic, TypeVar

from django.db import InterfaceError, OperationalError, close_old_connections, connection

logger = logging.getLogger(__name__)

OUTAGE = (InterfaceError, OperationalError)  # the database is away, and will be back

Item = TypeVar("Item")


class Batcher(Generic[Item]):
    """One thread, whose next batch is whatever came during the last. A lone item never waits.

    `work` returns a result or an exception for each item, or nothing. The thread starts with the
    first item, and so after any fork.
    """

    def __init__(self, work: Callable[[list[Item]], Sequence[Any] | None], most: int) -> None:
        self._work, self._most = work, most
        self._waiting: deque[tuple[Item, Future[Any]]] = deque()
        self._thread = ThreadPoolExecutor(1, work.__name__)
        self._idle_since: float | None = 0.0

    def submit(self, item: Item) -> Future[Any]:
        self._waiting.append((item, result := Future[Any]()))
        self._thread.submit(self._next_batch)
        return result

    async def __call__(self, item: Item) -> Any:
        return await asyncio.wrap_future(self.submit(item))

    @property
    def idle_seconds(self) -> float:
        since = self._idle_since
        return 0 if since is None or self._waiting else time.monotonic() - since

    def join(self) -> None:
        self._thread.submit(int).result()

    def drop_waiting(self) -> None:
        for _item, result in list(self._waiting):
            result.cancel()

    def _next_batch(self) -> None:
        taken = [self._waiting.popleft() for _ in range(min(len(self._waiting), self._most))]
        batch = [(item, result) for item, result in taken if result.set_running_or_notify_cancel()]
        if not batch:
            return
        self._idle_since = None
        try:
            outcomes = self._work([item for item, _ in batch]) or [None] * len(batch)
        except Exception as error:
            log_failure(self._work.__name__, error)
            for _item, result in batch:
                result.set_exception(error)
        else:
            for (_item, result), outcome in zip(batch, outcomes, strict=True):
                is_failure = isinstance(outcome, Exception)
                (result.set_exception if is_failure else result.set_result)(outcome)
        finally:
            self._idle_since = time.monotonic()
            release_connection()


def log_failure(name: str, error: Exception) -> None:
    trace = None if isinstance(error, OUTAGE) else error
    logger.error("%s failed: %s", name, error, exc_info=trace)


def release_connection() -> None:
    """SQLite's never goes stale, and opening it again would cost as much as a reply."""
    if connection.vendor != "sqlite":
        close_old_connections()
