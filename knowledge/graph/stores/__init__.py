"""The site's stores, and which of them answers."""

import logging
import time
from collections.abc import Callable
from functools import cache
from typing import Literal, TypeVar

from django.conf import settings

from knowledge.graph.stores.base import Patience, Store, Unavailable
from knowledge.graph.stores.relational import SqlStore

FOR_A_USER, FOR_SYNCING = Patience(1.5, 10), Patience(20, 300)
SECONDS_OF_REST = 15  # after a failure, so that only one request in that time waits for Neo4j
Neo4jState = Literal["off", "current", "behind", "down"]
Answer = TypeVar("Answer")

logger = logging.getLogger(__name__)
sql = SqlStore()
_failed_at: dict[str, float] = {}  # by address


def neo4j() -> Store | None:
    """To write to. Questions go through `ask`."""
    return _connect(settings.NEO4J_URL, FOR_SYNCING) if settings.NEO4J_URL else None


def neo4j_state() -> Neo4jState:
    return ask(lambda store: None)[1]


def ask(question: Callable[[Store], Answer]) -> tuple[Answer, Neo4jState]:
    """Neo4j answers while it is up and holds what SQL holds. Otherwise SQL does."""
    if not (url := settings.NEO4J_URL):
        return question(sql), "off"
    if url in _failed_at and time.monotonic() - _failed_at[url] < SECONDS_OF_REST:
        return question(sql), "down"
    store = _connect(url, FOR_A_USER)
    try:
        if store.fingerprint() != sql.fingerprint():
            return question(sql), "behind"
        return question(store), "current"
    except Unavailable as error:
        note_failure(error)
        return question(sql), "down"


def note_failure(error: Unavailable) -> None:
    if settings.NEO4J_URL not in _failed_at:
        logger.warning("Neo4j is unavailable, so SQL answers graph queries: %s", error)
    _failed_at[settings.NEO4J_URL] = time.monotonic()


def note_recovery() -> None:
    _failed_at.pop(settings.NEO4J_URL, None)


@cache
def _connect(url: str, patience: Patience) -> Store:
    from knowledge.graph.stores.cypher import Neo4jStore  # the driver is slow to import

    return Neo4jStore(url, patience)
