"""When a level counts as decided. docs/grading.md states the rules in words."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from knowledge.conditions import Facts, Term, all_of, settle
from knowledge.pack import Criterion, Pack, Subject


@dataclass(frozen=True)
class Verdict:
    level: str | None = None
    possible: list[str] = field(default_factory=list)  # lowest risk first
    basis: list[Criterion] = field(default_factory=list)  # the rows to cite
    would_be: list[Criterion] = field(default_factory=list)  # higher; nothing points to them
    missing: list[str] = field(default_factory=list)  # facts that would settle it
    at_least: str | None = None
    is_hole: bool = False  # the reading lies past the last band, or between two

    @property
    def is_open(self) -> bool:
        return bool(self.missing)


def grade(pack: Pack, subject: Subject, facts: Facts) -> Verdict:
    """A verdict with no level, no hole and nothing missing means that every row is false."""
    scale = pack.scales[subject.kind]
    true = [row for row in subject.criteria if row.condition.truth(facts)]
    best = max((row.level for row in true), key=scale.rank, default=None)
    met = [row for row in true if row.level == best]
    higher = [
        row
        for row in subject.criteria
        if scale.rank(row.level) > scale.rank(best) and row.condition.truth(facts) is None
    ]

    beside = max(
        _bands_passed(pack, subject, facts), key=lambda r: scale.rank(r.level), default=None
    )
    if beside and best != scale.levels[-1] and scale.rank(beside.level) >= scale.rank(best):
        possible = scale.levels[scale.rank(beside.level) :]
        return Verdict(None, possible, [beside], higher, at_least=beside.level, is_hole=True)

    pending = {
        row: row.condition.half_met(facts)
        if true and not any(pack.facts[term.fact].only_asked for term in row.condition.terms)
        else [terms for terms in row.condition.alternatives if all_of(terms, facts) is None]
        for row in higher
    }
    open_rows = [row for row in higher if pending[row]]
    missing = [t.fact for row in open_rows for a in pending[row] for t in a if t.fact not in facts]
    return Verdict(
        level=None if open_rows else best,
        possible=sorted({row.level for row in met + open_rows}, key=scale.rank),
        basis=met + open_rows,
        would_be=[row for row in higher if not pending[row]],
        missing=list(dict.fromkeys(missing)),
        at_least=best,
    )


def _bands_passed(pack: Pack, subject: Subject, facts: Facts) -> Iterator[Criterion]:
    """For each reading that falls in no band, the rows whose band it has gone beyond."""
    for name in sorted(subject.facts):
        value = facts.get(name)
        if not isinstance(value, float) or pack.facts[name].context:
            continue
        bands = [
            (row, own)
            for row in subject.criteria
            for terms in row.condition.alternatives
            if (own := [term for term in terms if term.fact == name])
            and all_of((term for term in terms if term.fact != name), facts) is not False
        ]
        if not any(all_of(own, facts) for _, own in bands):
            falling = pack.facts[name].lower_is_worse
            yield from (row for row, own in bands if any(_is_past(t, value, falling) for t in own))


def _is_past(term: Term, value: float, lower_is_worse: bool) -> bool:
    if term.number is None or term.truth({term.fact: value}):
        return False
    if term.op == "=":
        return (settle(value) < term.number) == lower_is_worse
    return term.op.startswith(">") == lower_is_worse
