"""Splitting a passage into its defects, each with the stretches that describe it."""

from bisect import insort
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import permutations

from knowledge.pack import DEFECT
from knowledge.reading.inferring import infer
from knowledge.reading.linking import Match, explains, rank
from knowledge.reading.mentions import Mention, Span, overlap
from knowledge.reading.passage import Passage
from knowledge.reading.sightings import Sighting, sight
from knowledge.reading.unread import unread_symptoms
from knowledge.reading.values import Readings, read_values, telling_readings, wordings

BESIDE = 4  # characters from a thing to its symptom
MOST_INFERRED = 6
MOST_SYMPTOMS = 150  # bounds the time for one message; the rest go to a supervisor unread


@dataclass(eq=False)
class Finding:
    kind: str
    sighting: Sighting
    matches: list[Match]  # empty where no criterion covers it
    spans: list[Span] = field(default_factory=list)  # in the order that they were said
    host: "Finding | None" = None  # the finding that this one is also a fact of
    shared: list[tuple[Span, frozenset[str]]] = field(default_factory=list)  # see `share_out`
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
    details, unmatched = [], []
    measured = list(telling_readings(passage))
    symptoms = passage.symptoms + measured
    for symptom in symptoms[:MOST_SYMPTOMS]:
        placing = [s for s, f in follow_ups.items() if f.says_where and f.about == symptom.start]
        sighting = sight(passage, symptom, placing)
        matches = rank(passage, sighting)
        beside = _beside(passage, findings, follow_ups, symptom)
        if host := next((f for f in beside if _is_detail(passage, f, sighting, matches)), None):
            is_named = matches and symptom.terms & matches[0].links[-1].wanted
            if is_named and sighting.own_things and matches[0].subject != host.matches[0].subject:
                clause = passage.clause(symptom.start)
                details.append(Finding(DEFECT, sighting, matches, [clause], host))
        elif matches:
            insort(findings, Finding(DEFECT, sighting, matches), key=lambda finding: finding.key)
        else:
            unmatched.append(sighting)
    for finding in _strays(passage, findings):
        findings.remove(finding)
        unmatched.append(finding.sighting)
    unmatched += [
        sight(passage, symptom)
        for symptom in unread_symptoms(passage, measured)
        if not _is_accounted_for(passage, findings, follow_ups, symptom)
    ]
    findings += _inferred(passage, unmatched, findings)
    for sighting in unmatched:
        if any(sighting.symptom.start == finding.key for finding in findings):
            continue
        if _stands_alone(passage, sighting, findings):
            findings.append(Finding(DEFECT, sighting, []))
    findings += [Finding(DEFECT, sight(passage, m), []) for m in symptoms[MOST_SYMPTOMS:][:1]]
    findings.sort(key=lambda finding: finding.key)
    share_out(passage, findings, follow_ups)
    return details + findings


def _inferred(
    passage: Passage, unmatched: list[Sighting], findings: list[Finding]
) -> list[Finding]:
    inferred: list[Finding] = []
    named = [sighting for sighting in unmatched if sighting.symptom.terms]
    for sighting in (named or unmatched)[:MOST_INFERRED]:
        if _stands_alone(passage, sighting, findings + inferred):
            known = {finding.matches[0].subject for finding in findings + inferred}
            if (matches := infer(passage, sighting)) and matches[0].subject not in known:
                inferred.append(Finding(DEFECT, sighting, matches))
    return inferred


def _strays(passage: Passage, findings: list[Finding]) -> list[Finding]:
    """Findings that rest on a passing word, where another rests on more."""
    strays = [finding for finding in findings if not _is_firm(passage, finding, findings)]
    if len(strays) == len(findings) > 0:
        strays.remove(max(strays, key=lambda finding: finding.matches[0].score))
    return strays


def _is_firm(passage: Passage, finding: Finding, findings: list[Finding]) -> bool:
    lexicon, sighting = passage.pack.lexicon, finding.sighting
    symptom, best = sighting.symptom, finding.matches[0]
    if symptom.terms & lexicon.urgent:
        return True
    is_vague = symptom.is_faint or symptom.terms <= lexicon.weak | lexicon.anywhere
    own = [
        thing
        for thing in (link.mention for link in best.links)
        if sighting.is_fresh(thing)
        and (not thing.terms <= lexicon.asides or 0 <= symptom.start - thing.end <= BESIDE)
    ]
    if any(best.is_exact or not is_vague or passage.is_part(thing) for thing in own):
        return best.is_placed or not (is_vague or symptom.terms <= lexicon.effects)
    places = {f.matches[0].subject.place for f in findings if f is not finding}
    is_here = best.subject.place in places or (best.is_placed and not best.subject.part)
    return (
        best.is_exact
        and (is_here or not is_vague)
        and (is_here or best.is_placed or len(finding.matches) == 1)
    )


