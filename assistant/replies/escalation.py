"""Why a reply must go to a supervisor."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from assistant.replies.wording import graded
from knowledge.english.naming import named
from knowledge.pack import JOB
from knowledge.reading.dialogue import Move
from knowledge.reading.doubts import is_doubtful
from knowledge.reading.judgement import Judgement
from knowledge.reading.topic import Topic


def reasons_to_escalate(topic: Topic, move: Move) -> list[str]:
    reasons = (reason for judgement in topic.judgements for reason in _reasons(topic, judgement))
    return [*dict.fromkeys(reasons), *_unread(move)]


def reasons_of(topic: Topic, judgement: Judgement, move: Move = Move.REPORT) -> list[str]:
    return [*_reasons(topic, judgement), *_unread(move)]


def _unread(move: Move) -> list[str]:
    return [_("补充的情况没有读懂")] if move is Move.UNREAD else []


def _reasons(topic: Topic, judgement: Judgement) -> Iterator[str]:
    verdict, kind = judgement.verdict, judgement.finding.kind
    scale = topic.pack.scales[kind]
    if judgement.is_uncovered and kind == JOB:
        listed = {row.level for row in topic.pack.job_rows}
        unlisted = [
            level for level in scale.levels[::-1] if scale.escalates(level) and level not in listed
        ]
        yield _("风险表没有覆盖这项作业") + bool(unlisted) * _(
            "，可能是表中未列的 {levels} 级"
        ).format(levels=_(" 或 ").join(unlisted))
    elif judgement.is_uncovered:
        yield _("没有定级条款覆盖这一情况")
    elif verdict.is_hole:
        yield _("读数落在标准的分档之外")
    elif verdict.possible and scale.escalates(lowest := verdict.possible[0]):
        wording = _("属于{grade}") if verdict.level else _("如条件属实即为{grade}")
        yield wording.format(grade=graded(topic.pack, kind, [lowest]))
    elif topic.is_urgent(judgement) and not verdict.level:
        yield _("描述中有危险迹象")
    elif verdict.is_open and not judgement.question:
        yield _("定级所需的情况不明")

    elif is_doubtful(topic.passage, judgement):
        yield _("描述与条款对应得不够确定")

    matches = [judgement.match] if judgement.match else judgement.candidates
    for rule in topic.pack.about["review"]:
        if any(match.subject.equipment == rule["equipment"] for match in matches):
            yield named(topic.pack, rule["reason"])
