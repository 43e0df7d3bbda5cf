"""Everyday Chinese words, which tell a term from a chance run of the same characters."""

from functools import lru_cache
from itertools import accumulate

NAMING_TAGS = ("n", "t", "m", "s")  # nouns and names, times, numbers and places


def word_breaks(text: str) -> set[int]:
    return {0, *accumulate(len(word) for word, _ in _tagged(text))}


def inside_nouns(text: str) -> set[int]:
    """The positions of characters that are only a piece of a noun, as 潮 is of 寒潮."""
    tagged = _tagged(text)
    ends = accumulate(len(word) for word, _ in tagged)
    return {
        at
        for (word, tag), end in zip(tagged, ends, strict=True)
        if len(word) > 1 and tag.startswith(NAMING_TAGS)
        for at in range(end - len(word), end)
    }


def nouns(text: str) -> list[tuple[int, int]]:
    """The start and end of each common noun."""
    tagged = _tagged(text)
    ends = accumulate(len(word) for word, _ in tagged)
    return [
        (end - len(word), end)
        for (word, tag), end in zip(tagged, ends, strict=True)
        if tag in ("n", "nz", "ng")
    ]


@lru_cache(maxsize=16)
def _tagged(text: str) -> list[tuple[str, str]]:
    import rjieba  # loads its dictionary, which many messages never need

    return rjieba.tag(text, hmm=False)
