"""The part of a reply that comes from the standards alone."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any, cast

from assistant.replies import wording
from assistant.replies.escalation import reasons_to_escalate
from assistant.replies.shape import Clause, Finding, Mark, Question, Reply, no_opinion
from knowledge import graph
from knowledge.pack import JOB, OTHER, Criterion, Pack
from knowledge.reading.dialogue import Move
from knowledge.reading.judgement import Judgement
from knowledge.reading.passage import Span, overlap
from knowledge.reading.topic import Topic
from knowledge.suggesting import nearest_rows, suggest


def compose(topic: Topic, move: Move) -> Reply:
    findings = [_finding(topic, judgement) for judgement in topic.judgements]
    reasons = reasons_to_escalate(topic)
    asked = topic.question
    reply = Reply(
        kind=cast(Any, topic.kind or OTHER),
        message="",
        remark=wording.remark(move, findings),
        level=topic.level,
        possible_levels=_possible_levels(topic),
        suggested_level=None,
        question=cast(Question, asdict(asked)) if asked else None,
        escalate=bool(reasons),
        escalation_reasons=reasons,
        findings=findings,
        text=topic.text,
        marks=_marks(topic),
        opinion=no_opinion("skipped"),
        type_model=None,
        knowledge_version=topic.pack.version,
        notices=[],
    )
    if topic.kind:
        suggestions = [f["suggested_level"] for f in findings if f["kind"] == topic.kind]
        highest = max(suggestions, key=topic.pack.scales[topic.kind].rank)
        reply["suggested_level"] = topic.level or highest
    reply["message"] = wording.message(topic, reply)
    return reply


def cite(pack: Pack, row: Criterion) -> Clause:
    source = "job_provenance" if row.kind == JOB else "provenance"
    return Clause(
        id=row.id,
        standard=row.standard,
        clause=row.clause,
        level=row.level,
        summary=row.summary,
        verified=False,
        note=pack.about[source] + wording.INFERRED * row.inferred,
    )


def _possible_levels(topic: Topic) -> list[str]:
    if topic.level or not topic.kind:
        return [topic.level] if topic.level else []
    scale = topic.pack.scales[topic.kind]
    verdicts = [j.verdict for j in topic.judgements if j.finding.kind == topic.kind]
    floor = max(min(map(scale.rank, verdict.possible), default=0) for verdict in verdicts)
    possible = {level for verdict in verdicts for level in verdict.possible}
    if not all(verdict.possible for verdict in verdicts):
        possible = set(scale.levels) if possible else possible
    return [level for level in scale.levels[floor:] if level in possible]


def _finding(topic: Topic, judgement: Judgement) -> Finding:
    pack, verdict, match = topic.pack, judgement.verdict, judgement.match
    subjects = [m.subject for m in ([match] if match else judgement.candidates)]

    def agreed(values: list[str | None]) -> str | None:
        return (values[0] or None) if len(set(values)) == 1 else None

    def named(field: str) -> str | None:
        return agreed([getattr(subject, field) for subject in subjects])

    defect_type = agreed([pack.type_of(subject) for subject in subjects])
    rows = verdict.basis
    related = nearest_rows(pack, judgement) if judgement.is_uncovered else []
    if match:
        related += [
            row
            for m in judgement.candidates
            for row in m.subject.criteria
            if row.level == verdict.level
        ]
    steps = graph.path(pack, match, rows) if match and rows else []
    return Finding(
        kind=cast(Any, judgement.finding.kind),
        text="\n".join(filter(None, (_quote(topic, span) for span in judgement.finding.spans))),
        equipment=named("equipment"),
        component=named("component"),
        part=named("part"),
        phenomenon=named("phenomenon"),
        defect_type=defect_type,
        type_source="standard" if defect_type else None,
        confidence=None,
        runners_up=[],
        model_words=[],
        level=verdict.level,
        possible_levels=verdict.possible,
        suggested_level=suggest(topic, judgement),
        facts=wording.facts(pack, judgement),
        clauses=[cite(pack, row) for row in rows],
        would_be=[cite(pack, row) for row in verdict.would_be],
        related=[cite(pack, row) for row in related],
        path=[{"from": e.source, "relation": e.relation, "to": e.target} for e in steps],
    )


def _quote(topic: Topic, span: Span) -> str:
    if span[0] >= span[1]:
        return ""
    return topic.text[slice(*topic.passage.normalised.source_span(*span))].strip()


def _marks(topic: Topic) -> list[Mark]:
    kept: dict[Span, tuple[Any, str]] = {}
    for judgement in topic.judgements:
        for span, role, term in _matched(judgement):
            if span[0] < span[1] and not any(overlap(span, other) for other in kept):
                kept[span] = role, term
    marks = []
    for span, (role, term) in sorted(kept.items()):
        start, end = topic.passage.normalised.source_span(*span)
        marks.append(Mark(start=start, end=end, role=role, term=term))
    return marks


def _matched(judgement: Judgement) -> Iterator[tuple[Span, str, str]]:
    symptom = judgement.finding.sighting.symptom
    for match in [judgement.match] if judgement.match else judgement.candidates[:1]:
        for link in match.links:
            role = "symptom" if link is match.links[-1] else "thing"
            yield link.mention.span, role, link.name
        for name in sorted(match.subject.facts & judgement.readings.keys()):
            yield from ((span, "fact", name) for span in judgement.readings[name].spans)
    if symptom.terms:
        yield symptom.span, "symptom", min(symptom.terms)
