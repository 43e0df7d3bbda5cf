"""The jobs in a work description: an object, a kind of work and a voltage each."""

from collections.abc import Iterator
from math import inf

from knowledge.pack import JOB
from knowledge.reading.findings.finding import Finding
from knowledge.reading.links.linking import Link, Match
from knowledge.reading.links.sightings import OWN, Sighting
from knowledge.reading.text.mentions import Mention, overlap
from knowledge.reading.text.passage import Passage
from knowledge.reading.text.quantities import Quantity
from knowledge.reading.values import worst_end
from knowledge.words.lexicon import Role, Word


def find_jobs(passage: Passage) -> list[Finding]:
    jobs: dict[object, Finding] = {}
    fact = passage.pack.facts[passage.pack.voltage_fact]
    pairs = [(*pair, _voltage(passage, pair[0] or pair[1])) for pair in _pairs(passage)]
    if pairs:  # a higher voltage that no job took is the same work again: 500kV和110kV母线保护改造
        highest = max((voltage.high for *_, voltage in pairs if voltage), default=inf)
        pairs += [(*pairs[0][:2], q) for q in _unnamed_voltages(passage) if q.high > highest]
    for target, work, voltage in pairs:
        start = min(target.start, work.start) if target else work.start
        # Several objects can share one work word, so the object is what tells jobs apart.
        anchor = Mention(*(target or work).span, work.word)
        sighting = Sighting(
            anchor, start, {target: OWN} if target else {}, [target] if target else [], []
        )
        job = Finding(JOB, sighting, list(_matches(passage, target, work)))
        if voltage:
            job.given[fact.name] = worst_end(fact, voltage)
        what = target and (target.terms, passage.listed.get(target.start))
        jobs.setdefault((what, work.terms, voltage and voltage.high), job)
    return sorted(jobs.values(), key=lambda job: job.key)


def _voltage(passage: Passage, anchor: Mention) -> Quantity | None:
    before = [q for q in passage.voltages if q.start < anchor.start]
    later_turns = [q for q in passage.voltages if q.start > passage.turn(anchor.start)[1]]
    return next(reversed(later_turns or before or passage.voltages[:1]), None)


def _unnamed_voltages(passage: Passage) -> list[Quantity]:
    """Those that stand for a thing left unsaid, and are no station's or line's."""
    return [q for q in passage.voltages if passage.pack.cues["elided"].match(passage.text, q.end)]


def tell_apart(passage: Passage, defects: list[Finding], jobs: list[Finding]) -> list[Finding]:
    """Where a text reads as both, keep a defect unless it is only what the job is to mend."""
    lexicon = passage.pack.lexicon
    stated = [defect for defect in defects if defect.sighting.symptom.terms]
    listed = [j for j in jobs if j.sighting.head and j.sighting.head.terms & lexicon.job_objects]
    is_done = (
        passage.has("finished") and passage.has("normal") and not (listed or passage.has("job"))
    )
    if not jobs or is_done or (stated and not listed):
        return defects
    first_work = min((work.start for work in passage.works), default=0)

    def is_reported(defect: Finding) -> bool:
        if defect.sighting.symptom.terms & lexicon.urgent or passage.has("discovery"):
            return True
        if defect.matches and all(j.sighting.head in passage.equipment for j in listed):
            return True  # a site's table lists work on the very equipment that is at fault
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
        if near or target == targets[0] or _is_added(passage, target):
            paired.append((later or near or passage.works)[0])
            yield target, paired[-1]
    # A row with no object is a catch-all, so it must not swallow other work named with it.
    catch_alls = {s.phenomenon for s in passage.pack.jobs if not s.equipment}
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


def _is_added(passage: Passage, target: Mention) -> bool:
    """An object with no work of its own is one more job where "also" or a voltage leads to it."""
    clause = passage.clause(target.start)
    has_voltage = any(clause[0] <= q.start < target.start for q in passage.voltages)
    return has_voltage or passage.has("as_well", clause)


def _matches(passage: Passage, target: Mention | None, work: Mention) -> Iterator[Match]:
    for subject in passage.pack.jobs:
        if subject.phenomenon not in work.terms:
            continue
        work_link = Link(work, frozenset({subject.phenomenon}), subject.phenomenon)
        if not subject.equipment:
            yield Match(subject, (work_link,))
        elif target and subject.equipment in target.terms:
            target_link = Link(target, frozenset({subject.equipment}), subject.equipment)
            yield Match(subject, (target_link, work_link))
