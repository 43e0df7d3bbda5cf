"""The site's stores, and which of them answers."""

import logging
import time
from collections.abc import Callable
from functools import cache
from typing import Literal, TypeVar

from django.conf import settings

from knowledge.graph.stores.base import Store, Unavailable
from knowledge.graph.stores.relational import SqlStore

SECONDS_OF_REST = 15  # after a failure, so that only one request in that time waits for Neo4j
Neo4jState = Literal["off", "current", "behind", "down"]
Answer = TypeVar("Answer")

logger = logging.getLogger(__name__)
sql = SqlStore()
_failed_at: dict[Store, float] = {}


def neo4j() -> Store | None:
    return _connect(settings.NEO4J_URL) if settings.NEO4J_URL else None


def neo4j_state() -> Neo4jState:
    return ask(lambda store: None)[1]


def ask(question: Callable[[Store], Answer]) -> tuple[Answer, Neo4jState]:
    """Neo4j answers while it is up and holds what SQL holds. Otherwise SQL does."""
    store = neo4j()
    if store is None:
        return question(sql), "off"
    if store in _failed_at and time.monotonic() - _failed_at[store] < SECONDS_OF_REST:
        return question(sql), "down"
    try:
        if store.fingerprint() != sql.fingerprint():
            return question(sql), "behind"
        return question(store), "current"
    except Unavailable as error:
        note_failure(store, error)
        return question(sql), "down"


def note_failure(store: Store, error: Unavailable) -> None:
    if store not in _failed_at:
        logger.warning("Neo4j is unavailable, so SQL answers graph queries: %s", error)
    _failed_at[store] = time.monotonic()


def note_recovery(store: Store) -> None:
    _failed_at.pop(store, None)


@cache
def _connect(url: str) -> Store:
    from knowledge.graph.stores.cypher import Neo4jStore  # the driver is slow to import

    return Neo4jStore(url)
