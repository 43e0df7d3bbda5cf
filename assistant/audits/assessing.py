"""Assessing a log's texts in batches, and a long log's on every core."""

import os
import signal
import threading
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from functools import cache
from itertools import islice
from multiprocessing import parent_process
from typing import Any

import django
from django.db import connections
from django.utils import translation
from joblib import cpu_count

from assistant.errors import Refusal, checked_text
from assistant.replies.assessor import Assessor, is_unsure, with_opinion
from assistant.replies.shape import Reply
from knowledge.pack import DEFECT

BATCH = 64
ROWS_A_PROCESS = 500  # fewer do not repay its start
MOST_PROCESSES = 8

Outcomes = list[Reply | Refusal]


def assess_all(texts: Iterator[str], count: int, in_full: bool) -> Iterator[Reply | Refusal]:
    batches = iter(lambda: list(islice(texts, BATCH)), [])
    processes = min(cpu_count(), count // ROWS_A_PROCESS, MOST_PROCESSES)
    if processes < 2:
        assessor = Assessor()
        for batch in batches:
            yield from _assess(assessor, batch, in_full)
        return
    connections.close_all()  # a fork must not share one
    with ProcessPoolExecutor(processes, initializer=django.setup) as pool:
        ahead: deque[Future[Outcomes]] = deque()  # kept short, so that memory stays flat
        for batch in batches:
            ahead.append(pool.submit(_assess_in_child, batch, in_full, translation.get_language()))
            if len(ahead) > 2 * processes:
                yield from ahead.popleft().result()
        for rest in ahead:
            yield from rest.result()


def _assess(assessor: Assessor, texts: list[str], in_full: bool) -> Outcomes:
    outcomes = [_read(assessor, text) for text in texts]
    replies = [reply for reply in outcomes if not isinstance(reply, Refusal)]
    assessor.add_types(replies if in_full else list(filter(_lacks_type, replies)))
    if in_full:
        for reply in replies:
            reply["notices"] = assessor.notices()
        doubtful = [reply for reply in replies if _needs_opinion(assessor, reply)]
        for reply, opinion in zip(doubtful, assessor.opinions(doubtful), strict=True):
            reply.update(with_opinion(assessor.pack, reply, opinion))
    return outcomes


def _read(assessor: Assessor, text: str) -> Reply | Refusal:
    try:
        return assessor.read(checked_text(text))[0]
    except Refusal as refusal:
        return refusal


def _lacks_type(reply: Reply) -> bool:
    return any(f["kind"] == DEFECT and not f["defect_type"] for f in reply["findings"])


def _needs_opinion(assessor: Assessor, reply: Reply) -> bool:
    """A model that has learned only from the criteria adds nothing where they cover the words."""
    is_covered = reply["possible_levels"]
    return is_unsure(reply) and (not is_covered or assessor.is_validated(reply["kind"]))


def _assess_in_child(texts: list[str], in_full: bool, language: str | None) -> Outcomes:
    with translation.override(language):
        return _assess(_settled_in(), texts, in_full)


@cache
def _settled_in() -> Assessor:
    """A child leaves Ctrl-C to its parent, and does not outlive it."""

    def follow(parent: Any) -> None:
        parent.join()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow, args=[parent_process()], daemon=True).start()
    return Assessor()
