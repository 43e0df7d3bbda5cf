from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from assistant.models.append_only import AppendOnly
from assistant.models.escalations import Escalation
from assistant.models.reports import Report


class Event(AppendOnly):
    """The log. A row is added in the transaction that makes the change."""

    class Action(models.TextChoices):
        RAISE = "raise", _("上报")
        TIME_OUT = "time_out", _("追问超时，自动上报")
        JOIN = "join", _("再次报告")
        CORRECT = "correct", _("补充或更正")
        WITHDRAW = "withdraw", _("巡检员撤回")
        ACKNOWLEDGE = "acknowledge", _("接收")
        PASS_ON = "pass_on", _("转给代理主管")
        REMIND = "remind", _("逾期催办")
        ASK = "ask", _("退回询问")
        ANSWER = "answer", _("答复")
        CONFIRM = "confirm", _("确认")
        OVERRIDE = "override", _("改判")
        DISMISS = "dismiss", _("排除")
        SUBMIT = "submit", _("提交")
        FILE = "file", _("由对话生成")
        AMEND = "amend", _("修改")
        FIX = "fix", _("处理完毕")
        REOPEN = "reopen", _("验收不通过")
        CLOSE = "close", _("关闭")
        CONFIGURE = "configure", _("修改规则")

    at = models.DateTimeField(_("时间"), auto_now_add=True)
    action = models.CharField(_("操作"), max_length=20, choices=Action)
    actor = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+", editable=False
    )
    actor_name = models.CharField(_("操作人"), max_length=150, blank=True)
    escalation = models.ForeignKey(
        Escalation, models.PROTECT, null=True, related_name="events", verbose_name=_("上报事项")
    )
    report = models.ForeignKey(
        Report, models.PROTECT, null=True, related_name="events", verbose_name=_("报告")
    )
    note = models.TextField(_("理由或说明"), blank=True)
    suggested_level = models.CharField(_("原等级"), max_length=20, blank=True)
    level = models.CharField(_("等级"), max_length=20, blank=True)
    suggested_type = models.CharField(_("原类型"), max_length=100, blank=True)
    defect_type = models.CharField(_("缺陷类型"), max_length=100, blank=True)
    knowledge_version = models.CharField(_("知识版本"), max_length=100, blank=True)
    model_version = models.CharField(_("模型版本"), max_length=100, blank=True)
    entered = models.JSONField(_("填写的内容"), default=dict)

    class Meta:
        verbose_name = verbose_name_plural = _("操作日志")
        ordering = ("id",)

    def __str__(self) -> str:
        return self.get_action_display()
