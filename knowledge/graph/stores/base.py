"""What every store does.

A graph is made of named parts, each a few thousand edges at most, with a stamp that stands for the
records that it was made from. A part is replaced whole, with its stamp, in one transaction. So a
store knows what it lacks after any outage, and several processes may write at once.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple

from knowledge.graph.shapes import Edge, EdgeKey, Group, Node, Page, Relation, Viewer, digest

LONGEST_PATH = 8
START = -1  # before every position


class Unavailable(Exception):
    """The store cannot be reached, or refuses."""


class Patience(NamedTuple):
    """In seconds. A Neo4j that has only just started is slow over its first query."""

    to_connect: float
    to_finish: float


class Change(NamedTuple):
    removed: set[EdgeKey]
    added: dict[EdgeKey, Edge]

    @property
    def nodes(self) -> dict[int, Node]:
        return {
            id: node
            for key, edge in self.added.items()
            for id, node in ((key.source, edge.source), (key.target, edge.target))
        }

    @property
    def loosened(self) -> set[int]:
        """The nodes that may be left with no edge, and then go too."""
        return {id for key in self.removed for id in (key.source, key.target)}


class Store(ABC):
    name: str

    @abstractmethod
    def stamps(self) -> dict[str, int]:
        """Of each part that is held."""

    @abstractmethod
    def fingerprint(self) -> int:
        """Of all the stamps: two stores with the same one hold the same graph. 0 when empty."""

    def replace(
        self, part: str, stamp: int | None, edges: Iterable[Edge] = (), afresh: bool = False
    ) -> int | None:
        """Returns the stamp that the part had. With no stamp, the part is removed.

        Only what differs is written, unless `afresh`.
        """
        wanted = {edge.key: edge for edge in edges}

        def change_from(held: Collection[EdgeKey]) -> Change:
            if afresh:
                return Change({*held, *wanted}, wanted)
            added = {key: edge for key, edge in wanted.items() if key not in held}
            return Change(set(held) - wanted.keys(), added)

        return self._write(part, stamp, wanted.keys(), change_from)

    def node(self, viewer: Viewer, id: int) -> Node | None:
        found = self._node(id)
        return found if found and viewer.sees(found) else None

    def neighbourhood(self, viewer: Viewer, id: int, size: int) -> dict[Group, Page]:
        """The first page of each group, outward ones first."""
        groups = sorted(self._groups(id), key=lambda group: (not group.outward, group.relation))
        pages = {group: self.neighbours(viewer, id, group, size) for group in groups}
        return {group: page for group, page in pages.items() if page.edges}

    def neighbours(
        self, viewer: Viewer, id: int, group: Group, size: int, after: int = START
    ) -> Page:
        return _page(self._neighbours(viewer, id, group, size + 1, after), size)

    def history(self, viewer: Viewer, asset: int, size: int, after: int = START) -> Page:
        """The edges from an asset to its defect reports."""
        return self.neighbours(viewer, asset, Group(Relation.HAS_DEFECT, True), size, after)

    def same_defects(self, viewer: Viewer, asset: int, size: int, after: int = START) -> Page:
        """The edges from other assets of its model to reports of a defect that it has had."""
        return _page(self._same_defects(viewer, asset, size + 1, after), size)

    @abstractmethod
    def path(self, viewer: Viewer, start: int, end: int) -> list[Edge]:
        """A shortest one, following edges either way; empty if none is within LONGEST_PATH."""

    @abstractmethod
    def _write(
        self,
        part: str,
        stamp: int | None,
        keys: Collection[EdgeKey],
        change_from: Callable[[Collection[EdgeKey]], Change],
    ) -> int | None: ...

    @abstractmethod
    def _node(self, id: int) -> Node | None: ...

    @abstractmethod
    def _groups(self, id: int) -> Iterable[Group]: ...

    @abstractmethod
    def _neighbours(
        self, viewer: Viewer, id: int, group: Group, most: int, after: int
    ) -> list[tuple[int, Edge]]:
        """Each with its position, in that order."""

    @abstractmethod
    def _same_defects(
        self, viewer: Viewer, asset: int, most: int, after: int
    ) -> list[tuple[int, Edge]]: ...


def restamped(fingerprint: int, part: str, old: int | None, new: int | None) -> int:
    for stamp in old, new:
        fingerprint ^= 0 if stamp is None else digest(part, stamp)
    return fingerprint


def rank_at(position: int) -> int:
    return position >> 32


def _page(placed: list[tuple[int, Edge]], size: int) -> Page:
    edges = [*dict(placed[:size]).values()]  # two parts may hold the very same edge
    return Page(edges, placed[size - 1][0] if len(placed) > size else None)
