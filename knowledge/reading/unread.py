"""Clauses that say something of a thing in words that the pack does not know.

They are reported, not dropped: unknown words may describe a real defect.
"""

from collections.abc import Iterator

from knowledge.facts import COUNT
from knowledge.lexicon import Role, Word
from knowledge.reading.mentions import Mention, Span, overlap
from knowledge.reading.passage import Passage

LEAST_UNREAD = 2  # characters; fewer are only particles around a name
UNKNOWN = Word("", Role.SYMPTOM, frozenset())


def unread_symptoms(passage: Passage, measured: list[Mention]) -> Iterator[Mention]:
    is_doubtful = _beside_symptoms if passage.symptoms else _with_no_symptoms
    for clause in passage.clauses:
        things = [m for m in passage.things if overlap(m.span, clause) and passage.is_major(m)]
        ends = [m.end for m in things if not m.is_faint or m in passage.equipment]
        rest = (max([clause[0], *ends]) if ends or not things else things[-1].end, clause[1])
        if (
            (len(passage.unread(rest)) >= LEAST_UNREAD or (things and _is_measured(passage, rest)) or _lacks_a_part(passage, clause))
            and not any(
                overlap(m.span, clause) for m in passage.symptoms + passage.works + measured
            )
            and is_doubtful(passage, clause, rest, things)
        ):
            yield Mention(*rest, UNKNOWN)


def _beside_symptoms(passage: Passage, clause: Span, rest: Span, things: list[Mention]) -> bool:
    """Before the first symptom, a clause that names only equipment sets the scene."""
    if _lacks_a_part(passage, clause):
        return True
    if not things or passage.is_reassuring(clause) or passage.is_routine(rest):
        return False
    parts = [thing for thing in things if thing not in passage.equipment]
    return bool(parts) or clause[0] > passage.symptoms[0].start


def _with_no_symptoms(passage: Passage, clause: Span, rest: Span, things: list[Mention]) -> bool:
    if passage.has_loose_negation(clause):
        return True
    if passage.is_reassuring(clause) or passage.is_routine(rest):
        return False
    last = passage.clauses[-1]
    is_summed_up = passage.has("normal", last) and not any(m.start >= last[0] for m in passage.things)
    if is_summed_up and not passage.has("contrast"):
        return False
    if not passage.is_reassuring(passage.span):
        return bool(things) or not any(m.start > clause[0] for m in passage.things)
    # "All is well" elsewhere clears a part only if it comes next, and names no other part.
    following = passage.clause(clause[1])
    others = [m for m in passage.things if overlap(m.span, following) and passage.is_part(m)]
    is_cleared = following != clause and passage.has("normal", following) and not others
    is_contrast = passage.has("contrast", clause)
    return is_contrast or (any(map(passage.is_part, things)) and not is_cleared)


def _lacks_a_part(passage: Passage, clause: Span) -> bool:
    """Whether a clause ends on a part that is said not to be there."""
    lacking = passage.pack.cues["lacking"].search
    return any(
        m.word.role is Role.THING and passage.is_part(m) and lacking(passage.text, clause[0], m.start) and not passage.unread((m.end, clause[1])) and m.end >= clause[1] - 1
        for m in passage.words
        if overlap(m.span, clause)
    )


def _is_measured(passage: Passage, span: Span) -> bool:
    readings = [q for q in passage.quantities if q.dimension and q not in passage.voltages]
    return any(q.dimension != COUNT and overlap((q.start, q.end), span) for q in readings)
