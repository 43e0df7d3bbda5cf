import re
from collections.abc import Callable
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from assistant.vocabulary import levels
from knowledge.conditions import Condition, PackError
from knowledge.editing import criteria, drafts
from knowledge.editing.criteria import Row
from knowledge.editing.entries import dumps
from knowledge.pack import CLAUSES, DEFECT, DEFECTS, JOB, JOBS
from knowledge.store import current_pack

SEVERAL = _("几个名称用 ; 隔开。")
WHEN = _("例如：热点温度 >= 110 ℃ | 相对温差 >= 95 %。& 是“且”，| 是“或”，留空是无条件。")
# Each column's label, whether it is required, and its help.
COLUMNS: dict[str, dict[str, tuple[Any, bool, Any]]] = {
    DEFECTS: {
        "standard": (_("标准"), True, ""),
        "clause": (_("条款"), False, ""),
        "equipment": (_("设备种类"), True, SEVERAL),
        "component": (_("部件"), False, ""),
        "part": (_("部位"), False, ""),
        "phenomenon": (_("现象"), True, ""),
        "wording": (_("原文"), False, ""),
        "when": (_("条件"), False, WHEN),
        "grade": (_("等级"), True, ""),
    },
    JOBS: {
        "standard": (_("标准"), True, ""),
        "source": (_("条款"), False, ""),
        "voltage": (_("电压等级"), False, _("例如：220 kV，或 <= 35 kV。留空是不限。")),
        "object": (_("作业对象"), False, SEVERAL),
        "work": (_("作业内容"), True, ""),
        "wording": (_("原文"), False, ""),
        "condition": (_("条件"), False, _("一件可以答“是”或“否”的事，不含空格。")),
        "level": (_("等级"), True, ""),
    },
    CLAUSES: {
        "standard": (_("标准"), True, ""),
        "clause": (_("条款"), True, ""),
        "section": (_("章节"), False, ""),
        "text": (_("原文"), True, ""),
    },
}
LONG = {"wording", "when", "text"}
VOLTAGE_PIECE = re.compile(r"[<>=]+|&|[\d.]+|[^\s\d<>=&]+")
LEVELS = {"grade": DEFECT, "level": JOB}


class RowForm(forms.Form):
    seen = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, table: str, row: Row | None, data: Any) -> None:
        self.table, self.row = table, row
        initial = {**(row or {}), "seen": dumps(row), "verified": False}
        if row and table == JOBS:
            initial.setdefault("standard", current_pack().about["job_standard"])
        super().__init__(data, initial=initial, label_suffix="")
        for name, (label, required, help_text) in COLUMNS[table].items():
            self.fields[name] = _field(name, label=label, required=required, help_text=help_text)
        if table != CLAUSES:
            self.fields["verified"] = forms.BooleanField(
                label=_("我已对照正式文本核对过"),
                required=False,
                help_text=_("改过的判据要重新勾选，才算已核对。"),
            )

    def clean_when(self) -> str:
        """Prose is never saved unseen: its reading is put in the field, to be sent again."""
        from knowledge.importing.prose import read_condition  # it loads slowly

        when, pack = " ".join(self.cleaned_data["when"].split()), drafts.pack()
        try:
            Condition.parse(when, pack.units)
        except PackError as error:
            read = read_condition(pack, when)
            if read.is_question or read.flags or not read.when:
                raise forms.ValidationError(str(error)) from error
            self.data = dict(self.data.items()) | {"when": read.when}
            raise forms.ValidationError(
                _("已改写成上面的条件。没有读错的话，请再存一次。")
            ) from None
        return when

    def clean_voltage(self) -> str:
        typed = self.cleaned_data["voltage"].replace("≤", "<=").replace("≥", ">=")
        return " ".join(VOLTAGE_PIECE.findall(typed))

    def saved(self, save: Callable[[Row], object]) -> Row | None:
        if not self.is_valid():
            return None
        cells = {
            name: self.cleaned_data[name]
            for name in self.changed_data
            if name in COLUMNS[self.table]
        }
        try:
            if self.row and self.cleaned_data["seen"] != self.initial["seen"]:
                raise drafts.overtaken(self.row["id"])
            is_verified = self.cleaned_data.get("verified", False)
            save(row := criteria.revised(self.table, self.row, cells, is_verified))
        except PackError as error:
            self.add_error(None, str(error))
            return None
        return row


def _field(name: str, **options: Any) -> forms.Field:
    if name in LEVELS:
        choices = {"": "", **levels(current_pack())[LEVELS[name]]}
        return forms.ChoiceField(choices=choices, **options)
    if name in LONG:
        return forms.CharField(widget=forms.Textarea({"rows": 3}), max_length=50_000, **options)
    return forms.CharField(max_length=100 if name == "standard" else 2000, **options)
