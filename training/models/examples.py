from uuid import uuid4

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from training.models.labels import LONGEST_LABEL, LabelSet, Task


class Example(models.Model):
    """A text. `label` is what was approved, and nothing else trains."""

    class Origin(models.TextChoices):
        GENERATED = "generated", _("由标准生成（非现场记录）")
        IMPORTED = "imported", _("导入")
        CHAT = "chat", _("对话中的更正")
        REPORT = "report", _("报告")
        SUPERVISOR = "supervisor", _("主管的决定")

    class Part(models.TextChoices):
        TRAIN = "train", _("训练")
        VALIDATION = "validation", _("验证")
        TEST = "test", _("测试")

    class Reason(models.TextChoices):
        PROPOSED = "proposed", _("现场提议")
        DISAGREES = "disagrees", _("与标准不一致")
        SUSPECT = "suspect", _("疑似标错")
        IMPORTED = "imported", _("导入待审")
        UNSURE = "unsure", _("未标注")

    label_set = models.ForeignKey(
        LabelSet, models.CASCADE, related_name="examples", verbose_name=_("标签集")
    )
    text = models.TextField(_("文本"))
    fingerprint = models.CharField(max_length=32)
    label = models.CharField(_("标签"), max_length=LONGEST_LABEL, blank=True)
    origin = models.CharField(_("来源"), max_length=20, choices=Origin)
    part = models.CharField(_("用途"), max_length=20, choices=Part)
    criterion = models.CharField(_("条款"), max_length=20, blank=True)
    # Empty for a real text, and only then.
    knowledge_version = models.CharField(_("知识版本"), max_length=100, blank=True)
    discarded = models.BooleanField(_("已弃用"), default=False)
    decided_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, verbose_name=_("审核人")
    )
    decided_at = models.DateTimeField(_("审核时间"), null=True)

    # Its place in the queue, which it is in while it has a reason.
    reason = models.CharField(_("待审原因"), max_length=20, choices=Reason, blank=True)
    priority = models.FloatField(default=0)
    suggestion = models.CharField(_("建议"), max_length=LONGEST_LABEL, blank=True)
    guess = models.CharField(_("模型的判断"), max_length=LONGEST_LABEL, blank=True)
    confidence = models.FloatField(null=True)

    class Meta:
        verbose_name = verbose_name_plural = _("训练样例")
        constraints = (
            models.UniqueConstraint(
                fields=["label_set", "knowledge_version", "fingerprint"], name="a_text_once"
            ),
        )
        indexes = (
            models.Index(fields=["label_set", "label", "discarded", "origin"]),
            models.Index(fields=["label_set", "reason", "-priority"]),
        )

    def __str__(self) -> str:
        return self.text[:60]


class Proposal(models.Model):
    """A label that someone put forward. It trains nothing until an admin approves it."""

    class Status(models.TextChoices):
        WAITING = "waiting", _("待审核")
        APPROVED = "approved", _("已采纳")
        DECLINED = "declined", _("未采纳")

    example = models.ForeignKey(Example, models.CASCADE, related_name="proposals")
    task = models.CharField(_("任务"), max_length=20, choices=Task)
    text = models.TextField(_("文本"))
    label = models.CharField(_("标签"), max_length=LONGEST_LABEL)
    source = models.CharField(_("来源"), max_length=20, choices=Example.Origin)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, verbose_name=_("提议人")
    )
    status = models.CharField(_("状态"), max_length=20, choices=Status, default=Status.WAITING)
    at = models.DateTimeField(_("时间"), auto_now_add=True)

    class Meta:
        verbose_name = verbose_name_plural = _("标签提议")
        ordering = ("id",)

    def __str__(self) -> str:
        return f"{self.label}: {self.text[:60]}"


def _import_name(upload: models.Model, name: str) -> str:
    return f"imports/{uuid4().hex}"


class Upload(models.Model):
    """A table between its upload and its import."""

    name = models.CharField(max_length=255)
    file = models.FileField(upload_to=_import_name)
    label_set = models.ForeignKey(LabelSet, models.CASCADE, null=True)
    new_set = models.CharField(max_length=100, blank=True)
    at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name

    def read(self) -> bytes:
        with self.file.open("rb") as file:
            return file.read()

    def discard(self) -> None:
        self.delete()
        self.file.delete(save=False)
