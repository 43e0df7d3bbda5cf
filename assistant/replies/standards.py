"""The part of a reply that comes from the standards alone."""

from collections.abc import Iterator
from typing import Any, cast

from assistant.replies import wording
from assistant.replies.escalation import reasons_to_escalate
from assistant.replies.findings import quote, show_finding
from assistant.replies.naming import condition_in_words
from assistant.replies.shape import Finding, Mark, Reply, no_opinion
from knowledge.english.naming import is_english, named
from knowledge.pack import OTHER
from knowledge.reading.dialogue import Move
from knowledge.reading.judgement import Judgement
from knowledge.reading.text.mentions import Span, overlap
from knowledge.reading.topic import Topic


def compose(topic: Topic, move: Move) -> Reply:
    findings = [show_finding(topic, judgement) for judgement in topic.judgements]
    reasons = reasons_to_escalate(topic, move)
    asked = topic.question
    reply = Reply(
        kind=cast(Any, topic.kind or OTHER),
        message="",
        remark=wording.remark(move, findings),
        level=topic.level,
        possible_levels=_possible_levels(topic),
        suggested_level=None,
        question=wording.question(topic.pack, asked) if asked else None,
        escalate=bool(reasons),
        escalation_reasons=reasons,
        findings=findings,
        reading=[],
        text=topic.text,
        marks=_marks(topic),
        opinion=no_opinion("skipped"),
        type_model=None,
        knowledge_version=topic.pack.version,
        notices=[],
        language="en" if is_english() else "zh-hans",
        names=_names(topic, findings) if is_english() else {},
    )
    if topic.kind:
        suggestions = [f["suggested_level"] for f in findings if f["kind"] == topic.kind]
        highest = max(suggestions, key=topic.pack.scales[topic.kind].rank)
        reply["suggested_level"] = topic.level or highest
    reply["message"] = wording.message(topic, reply)
    return reply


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


def _names(topic: Topic, findings: list[Finding]) -> dict[str, str]:
    """The English for each code that a reply holds."""
    pack = topic.pack
    codes = [*pack.content["defect_types"], *(x for s in pack.scales.values() for x in s.levels)]
    for finding in findings:
        codes += (finding[key] for key in ("equipment", "component", "part", "phenomenon"))
        codes += (node for step in finding["path"] for node in (step["from"], step["to"]))
        for clause in finding["clauses"] + finding["would_be"] + finding["related"]:
            codes += clause["standard"], clause["clause"]
    names = {}
    for judgement in topic.judgements:
        codes += (term for _, _, term in _matched(judgement))
        for link in judgement.match.links if judgement.match else ():
            if link.mention.word.spelling not in link.mention.terms:
                names[link.mention.word.spelling] = quote(topic, link.mention.span)
        for row in judgement.verdict.basis:
            names[str(row.condition)] = condition_in_words(pack, row.condition)
    names |= {code: name for code in codes if code and (name := named(pack, code)) != code}
    return {code: name for code, name in names.items() if code}


def _marks(topic: Topic) -> list[Mark]:
    kept: dict[Span, tuple[Any, str]] = {}
    for judgement in topic.judgements:
        for (start, end), role, term in _matched(judgement):
            if start < end:  # a gloss reorders words, so spans are compared in the source
                span = topic.passage.normalised.source_span(start, end)
                if span[0] < span[1] and not any(overlap(span, other) for other in kept):
                    kept[span] = role, term
    return [
        Mark(start=start, end=end, role=role, term=term)
        for (start, end), (role, term) in sorted(kept.items())
    ]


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