def share_out(
    passage: Passage, findings: Sequence[Finding], follow_ups: Mapping[Span, FollowUp]
) -> None:
    """Give each finding its own stretch, then the follow-ups that were about it.

    Findings on one asset also lend each other the facts that only one of them can mean.
    """
    starts = [0]
    for finding in findings[1:]:
        clause = passage.clause(finding.key)
        is_new = finding.sighting.own_things or finding.sighting.start == clause[0]
        starts.append(finding.sighting.start if is_new else starts[-1])
    # Wording that fits no criterion takes no facts from a finding, unless it has a part of its own.
    breaks = [
        start
        for start, f in zip(starts, findings, strict=False)
        if f.matches or f.kind != DEFECT or _is_elsewhere(passage, f)
    ]
    for finding, start in zip(findings, starts, strict=False):
        cuts = [*breaks, *_other_assets(passage, finding), passage.turn(finding.key)[1]]
        finding.spans = [(start, min(cut for cut in cuts if cut > finding.key))]
        for (first, last), follow_up in follow_ups.items():
            if follow_up.about == finding.key:
                finding.spans.append((first, min([last, *(s for s in breaks if s >= first)])))
    for finding, other in permutations([f for f in findings if f.matches][:MOST_INFERRED], 2):
        own, others = finding.matches[0].subject, other.matches[0].subject
        is_near = own.place == others.place
        if finding.sighting.equipment == other.sighting.equipment:
            facts = passage.pack.facts
            taken = {
                n
                for n in own.facts
                if (
                    facts[n].general and n in others.facts
                    if is_near
                    else facts[n].general or n in others.facts or facts[n].measure
                )
            }
            finding.shared += [(span, own.facts - taken) for span in other.spans]


def _is_elsewhere(passage: Passage, finding: Finding) -> bool:
    asides = passage.pack.lexicon.asides
    return any(passage.is_major(m) and not m.terms <= asides for m in finding.sighting.own_things)


def _other_assets(passage: Passage, finding: Finding) -> list[int]:
    """Where the text turns to a like asset with another number."""
    return [
        other.start
        for own in finding.sighting.equipment[-1:]
        for other in passage.equipment
        if other.terms == own.terms and passage.asset_of(other) not in (None, passage.asset_of(own))
    ]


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


def _is_accounted_for(
    passage: Passage, findings: list[Finding], follow_ups: Mapping[Span, FollowUp], unread: Mention
) -> bool:
    """Whether a clause with unknown words says where a finding is, or states one of its facts."""
    follow_up, clause = follow_ups.get(passage.turn(unread.start)), passage.clause(unread.start)
    things = [m for m in passage.things if overlap(m.span, clause)]

    def stretch(finding: Finding) -> Span:
        is_same_part = all(explains(passage, finding.matches[0].subject, m) for m in things)
        return passage.turn(unread.start) if follow_up and is_same_part else clause

    return bool(follow_up and follow_up.says_where) or any(
        read_values(passage, stretch(finding), finding.matches[0].subject.facts)
        for finding in _beside(passage, findings, follow_ups, unread)
    )


def _between(finding: Finding, symptom: Mention) -> Span:
    return min(finding.key, symptom.start), max(finding.key, symptom.start)


def _is_detail(
    passage: Passage, finding: Finding, sighting: Sighting, matches: list[Match]
) -> bool:
    """Whether a symptom only repeats the finding before it, or states one of its facts."""
    subject, symptom = finding.matches[0].subject, sighting.symptom
    is_renamed = sighting.equipment[-1:] != finding.sighting.equipment[-1:]
    if is_renamed and passage.has("asset_number", _between(finding, symptom)):
        return False
    if matches and matches[0].subject is subject:
        return True
    is_urgent = symptom.terms & passage.pack.lexicon.urgent
    if is_urgent and matches:
        return False
    is_echo = symptom.terms == finding.sighting.symptom.terms and not any(
        m.is_exact for m in matches[:1]
    )
    if is_echo and all(m.terms <= passage.pack.lexicon.asides for m in sighting.own_things):
        return True
    clause = passage.clause(symptom.start)
    spans = [
        span
        for wording in wordings(passage, clause, subject.facts)
        for span in wording
        if any(overlap(s, symptom.span) for s in wording)
    ]
    elsewhere = [
        thing
        for thing in filter(sighting.is_fresh, sighting.things)
        if passage.is_major(thing)
        and not (symptom.is_reading and thing.terms <= passage.pack.lexicon.asides)
        and not explains(passage, subject, thing)
        and not any(overlap(thing.span, span) for span in spans)
    ]
    if spans:
        return not (elsewhere and matches)
    is_repeat = any(
        passage.pack.lexicon.fit(word.terms, symptom.terms) for word in subject.symptoms
    )
    return is_repeat and not (elsewhere or matches or is_urgent)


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
    is_cause = passage.has("cause", (passage.clause(symptom.start)[0], symptom.start))
    if is_cause and not symptom.terms & pack.lexicon.grave:
        return False
    if uncovered and not passage.has("new_item", (uncovered[-1], symptom.start)):
        return False
    subjects = [match.subject for finding in findings for match in finding.matches[:1]]
    head = sighting.head
    stated = read_values(
        passage, passage.turn(symptom.start), frozenset().union(*(s.facts for s in subjects))
    )
    if head and any(overlap(head.span, span) for r in stated.values() for span in r.spans):
        return False
    is_new_item = passage.has("new_item", _between(findings[0], symptom))
    is_known = head and any(
        explains(passage, s, head)
        if symptom.terms or symptom.start < findings[0].key
        else head.terms & {*s.things, s.equipment}
        for s in subjects
    )
    if head and sighting.is_fresh(head) and not is_known:
        is_plain = bool(symptom.terms - pack.lexicon.weak) and not symptom.is_faint
        return is_new_item or is_plain or not head.terms <= pack.lexicon.asides
    if not symptom.terms:  # of the part already named, unknown words are only more detail
        return is_new_item
    if symptom.is_reading or symptom.is_faint or symptom.terms <= pack.lexicon.weak:
        return False
    if symptom.terms & pack.lexicon.grave:
        return not any(f.sighting.symptom.terms & pack.lexicon.grave for f in findings)
    return not {pack.types.get(term) for term in symptom.terms} & set(map(pack.type_of, subjects))
