from typing import Literal

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from training.models.labels import LabelSet


class Run(models.Model):
    """One training run, and the model version that it makes.

    The `DONE` runs of a label set are a stack, whose top is served. A promotion pushes a candidate
    and a rollback pops it.
    """

    class Status(models.TextChoices):
        QUEUED = "queued", _("排队中")
        RUNNING = "running", _("训练中")
        CANDIDATE = "candidate", _("候选")
        DONE = "done", _("已上线")
        ROLLED_BACK = "rolled_back", _("已回退")
        CANCELLED = "cancelled", _("已取消")
        INTERRUPTED = "interrupted", _("被中断")
        NO_ENCODER = "no_encoder", _("缺少预训练模型")
        FAILED = "failed", _("失败")

    OPEN = (Status.QUEUED, Status.RUNNING)

    label_set = models.ForeignKey(
        LabelSet, models.PROTECT, related_name="runs", verbose_name=_("标签集")
    )
    model = models.CharField(_("模型"), max_length=20)
    first = models.BooleanField(default=False, help_text="Made unasked, from generated examples.")
    promote = models.BooleanField(default=False, help_text="As soon as it passes the checks.")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, verbose_name=_("操作人")
    )
    status = models.CharField(_("状态"), max_length=20, choices=Status, default=Status.QUEUED)
    percent = models.PositiveSmallIntegerField(_("进度（%）"), default=0)
    curves = models.JSONField(default=dict)
    error = models.TextField(_("错误"), blank=True)
    created_at = models.DateTimeField(_("创建时间"), auto_now_add=True)

    knowledge_version = models.CharField(_("知识版本"), max_length=100)
    dataset = models.CharField(max_length=32, blank=True)
    checks = models.JSONField(default=dict)
    real_rows = models.PositiveIntegerField(_("真实样例"), default=0)
    generated_rows = models.PositiveIntegerField(_("生成样例"), default=0)

    encoder = models.TextField(_("编码器"), blank=True)
    checksum = models.CharField(max_length=64, blank=True)
    scores = models.JSONField(default=dict, help_text="On generated test texts.")
    real_scores = models.JSONField(default=dict)
    validated = models.BooleanField(default=False, help_text="Scored on enough real labels.")
    baseline = models.ForeignKey("self", models.PROTECT, null=True, related_name="+")
    shortfalls = models.JSONField(default=list, help_text="Where it does worse than its baseline.")

    class Meta:
        verbose_name = verbose_name_plural = _("训练记录")
        constraints = (
            models.UniqueConstraint(
                fields=["first"],
                condition=models.Q(first=False, status__in=["queued", "running"]),
                name="one_retrain_at_a_time",
            ),
        )

    def __str__(self) -> str:
        return self.version

    @property
    def version(self) -> str:
        return f"{self.label_set_id}-{self.pk}"

    @property
    def is_open(self) -> bool:
        return self.status in self.OPEN

    @property
    def trained_on(self) -> Literal["generated", "real", "both"]:
        if not self.real_rows:
            return "generated"
        return "both" if self.generated_rows else "real"


class Promotion(models.Model):
    """A change of the model that is served."""

    run = models.ForeignKey(Run, models.CASCADE, related_name="promotions")
    is_rollback = models.BooleanField(default=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True)
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ("id",)

    def __str__(self) -> str:
        return str(self.run)
