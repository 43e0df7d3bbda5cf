"""The clauses in force, ready to be ranked against a note."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from django.db.models import Count, Max

from classifiers.ranking import ClauseChooser
from classifiers.text import HAN, normalise
from classifiers.words import STOP_WORDS, stem, units
from knowledge.clauses.models import FiledNote
from knowledge.clauses.priors import log_odds
from knowledge.pack import CLAUSES, Pack
from knowledge.reading.text.mentions import Span

MOST_EXAMPLES = 10_000  # the newest; more would slow the first reply and teach little
MOST_READ = 600  # characters of a clause; beyond them it is mostly a table
MOST_QUOTED = 10
PIECE = re.compile(rf"(?=([{HAN}]{{2}}))|\b([a-z]{{3,}})")

Row = dict[str, str]


class Offer(NamedTuple):
    row: Row
    own: str  # its section and its text
    wording: str  # that, and the newest notes filed under it
    likeness: float


class Read(NamedTuple):
    text: str
    words: frozenset[str]
    pieces: frozenset[str]


class Library:
    def __init__(self, rows: list[Row], filed: list[tuple[str, str]]) -> None:
        """`filed` holds notes, each after the id of its clause."""
        by_standard = defaultdict(list)
        for row in rows:
            by_standard[row["standard"]].append(row)
        self._rows = {row["id"]: row for own in by_standard.values() for row in own}
        texts = {
            key: [f"{row['section']} {row['text'][:MOST_READ]}"] for key, row in self._rows.items()
        }
        for key, note in filed:
            if key in texts:
                texts[key].append(note[:MOST_READ])
        self._wordings = {
            key: (own[0], "\n".join(own[: 1 + MOST_QUOTED])) for key, own in texts.items()
        }
        priors = [odds for own in by_standard.values() for odds in log_odds(own)]
        self._chooser = ClauseChooser(texts, np.array(priors))

    def nearest(self, note: str) -> list[Offer]:
        """A shortlist, the likeliest first."""
        chosen = self._chooser.shortlist(note)
        return [Offer(self._rows[key], *self._wordings[key], likeness) for key, likeness in chosen]


@lru_cache(maxsize=4096)
def as_read(text: str) -> Read:
    plain = normalise(text).text
    return Read(plain, frozenset(map(stem, units(text))), frozenset(p for _, p in pieces(plain)))


def pieces(text: str) -> Iterator[tuple[Span, str]]:
    """Each pair of Chinese characters, and the stem of each spelled word."""
    for found in PIECE.finditer(text):
        group = found.lastindex or 0
        if found[group] not in STOP_WORDS:
            yield found.span(group), stem(found[group])


def library_of(pack: Pack) -> Library | None:
    """None, at no cost, for a pack with no clauses."""
    if not pack.content.get(CLAUSES):
        return None
    return _library(pack, **FiledNote.objects.aggregate(notes=Count("pk"), newest=Max("pk")))


@lru_cache(maxsize=1)
def _library(pack: Pack, notes: int, newest: int | None) -> Library:
    filed = FiledNote.objects.order_by("-pk").values_list("clause", "text")[:MOST_EXAMPLES]
    return Library(pack.content[CLAUSES], list(filed))
