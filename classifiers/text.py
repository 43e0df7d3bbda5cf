"""Normalising text and finding listed words, shared by the models and the reader of standards."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Generic, TypeVar

from hanlp_trie import Trie
from opencc import OpenCC

T = TypeVar("T")

HAN = "\u4e00-\u9fff"
LATIN_PAIR = re.compile("[a-z]{2}")
EXPONENT = re.compile(r"\d[⁰¹²³⁴-⁹]")


@dataclass(frozen=True)
class Normalised:
    """Text as it is matched, and where each of its characters stood in the source."""

    source: str
    text: str
    origins: tuple[int, ...]

    def source_span(self, start: int, end: int) -> tuple[int, int]:
        return self.origins[start], self.origins[end - 1] + 1

    def quote(self, start: int, end: int) -> str:
        return self.source[slice(*self.source_span(start, end))]


@cache
def _to_simplified() -> OpenCC:
    return OpenCC("t2s")


@lru_cache(maxsize=16384)
def _fold(char: str) -> str:
    if unicodedata.category(char) in ("Cf", "Cs"):
        return ""
    if "①" <= char <= "⑳":  # numbers a list; NFKC would make it a plain figure
        return ";"
    folded = unicodedata.normalize("NFKC", char).lower()
    return _to_simplified().convert(folded) if folded >= "\u3400" else folded


def normalise(source: str) -> Normalised:
    """Fold width, case and traditional characters, one character at a time."""
    pieces = [_fold(char) for char in source]
    for exponent in EXPONENT.finditer(source):  # NFKC would turn 10³ into 103
        pieces[exponent.end() - 1] = exponent.group()[1]
    origins = tuple(index for index, piece in enumerate(pieces) for _ in piece)
    return Normalised(source, "".join(pieces), origins)


def is_chinese(text: str) -> bool:
    """Whether Chinese characters outnumber Latin words."""
    return len(re.findall(f"[{HAN}]", text)) >= len(re.findall("[A-Za-z]+", text))


class Dictionary(Generic[T]):
    """Finds listed words in normalised text: the longest first, never inside a Latin word."""

    def __init__(self, entries: Mapping[str, T]) -> None:
        self._trie = Trie(dict(entries))

    def find(self, text: str) -> list[tuple[int, int, T]]:
        return _whole_words(text, self._trie.parse_longest(text))

    def cover(self, text: str) -> list[tuple[int, int, T]]:
        """The words that together account for the text best, which the longest first may not."""
        ending = defaultdict(list)
        for found in _whole_words(text, self._trie.parse(text)):
            ending[found[1]].append(found)
        best: list[tuple[int, list[tuple[int, int, T]]]] = [(0, [])]
        for end in range(1, len(text) + 1):
            ways = [
                (best[found[0]][0] + (end - found[0]) ** 2, [*best[found[0]][1], found])
                for found in ending[end]
            ]
            best.append(max([best[-1], *ways], key=lambda way: way[0]))
        return best[-1][1]


def _whole_words(text: str, found: list[tuple[int, int, T]]) -> list[tuple[int, int, T]]:
    def splits_a_word(position: int) -> bool:
        return position > 0 and bool(LATIN_PAIR.match(text, position - 1))

    return [word for word in found if not (splits_a_word(word[0]) or splits_a_word(word[1]))]
