"""Splitting a passage into its defects."""

from bisect import insort
from collections.abc import Mapping
from itertools import islice

from knowledge.pack import DEFECT
from knowledge.reading.findings.finding import Finding, FollowUp
from knowledge.reading.findings.folding import (
    beside,
    is_accounted_for,
    is_detail,
    stands_alone,
    strays_among,
)
from knowledge.reading.findings.stretches import share_out
from knowledge.reading.findings.unread import unread_symptoms
from knowledge.reading.links.inferring import infer
from knowledge.reading.links.ranking import rank
from knowledge.reading.links.sightings import Sighting, sight
from knowledge.reading.text.mentions import Span
from knowledge.reading.text.passage import Passage
from knowledge.reading.values import telling_readings

MOST_INFERRED = 6
MOST_SYMPTOMS = 80  # bounds the time for one message; the rest go to a supervisor unread


def find_defects(passage: Passage, follow_ups: Mapping[Span, FollowUp]) -> list[Finding]:
    findings: list[Finding] = []
    details, unmatched = [], []
    measured = list(telling_readings(passage))
    symptoms = passage.symptoms + measured
    for symptom in symptoms[:MOST_SYMPTOMS]:
        placing = [s for s, f in follow_ups.items() if f.says_where and f.about == symptom.start]
        sighting = sight(passage, symptom, placing)
        matches = rank(passage, sighting)
        near = beside(passage, findings, follow_ups, symptom)
        if host := next((f for f in near if is_detail(passage, f, sighting, matches)), None):
            is_named = matches and matches[0].is_exact
            if is_named and sighting.own_things and matches[0].subject != host.subject:
                clause = passage.clause(symptom.start)
                details.append(Finding(DEFECT, sighting, matches, [clause], host))
        elif matches:
            insort(findings, Finding(DEFECT, sighting, matches), key=lambda finding: finding.key)
        else:
            unmatched.append(sighting)
    for finding in strays_among(passage, findings):
        findings.remove(finding)
        unmatched.append(finding.sighting)
    unmatched += [
        sight(passage, symptom)
        for symptom in islice(unread_symptoms(passage, measured), MOST_SYMPTOMS)
        if not is_accounted_for(passage, findings, follow_ups, symptom)
    ]
    findings += _inferred(passage, unmatched, findings)
    for sighting in unmatched:
        if any(sighting.symptom.start == finding.key for finding in findings):
            continue
        if stands_alone(passage, sighting, findings):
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
        if stands_alone(passage, sighting, findings + inferred):
            known = {finding.subject for finding in findings + inferred}
            if (matches := infer(passage, sighting)) and matches[0].subject not in known:
                inferred.append(Finding(DEFECT, sighting, matches))
    return inferred
