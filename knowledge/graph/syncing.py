"""Bringing a store level with the records. Any number of processes may do so at once."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any, NamedTuple

from django.db.models import Aggregate, Count, F, QuerySet, Sum

from classifiers.base import Progress
from knowledge.graph.shapes import Edge, digest
from knowledge.graph.stores.base import Store

RECORDS_IN_A_PART = 250
PART_NUMBER = F("pk") / RECORDS_IN_A_PART


class Part(NamedTuple):
    """The stamp is taken before the edges are read, so a change in between is caught next time."""

    stamp: int
    edges: Callable[[], Iterable[Edge]]


def parts_of(
    name: str,
    records: QuerySet[Any],
    edges: Callable[[QuerySet[Any]], Iterable[Edge]],
    *signs: Aggregate,
) -> dict[str, Part]:
    """Records shared out by id. Any change to one that is shown must change one of the `signs`."""
    numbered = records.annotate(part_number=PART_NUMBER).values_list("part_number")

    def read(number: int) -> Iterable[Edge]:
        first = number * RECORDS_IN_A_PART
        return edges(records.filter(pk__gte=first, pk__lt=first + RECORDS_IN_A_PART))

    return {
        f"{name}/{number}": Part(digest(summary), partial(read, number))
        for number, *summary in numbered.annotate(Count("pk"), Sum("pk"), *signs).order_by()
    }


def sync(
    store: Store,
    parts: Mapping[str, Part],
    progress: Progress = lambda done, total: None,
    afresh: bool = False,
    gives_way: bool = False,
) -> int:
    """How many parts were written. With `gives_way`, it stops if another process is at work."""
    held = store.stamps()
    behind = [name for name, part in parts.items() if afresh or held.get(name) != part.stamp]
    behind += held.keys() - parts.keys()
    for done, name in enumerate(behind, 1):
        stamp, edges = parts.get(name, (None, list))
        if store.replace(name, stamp, edges(), afresh) != held.get(name) and gives_way:
            return done
        progress(done, len(behind))
    return len(behind)
