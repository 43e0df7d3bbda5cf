"""Comparing a row's recorded level with the standard's."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _

from assistant.audits.logs import Entry
from assistant.errors import Refusal, checked_text
from assistant.replies.assessor import Assessor
from assistant.replies.shape import Reply
from assistant.replies.standards import compose
from classifiers.base import Progress
from knowledge.pack import DEFECT, OTHER, Pack
from knowledge.reading.dialogue import advance
from knowledge.reading.topic import Topic


class Verdict(TextChoices):
    """The most pressing first."""

    TOO_LOW = "too_low", _("不一致：记录偏低")
    DOUBTFUL = "doubtful", _("可能偏低：有危险迹象")
    TOO_HIGH = "too_high", _("不一致：记录偏高")
    UNKNOWN_LEVEL = "unknown_level", _("记录的等级无法识别")
    UNDECIDED = "undecided", _("待人工核对")
    UNREAD = "unread", _("没有读到缺陷或作业")
    UNRECORDED = "unrecorded", _("没有记录等级")
    AGREES = "agrees", _("一致")


@dataclass(frozen=True)
class Checked:
    entry: Entry
    outcome: Reply | Refusal
    verdict: Verdict


def check(
    assessor: Assessor, entries: list[Entry], progress: Progress, in_full: bool = False
) -> Iterator[Checked]:
    """Unless replies are wanted in full, the models are spared: they never change a verdict."""
    for done, entry in enumerate(entries, 1):
        try:
            text = checked_text(entry.text)
        except Refusal as refusal:
            yield Checked(entry, refusal, Verdict.UNREAD)
        else:
            reply = (
                assessor.completed(assessor.assess(text)[0]) if in_full else _brief(assessor, text)
            )
            yield Checked(entry, reply, _verdict(assessor.pack, entry, reply))
        progress(done, len(entries))


def _brief(assessor: Assessor, text: str) -> Reply:
    """The standard's answer, with the model's type only where the standard has none."""
    reply = compose(*advance(Topic(assessor.pack), text, assessor.inventory))
    lacks_type = any(f["kind"] == DEFECT and not f["defect_type"] for f in reply["findings"])
    return assessor.assess(text)[0] if lacks_type else reply


def _verdict(pack: Pack, entry: Entry, reply: Reply) -> Verdict:
    """A level disagrees only where the standard rules it out. A suggestion only casts doubt."""
    if reply["kind"] == OTHER:
        return Verdict.UNREAD
    scale, recorded = pack.scales[reply["kind"]], entry.recorded_level
    if not entry.recorded:
        return Verdict.UNRECORDED if reply["level"] else Verdict.UNDECIDED
    if recorded not in scale.levels:
        return Verdict.UNKNOWN_LEVEL
    ranks = [scale.rank(level) for level in reply["possible_levels"]]
    if ranks and scale.rank(recorded) < min(ranks):
        return Verdict.TOO_LOW
    if reply["level"]:
        return Verdict.AGREES if recorded == reply["level"] else Verdict.TOO_HIGH
    suggested = reply["suggested_level"]
    if reply["escalate"] and scale.escalates(suggested) and not scale.escalates(recorded):
        return Verdict.DOUBTFUL
    is_ruled_out = ranks and not reply["escalate"] and scale.rank(recorded) > max(ranks)
    return Verdict.TOO_HIGH if is_ruled_out else Verdict.UNDECIDED
