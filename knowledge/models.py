import json
from functools import cached_property
from typing import Any

from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

# Packs are kept as JSON text: PostgreSQL's jsonb would reorder the keys, and their order has
# meaning. People are kept by name, so that the record outlives their accounts.


class Starter(models.Model):
    """The starter pack as one release shipped it, against which a site's edits are known."""

    digest = models.CharField(max_length=64, primary_key=True)
    content = models.TextField()

    def __str__(self) -> str:
        return self.digest


class KnowledgeVersion(models.Model):
    """A whole pack. Never changed, so an assessment can name it. The newest is in force."""

    class Cause(models.TextChoices):
        INSTALLED = "installed", _("初始知识包")
        UPGRADED = "upgraded", _("产品升级")
        HELD_BACK = "held_back", _("产品升级，与本站的修改冲突而未采用")
        PUBLISHED = "published", _("发布草稿")
        PUT_BACK = "put_back", _("恢复旧版本")

    number = models.PositiveIntegerField(primary_key=True)
    name = models.CharField(_("知识版本"), max_length=100, unique=True)
    starter = models.ForeignKey(Starter, models.PROTECT)
    cause = models.CharField(_("起因"), max_length=20, choices=Cause)
    note = models.TextField(_("发布说明"), blank=True)
    author = models.CharField(_("发布人"), max_length=150, blank=True)
    loaded_at = models.DateTimeField(_("生效时间"), auto_now_add=True)
    removed = models.TextField(blank=True)  # the ids, as JSON, that only the version before has
    content = models.TextField()

    class Meta:
        ordering = ("-number",)
        verbose_name = _("知识版本")
        verbose_name_plural = pgettext_lazy("plural", "知识版本")

    def __str__(self) -> str:
        return self.name


class Change(models.Model):
    """One entry of the pack, before and after. The draft is the approved ones; all are the log."""

    class Status(models.TextChoices):
        WAITING = "waiting", _("待批准")
        APPROVED = "approved", _("待发布")
        PUBLISHED = "published", _("已发布")
        REJECTED = "rejected", _("未采用")

    class Origin(models.TextChoices):
        HAND = "hand", _("手工修改")
        IMPORT = "import", _("从文件导入")
        MEANWHILE = "meanwhile", _("批准前暂作提问")
        WITHDRAWAL = "withdrawal", _("撤下")
        SUGGESTION = "suggestion", _("报告中的新词")

    address_json = models.TextField()
    section = models.CharField(max_length=40)  # the pack's file
    standard = models.CharField(_("标准"), max_length=100, blank=True)
    status = models.CharField(_("状态"), max_length=20, choices=Status)
    origin = models.CharField(_("起因"), max_length=20, choices=Origin, default=Origin.HAND)
    notes = models.JSONField(default=list)  # how its source was read
    flags = models.JSONField(default=list)  # why a person should look before it is approved
    source = models.TextField(_("来源"), blank=True)
    author = models.CharField(_("提出人"), max_length=150, blank=True)
    created_at = models.DateTimeField(_("时间"), auto_now_add=True)
    reviewer = models.CharField(_("审批人"), max_length=150, blank=True)
    reviewed_at = models.DateTimeField(null=True)
    version = models.ForeignKey(KnowledgeVersion, models.PROTECT, null=True, related_name="changes")
    before_json = models.TextField()
    after_json = models.TextField()
    needs_json = models.TextField(default="{}")  # the terms, facts and units that come with a row

    class Meta:
        verbose_name = _("修改记录")
        verbose_name_plural = pgettext_lazy("plural", "修改记录")
        indexes = (
            models.Index(fields=["status", "standard"]),
            models.Index(fields=["section"]),
        )

    def __str__(self) -> str:
        return " / ".join(self.address)

    @cached_property
    def address(self) -> tuple[str, ...]:
        return tuple(json.loads(self.address_json))

    @cached_property
    def before(self) -> Any:
        return json.loads(self.before_json)

    @cached_property
    def after(self) -> Any:
        return json.loads(self.after_json)


class Standard(Change):
    """Gives the pages that edit the standards their place in the admin."""

    class Meta:
        proxy = True
        verbose_name = _("标准")
        verbose_name_plural = _("标准、判据与别名")
