"""Whether a form's type, level and deadline fit what it describes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import TypedDict

from django.utils import timezone
from django.utils.translation import gettext as _

from assistant.replies.assessor import Assessor
from assistant.replies.shape import Clause, Finding
from assistant.reports.form import Form, Source, deadline
from assistant.vocabulary import level_name, names_of, placed
from knowledge.english.naming import named
from knowledge.pack import DEFECT, JOB, Pack

GRADED_FIELDS = ("kind", "voltage", "description", "readings")


class Misfit(TypedDict):
    field: str
    expected: str | None
    message: str


@dataclass(frozen=True)
class Check:
    finding: Finding | None
    escalate: bool
    knowledge_version: str
    found_at: datetime
    due_at: datetime | None  # the site's, for the form's level
    misfits: list[Misfit]

    @property
    def clauses(self) -> list[Clause]:
        return self.finding["clauses"] if self.finding else []

    def found(self, field: str) -> str:
        return str(self.finding.get(field) or "") if self.finding else ""


def check(form: Form, source: Source | None, found_at: datetime | None = None) -> Check:
    """An untouched description keeps the conversation's finding. An edited one is read afresh."""
    assessor = Assessor()
    pack, finding = assessor.pack, None
    if source and all(getattr(form, name) == getattr(source.form, name) for name in GRADED_FIELDS):
        finding, escalate, version = source.finding, source.escalate, source.knowledge_version
    else:
        finding, escalate = _read(assessor, form)
        version = pack.version
    found_at = found_at or (source.found_at if source else timezone.now())
    due_at = deadline(pack, form.level, found_at)
    misfits = list(_misfits(pack, form, finding))
    if due_at and form.due_at and form.due_at > due_at:
        late = _("处理期限晚于本站规定的 %(due)s。")
        due = f"{timezone.localtime(due_at):%Y-%m-%d %H:%M}"
        misfits.append(Misfit(field="due_at", expected=None, message=late % {"due": due}))
    scale = pack.scales[form.kind]
    is_high = form.level in scale.levels and scale.escalates(form.level)
    escalate = escalate or is_high or bool(source and source.escalate)
    return Check(finding, escalate, version, found_at, due_at, misfits)


def _read(assessor: Assessor, form: Form) -> tuple[Finding | None, bool]:
    """The worst finding. Where the readings and the description disagree, the worse one stands.

    The asset and the part count only when the description cannot be placed without them, since
    they may be left over from before it was edited.
    """
    rank = assessor.pack.scales[form.kind].rank
    with_readings = "，".join(filter(None, (form.description, form.readings)))
    found: list[tuple[Finding, bool]] = []
    for place in [form.station, form.voltage], [form.station, form.voltage, form.asset, form.part]:
        for text in dict.fromkeys([with_readings, form.description]):
            reply = assessor.assess(placed(place, text))[0]
            alike = [finding for finding in reply["findings"] if finding["kind"] == form.kind]
            if alike:
                worst = max(alike, key=lambda f: (rank(f["suggested_level"]), bool(f["level"])))
                found.append((worst, reply["escalate"]))
        if any(finding["equipment"] and finding["clauses"] for finding, _escalate in found):
            break
    if not found:
        return None, True
    return max(found, key=lambda each: (rank(each[0]["level"]), bool(each[0]["clauses"])))


def _misfits(pack: Pack, form: Form, finding: Finding | None) -> Iterator[Misfit]:
    if finding is None:
        nothing = _("描述里没有读到缺陷。") if form.kind == DEFECT else _("描述里没有读到作业。")
        yield Misfit(field="description", expected=None, message=nothing)
        return
    expected = finding["defect_type"]
    is_settled = finding["type_source"] == "standard" and finding["link"] != "clause"
    is_other = is_settled and expected != form.defect_type
    if expected and is_other and form.defect_type not in (names := names_of(expected)):
        expected = names[0]
        message = _("按描述，类型应为“%(type)s”。") % {"type": named(pack, expected)}
        yield Misfit(field="defect_type", expected=expected, message=message)
    if form.kind == JOB and _figures(form.voltage) not in ([], _figures(finding["voltage"])):
        message = _("电压等级与描述不一致，而作业的等级取决于它。")
        yield Misfit(field="voltage", expected=None, message=message)
    if wording := _level_misfit(pack, form.level, finding):
        expected = finding["suggested_level"]
        message = wording % {"level": level_name(pack, expected)}
        yield Misfit(field="level", expected=expected, message=message)


def _figures(voltage: str | None) -> list[float]:
    return [float(figure) for figure in re.findall(r"\d+(?:\.\d+)?", voltage or "")]


def _level_misfit(pack: Pack, level: str, finding: Finding) -> str:
    """While the level is open, any that is still possible fits, from the suggestion upwards."""
    if not finding["suggested_level"]:  # its standard has no levels
        return ""
    if finding["level"]:
        return "" if level == finding["level"] else _("按描述，标准判定的等级是“%(level)s”。")
    scale = pack.scales[finding["kind"]]
    allowed = scale.levels[scale.rank(finding["suggested_level"]) :]
    if finding["possible_levels"]:
        allowed = [allowed[0], *(x for x in allowed if x in finding["possible_levels"])]
    return "" if level in allowed else _("按描述还不能定级，建议等级是“%(level)s”。")
