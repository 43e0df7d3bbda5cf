"""The jobs in a work description: an object, a kind of work and a voltage each."""

from collections.abc import Iterator

from knowledge.pack import JOB
from knowledge.reading.findings.finding import Finding
from knowledge.reading.links.linking import Link, Match
from knowledge.reading.links.sightings import OWN, Sighting
from knowledge.reading.text.mentions import Mention, overlap
from knowledge.reading.text.passage import Passage
from knowledge.reading.values import worst_end
from knowledge.words.lexicon import Role, Word


def find_jobs(passage: Passage) -> list[Finding]:
    jobs: dict[object, Finding] = {}
    for target, work in _pairs(passage):
        start = min(target.start, work.start) if target else work.start
        # Several objects can share one work word, so the object is what tells jobs apart.
        anchor = Mention(*(target or work).span, work.word)
        sighting = Sighting(
            anchor, start, {target: OWN} if target else {}, [target] if target else [], []
        )
        job = Finding(JOB, sighting, list(_matches(passage, target, work)))
        fact = passage.pack.facts[passage.pack.voltage_fact]
        before = [q for q in passage.voltages if q.start < anchor.start]
        later_turns = [q for q in passage.voltages if q.start > passage.turn(anchor.start)[1]]
        for voltage in (later_turns or before or passage.voltages[:1])[-1:]:
            job.given[fact.name] = worst_end(fact, voltage)
        voltages = tuple(reading.value for reading in job.given.values())
        jobs.setdefault((target and target.terms, work.terms, voltages), job)
    return sorted(jobs.values(), key=lambda job: job.key)


def tell_apart(passage: Passage, defects: list[Finding], jobs: list[Finding]) -> list[Finding]:
    """Where a text reads as both, keep a defect unless it is only what the job is to mend."""
    lexicon = passage.pack.lexicon
    stated = [defect for defect in defects if defect.sighting.symptom.terms]
    listed = [j for j in jobs if j.sighting.head and j.sighting.head.terms & lexicon.job_objects]
    is_done = passage.has("normal") and passage.has("finished") and not passage.has("job")
    if not jobs or is_done or (stated and not listed):
        return defects
    first_work = min((work.start for work in passage.works), default=0)

    def is_reported(defect: Finding) -> bool:
        if defect.sighting.symptom.terms & lexicon.urgent or passage.has("discovery"):
            return True
        if defect.key < first_work:
            if passage.has("job") and not defect.matches:
                return False
            return bool(defect.matches) or passage.clause(defect.key) != passage.clause(first_work)
        return any(mention.start > first_work for mention in defect.sighting.equipment)

    reported = [defect for defect in stated if is_reported(defect)]
    is_remedy = any(defect.key < first_work for defect in reported) and not passage.has("job")
    return reported + ([] if is_remedy else jobs)


def _pairs(passage: Passage) -> Iterator[tuple[Mention | None, Mention]]:
    targets = [m for m in passage.things if m.terms & passage.pack.lexicon.job_objects]
    if not passage.works:
        if passage.has("job") and not passage.symptoms and not passage.is_reassuring(passage.span):
            unknown = Mention(*passage.span, Word("", Role.WORK, frozenset()))
            yield next(iter(targets + passage.things), None), unknown
        return
    paired = []
    for target in targets:
        clause = passage.clause(target.start)
        near = [work for work in passage.works if overlap(work.span, clause)]
        later = [work for work in near or passage.works if work.start > target.start]
        if near or target == targets[0]:
            paired.append((later or near or passage.works)[0])
            yield target, paired[-1]
    # A row with no object is a catch-all, so it must not swallow other work named with it.
    catch_alls = {s.phenomenon for s in passage.pack.subjects if s.kind == JOB and not s.equipment}
    has_routine = any(work.terms & catch_alls for work in passage.works)
    for work in passage.works:
        is_beside_routine = has_routine and work not in paired
        clause = passage.clause(work.start)
        equipment = [m for m in passage.equipment if overlap(m.span, clause)]
        if (
            not targets
            or is_beside_routine
            or (equipment and not any(overlap(m.span, clause) for m in targets))
        ):
            yield next(iter(equipment[::-1]), None), work


def _matches(passage: Passage, target: Mention | None, work: Mention) -> Iterator[Match]:
    for subject in passage.pack.subjects:
        if subject.kind != JOB or subject.phenomenon not in work.terms:
            continue
        work_link = Link(work, frozenset({subject.phenomenon}), subject.phenomenon)
        if not subject.equipment:
            yield Match(subject, (work_link,))
        elif target and subject.equipment in target.terms:
            target_link = Link(target, frozenset({subject.equipment}), subject.equipment)
            yield Match(subject, (target_link, work_link))
