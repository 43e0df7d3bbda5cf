from django.db import models
from django.utils.translation import gettext_lazy as _


class Preview(models.Model):
    """One replay of past answers under a draft. Only the newest is kept."""

    class Status(models.TextChoices):
        QUEUED = "queued", _("等待开始")
        SORTING = "sorting", _("正在挑出可能受影响的回答")
        REPLAYING = "replaying", _("正在重新评估")
        DONE = "done", _("已完成")
        FAILED = "failed", _("没有完成，请重试")

    draft = models.CharField(max_length=16)  # its signature
    is_thorough = models.BooleanField(default=False)
    status = models.CharField(max_length=20, choices=Status, default=Status.QUEUED)
    answers = models.PositiveIntegerField(default=0)  # stored, when it began
    done = models.PositiveIntegerField(default=0)  # of the present stage's `total`
    total = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return self.draft

    @property
    def is_open(self) -> bool:
        return self.status not in (self.Status.DONE, self.Status.FAILED)


class Shift(models.Model):
    """A past answer that the draft would alter."""

    class Way(models.IntegerChoices):  # the most worrying first
        LOWERED = 1, _("等级降低或不再适用")
        COVERED = 2, _("新近有了判据")
        RAISED = 3, _("等级提高")
        OTHER = 4, _("依据或提问改变")

    preview = models.ForeignKey(Preview, models.CASCADE, related_name="shifts")
    way = models.PositiveSmallIntegerField(choices=Way)
    assessment = models.UUIDField()  # one of those that have these words
    times = models.PositiveIntegerField()
    text = models.TextField()
    before = models.JSONField()
    after = models.JSONField()

    class Meta:
        ordering = ("way", "id")

    def __str__(self) -> str:
        return self.text
