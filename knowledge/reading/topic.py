"""The messages about one matter, read together."""

from dataclasses import dataclass, field
from functools import cached_property

from knowledge.pack import DEFECT, JOB, Pack
from knowledge.reading.findings.defects import find_defects
from knowledge.reading.findings.finding import FollowUp
from knowledge.reading.findings.jobs import find_jobs, tell_apart
from knowledge.reading.findings.stretches import share_out
from knowledge.reading.judgement import Answer, Judgement, judge
from knowledge.reading.listed import Lookup
from knowledge.reading.questions import Question
from knowledge.reading.text.mentions import Span
from knowledge.reading.text.passage import Passage
from knowledge.reading.values import values_of

EVERYDAY_LENGTH = 3  # 基础 is an everyday word, and 杆塔基础 is not
SHORT = 6  # unknown characters; a bare symptom among more than this is about something else


@dataclass(frozen=True)
class Topic:
    pack: Pack
    messages: tuple[str, ...] = ()
    prose: tuple[str, ...] = ()  # the messages on one line each, direct answers blanked out
    follow_ups: dict[Span, FollowUp] = field(default_factory=dict)
    answers: tuple[Answer, ...] = ()
    retracted: frozenset[int] = frozenset()
    since: int = 0  # findings before this position are done with
    inventory: Lookup | None = None  # as the conversation had left it when the topic began

    @property
    def text(self) -> str:
        return "\n".join(self.messages)

    @cached_property
    def passage(self) -> Passage:
        return Passage(self.pack, "\n".join(self.prose), self.retracted, self.inventory)

    @cached_property
    def judgements(self) -> list[Judgement]:
        passage = self.passage
        if not passage.is_about_grid and not self._may_be_a_defect():
            return []
        jobs = find_jobs(passage) if passage.is_about_grid else []
        share_out(passage, jobs, self.follow_ups)
        findings = tell_apart(passage, find_defects(passage, self.follow_ups), jobs)
        judged = [judge(passage, f, list(self.answers)) for f in findings if f.key >= self.since]
        kept = [j for j in judged if not self._is_healthy_reading(j) and self._adds_to(j, judged)]
        return sorted(kept, key=lambda judgement: judgement.finding.key)

    @property
    def kind(self) -> str | None:
        kinds = {judgement.finding.kind for judgement in self.judgements}
        return next((kind for kind in (DEFECT, JOB) if kind in kinds), None)

    @cached_property
    def level(self) -> str | None:
        """The highest decided level, unless a finding could still be higher."""
        alike = [j for j in self.judgements if j.finding.kind == self.kind]
        if not alike:
            return None
        scale = self.pack.scales[alike[0].finding.kind]
        level = max((j.verdict.level for j in alike), key=scale.rank)
        return level if all(self._worst(j) <= scale.rank(level) for j in alike) else None

    @cached_property
    def focus(self) -> Judgement | None:
        """What a follow-up is about: the finding in question that could be worst, or the last."""
        asking = [j for j in self.judgements if self._is_worth_asking(j)]
        return max(asking, key=self._worst, default=next(reversed(self.judgements), None))

    @property
    def question(self) -> Question | None:
        return self.focus.question if self.focus and self._is_worth_asking(self.focus) else None

    def is_urgent(self, judgement: Judgement) -> bool:
        return bool(judgement.finding.sighting.symptom.terms & self.pack.lexicon.urgent)

    def _worst(self, judgement: Judgement) -> int:
        scale = self.pack.scales[judgement.finding.kind]
        is_unbounded = judgement.finding.kind == JOB or self.is_urgent(judgement)
        unknown = len(scale.levels) - 1 if is_unbounded else 0
        return max(map(scale.rank, judgement.verdict.possible), default=unknown)

    def _is_worth_asking(self, judgement: Judgement) -> bool:
        """A lesser finding is not asked about once a worse one has settled the level."""
        is_moot = self.level is not None and judgement.verdict.is_open
        return judgement.question is not None and not is_moot

    def _may_be_a_defect(self) -> bool:
        """For a text that names no equipment, voltage or station."""
        passage, lexicon = self.passage, self.pack.lexicon
        is_short = len(passage.unread(passage.turn(0))) <= SHORT
        if any(m.terms & lexicon.urgent and (is_short or not m.is_faint) for m in passage.symptoms):
            return True
        if passage.has("off_topic") or passage.has("private"):
            return False
        named = [m for m in passage.things if passage.is_major(m)]
        is_everyday = passage.pack.cues["everyday"].fullmatch
        technical = [
            m
            for m in named
            if not (m.terms <= lexicon.everyday and m.end - m.start <= EVERYDAY_LENGTH)
            and not is_everyday(m.word.spelling)
        ]
        if named and not technical and len(passage.unread(passage.span)) > SHORT:
            return False
        is_idle = passage.has("chatter") or passage.is_reassuring(passage.span)
        if any(not m.is_faint for m in technical) and not is_idle:
            return True
        measured = any(quantity.dimension for quantity in passage.quantities)
        is_plain = any(not symptom.is_faint for symptom in passage.symptoms)
        if any(not m.is_faint for m in named) or (
            (named or is_plain) and passage.has("asset_number")
        ):
            return bool(passage.symptoms) or measured
        return is_short and (is_plain or bool(named and passage.symptoms))

    def _adds_to(self, judgement: Judgement, judged: list[Judgement]) -> bool:
        """A fact of one finding is a finding too only where, by itself, it grades higher."""
        rank = self.pack.scales[judgement.finding.kind].rank(judgement.verdict.level)
        return all(rank > self._worst(j) for j in judged if j.finding is judgement.finding.host)

    def _is_healthy_reading(self, judgement: Judgement) -> bool:
        """A measurement with no complaint, which no row grades or which is called normal."""
        verdict, scale = judgement.verdict, self.pack.scales[judgement.finding.kind]
        is_stated = not judgement.finding.sighting.symptom.is_reading
        if is_stated or verdict.is_hole or scale.rank(verdict.at_least) > 0:
            return False
        is_cleared = self.passage.is_called_normal(judgement.finding.key)
        if not verdict.possible:
            is_plain = len(
                self.passage.unread(self.passage.span)
            ) <= 2 * SHORT and not self.passage.has("compared")
            return (is_plain or is_cleared) and bool(
                judgement.match and judgement.match.subject.facts & set(judgement.readings)
            )
        terms = [term for row in verdict.basis for term in row.condition.terms]
        if verdict.level and any(
            t.op[0] == ">" and t.truth(values_of(judgement.readings)) for t in terms
        ):
            return False
        is_denied = any(
            m.terms & judgement.finding.sighting.symptom.terms for m in self.passage.denied
        )
        return (is_denied or is_cleared) and verdict.possible[0] == scale.levels[0]
