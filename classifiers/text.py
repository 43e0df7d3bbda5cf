"""Normalising text and finding listed words, shared by the models and the reader of standards."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from operator import itemgetter
from typing import Generic, TypeVar

from hanlp_trie import Trie
from opencc import OpenCC

T = TypeVar("T")

HAN = "\u4e00-\u9fff"
HAN_CHARACTER, LATIN_WORD = re.compile(f"[{HAN}]"), re.compile("[A-Za-z]+")
LATIN_PAIR = re.compile("[a-z](?=[a-z])")
EXPONENT = re.compile(r"\d[⁰¹²³⁴-⁹]")


@dataclass(frozen=True)
class Normalised:
    """Text as it is matched, and where each of its characters stood in the source."""

    source: str
    text: str
    origins: Sequence[int]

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
    pieces = list(map(_fold, source))
    for exponent in EXPONENT.finditer(source):  # NFKC would turn 10³ into 103
        pieces[exponent.end() - 1] = exponent.group()[1]
    text = "".join(pieces)
    if len(text) == len(source) and all(pieces):
        return Normalised(source, text, range(len(text)))
    return Normalised(source, text, [at for at, piece in enumerate(pieces) for _ in piece])


def is_chinese(text: str) -> bool:
    """Whether Chinese characters outnumber Latin words."""
    return len(HAN_CHARACTER.findall(text)) >= len(LATIN_WORD.findall(text))


class Dictionary(Generic[T]):
    """Finds listed words in normalised text: the longest first, never inside a Latin word."""

    def __init__(self, entries: Mapping[str, T]) -> None:
        self._trie = Trie(dict(entries))

    def find(self, text: str) -> list[tuple[int, int, T]]:
        return _whole_words(text, self._trie.parse_longest(text))

    def cover(self, text: str) -> list[tuple[int, int, T]]:
        """The words that together account for the text best, which the longest first may not."""
        best: list[tuple[int, list[tuple[int, int, T]]]] = [(0, [])]  # up to each position
        for found in sorted(_whole_words(text, self._trie.parse(text)), key=itemgetter(1)):
            start, end, _ = found
            best += [best[-1]] * (end + 1 - len(best))
            if (score := best[start][0] + (end - start) ** 2) > best[end][0]:
                best[end] = score, [*best[start][1], found]
        return best[-1][1]


def _whole_words(text: str, found: list[tuple[int, int, T]]) -> list[tuple[int, int, T]]:
    inside = {pair.end() for pair in LATIN_PAIR.finditer(text)}
    return [word for word in found if word[0] not in inside and word[1] not in inside]
