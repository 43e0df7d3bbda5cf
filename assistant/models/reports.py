from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from assistant.models.conversations import Message
from assistant.models.files import stored_name
from assistant.models.teams import Team
from knowledge.pack import DEFECT, JOB


class Report(models.Model):
    """A defect report or a job assessment. Types, levels and known parts are the pack's codes."""

    class Kind(models.TextChoices):
        DEFECT_REPORT = DEFECT, _("缺陷报告")
        JOB_ASSESSMENT = JOB, _("作业风险评估")

    class Status(models.TextChoices):
        SUBMITTED = "submitted", _("待确认")
        CONFIRMED = "confirmed", _("已确认")
        FIXED = "fixed", _("待验收")
        CLOSED = "closed", _("已关闭")

    UNFIXED = (Status.SUBMITTED, Status.CONFIRMED)
    OPEN = (*UNFIXED, Status.FIXED)

    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="reports")
    # With an index here, SQLite sorts all of a team's reports to list the newest few.
    team = models.ForeignKey(
        Team, models.PROTECT, null=True, related_name="reports", db_index=False
    )
    client_id = models.CharField(max_length=64)
    revision = models.PositiveIntegerField(default=1)
    status = models.CharField(max_length=10, choices=Status, default=Status.SUBMITTED)
    found_at = models.DateTimeField()
    created_at = models.DateTimeField(auto_now_add=True)
    confirmed_at = models.DateTimeField(null=True)
    reminded_at = models.DateTimeField(null=True)
    awaits_details = models.BooleanField(default=False, help_text="Filed for its author.")
    is_sample = models.BooleanField(default=False)

    # What the inspector entered.
    kind = models.CharField(max_length=10, choices=Kind)
    station = models.CharField(max_length=100, blank=True)
    asset = models.CharField(max_length=100)
    voltage = models.CharField(max_length=20, blank=True)
    part = models.CharField(max_length=100, blank=True)
    defect_type = models.CharField(max_length=100, blank=True)
    level = models.CharField(max_length=20)
    description = models.TextField()
    readings = models.TextField(blank=True)
    due_at = models.DateTimeField(null=True)
    has_own_deadline = models.BooleanField(default=False, help_text="Not the site's for its level.")
    override_reason = models.TextField(blank=True)

    # What the conversation gave, before the inspector edited it.
    message = models.ForeignKey(Message, models.SET_NULL, null=True, related_name="reports")
    suggested = models.JSONField(default=dict)
    said = models.TextField(blank=True)
    model_version = models.CharField(max_length=100, blank=True)

    # What the standard says of the report as it was entered.
    equipment = models.CharField(max_length=100, blank=True)
    phenomenon = models.CharField(max_length=100, blank=True)
    standard_level = models.CharField(max_length=20, blank=True)
    clauses = models.JSONField(default=list)
    overridden = models.JSONField(default=list)
    escalate = models.BooleanField()
    knowledge_version = models.CharField(max_length=100)

    # The inventory's asset that the station and the asset name, if they name one.
    asset_record = models.ForeignKey(
        "assets.Asset", models.SET_NULL, null=True, related_name="reports"
    )

    # One spelling of each place, for finding a defect that is already open.
    station_key = models.TextField(blank=True)
    asset_key = models.TextField(blank=True)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["author", "client_id"], name="resubmit_files_once"),
        )
        indexes = (
            models.Index(fields=["equipment", "phenomenon", "id"]),
            models.Index(fields=["asset_key", "station_key"]),
            models.Index(fields=["status", "due_at", "team", "author"]),
            models.Index(fields=["kind", "found_at"]),
        )

    def __str__(self) -> str:
        return f"#{self.pk} {self.station} {self.asset}"

    def get_absolute_url(self) -> str:
        return reverse("report", args=[self.pk])

    @property
    def is_overdue(self) -> bool:
        is_late = self.due_at is not None and self.due_at < timezone.now()
        return is_late and self.status in self.UNFIXED

    @property
    def is_amendable(self) -> bool:
        is_confirmed = self.status == self.Status.CONFIRMED
        return self.status == self.Status.SUBMITTED or (is_confirmed and self.awaits_details)


class Photo(models.Model):
    report = models.ForeignKey(Report, models.CASCADE, related_name="photos")
    file = models.FileField(upload_to=stored_name)
    digest = models.CharField(max_length=64, help_text="Of the upload, so a resend adds nothing.")

    class Meta:
        ordering = ("id",)
        constraints = (models.UniqueConstraint(fields=["report", "digest"], name="photo_once"),)

    def __str__(self) -> str:
        return self.digest

    def get_absolute_url(self) -> str:
        return reverse("photo", args=[self.report_id, self.pk])


class Figures(models.Model):
    """A dashboard's counts over many reports, kept until they are counted again."""

    scope = models.TextField(unique=True, help_text="The teams that they cover.")
    counts = models.JSONField(default=dict)
    counted_at = models.DateTimeField(null=True)
    asked_at = models.DateTimeField(null=True, help_text="When a new count was asked for.")

    def __str__(self) -> str:
        return self.scope
