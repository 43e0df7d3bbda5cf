"""The admin's sidebar and first page: its screens in the order that a new site needs them."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.urls import reverse
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

# Each group has what it is for, and its models with their icons. A model that none lists goes last.
GROUPS = [
    (
        _("人员与规则"),
        _("先建班组，再加用户。班组决定谁看到报告、谁收到上报。"),
        {"assistant.team": "groups", "auth.user": "person", "assistant.policy": "schedule"},
    ),
    (
        _("标准与知识"),
        _("导入本单位的标准，修改判据和别名。发布之后立即生效。"),
        {
            "knowledge.standard": "menu_book",
            "clauses.filednote": "sticky_note_2",
            "knowledge.change": "edit_note",
            "knowledge.knowledgeversion": "history",
        },
    ),
    (
        _("设备台账"),
        _("导入台账后，对话里的“1号主变”会对应到具体的设备。"),
        {"assets.asset": "bolt", "assets.station": "location_on", "assets.bay": "view_column"},
    ),
    (
        _("知识图谱"),
        _("上传历史报告，审核从中抽出的关系。"),
        {"extraction.document": "description", "extraction.triple": "share", "graph.link": "link"},
    ),
    (
        _("标注与模型"),
        _("审核标签，重新训练，决定哪个模型上线。"),
        {
            "training.labelset": "checklist",
            "training.run": "model_training",
            "training.example": "notes",
            "training.label": "label",
            "training.proposal": "lightbulb",
            "training.wordweight": "tune",
            "training.labelchange": "history",
        },
    ),
    (
        _("记录"),
        _("每一次评估、决定和通知，以及登录和 API 令牌。"),
        {
            "assistant.event": "receipt_long",
            "assistant.assessment": "fact_check",
            "assistant.delivery": "mail",
            "authtoken.tokenproxy": "key",
            "axes.accessattempt": "lock",
            "axes.accesslog": "login",
        },
    ),
]
UNUSED = {"axes.accessfailurelog"}


def groups(request: HttpRequest) -> list[dict[str, Any]]:
    left = {model._meta.label_lower: model._meta for model in admin.site._registry}

    def item(label: str, icon: str) -> dict[str, Any]:
        about = left.pop(label)
        link = reverse(f"admin:{about.app_label}_{about.model_name}_changelist")
        return {"title": capfirst(about.verbose_name_plural), "icon": icon, "link": link}

    listed: list[dict[str, Any]] = [
        {"title": title, "purpose": purpose, "items": [item(*each) for each in icons.items()]}
        for title, purpose, icons in GROUPS
    ]
    listed[-1]["items"] += [item(label, "table") for label in sorted(left.keys() - UNUSED)]
    return listed
