from functools import cached_property
from typing import Any, Self

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from assistant.models.teams import PHONE
from training.models import Label, Task

MOST_TIME = 100_000


def period(label: Any, default: int, help_text: Any = "") -> models.PositiveIntegerField:
    limits = [MinValueValidator(1), MaxValueValidator(MOST_TIME)]
    return models.PositiveIntegerField(
        label, default=default, validators=limits, help_text=help_text
    )


def usual_fix_hours() -> list[int | None]:
    """Common practice: no clause sets these."""
    return [24, 30 * 24]


class Policy(models.Model):
    """The site's thresholds and deadlines. There is one row."""

    dispatch_phone = models.CharField(_("调度电话"), max_length=30, blank=True, validators=[PHONE])
    escalate_from = models.JSONField(default=dict, help_text="A level for each kind.")
    fix_hours = models.JSONField(default=usual_fix_hours, help_text="From the highest level down.")
    question_minutes = period(
        _("追问等待（分钟）"), 10, _("仍可能是危急的追问，这么久没有回答就自动上报。")
    )
    acknowledge_minutes = period(
        _("接收时限（分钟）"), 15, _("紧急事项这么久无人接收，就转给代理主管。")
    )
    critical_minutes = period(_("紧急事项的决定时限（分钟）"), 60)
    ordinary_minutes = period(_("其他事项的决定时限（分钟）"), 24 * 60)
    remind_minutes = period(_("逾期事项的催办间隔（分钟）"), 60)
    remind_report_hours = period(_("逾期报告的催办间隔（小时）"), 24)

    class Meta:
        verbose_name = verbose_name_plural = _("上报规则与时限")

    def __str__(self) -> str:
        return str(self._meta.verbose_name)

    @cached_property
    def review_rules(self) -> list["ReviewRule"]:
        """Each with its type as that is called now."""
        heirs = Label.objects.filter(
            label_set=Task.DEFECT_TYPE, name=models.OuterRef("defect_type")
        )
        rules = list(self.rules.annotate(heir=models.Subquery(heirs.values("became__name"))))
        for rule in rules:
            rule.defect_type = rule.heir or rule.defect_type
        return list(rules)

    @classmethod
    def current(cls) -> Self:
        return cls.objects.get_or_create(pk=1)[0]

    @classmethod
    def locked(cls) -> Self:
        """Makes changes to the queue take turns, until the transaction ends."""
        return cls.objects.select_for_update().get_or_create(pk=1)[0]


class ReviewRule(models.Model):
    """Findings that go to a supervisor whatever their level, besides those that the pack names."""

    policy = models.ForeignKey(Policy, models.CASCADE, related_name="rules")
    equipment = models.CharField(_("设备种类"), max_length=100, blank=True)
    defect_type = models.CharField(_("缺陷类型"), max_length=100, blank=True)
    words = models.CharField(_("描述中含有"), max_length=100, blank=True)
    reason = models.CharField(_("上报原因"), max_length=200)

    class Meta:
        verbose_name = verbose_name_plural = _("必须复核的情况")
        constraints = (
            models.CheckConstraint(
                condition=~models.Q(equipment="", defect_type="", words=""),
                name="rule_has_a_condition",
                violation_error_message=_("请至少填写一个条件。"),
            ),
        )

    def __str__(self) -> str:
        return self.reason
