"""Normalising text and finding listed words, shared by the models and the reader of standards."""

import re
import unicodedata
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
        def splits_a_word(position: int) -> bool:
            return position > 0 and bool(LATIN_PAIR.match(text, position - 1))

        return [
            (start, end, value)
            for start, end, value in self._trie.parse_longest(text)
            if not (splits_a_word(start) or splits_a_word(end))
        ]
