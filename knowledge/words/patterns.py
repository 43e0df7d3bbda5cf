"""A pack's patterns: regular expressions in which `~` stands for a few other words."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import count

GAPS = {"~~": r"[^;。\n]{0,16}?", "~": r"[^,;。\n]{0,7}?"}  # the longer one may pass a comma


@lru_cache(maxsize=8192)  # re's own cache is too small for a pack, and each publish builds one
def compile_loosely(pattern: str) -> re.Pattern[str]:
    numbers = count()
    return re.compile(re.sub("~~?", lambda m: f"(?P<gap{next(numbers)}>{GAPS[m[0]]})", pattern))


def gaps(match: re.Match[str]) -> list[tuple[int, int]]:
    return [match.span(name) for name, words in match.groupdict().items() if words]


def core(match: re.Match[str]) -> tuple[int, int]:
    """The last plain group that took part in a match or, with none, all of it."""
    gap_groups = match.re.groupindex.values()
    groups = [g for g in range(1, match.re.groups + 1) if g not in gap_groups and match[g]]
    return match.span(groups[-1] if groups else 0)


def any_of(words: Iterable[str]) -> str:
    """A pattern for the words as they are written, the longest first."""
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True)))
