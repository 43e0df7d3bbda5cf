"""What would raise a finding's level."""

from collections.abc import Iterator

from knowledge.conditions import Term
from knowledge.pack import Criterion, Pack
from knowledge.reading.judgement import Judgement
from knowledge.reading.values import values_of


def outlook(pack: Pack, judgement: Judgement) -> Iterator[tuple[Criterion, list[Term]]]:
    """For each higher level, the row that is nearest to being met, and the terms that it lacks."""
    if not judgement.match or not (at_least := judgement.verdict.at_least):
        return
    subject, facts = judgement.match.subject, values_of(judgement.readings)
    scale = pack.scales[subject.kind]
    for level in scale.levels[scale.rank(at_least) + 1 :]:
        ways = [
            (row, [term for term in terms if not term.truth(facts)])
            for row in subject.criteria
            if row.level == level
            for terms in row.condition.alternatives
            # What the equipment is cannot change.
            if not any(pack.facts[t.fact].context and t.truth(facts) is False for t in terms)
        ]
        if ways:
            yield min(ways, key=lambda way: (len(way[1]), way[1][0].fact not in facts))
