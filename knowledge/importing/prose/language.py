"""Criteria as they are matched: one spelling for each sign, comparison and stock word."""

import re
from functools import cache, lru_cache

from classifiers.text import normalise
from knowledge.importing.words import words_in
from knowledge.words.patterns import any_of

NOT = "不"
NUMERALS = str.maketrans("0123456789两", "零一二三四五六七八九二")


@cache
def pattern(name: str) -> re.Pattern[str]:
    return re.compile(words_in("grammar")[name])


@lru_cache(maxsize=16384)
def plain(text: str) -> str:
    """With each word in the spelling that stands for all that mean the same."""
    same, finder = _same()
    return finder.sub(lambda word: same[word[0]], text)


def as_written(word: str, text: str) -> str:
    """The stretch of a text that a plain word stands for."""
    stretches = (text[a:b] for a in range(len(text)) for b in range(a + 1, len(text) + 1))
    return word if word in text else next((s for s in stretches if plain(s) == word), word)


def spelled(name: str) -> str:
    return plain(normalise(name).text).translate(NUMERALS)


@lru_cache(maxsize=16384)
def without_filler(text: str) -> str:
    return _filler().sub(r"\1", text).replace(" ", "")


def trimmed(text: str) -> str:
    """Without the filler at its ends, of which one character may belong to a name: 内径, 间隙值."""
    grammar = words_in("grammar")
    return re.sub(f"^({grammar['before_a_name']})+|({grammar['after_a_name']})+$", "", text)


@cache
def _same() -> tuple[dict[str, str], re.Pattern[str]]:
    grammar = words_in("grammar")
    same = {word: one for one, words in grammar["same"].items() for word in words.split()}
    same |= {one: one for one in grammar["same"] if one} | grammar["halves"]
    return same, re.compile(f"(?:{any_of(same)})(?!{grammar['cuts_a_comparison']})")


@cache
def _filler() -> re.Pattern[str]:
    kept, filler = (any_of(words_in("grammar")[key].split()) for key in ("no_filler", "filler"))
    return re.compile(f"({kept})|{filler}")
