"""Whether a decided level rests on wording that could well have meant something worse."""

from knowledge.pack import DEFECT, Subject
from knowledge.reading.judgement import Judgement
from knowledge.reading.links.linking import Match
from knowledge.reading.text.mentions import RANKER, overlap
from knowledge.reading.text.passage import Passage

MUCH_UNREAD = 16  # characters in a finding
NEAR = 1.0  # points
A_NAME = 3  # unread characters before the symptom


def is_doubtful(passage: Passage, judgement: Judgement) -> bool:
    match, symptom = judgement.match, judgement.finding.sighting.symptom
    if any(m.link == RANKER for m in ([match] if match else judgement.candidates)):
        return True
    if not match or not judgement.verdict.level:
        return False
    unread = sum(len(passage.unread(span)) for span in judgement.finding.spans)
    is_thin = symptom.is_faint and (
        not (match.is_exact or match.subject.phenomenon_things) or unread > MUCH_UNREAD
    )
    is_borne_out = any(
        judgement.readings[name].spans for name in match.subject.facts & set(judgement.readings)
    )
    rivals = [] if match.is_placed else _other_parts(judgement, match)
    rivals += _other_pieces(passage, judgement, match)
    rank = passage.pack.scales[match.subject.kind].rank
    is_worse = (
        rank(row.level) > rank(judgement.verdict.level) for s in rivals for row in s.criteria
    )
    return (is_thin and not is_borne_out) or any(is_worse) or _is_worrying(passage, judgement)


def _is_worrying(passage: Passage, judgement: Judgement) -> bool:
    """Words of alarm that no fact accounts for say more than the level does."""
    read = [span for reading in judgement.readings.values() for span in reading.spans]
    is_mildest = passage.pack.scales[judgement.finding.kind].rank(judgement.verdict.level) == 0
    return judgement.finding.kind == DEFECT and any(
        passage.denial_before(alarm.start()) is None
        and not any(overlap(alarm.span(), span) for span in read)
        for cue in ["alarm", *["unease"] * is_mildest]
        for stretch in judgement.finding.spans
        for alarm in passage.pack.cues[cue].finditer(passage.text, *stretch)
    )


def _other_parts(judgement: Judgement, match: Match) -> list[Subject]:
    return [
        m.subject
        for m in judgement.finding.matches
        if m is not match and match.score - m.score < NEAR
    ]


def _other_pieces(passage: Passage, judgement: Judgement, match: Match) -> list[Subject]:
    """Unknown words before the symptom may name a piece of the part that has its own rows."""
    sighting, subject = judgement.finding.sighting, match.subject
    start = max((m.end for m in sighting.things if m.end <= sighting.symptom.start), default=0)
    start = max(start, passage.clause(sighting.symptom.start)[0])
    if len(passage.unread((start, sighting.symptom.start))) < A_NAME:
        return []
    return [
        other
        for other in passage.pack.subjects_of.get((subject.standard, subject.equipment), ())
        if other is not subject and other.place == subject.place
        if any(word.terms & sighting.symptom.terms for word in other.symptoms)
    ]
