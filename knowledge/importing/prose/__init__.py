"""Criteria in prose, read into conditions."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from knowledge.conditions import Condition, PackError
from knowledge.importing.prose.parsed import Parsed, question
from knowledge.pack import Pack


class Setting(NamedTuple):
    equipment: str = ""
    component: str = ""
    part: str = ""
    phenomenon: str = ""


def read_condition(pack: Pack, prose: str, setting: Setting = Setting()) -> Parsed:  # noqa: B008
    try:
        Condition.parse(prose, pack.units)
    except PackError:
        return question(prose, _("没有完全读懂，改为向巡检人员提问。"))
    return Parsed(prose.strip())
