"""Telling a defect of its own from a word that only adds to another."""

from collections.abc import Mapping

from knowledge.reading.findings.finding import Finding, FollowUp
from knowledge.reading.links.linking import Match, explains
from knowledge.reading.links.sightings import Sighting
from knowledge.reading.text.mentions import Mention, Span, overlap
from knowledge.reading.text.passage import Passage
from knowledge.reading.values import read_values, wordings

BESIDE = 4  # characters from a thing to its symptom


def beside(
    passage: Passage, findings: list[Finding], follow_ups: Mapping[Span, FollowUp], symptom: Mention
) -> list[Finding]:
    """The findings that a symptom could be adding to. A measurement may come before its own."""
    turn = passage.turn(symptom.start)
    before = [finding for finding in findings if finding.key < symptom.start][-1:]
    if before and before[0].key < turn[0] and turn in follow_ups:
        before = [finding for finding in findings if finding.key == follow_ups[turn].about]
    after = [finding for finding in findings if finding.key > symptom.start][:1]
    return before + [f for f in after if not passage.has("new_item", (symptom.end, f.key))]


def is_detail(passage: Passage, finding: Finding, sighting: Sighting, matches: list[Match]) -> bool:
    """Whether a symptom only repeats the finding before it, or states one of its facts."""
    subject, symptom = finding.subject, sighting.symptom
    is_renamed = sighting.equipment[-1:] != finding.sighting.equipment[-1:]
    if is_renamed and passage.has("asset_number", finding.between(symptom)):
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


def is_accounted_for(
    passage: Passage, findings: list[Finding], follow_ups: Mapping[Span, FollowUp], unread: Mention
) -> bool:
    """Whether a clause with unknown words says where a finding is, or states one of its facts."""
    follow_up, clause = follow_ups.get(passage.turn(unread.start)), passage.clause(unread.start)
    things = [m for m in passage.things if overlap(m.span, clause)]
    if any(passage.is_another_asset(m) for m in things):
        return False

    def stretch(finding: Finding) -> Span:
        is_same_part = all(explains(passage, finding.subject, m) for m in things)
        return passage.turn(unread.start) if follow_up and is_same_part else clause

    return bool(follow_up and follow_up.says_where) or any(
        read_values(passage, stretch(finding), finding.subject.facts)
        for finding in beside(passage, findings, follow_ups, unread)
    )


def strays_among(passage: Passage, findings: list[Finding]) -> list[Finding]:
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
    places = {f.subject.place for f in findings if f is not finding}
    is_here = best.subject.place in places or (best.is_placed and not best.subject.part)
    if best.subject.place in places and not is_vague:
        return True
    return (
        best.is_exact
        and (is_here or not is_vague)
        and (is_here or best.is_placed or len(finding.matches) == 1)
    )


def stands_alone(passage: Passage, sighting: Sighting, findings: list[Finding]) -> bool:
    """Whether wording that no criterion fits reports a defect of its own."""
    pack, symptom = passage.pack, sighting.symptom
    if symptom.is_reading and passage.is_called_normal(symptom.start):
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
    return _is_another_defect(passage, sighting, findings)


def _is_another_defect(passage: Passage, sighting: Sighting, findings: list[Finding]) -> bool:
    """It is on another part, or of another kind, than the findings that criteria cover."""
    pack, symptom = passage.pack, sighting.symptom
    subjects = [match.subject for finding in findings for match in finding.matches[:1]]
    head = sighting.head
    stated = read_values(
        passage, passage.turn(symptom.start), frozenset().union(*(s.facts for s in subjects))
    )
    if head and any(overlap(head.span, span) for r in stated.values() for span in r.spans):
        return False
    is_new_item = passage.has("new_item", findings[0].between(symptom))
    is_known = head and any(
        explains(passage, s, head)
        if (symptom.terms and not symptom.is_faint) or symptom.start < findings[0].key
        else head.terms & {*s.things, s.equipment}
        for s in subjects
    )
    if head and sighting.is_fresh(head) and passage.is_another_asset(head):
        return True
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
