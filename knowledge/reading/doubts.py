"""Whether a decided level rests on wording that could well have meant something worse."""

from knowledge.reading.judgement import Judgement
from knowledge.reading.linking import Match
from knowledge.reading.mentions import RANKER
from knowledge.reading.passage import Passage

MUCH_UNREAD = 16  # characters in a finding
A_NAME = 3  # unread characters before the symptom


def is_doubtful(passage: Passage, judgement: Judgement) -> bool:
    match, symptom = judgement.match, judgement.finding.sighting.symptom
    if any(m.link == RANKER for m in ([match] if match else judgement.candidates)):
        return True
    if not match or not judgement.verdict.level:
        return False
    unread = sum(len(passage.unread(span)) for span in judgement.finding.spans)
    is_thin = symptom.is_faint and (not match.is_exact or unread > MUCH_UNREAD)
    return is_thin or not match.is_placed or _may_be_another_piece(passage, judgement, match)


def _may_be_another_piece(passage: Passage, judgement: Judgement, match: Match) -> bool:
    """Unknown words stand before the symptom, and a piece of that part is graded higher."""
    sighting, subject = judgement.finding.sighting, match.subject
    start = max((m.end for m in sighting.things if m.end <= sighting.symptom.start), default=0)
    start = max(start, passage.clause(sighting.symptom.start)[0])
    if len(passage.unread((start, sighting.symptom.start))) < A_NAME:
        return False
    rank = passage.pack.scales[subject.kind].rank
    return any(
        rank(row.level) > rank(judgement.verdict.level)
        for other in passage.pack.subjects_of.get((subject.standard, subject.equipment), ())
        if other is not subject and other.place == subject.place
        if any(word.terms & sighting.symptom.terms for word in other.symptoms)
        for row in other.criteria
    )
