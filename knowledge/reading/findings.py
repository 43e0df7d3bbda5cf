"""Splitting a passage into its defects, each with the stretches that describe it."""

from bisect import insort
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from knowledge.pack import DEFECT
from knowledge.reading.linking import Match, explains, rank
from knowledge.reading.passage import Mention, Passage, Span, overlap
from knowledge.reading.sightings import Sighting, sight
from knowledge.reading.unread import unread_symptoms
from knowledge.reading.values import Readings, read_values, telling_readings, wordings


@dataclass
class Finding:
    kind: str
    sighting: Sighting
    matches: list[Match]  # empty where no criterion covers it
    spans: list[Span] = field(default_factory=list)  # in the order that they were said
    given: Readings = field(default_factory=dict)  # facts that need no reading

    @property
    def key(self) -> int:
        """Stays the same as follow-ups are added to the passage."""
        return self.sighting.symptom.start


@dataclass(frozen=True)
class FollowUp:
    about: int  # the key of a finding
    says_where: bool = False


def find_defects(passage: Passage, follow_ups: Mapping[Span, FollowUp]) -> list[Finding]:
    findings: list[Finding] = []
    unmatched = []
    measured = list(telling_readings(passage))
    for symptom in passage.symptoms + measured:
        placing = [s for s, f in follow_ups.items() if f.says_where and f.about == symptom.start]
        sighting = sight(passage, symptom, placing)
        matches = rank(passage, sighting)
        beside = _beside(passage, findings, follow_ups, symptom)
        if any(_is_detail(passage, finding, sighting, matches) for finding in beside):
            continue
        if matches:
            insort(findings, Finding(DEFECT, sighting, matches), key=lambda finding: finding.key)
        else:
            unmatched.append(sighting)
    for symptom in unread_symptoms(passage, measured):
        follow_up, clause = (
            follow_ups.get(passage.turn(symptom.start)),
            passage.clause(symptom.start),
        )
        subjects = [f.matches[0].subject for f in _beside(passage, findings, follow_ups, symptom)]
        states_facts = any(read_values(passage, clause, subject.facts) for subject in subjects)
        if not states_facts and not (follow_up and follow_up.says_where):
            unmatched.append(sight(passage, symptom))
    for sighting in unmatched:
        if _stands_alone(passage, sighting, findings):
            findings.append(Finding(DEFECT, sighting, []))
    findings.sort(key=lambda finding: finding.key)
    share_out(passage, findings, follow_ups)
    return findings


def share_out(
    passage: Passage, findings: Sequence[Finding], follow_ups: Mapping[Span, FollowUp]
) -> None:
    """Give each finding its own stretch, then the follow-ups that were about it."""
    starts = [0]
    for finding in findings[1:]:
        clause = passage.clause(finding.key)
        is_new = finding.sighting.own_things or finding.sighting.start == clause[0]
        starts.append(finding.sighting.start if is_new else starts[-1])
    for finding, start in zip(findings, starts, strict=False):
        ends = [*(s for s in starts if s > finding.key), passage.turn(finding.key)[1]]
        finding.spans = [(start, min(ends))]
        for (first, last), follow_up in follow_ups.items():
            if follow_up.about == finding.key:
                finding.spans.append((first, min([last, *(s for s in starts if s >= first)])))


def _beside(
    passage: Passage, findings: list[Finding], follow_ups: Mapping[Span, FollowUp], symptom: Mention
) -> list[Finding]:
    """The findings that a symptom could be adding to. A measurement may come before its own."""
    turn = passage.turn(symptom.start)
    before = [finding for finding in findings if finding.key < symptom.start][-1:]
    if before and before[0].key < turn[0] and turn in follow_ups:
        before = [finding for finding in findings if finding.key == follow_ups[turn].about]
    after = [finding for finding in findings if finding.key > symptom.start][:1]
    return before + [f for f in after if not passage.has("new_item", (symptom.end, f.key))]


def _is_detail(
    passage: Passage, finding: Finding, sighting: Sighting, matches: list[Match]
) -> bool:
    """Whether a symptom only repeats the finding before it, or states one of its facts."""
    subject, symptom = finding.matches[0].subject, sighting.symptom
    between = min(finding.key, symptom.start), max(finding.key, symptom.start)
    is_renamed = sighting.equipment[-1:] != finding.sighting.equipment[-1:]
    if is_renamed and passage.has("asset_number", between):
        return False
    if matches and matches[0].subject is subject:
        return True
    if symptom.terms & passage.pack.lexicon.urgent and matches:
        return False
    clause = passage.clause(symptom.start)
    spans = [
        span
        for wording in wordings(passage, clause, subject.facts)
        for span in wording
        if any(overlap(s, symptom.span) for s in wording)
    ]
    elsewhere = [
        thing
        for thing in sighting.own_things
        if passage.is_major(thing)
        and not explains(passage, subject, thing)
        and not any(overlap(thing.span, span) for span in spans)
    ]
    if spans:
        return not (elsewhere and matches)
    is_repeat = any(
        passage.pack.lexicon.fit(word.terms, symptom.terms) for word in subject.symptoms
    )
    return is_repeat and not elsewhere and not matches


def _stands_alone(passage: Passage, sighting: Sighting, findings: list[Finding]) -> bool:
    """Whether wording that no criterion fits reports a defect of its own."""
    pack, symptom = passage.pack, sighting.symptom
    if symptom.is_reading and passage.has("normal"):
        return False
    if not findings:
        return True
    uncovered = [finding.key for finding in findings if not finding.matches]
    if symptom.terms & pack.lexicon.urgent:
        return not any(
            f.sighting.symptom.terms & pack.lexicon.urgent for f in findings if not f.matches
        )
    if uncovered and not passage.has("new_item", (uncovered[-1], symptom.start)):
        return False
    subjects = [match.subject for finding in findings for match in finding.matches[:1]]
    head = sighting.head
    if head in sighting.own_things and not any(explains(passage, s, head) for s in subjects):
        return True
    if not symptom.terms:  # of the part already named, unknown words are only more detail
        return (
            passage.has("new_item", (findings[0].key, symptom.start))
            or symptom.start < findings[0].key
        )
    if symptom.is_reading or symptom.terms <= pack.lexicon.weak:
        return False
    return not {pack.types.get(term) for term in symptom.terms} & set(map(pack.type_of, subjects))
