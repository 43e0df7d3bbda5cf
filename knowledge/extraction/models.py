from uuid import uuid4

from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

LONGEST_SENTENCE = 200  # characters; a longer one is cut at a comma


class Kind(models.TextChoices):
    PROJECT = "project", pgettext_lazy("entity", "工程")
    STATION = "station", pgettext_lazy("entity", "站线")
    EQUIPMENT = "equipment", pgettext_lazy("entity", "设备")
    PART = "part", pgettext_lazy("entity", "部件")
    DEFECT = "defect", pgettext_lazy("entity", "缺陷")
    VALUE = "value", pgettext_lazy("entity", "属性值")


class Predicate(models.TextChoices):
    HAS_DEFECT = "has_defect", pgettext_lazy("relation", "有缺陷")
    HAS_PART = "has_part", pgettext_lazy("relation", "有部件")
    LOCATED_IN = "located_in", pgettext_lazy("relation", "安装于")
    PROJECT = "project", pgettext_lazy("relation", "所属工程")
    ADDRESS = "address", pgettext_lazy("relation", "地址")
    MODEL = "model", pgettext_lazy("relation", "型号")
    MAKER = "maker", pgettext_lazy("relation", "厂家")
    PRICE = "price", pgettext_lazy("relation", "价格")
    IN_SERVICE = "in_service", pgettext_lazy("relation", "投运日期")
    TECHNOLOGY = "technology", pgettext_lazy("relation", "设计技术")


def tail_kind(relation: str) -> str:
    kinds: dict[str, str] = {
        Predicate.HAS_DEFECT: Kind.DEFECT.value,
        Predicate.HAS_PART: Kind.PART.value,
        Predicate.LOCATED_IN: Kind.STATION.value,
        Predicate.PROJECT: Kind.PROJECT.value,
    }
    return kinds.get(relation, Kind.VALUE.value)


class Work(models.Model):
    """Something that another process does, and reports on."""

    class State(models.TextChoices):
        QUEUED = "queued", pgettext_lazy("work", "排队中")
        RUNNING = "running", pgettext_lazy("work", "进行中")
        DONE = "done", pgettext_lazy("work", "已完成")
        FAILED = "failed", pgettext_lazy("work", "未完成")

    state = models.CharField(max_length=10, choices=State, default=State.QUEUED)
    percent = models.PositiveSmallIntegerField(default=0)
    error = models.TextField(blank=True)
    author = models.CharField(max_length=150, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        abstract = True

    OPEN = (State.QUEUED, State.RUNNING)

    @property
    def is_open(self) -> bool:
        return self.state in self.OPEN


class Document(Work):
    name = models.CharField(max_length=255)
    digest = models.CharField(max_length=64, unique=True)  # of its text, however it was saved

    class Meta:
        verbose_name = _("报告文档")
        verbose_name_plural = pgettext_lazy("plural", "报告文档")

    def __str__(self) -> str:
        return self.name


class Sentence(models.Model):
    document = models.ForeignKey(Document, models.CASCADE, related_name="sentences")
    paragraph = models.PositiveIntegerField()
    text = models.TextField()
    station = models.CharField(max_length=LONGEST_SENTENCE, blank=True)  # the last one named

    def __str__(self) -> str:
        return self.text


class Triple(models.Model):
    """`head` and `tail` are the report's words. One from outside the sentence has no start."""

    class Status(models.TextChoices):
        WAITING = "waiting", pgettext_lazy("triple", "待审")
        ACCEPTED = "accepted", pgettext_lazy("triple", "已采纳")
        REJECTED = "rejected", pgettext_lazy("triple", "已驳回")

    class Origin(models.TextChoices):
        TERMS = "terms", pgettext_lazy("triple", "词表")
        MODEL = "model", pgettext_lazy("triple", "模型")
        PERSON = "person", pgettext_lazy("triple", "人工")

    sentence = models.ForeignKey(Sentence, models.CASCADE, related_name="triples")
    head = models.CharField(max_length=LONGEST_SENTENCE)
    head_kind = models.CharField(max_length=10, choices=Kind)
    head_start = models.PositiveSmallIntegerField(null=True)
    relation = models.CharField(max_length=20, choices=Predicate)
    tail = models.CharField(max_length=LONGEST_SENTENCE)
    tail_kind = models.CharField(max_length=10, choices=Kind)
    tail_start = models.PositiveSmallIntegerField(null=True)
    origin = models.CharField(max_length=10, choices=Origin, default=Origin.TERMS)
    confidence = models.FloatField(null=True)  # only a model has one
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    reviewer = models.CharField(max_length=150, blank=True)
    reviewed_at = models.DateTimeField(null=True, db_index=True)

    class Meta:
        verbose_name = _("三元组")
        verbose_name_plural = pgettext_lazy("plural", "三元组")
        indexes = (models.Index(fields=["status", "sentence"]),)
        constraints = (
            models.UniqueConstraint(
                fields=["sentence", "head", "relation", "tail"], name="triple_once"
            ),
        )

    def __str__(self) -> str:
        return f"{self.head} {self.get_relation_display()} {self.tail}"

    @property
    def ends(self) -> list[tuple[str, str, int | None]]:
        return [
            (self.head, self.head_kind, self.head_start),
            (self.tail, self.tail_kind, self.tail_start),
        ]


def _archive_name(instance: models.Model, name: str) -> str:
    return f"extractors/{uuid4().hex}.zip"


class Training(Work):
    """One run. The newest of its task that has an archive is in service."""

    class Task(models.TextChoices):
        TRIPLES = "triples"
        PARSING = "parsing"

    task = models.CharField(max_length=10, choices=Task, default=Task.TRIPLES)
    with_encoder = models.BooleanField(default=False)
    parser = models.ForeignKey("self", models.PROTECT, null=True, related_name="+")
    hanlp = models.CharField(max_length=255, blank=True)  # the model that parsed in its place
    archive = models.FileField(upload_to=_archive_name, blank=True)
    learned_from = models.PositiveIntegerField(default=0)  # sentences
    tested_on = models.PositiveIntegerField(default=0)
    f1_before = models.FloatField(null=True)
    f1 = models.FloatField(null=True)

    def __str__(self) -> str:
        return f"{self.task} {self.pk}"
