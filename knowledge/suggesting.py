"""A best estimate of the level, from the standards alone, where they do not decide it."""

from functools import lru_cache
from statistics import median_high, median_low

from knowledge.pack import DEFECT, JOB, Criterion, Pack
from knowledge.reading.judgement import Judgement
from knowledge.reading.links.index import index_of
from knowledge.reading.topic import Topic
from knowledge.reading.values import values_of

MOST_NEAREST = 3


def suggest(topic: Topic, judgement: Judgement) -> str:
    pack, verdict, finding = topic.pack, judgement.verdict, judgement.finding
    scale = pack.scales[finding.kind]
    if verdict.level:
        return verdict.level
    if topic.is_urgent(judgement):
        return (verdict.possible or scale.levels)[-1]
    if verdict.possible:
        return scale.levels[median_low(map(scale.rank, verdict.possible))]
    ranks = [scale.rank(row.level) for row in nearest_rows(pack, judgement)]
    if finding.kind == JOB:
        return scale.levels[max(ranks, default=scale.rank(scale.escalate_from))]
    if ranks:
        return scale.levels[median_low(ranks)]
    return _usual_level(pack, finding.sighting.symptom.terms)


def nearest_rows(pack: Pack, judgement: Judgement) -> list[Criterion]:
    """Related reading for a finding that no row covers. These are never cited."""
    if judgement.finding.kind == DEFECT:
        return list(judgement.match.subject.criteria) if judgement.match else []
    sighting, facts = judgement.finding.sighting, values_of(judgement.finding.given)
    objects = sighting.head.terms if sighting.head else frozenset()

    def likeness(row: Criterion) -> int:
        same_object = not objects.isdisjoint(row.equipment.split(";"))
        same_voltage = any(term.truth(facts) for term in row.condition.terms)
        return 2 * same_object + same_voltage + (row.phenomenon in sighting.symptom.terms)

    jobs = filter(likeness, pack.job_rows)
    return sorted(jobs, key=likeness, reverse=True)[:MOST_NEAREST]


@lru_cache(maxsize=1024)
def _usual_level(pack: Pack, symptoms: frozenset[str]) -> str:
    """The middle level that the standards give this symptom on other parts."""
    scale = pack.scales[DEFECT]
    subjects = index_of(pack).naming(symptoms)
    ranks = [scale.rank(row.level) for subject in subjects for row in subject.criteria]
    return scale.levels[median_high(ranks or range(len(scale.levels)))]
