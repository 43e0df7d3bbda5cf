"""Clauses that say something of a thing in words that the pack does not know.

They are reported, not dropped: unknown words may describe a real defect.
"""

from collections.abc import Iterator

from knowledge.facts import COUNT
from knowledge.lexicon import Role, Word
from knowledge.reading.passage import Mention, Passage, Span, overlap

LEAST_UNREAD = 2  # characters; fewer are only particles around a name
UNKNOWN = Word("", Role.SYMPTOM, frozenset())


def unread_symptoms(passage: Passage, measured: list[Mention]) -> Iterator[Mention]:
    is_doubtful = _beside_symptoms if passage.symptoms else _with_no_symptoms
    for clause in passage.clauses:
        things = [m for m in passage.things if overlap(m.span, clause) and passage.is_major(m)]
        rest = (things[-1].end if things else clause[0], clause[1])
        if (
            (len(passage.unread(rest)) >= LEAST_UNREAD or (things and _is_measured(passage, rest)))
            and not any(
                overlap(m.span, clause) for m in passage.symptoms + passage.works + measured
            )
            and is_doubtful(passage, clause, rest, things)
        ):
            yield Mention(*rest, UNKNOWN)


def _beside_symptoms(passage: Passage, clause: Span, rest: Span, things: list[Mention]) -> bool:
    """Before the first symptom, a clause that names only equipment sets the scene."""
    if not things or passage.is_reassuring(clause) or passage.is_routine(rest):
        return False
    parts = [thing for thing in things if thing not in passage.equipment]
    return bool(parts) or clause[0] > passage.symptoms[0].start


def _with_no_symptoms(passage: Passage, clause: Span, rest: Span, things: list[Mention]) -> bool:
    if passage.has_loose_negation(clause):
        return True
    if passage.is_reassuring(clause) or passage.is_routine(rest):
        return False
    if not passage.is_reassuring(passage.span):
        return bool(things) or not any(m.start > clause[0] for m in passage.things)
    # "All is well" elsewhere clears a part only if it comes next, and names no other part.
    following = passage.clause(clause[1])
    others = [m for m in passage.things if overlap(m.span, following) and passage.is_part(m)]
    is_cleared = following != clause and passage.is_reassuring(following) and not others
    is_contrast = passage.has("contrast", clause)
    return is_contrast or (any(map(passage.is_part, things)) and not is_cleared)


def _is_measured(passage: Passage, span: Span) -> bool:
    readings = [q for q in passage.quantities if q.dimension and q not in passage.voltages]
    return any(q.dimension != COUNT and overlap((q.start, q.end), span) for q in readings)
