from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from assistant.models.conversations import Message
from assistant.models.reports import Report
from assistant.models.teams import Team


class Escalation(models.Model):
    """One matter in the supervisors' queue, however many times it has been reported."""

    class Status(models.TextChoices):
        WAITING = "waiting", _("等待主管")
        ASKED = "asked", _("等待巡检员答复")
        CONFIRMED = "confirmed", _("已确认")
        DISMISSED = "dismissed", _("已排除")

    PENDING = (Status.WAITING, Status.ASKED)

    team = models.ForeignKey(Team, models.PROTECT, null=True, related_name="escalations")
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    revision = models.PositiveIntegerField(default=0)
    is_sample = models.BooleanField(default=False)

    # From its worst sighting, until a supervisor decides.
    kind = models.CharField(max_length=10, choices=Report.Kind)
    station = models.TextField(blank=True)
    asset = models.TextField(blank=True)
    description = models.TextField()
    defect_type = models.CharField(max_length=100, blank=True)
    level = models.CharField(max_length=20)
    is_decided = models.BooleanField(default=False, help_text="The standard gave the level.")
    severity = models.FloatField(default=0, help_text="The level's place in its scale, up to 1.")
    is_critical = models.BooleanField(default=False, help_text="No correction takes this back.")
    station_key = models.TextField(blank=True)
    asset_key = models.TextField(blank=True)
    matter = models.TextField(blank=True, help_text="What a repeat on the asset has in common.")

    raised_at = models.DateTimeField(help_text="Or when it was reopened, or became critical.")
    due_at = models.DateTimeField()
    acknowledged_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+"
    )
    passed_at = models.DateTimeField(null=True, help_text="When it went to the deputies.")
    reminded_at = models.DateTimeField(null=True)

    class Meta:
        indexes = (  # an admin's queries, and a supervisor's
            models.Index(fields=["asset_key", "station_key"]),
            models.Index(fields=["status", "-is_critical", "-severity", "due_at"]),
            models.Index(fields=["team", "status", "-is_critical", "-severity", "due_at"]),
        )

    def __str__(self) -> str:
        return f"E{self.pk} {self.station} {self.asset}"

    def get_absolute_url(self) -> str:
        return reverse("escalation", args=[self.pk])

    @property
    def is_pending(self) -> bool:
        return self.status in self.PENDING

    @property
    def is_overdue(self) -> bool:
        return self.is_pending and self.due_at < timezone.now()


class Sighting(models.Model):
    """One inspector's finding as it now stands. With no escalation, it is waiting on a question."""

    escalation = models.ForeignKey(Escalation, models.PROTECT, null=True, related_name="sightings")
    inspector = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="sightings"
    )
    client_id = models.CharField(max_length=64, help_text="That of its draft and its report.")
    message = models.ForeignKey(Message, models.PROTECT, null=True, related_name="sightings")
    report = models.OneToOneField(Report, models.PROTECT, null=True, related_name="sighting")
    found_at = models.DateTimeField()
    asked_at = models.DateTimeField(null=True)
    is_withdrawn = models.BooleanField(default=False)

    text = models.TextField()
    form = models.JSONField()
    finding = models.JSONField(default=dict)
    reasons = models.JSONField(default=dict, help_text="A list for each language.")
    heard = models.JSONField(default=list, help_text="The gist of the chat, to tell what is news.")
    knowledge_version = models.CharField(max_length=100, blank=True)
    model_version = models.CharField(max_length=100, blank=True)

    class Meta:
        ordering = ("id",)
        constraints = (
            models.UniqueConstraint(fields=["inspector", "client_id"], name="sighted_once"),
        )

    def __str__(self) -> str:
        return self.text

    @property
    def why(self) -> list[str]:
        return self.reasons.get(get_language(), [])


class Delivery(models.Model):
    """An email or a webhook call, stored with the change that caused it and sent afterwards."""

    class Status(models.TextChoices):
        WAITING = "waiting", _("待发送")
        SENT = "sent", _("已发送")
        FAILED = "failed", _("失败")

    email = models.EmailField(_("收件人（空为 Webhook）"), blank=True)
    content = models.JSONField(_("内容"))
    status = models.CharField(_("状态"), max_length=10, choices=Status, default=Status.WAITING)
    attempts = models.PositiveSmallIntegerField(_("尝试次数"), default=0)
    next_at = models.DateTimeField(_("下次尝试"), auto_now_add=True)
    error = models.TextField(_("错误"), blank=True)

    class Meta:
        verbose_name = verbose_name_plural = _("通知")
        indexes = (models.Index(fields=["status", "next_at"]),)

    def __str__(self) -> str:
        return f"{self.pk} {self.email}"
