from django.db import models
from django.utils.translation import gettext_lazy as _


class Station(models.Model):
    """A substation or a line: whatever an inventory lists its assets under."""

    name = models.CharField(_("名称"), max_length=100)
    key = models.CharField(max_length=200, unique=True, editable=False)

    class Meta:
        verbose_name = verbose_name_plural = _("站线")

    def __str__(self) -> str:
        return self.name


class Bay(models.Model):
    station = models.ForeignKey(
        Station, models.CASCADE, related_name="bays", verbose_name=_("站线")
    )
    name = models.CharField(_("名称"), max_length=100)
    key = models.CharField(max_length=200, editable=False)

    class Meta:
        verbose_name = verbose_name_plural = _("间隔")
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
    equipment = models.CharField(_("标准中的设备"), max_length=100, blank=True)
    voltage = models.CharField(_("电压等级"), max_length=20, blank=True)
    model = models.CharField(_("型号"), max_length=100, blank=True)
    maker = models.CharField(_("生产厂家"), max_length=100, blank=True)
    in_service = models.DateField(_("投运日期"), null=True, blank=True)
    attributes = models.JSONField(_("其他属性"), default=dict, blank=True)
    updated_at = models.DateTimeField(_("更新时间"), auto_now=True, db_index=True)

    # One spelling of the name and of the code, for finding them in a text.
    key = models.CharField(max_length=200, editable=False)
    code_key = models.CharField(max_length=200, blank=True, editable=False, db_index=True)

    class Meta:
        verbose_name = verbose_name_plural = _("设备")
        indexes = (models.Index(fields=["key", "station"]),)

    def __str__(self) -> str:
        return f"{self.station} {self.name}"
