from django.conf import settings
from django.core.validators import RegexValidator
from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

PHONE = RegexValidator(r"^\+?[0-9][0-9 -]*\Z", _("电话号码只能含数字、空格和连字符。"))


class Team(models.Model):
    name = models.CharField(_("名称"), max_length=100, unique=True)
    dispatch_phone = models.CharField(
        _("调度电话"),
        max_length=30,
        blank=True,
        validators=[PHONE],
        help_text=_("留空则用全站的调度电话。"),
    )
    stations = models.ManyToManyField(
        "assets.Station",
        blank=True,
        related_name="teams",
        verbose_name=_("负责的站线"),
        help_text=_("对话里没有写站名时，只在这些站里找设备。"),
    )

    class Meta:
        verbose_name, verbose_name_plural = _("班组"), pgettext_lazy("plural", "班组")
        ordering = ("name",)

    def __str__(self) -> str:
        return self.name


class Membership(models.Model):
    class Role(models.TextChoices):
        INSPECTOR = "inspector", _("巡检员")
        SUPERVISOR = "supervisor", _("主管")
        DEPUTY = "deputy", _("代理主管")

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships", verbose_name=_("用户")
    )
    team = models.ForeignKey(
        Team, models.CASCADE, related_name="memberships", verbose_name=_("班组")
    )
    role = models.CharField(_("角色"), max_length=10, choices=Role, default=Role.INSPECTOR)

    class Meta:
        verbose_name = verbose_name_plural = _("班组成员")
        constraints = (models.UniqueConstraint(fields=["user", "team"], name="one_role_a_team"),)

    def __str__(self) -> str:
        return f"{self.user} · {self.team}"
