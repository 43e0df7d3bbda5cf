"""What reading needs of a site's inventory, which `knowledge.assets` provides."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Protocol

if TYPE_CHECKING:
    from knowledge.reading.text.passage import Passage


@dataclass(frozen=True)
class Listed:
    """What the inventory adds to a mention. Whatever the inspector said otherwise is left out."""

    asset: Any  # None while several fit
    count: int
    kinds: frozenset[str]  # all that it may be
    known_kinds: frozenset[str]  # those that the inventory states outright
    kilovolts: float | None
    standard: str  # the one whose setting it stands in
    differs: bool  # from what the inspector said


class Lookup(Hashable, Protocol):
    def spelled_out(self, source: str) -> str:
        """The text at the same length, with a word for its equipment in place of each code."""

    def listed(self, passage: "Passage", source: str) -> Mapping[int, Listed]:
        """By the start of each mention that names something in the inventory."""
