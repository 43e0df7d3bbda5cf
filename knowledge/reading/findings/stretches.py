"""Which words describe which finding."""

from collections.abc import Mapping, Sequence
from itertools import permutations

from knowledge.pack import DEFECT, Pack, Subject
from knowledge.reading.findings.finding import Finding, FollowUp
from knowledge.reading.text.mentions import Span
from knowledge.reading.text.passage import Passage

MOST_LENDING = 6


def share_out(
    passage: Passage, findings: Sequence[Finding], follow_ups: Mapping[Span, FollowUp]
) -> None:
    """Give each finding its own stretch, then the follow-ups that were about it."""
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
    for finding, other in permutations([f for f in findings if f.matches][:MOST_LENDING], 2):
        if finding.sighting.equipment == other.sighting.equipment:
            names = _borrowable(passage.pack, finding.subject, other.subject)
            finding.shared += [(span, names) for span in other.spans]


def _borrowable(pack: Pack, own: Subject, other: Subject) -> frozenset[str]:
    """The facts of one finding that may be stated in the wording of another on the same asset."""
    general = {name for name in own.facts if pack.facts[name].general}
    if own.place == other.place:
        return own.facts - (general & other.facts)
    return (
        own.facts - general - other.facts - {name for name in own.facts if pack.facts[name].measure}
    )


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
