"""What the standards say of one finding, and what to ask where they cannot yet say."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from knowledge.grading import Verdict, grade
from knowledge.pack import DEFECT, Pack
from knowledge.reading.findings.finding import Finding
from knowledge.reading.links.linking import TIE, Match
from knowledge.reading.listed import Listed
from knowledge.reading.questions import NONE_OF_THESE, WHERE, Question, ask_fact, ask_where, places
from knowledge.reading.text.passage import Passage
from knowledge.reading.values import Reading, Readings, combine, read_values, values_of


@dataclass(frozen=True)
class Answer:
    """A direct reply to a question. `reading` is None for "don't know"."""

    about: int
    fact: str
    reading: Reading | None
    at: int  # where in the passage it was given


@dataclass(frozen=True)
class Judgement:
    finding: Finding
    match: Match | None = None  # None: no criterion covers it, or the part is still in doubt
    readings: Readings = field(default_factory=dict)
    verdict: Verdict = field(default_factory=Verdict)
    question: Question | None = None
    candidates: list[Match] = field(default_factory=list)  # others that the words fit as well
    listed: Listed | None = None

    @property
    def is_uncovered(self) -> bool:
        return not self.verdict.possible and not self.question


def judge(passage: Passage, finding: Finding, answers: list[Answer]) -> Judgement:
    judgement = _judge(passage, finding, answers)
    listed = _listed(passage, finding, judgement.match)
    return replace(judgement, listed=listed) if listed else judgement


def _listed(passage: Passage, finding: Finding, match: Match | None) -> Listed | None:
    """That of the last equipment named, or of one that houses it and is what the rows grade."""
    named = (finding.sighting.equipment or finding.sighting.heads[:1]) if passage.listed else []
    hosts = [m for m in named if match and match.subject.equipment in m.terms]
    found = (passage.listed.get(mention.start) for mention in named[-1:] + hosts[-1:])
    return next(filter(None, found), None)


def _judge(passage: Passage, finding: Finding, answers: list[Answer]) -> Judgement:
    pack = passage.pack
    answers = [answer for answer in answers if answer.about == finding.key]
    skipped = {answer.fact for answer in answers if answer.reading is None}
    if not finding.matches:
        is_vague = finding.kind == DEFECT and not passage.things and not passage.is_about_grid
        question = ask_where([]) if is_vague and WHERE not in skipped else None
        return Judgement(finding, question=question)
    opinions = [
        _opinion(passage, finding, rivals, answers) for rivals in _by_standard(pack, finding)
    ]
    return opinions[0] if len(opinions) == 1 else _strictest(pack, opinions)


def _by_standard(pack: Pack, finding: Finding) -> list[list[Match]]:
    """The matches in the pack's own standards, which share out the work, and in each site's one."""
    own = {*pack.about["standards"], pack.about["job_standard"]}
    grouped = defaultdict(list)
    for match in finding.matches:
        grouped["" if match.subject.standard in own else match.subject.standard].append(match)
    best = finding.matches[0]
    return [
        matches
        for matches in grouped.values()
        if best.is_guess
        or matches[0] is best
        or (not matches[0].is_guess and matches[0].is_exact >= best.is_exact)
    ]


def _strictest(pack: Pack, opinions: list[Judgement]) -> Judgement:
    """Where several standards cover a finding, the highest level holds, and each is cited."""
    rank = pack.scales[opinions[0].finding.kind].rank
    floor = max((opinion.verdict.at_least for opinion in opinions), key=rank)

    def weight(opinion: Judgement) -> tuple[int, bool, bool]:
        verdict = opinion.verdict
        is_local = any(row.is_local for row in verdict.basis)
        return max(map(rank, verdict.possible), default=-1), bool(verdict.level), is_local

    top, *others = sorted(opinions, key=weight, reverse=True)
    possible = {level for opinion in opinions for level in opinion.verdict.possible}
    verdict = replace(
        top.verdict,
        possible=sorted((level for level in possible if rank(level) >= rank(floor)), key=rank),
        basis=top.verdict.basis + [r for o in others if o.verdict.level for r in o.verdict.basis],
        at_least=floor,
    )
    return replace(top, verdict=verdict)


def _opinion(
    passage: Passage, finding: Finding, rivals: list[Match], answers: list[Answer]
) -> Judgement:
    pack = passage.pack
    skipped = {answer.fact for answer in answers if answer.reading is None}

    def judged(match: Match) -> Judgement:
        readings = _read(passage, finding, match, answers)
        verdict = grade(pack, match.subject, values_of(readings))
        question = ask_fact(pack, match.subject, readings, verdict, skipped)
        return Judgement(finding, match, readings, verdict, question if verdict.possible else None)

    best = rivals[0]
    options = {m.subject: judged(m) for m in rivals if best.score - m.score < TIE}
    top = options[best.subject]
    options |= {
        r.subject: j for r in _neighbours(rivals) if _outranks(passage, j := judged(r), top)
    }
    namesakes = _namesakes(passage, finding)
    options |= {m.subject: judged(m) for m in namesakes}
    by_place = places(pack, list(options))
    for answer in reversed(answers):
        if answer.fact == WHERE and answer.reading:
            if answer.reading.value == {NONE_OF_THESE}:
                return Judgement(finding)
            for place, subject in by_place.items():
                if answer.reading.value == place.reading.value:
                    return options[subject]

    matches = [j.match for j in options.values() if j.match]
    verdicts = [judgement.verdict for judgement in options.values()]
    if not (best.is_guess or namesakes) and all(
        _agree(verdict, top.verdict) for verdict in verdicts
    ):
        # Words that fit two phenomena alike, as 断了 does, rest on both.
        twins = [options[m.subject].verdict for m in matches[1:] if m.score == best.score][:1]
        verdict = replace(
            top.verdict,
            basis=list(dict.fromkeys(top.verdict.basis + [v.basis[0] for v in twins if v.level])),
        )
        return Judgement(finding, best, top.readings, verdict, top.question, matches[1:])
    scale = pack.scales[finding.kind]
    possible = sorted({level for v in verdicts for level in v.possible}, key=scale.rank)
    question = ask_where(list(by_place)) if possible and WHERE not in skipped else None
    basis = list(dict.fromkeys(row for verdict in verdicts for row in verdict.basis))
    verdict = Verdict(possible=possible, basis=basis, missing=[WHERE] * bool(possible))
    return Judgement(finding, None, top.readings, verdict, question, matches)


def _read(passage: Passage, finding: Finding, match: Match, answers: list[Answer]) -> Readings:
    pack, names = passage.pack, match.subject.facts
    defaults = {n: Reading(frozenset({d})) for n in names if (d := pack.facts[n].default)}
    opening = read_values(passage, (0, finding.spans[0][0]), names)
    said: Mapping[int, Readings] = {
        **{
            span[0]: read_values(passage, span, names)
            for whole in finding.spans
            for span in passage.turns(whole)
        },
        **{a.at: {a.fact: a.reading} for a in answers if a.reading and a.fact != WHERE},
    }
    context = {name: reading for name, reading in opening.items() if pack.facts[name].context}
    shared = [
        {name: r for name, r in read_values(passage, span, names).items() if name in free}
        for span, free in finding.shared
    ]
    stated = [defaults, context, *shared, *(said[at] for at in sorted(said)), finding.given]
    if (listed := _listed(passage, finding, match)) and listed.kilovolts:
        stated.append({pack.voltage_fact: Reading(listed.kilovolts * 1000)})
    return combine(pack, stated)


def _agree(one: Verdict, other: Verdict) -> bool:
    return (one.level, one.possible, one.is_hole) == (other.level, other.possible, other.is_hole)


def _neighbours(matches: list[Match]) -> list[Match]:
    """Other phenomena on the same part that the words come close to."""
    return [m for m in matches[1:] if m.subject.place == matches[0].subject.place]


def _namesakes(passage: Passage, finding: Finding) -> list[Match]:
    """The best fit on each kind, where the inventory has the name on several kinds of asset."""
    listed = _listed(passage, finding, finding.matches[0])
    kinds = listed.known_kinds & listed.kinds if listed else frozenset()
    best = {m.subject.equipment: m for m in finding.matches[::-1] if m.subject.equipment in kinds}
    return list(best.values()) if len(best) > 1 else []


def _outranks(passage: Passage, rival: Judgement, top: Judgement) -> bool:
    """Whether a measurement in the text would make a neighbouring phenomenon the worse one."""
    scale = passage.pack.scales[top.finding.kind]
    terms = [term for row in rival.verdict.basis for term in row.condition.terms]
    is_measured = any(t.number is not None and t.fact in rival.readings for t in terms)
    return is_measured and scale.rank(rival.verdict.level) > scale.rank(top.verdict.at_least)
