"""Comparing a row's recorded level with the standard's."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _

from assistant.audits.assessing import assess_all
from assistant.audits.logs import Entry
from assistant.errors import Refusal
from assistant.replies.shape import Reply
from classifiers.base import Progress
from knowledge.pack import OTHER, Pack
from knowledge.store import current_pack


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


def check(entries: list[Entry], progress: Progress, in_full: bool = False) -> Iterator[Checked]:
    """Unless replies are wanted in full, the models are spared: they never change a verdict."""
    pack, texts = current_pack(), (entry.text for entry in entries)
    outcomes = assess_all(texts, len(entries), in_full)
    for done, (entry, outcome) in enumerate(zip(entries, outcomes, strict=True), 1):
        yield Checked(entry, outcome, _verdict(pack, entry, outcome))
        progress(done, len(entries))


def _verdict(pack: Pack, entry: Entry, reply: Reply | Refusal) -> Verdict:
    """A level disagrees only where the standard rules it out. A suggestion only casts doubt."""
    if isinstance(reply, Refusal) or reply["kind"] == OTHER:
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
