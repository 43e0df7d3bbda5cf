import uuid

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy


class Station(models.Model):
    """A substation or a line: whatever an inventory lists its assets under."""

    name = models.CharField(_("名称"), max_length=100)
    voltage = models.CharField(max_length=20, blank=True, editable=False)
    key = models.CharField(max_length=200, editable=False)

    class Meta:
        verbose_name, verbose_name_plural = _("站线"), pgettext_lazy("plural", "站线")
        constraints = (models.UniqueConstraint(fields=["key", "voltage"], name="station_once"),)

    def __str__(self) -> str:
        return self.name


class Bay(models.Model):
    station = models.ForeignKey(
        Station, models.CASCADE, related_name="bays", verbose_name=_("站线")
    )
    name = models.CharField(_("名称"), max_length=100)
    key = models.CharField(max_length=200, editable=False)

    class Meta:
        verbose_name, verbose_name_plural = _("间隔"), pgettext_lazy("plural", "间隔")
        constraints = (models.UniqueConstraint(fields=["station", "key"], name="bay_once"),)

    def __str__(self) -> str:
        return self.name


class Asset(models.Model):
    station = models.ForeignKey(
        Station, models.CASCADE, related_name="assets", verbose_name=_("站线")
    )
    bay = models.ForeignKey(
        Bay, models.SET_NULL, null=True, blank=True, related_name="assets", verbose_name=_("间隔")
    )
    name = models.CharField(_("设备名称"), max_length=100)
    code = models.CharField(_("设备编码"), max_length=100, blank=True)
    kind = models.CharField(_("设备类型"), max_length=100, blank=True)
    voltage = models.CharField(_("电压等级"), max_length=20, blank=True)
    model = models.CharField(_("型号"), max_length=100, blank=True)
    maker = models.CharField(_("生产厂家"), max_length=100, blank=True)
    in_service = models.DateField(_("投运日期"), null=True, blank=True)
    attributes = models.JSONField(_("其他属性"), default=dict, blank=True)
    updated_at = models.DateTimeField(_("更新时间"), auto_now=True, db_index=True)

    # Worked out from the rest, in describing.py.
    kinds = models.TextField(blank=True, editable=False, help_text="All that it may be.")
    equipment = models.CharField(max_length=100, blank=True, editable=False, help_text="If one.")
    standard = models.CharField(max_length=100, blank=True, editable=False)
    key = models.CharField(max_length=200, blank=True, editable=False)
    number = models.CharField(max_length=20, blank=True, editable=False)
    code_key = models.CharField(max_length=200, blank=True, editable=False, db_index=True)

    class Meta:
        verbose_name, verbose_name_plural = _("设备"), pgettext_lazy("plural", "设备")
        indexes = (
            models.Index(fields=["key", "station"]),
            models.Index(fields=["number", "station"]),
        )

    def __str__(self) -> str:
        return f"{self.station} {self.name}"

    def get_absolute_url(self) -> str:
        return reverse("asset", args=[self.pk])


class Revision(models.Model):
    """One row, while there are assets. Its token changes with them, so every process can tell."""

    token = models.CharField(max_length=32)

    def __str__(self) -> str:
        return self.token

    @classmethod
    def renew(cls) -> None:
        if Asset.objects.exists():
            cls.objects.update_or_create(pk=1, defaults={"token": uuid.uuid4().hex})
        else:
            cls.objects.all().delete()


class Upload(models.Model):
    """A file on its way through the admin: previewed, then imported."""

    class Status(models.TextChoices):
        READING = "reading"
        PREVIEWED = "previewed"
        IMPORTING = "importing"
        DONE = "done"
        FAILED = "failed"

    name = models.CharField(max_length=255)
    file = models.FileField(upload_to="inventories")
    station = models.CharField(max_length=100, blank=True)
    language = models.CharField(max_length=10)
    status = models.CharField(max_length=10, choices=Status, default=Status.READING)
    summary = models.JSONField(default=dict)
    changed_at = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return self.name
