import uuid

from django.conf import settings
from django.db import models
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from assistant.models.files import stored_name


class Audit(models.Model):
    """One uploaded log. It is its uploader's alone, and the upload is dropped once it is read."""

    class Status(models.TextChoices):
        RUNNING = "running", _("核查中")
        DONE = "done", _("已完成")
        FAILED = "failed", _("失败")

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="audits")
    name = models.CharField(max_length=255)
    column = models.CharField(max_length=80, blank=True)
    language = models.CharField(max_length=10, default=get_language)
    source = models.FileField(upload_to=stored_name, blank=True)
    result = models.FileField(upload_to=stored_name, blank=True)
    status = models.CharField(max_length=10, choices=Status, default=Status.RUNNING)
    attempts = models.PositiveSmallIntegerField(default=0)
    done = models.PositiveIntegerField(default=0)
    total = models.PositiveIntegerField(default=0)
    summary = models.JSONField(default=dict)
    error = models.TextField(blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name
