"""Reading a fact that has named values, or is yes or no."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from knowledge.conditions import NO, YES
from knowledge.facts import Fact
from knowledge.reading.text.mentions import Span, overlap
from knowledge.reading.text.passage import Passage
from knowledge.words.patterns import gaps


class Choice(NamedTuple):
    values: frozenset[str]
    span: Span


def read_choice(passage: Passage, span: Span, fact: Fact) -> Choice | None:
    """The worst value that is stated. A yes and a no in separate words leave the fact unknown."""
    chosen = _read_symptom(passage, span, fact)
    for value, match in _statements(passage, span, fact):
        if (denial := _denial(passage, match)) is not None:
            if value == YES and chosen is None:
                chosen = Choice(frozenset({NO}), (min(match.start(), denial), match.end()))
        elif chosen and chosen.span == match.span() and not fact.is_yes_no:
            chosen = Choice(chosen.values | {value}, chosen.span)
        elif (
            chosen
            and value == NO
            and YES in chosen.values
            and not overlap(chosen.span, match.span())
        ):
            return None
        elif not chosen or not _is_within(match.span(), chosen.span, fact):
            chosen = Choice(frozenset({value}), match.span())
    return chosen


def _statements(passage: Passage, span: Span, fact: Fact) -> Iterator[tuple[str, re.Match[str]]]:
    is_spoilt = passage.pack.cues["spoiler"].search
    for value, pattern in fact.values.items():
        for match in pattern.finditer(passage.text, *span):
            if (
                passage.is_asserted(match.span())
                and (
                    fact.is_yes_no
                    or not passage.pack.cues["fine_after"].match(passage.text, match.end())
                )
                and not _is_in_a_heading(passage, match.start(), fact)
                and not is_spoilt(passage.text, max(0, match.start() - 2), match.end() + 2)
            ):
                yield value, match


def _is_within(new: Span, old: Span, fact: Fact) -> bool:
    """Wording inside other wording says nothing new: 影响表计正常工作 is not 表计正常."""
    return old[0] <= new[0] and (new[1] <= old[1] or (fact.is_yes_no and old[0] < new[0] < old[1]))


def _is_in_a_heading(passage: Passage, position: int, fact: Fact) -> bool:
    """A phenomenon's name may list its kinds, as 爬酸漏液 does, without saying which is there."""
    return fact.name in passage.pack.types and any(
        m.start <= position < m.end and any(fact.name in term != fact.name for term in m.terms)
        for m in passage.symptoms
    )


def _read_symptom(passage: Passage, span: Span, fact: Fact) -> Choice | None:
    """A yes/no fact that has a symptom's name is stated by any word for that symptom."""
    for mention in passage.symptoms if fact.is_yes_no else ():
        if (
            fact.name in mention.terms
            and overlap(mention.span, span)
            and passage.is_asserted(mention.span)
        ):
            return Choice(frozenset({YES}), mention.span)
    return None


def _denial(passage: Passage, match: re.Match[str]) -> int | None:
    """Where the wording that negates a match is: before it, in one of its gaps or after it."""
    cues, text = passage.pack.cues, passage.text
    if any(passage.has_negation(gap) for gap in gaps(match)):
        return match.start()
    if cues["unable"].search(text, 0, match.start()) or cues["ticked_off"].match(text, match.end()):
        return match.start()
    if cues["failed_after"].match(text, match.end()):
        return match.start()
    after = cues["denied_after"].match(text, match.end())
    if after and after.end() >= passage.clause(match.end())[1] - 1:
        return match.start()
    return passage.denial_before(match.start())
