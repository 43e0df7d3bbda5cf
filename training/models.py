from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models


class Task(models.TextChoices):
    DEFECT_TYPE = "defect_type", "缺陷类型"
    DEFECT_LEVEL = "defect_level", "缺陷等级"
    JOB_LEVEL = "job_level", "作业风险等级"


class Example(models.Model):
    class Origin(models.TextChoices):
        GENERATED = "generated", "由标准生成（非现场记录）"

    class Part(models.TextChoices):
        TRAIN = "train", "训练"
        VALIDATION = "validation", "验证"
        TEST = "test", "测试"

    task = models.CharField("任务", max_length=20, choices=Task)
    text = models.TextField("文本")
    label = models.CharField("标签", max_length=100)
    origin = models.CharField("来源", max_length=20, choices=Origin)
    part = models.CharField("用途", max_length=20, choices=Part)
    criterion = models.CharField("条款", max_length=20, blank=True)
    knowledge_version = models.CharField("知识版本", max_length=100, blank=True)

    class Meta:
        verbose_name = verbose_name_plural = "训练样例"

    def __str__(self) -> str:
        return self.text


class Run(models.Model):
    """One training run. A finished run is a model version, and the newest one is served."""

    class Status(models.TextChoices):
        RUNNING = "running", "训练中"
        DONE = "done", "已完成"
        NO_ENCODER = "no_encoder", "缺少预训练模型"
        FAILED = "failed", "失败"

    task = models.CharField("任务", max_length=20, choices=Task)
    model = models.CharField("模型", max_length=20)
    status = models.CharField("状态", max_length=20, choices=Status, default=Status.RUNNING)
    percent = models.PositiveSmallIntegerField("进度（%）", default=0)
    encoder = models.TextField("编码器", blank=True)
    knowledge_version = models.CharField("知识版本", max_length=100)
    scores = models.JSONField("生成样例上的得分（不代表现场准确率）", default=dict)
    error = models.TextField("错误", blank=True)
    created_at = models.DateTimeField("创建时间", auto_now_add=True)

    class Meta:
        verbose_name = verbose_name_plural = "训练记录"

    def __str__(self) -> str:
        return self.version

    @property
    def version(self) -> str:
        return f"{self.task}-{self.pk}"


class WordWeight(models.Model):
    """How far a word speaks for a defect type. An edited weight replaces the learned one."""

    label = models.CharField("缺陷类型", max_length=100, help_text="填写新的名称即可新增类型。")
    word = models.CharField("词", max_length=100)
    weight = models.FloatField(
        "权重",
        default=1,
        validators=[MinValueValidator(0), MaxValueValidator(1)],
        help_text="0 表示否定，0.5 表示无关，1 表示肯定。",
    )
    edited = models.BooleanField("人工设定", default=True, editable=False)

    class Meta:
        verbose_name = verbose_name_plural = "词权重"
        ordering = ("label", "-weight")
        constraints = (
            models.UniqueConstraint(fields=["label", "word"], name="one_weight_a_word"),
            models.CheckConstraint(
                condition=models.Q(weight__range=(0, 1)), name="weight_is_a_degree"
            ),
        )

    def __str__(self) -> str:
        return f"{self.label}：{self.word}"
