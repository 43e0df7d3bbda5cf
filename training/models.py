from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _


class Task(models.TextChoices):
    DEFECT_TYPE = "defect_type", _("缺陷类型")
    DEFECT_LEVEL = "defect_level", _("缺陷等级")
    JOB_LEVEL = "job_level", _("作业风险等级")


class Example(models.Model):
    class Origin(models.TextChoices):
        GENERATED = "generated", _("由标准生成（非现场记录）")

    class Part(models.TextChoices):
        TRAIN = "train", _("训练")
        VALIDATION = "validation", _("验证")
        TEST = "test", _("测试")

    task = models.CharField(_("任务"), max_length=20, choices=Task)
    text = models.TextField(_("文本"))
    label = models.CharField(_("标签"), max_length=100)
    origin = models.CharField(_("来源"), max_length=20, choices=Origin)
    part = models.CharField(_("用途"), max_length=20, choices=Part)
    criterion = models.CharField(_("条款"), max_length=20, blank=True)
    knowledge_version = models.CharField(_("知识版本"), max_length=100, blank=True)

    class Meta:
        verbose_name = verbose_name_plural = _("训练样例")

    def __str__(self) -> str:
        return self.text


class Run(models.Model):
    """One training run. A finished run is a model version, and the newest one is served."""

    class Status(models.TextChoices):
        RUNNING = "running", _("训练中")
        DONE = "done", _("已完成")
        NO_ENCODER = "no_encoder", _("缺少预训练模型")
        FAILED = "failed", _("失败")

    task = models.CharField(_("任务"), max_length=20, choices=Task)
    model = models.CharField(_("模型"), max_length=20)
    status = models.CharField(_("状态"), max_length=20, choices=Status, default=Status.RUNNING)
    percent = models.PositiveSmallIntegerField(_("进度（%）"), default=0)
    encoder = models.TextField(_("编码器"), blank=True)
    knowledge_version = models.CharField(_("知识版本"), max_length=100)
    scores = models.JSONField(_("生成样例上的得分（不代表现场准确率）"), default=dict)
    error = models.TextField(_("错误"), blank=True)
    created_at = models.DateTimeField(_("创建时间"), auto_now_add=True)

    class Meta:
        verbose_name = verbose_name_plural = _("训练记录")

    def __str__(self) -> str:
        return self.version

    @property
    def version(self) -> str:
        return f"{self.task}-{self.pk}"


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


class Proposal(models.Model):
    """A label that someone put forward. It trains nothing until an admin approves it."""

    class Source(models.TextChoices):
        CHAT = "chat"
        REPORT = "report"
        SUPERVISOR = "supervisor"

    task = models.CharField(_("任务"), max_length=20, choices=Task)
    text = models.TextField(_("文本"))
    label = models.CharField(_("标签"), max_length=100)
    source = models.CharField(_("来源"), max_length=20, choices=Source)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True)

    def __str__(self) -> str:
        return f"{self.label}: {self.text}"
