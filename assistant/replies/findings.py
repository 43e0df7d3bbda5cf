"""One finding as a reply shows it."""

from collections.abc import Iterator
from typing import Any, cast

from django.utils.translation import gettext as _

from assistant.replies.naming import labelled, listing, phrase, summary, terms_in_words
from assistant.replies.shape import Clause, Finding, Step
from knowledge.assets.showing import note_on, record_of
from knowledge.conditions import Term
from knowledge.english.naming import named
from knowledge.graph import standards
from knowledge.outlook import outlook
from knowledge.pack import JOB, Criterion, Pack
from knowledge.reading.judgement import Judgement
from knowledge.reading.text.mentions import Span
from knowledge.reading.topic import Topic
from knowledge.reading.whereabouts import Whereabouts, whereabouts
from knowledge.suggesting import nearest_rows, suggest


def show_finding(topic: Topic, judgement: Judgement) -> Finding:
    pack, verdict, match = topic.pack, judgement.verdict, judgement.match
    matches = [match] if match else judgement.candidates

    def agreed(values: list[str | None]) -> str | None:
        return (values[0] or None) if len(set(values)) == 1 else None

    def field(name: str) -> str | None:
        return agreed([getattr(m.subject, name) for m in matches])

    defect_type = agreed([pack.type_of(m.subject) for m in matches])
    steps = standards.path(pack, match, verdict.basis) if match and verdict.basis else []
    where, facts = whereabouts(topic.passage, judgement), list(_facts(pack, judgement))
    text = "\n".join(filter(None, (quote(topic, span) for span in judgement.finding.spans)))
    listed = judgement.listed
    asset = listed.asset if listed else None
    return Finding(
        key=judgement.finding.key,
        kind=cast(Any, judgement.finding.kind),
        text=text,
        station=asset.station.name if asset else where.station and quote(topic, where.station),
        asset=asset.name if asset else _asset(pack, where) or None,
        asset_record=record_of(asset) if asset else None,
        asset_note=note_on(listed) if listed else "",
        voltage=where.voltage or None,
        equipment=field("equipment"),
        component=field("component"),
        part=field("part"),
        phenomenon=field("phenomenon"),
        description=_description(pack, judgement, where, facts) or " ".join(text.split()),
        link=cast(Any, matches[0].link) if matches else None,
        defect_type=defect_type,
        type_source="standard" if defect_type else None,
        confidence=None,
        runners_up=[],
        model_words=[],
        level=verdict.level,
        possible_levels=verdict.possible,
        suggested_level=suggest(topic, judgement),
        facts=facts,
        clauses=[cite(pack, row) for row in verdict.basis],
        would_be=[cite(pack, row) for row in verdict.would_be],
        outlook=list(_outlook(pack, judgement)),
        related=[cite(pack, row) for row in _related(pack, judgement)],
        path=_asset_step(judgement) * bool(steps)
        + [{"from": e.source, "relation": e.relation, "to": e.target} for e in steps],
    )


def cite(pack: Pack, row: Criterion) -> Clause:
    return Clause(
        id=row.id,
        standard=row.standard,
        clause=row.clause,
        level=row.level,
        summary=summary(pack, row),
        wording=row.wording,
        verified=row.verified,
        note="" if row.verified else _provenance(pack, row),
    )


def _provenance(pack: Pack, row: Criterion) -> str:
    if row.is_local:
        return _("条目由本站导入或修改，尚未核对")
    provenance = named(pack, pack.about["job_provenance" if row.kind == JOB else "provenance"])
    return provenance + _("；设备归属是根据上下文推断的") * row.inferred


def quote(topic: Topic, span: Span) -> str:
    if span[0] >= span[1]:
        return ""
    return topic.text[slice(*topic.passage.normalised.source_span(*span))].strip()


def _asset(pack: Pack, where: Whereabouts) -> str:
    name = phrase(pack, where.asset.split())
    return _("{number}号{asset}").format(number=where.number, asset=name) if where.number else name


def _asset_step(judgement: Judgement) -> list[Step]:
    """From the asset to its kind, where the inventory states the kind that was graded."""
    asset = judgement.listed and judgement.listed.asset
    if asset and judgement.match and asset.equipment == judgement.match.subject.equipment:
        return [{"from": str(asset), "relation": "is_a", "to": asset.equipment}]
    return []


def _description(pack: Pack, judgement: Judgement, where: Whereabouts, facts: list[str]) -> str:
    """In the standard's own terms, so that reading it again gives the same finding."""
    if not judgement.match or judgement.is_uncovered:
        return ""
    subject = judgement.match.subject
    phase = where.phase and _("{phase}相").format(phase=where.phase.upper())
    component = "" if subject.component in subject.part else subject.component
    what = phrase(pack, [subject.equipment, phase, component, subject.part, subject.phenomenon])
    voltage = named(pack, pack.voltage_fact)
    others = [fact for fact in facts if not fact.startswith(voltage)]
    return _("，").join([f"{where.voltage} {what}".strip(), *others])


def _facts(pack: Pack, judgement: Judgement) -> Iterator[str]:
    """The facts that were read and that the finding's rows use."""
    used = judgement.match.subject.facts if judgement.match else frozenset()
    for name, reading in judgement.readings.items():
        if name in used and reading.spans:
            if isinstance(reading.value, frozenset):
                value = listing(
                    named(pack, choice) for choice in _narrowest(pack, name, reading.value)
                )
            else:
                fact = pack.facts[name]
                value = reading.band or fact.show(reading.value, named(pack, fact.unit))
            yield labelled(named(pack, name), value)


def _narrowest(pack: Pack, name: str, values: frozenset[str]) -> list[str]:
    """Without the values that another of them implies."""
    implied = {
        effect.written
        for condition, effect in pack.implied
        if isinstance(effect, Term) and effect.fact == name and condition.truth({name: values})
    }
    return sorted(values - implied)


def _outlook(pack: Pack, judgement: Judgement) -> Iterator[str]:
    for row, terms in outlook(pack, judgement):
        yield _("如果{terms}，则为{level}（{id}）。").format(
            terms=terms_in_words(pack, terms), level=named(pack, row.level), id=row.id
        )


def _related(pack: Pack, judgement: Judgement) -> list[Criterion]:
    if judgement.is_uncovered:
        return nearest_rows(pack, judgement)
    alike = judgement.candidates if judgement.match else []
    rows = [row for m in alike for row in m.subject.criteria if row not in judgement.verdict.basis]
    return [row for row in rows if row.level == judgement.verdict.level]
