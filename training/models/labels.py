import secrets

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

LONGEST_LABEL = 100


class Task(models.TextChoices):
    """The label sets whose models answer in chat."""

    DEFECT_TYPE = "defect_type", _("缺陷类型")
    DEFECT_LEVEL = "defect_level", _("缺陷等级")
    JOB_LEVEL = "job_level", _("作业风险等级")


def new_key() -> str:
    return f"set{secrets.token_hex(3)}"


class LabelSet(models.Model):
    """One question to ask of a text, with its labels, examples and models."""

    key = models.SlugField(primary_key=True, default=new_key, editable=False)
    name = models.CharField(_("名称"), max_length=100, unique=True)
    retrain_days = models.PositiveSmallIntegerField(
        _("每隔几天重新训练"),
        null=True,
        blank=True,
        validators=[MinValueValidator(1)],
        help_text=_("留空则不定时训练。样例没有变化时会跳过。"),
    )
    promote_scheduled = models.BooleanField(_("定时训练的模型通过检查后自动上线"), default=False)
    changes = models.PositiveIntegerField(default=0, help_text="Since the queue was last ordered.")
    ordering = models.PositiveSmallIntegerField(null=True, help_text="Percent done, if under way.")

    class Meta:
        verbose_name = _("标签集")
        verbose_name_plural = pgettext_lazy("plural", "标签集")
        ordering = ("key",)

    def __str__(self) -> str:
        return str(self.task.label) if self.task else self.name

    @property
    def task(self) -> Task | None:
        return Task(self.key) if self.key in Task.values else None


class Label(models.Model):
    """A name. One that was renamed or merged stays, so that old models and files still read."""

    label_set = models.ForeignKey(
        LabelSet, models.CASCADE, related_name="labels", verbose_name=_("标签集")
    )
    name = models.CharField(_("名称"), max_length=LONGEST_LABEL)
    critical = models.BooleanField(
        _("不容漏判"), default=False, help_text=_("漏判这类文本比在用模型多的候选模型不能上线。")
    )
    retired = models.BooleanField(_("已停用"), default=False)
    became = models.ForeignKey("self", models.SET_NULL, null=True, related_name="former")

    class Meta:
        verbose_name = _("标签")
        verbose_name_plural = pgettext_lazy("plural", "标签")
        ordering = ("label_set_id", "id")
        constraints = (models.UniqueConstraint(fields=["label_set", "name"], name="a_name_once"),)

    def __str__(self) -> str:
        return self.name


class LabelChange(models.Model):
    class Action(models.TextChoices):
        ADDED = "added", _("新增")
        RENAMED = "renamed", _("改名")
        MERGED = "merged", _("合并")
        RETIRED = "retired", _("停用")
        RESTORED = "restored", _("恢复")

    label_set = models.ForeignKey(LabelSet, models.CASCADE, verbose_name=_("标签集"))
    action = models.CharField(_("操作"), max_length=20, choices=Action)
    label = models.CharField(_("标签"), max_length=LONGEST_LABEL)
    became = models.CharField(_("改为"), max_length=LONGEST_LABEL, blank=True)
    examples = models.PositiveIntegerField(_("样例数"), default=0)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, verbose_name=_("操作人")
    )
    at = models.DateTimeField(_("时间"), auto_now_add=True)

    class Meta:
        verbose_name = verbose_name_plural = _("标签历史")

    def __str__(self) -> str:
        return f"{self.get_action_display()} {self.label}"


class WordWeight(models.Model):
    """How far a word speaks for a defect type. An edited weight replaces the learned one."""

    label = models.CharField(
        _("缺陷类型"), max_length=100, help_text=_("填写新的名称即可新增类型。")
    )
    word = models.CharField(_("词"), max_length=100)
    weight = models.FloatField(
        _("权重"),
        default=1,
        validators=[MinValueValidator(0), MaxValueValidator(1)],
        help_text=_("0 表示否定，0.5 表示无关，1 表示肯定。"),
    )
    edited = models.BooleanField(_("人工设定"), default=True, editable=False)

    class Meta:
        verbose_name = verbose_name_plural = _("词权重")
        ordering = ("label", "-weight")
        constraints = (
            models.UniqueConstraint(fields=["label", "word"], name="one_weight_a_word"),
            models.CheckConstraint(
                condition=models.Q(weight__range=(0, 1)), name="weight_is_a_degree"
            ),
        )

    def __str__(self) -> str:
        return f"{self.label}: {self.word}"
