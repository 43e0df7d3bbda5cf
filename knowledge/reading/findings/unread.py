"""Clauses that say something of a thing in words that the pack does not know.

They are reported, not dropped: unknown words may describe a real defect.
"""

from collections.abc import Iterator

from knowledge.facts import COUNT
from knowledge.reading.text.mentions import Mention, Span, overlap
from knowledge.reading.text.passage import Passage
from knowledge.words.lexicon import Role, Word

LEAST_UNREAD = 2  # characters; fewer are only particles around a name
UNKNOWN = Word("", Role.SYMPTOM, frozenset())


def unread_symptoms(passage: Passage, measured: list[Mention]) -> Iterator[Mention]:
    is_doubtful = _beside_symptoms if passage.symptoms else _with_no_symptoms
    understood = passage.symptoms + passage.works + measured
    for clause in passage.clauses:
        if any(overlap(m.span, clause) for m in understood):
            continue
        things = [m for m in passage.things if overlap(m.span, clause) and passage.is_major(m)]
        if not things and passage.pack.cues["arrival"].fullmatch(passage.text, *clause):
            continue
        firm = [m for m in things if not m.is_faint or m in passage.equipment] or things
        rest = (firm[-1].end if firm else clause[0], clause[1])
        is_said = len(passage.unread(rest)) >= LEAST_UNREAD or (
            things and _is_measured(passage, rest)
        )
        if (things and _lacks(passage, clause)) or (
            not is_said and _is_all_there_is(passage, clause, things)
        ):
            yield Mention(*clause, UNKNOWN)
        elif is_said and is_doubtful(passage, clause, rest, things):
            yield Mention(*rest, UNKNOWN)


def _beside_symptoms(passage: Passage, clause: Span, rest: Span, things: list[Mention]) -> bool:
    """Before the first symptom, a clause that names only equipment sets the scene."""
    if not things or passage.is_reassuring(clause) or passage.is_routine(rest):
        return False
    parts = [thing for thing in things if thing not in passage.equipment]
    return bool(parts) or clause[0] > passage.symptoms[0].start


def _with_no_symptoms(passage: Passage, clause: Span, rest: Span, things: list[Mention]) -> bool:
    if passage.has("degree", clause):
        return True
    if passage.is_summed_up_as_normal and not (things and passage.has_loose_negation(clause)):
        return False
    if passage.has_loose_negation(clause) or (things and _comes_before_a_denial(passage, rest)):
        return True
    if (
        passage.is_reassuring(clause)
        or passage.is_routine(rest)
        or passage.is_one_more_absence(rest)
    ):
        return False
    if not passage.is_reassuring(passage.span):
        return bool(things) or not any(m.start > clause[0] for m in passage.things)
    # "All is well" elsewhere clears a part only if it comes next, and names no other part.
    following = passage.clause(clause[1])
    others = [m for m in passage.things if overlap(m.span, following) and passage.is_part(m)]
    is_cleared = (
        following != clause
        and passage.has("normal", following)
        and not others
        and not passage.has("the_rest", following)
    )
    is_much = bool(things) and len(passage.unread(rest)) > 2 * LEAST_UNREAD
    is_telling = is_much or any(passage.is_part(m) or passage.is_another_asset(m) for m in things)
    return passage.has("contrast", clause) or (is_telling and not is_cleared)


def _comes_before_a_denial(passage: Passage, rest: Span) -> bool:
    """Text with no commas may tell of one defect, and then say that there is no other."""
    denial = passage.pack.cues["negation"].search(passage.text, *rest)
    before = (rest[0], denial.start() if denial else rest[0])
    is_said = len(passage.pack.cues["position"].sub("", passage.unread(before))) > LEAST_UNREAD
    return is_said and not passage.is_routine(before) and not passage.has("normal", rest)


def _is_all_there_is(passage: Passage, clause: Span, things: list[Mention]) -> bool:
    """A text with no symptom and no reassurance may say what is wrong before its last name."""
    if passage.symptoms or passage.works or not things or passage.is_reassuring(passage.span):
        return False
    start = things[0].end if things[0] is passage.things[0] else clause[0]
    return len(passage.unread((start, clause[1]))) > 2 * LEAST_UNREAD


def _lacks(passage: Passage, clause: Span) -> bool:
    return bool(passage.pack.cues["lacking"].search(passage.text, *clause))


def _is_measured(passage: Passage, span: Span) -> bool:
    readings = [q for q in passage.quantities if q.dimension and q not in passage.voltages]
    return any(q.dimension != COUNT and overlap((q.start, q.end), span) for q in readings)
