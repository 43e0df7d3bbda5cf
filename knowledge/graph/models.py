"""The SQL store's tables, which can all be made again from the records, and proposed links."""

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from knowledge.graph.shapes import Relation


class State(models.Model):
    """One row, which writers lock."""

    fingerprint = models.BigIntegerField(default=0)

    def __str__(self) -> str:
        return str(self.fingerprint)


class Part(models.Model):
    name = models.CharField(max_length=50, primary_key=True)
    stamp = models.BigIntegerField()

    def __str__(self) -> str:
        return self.name


class StoredNode(models.Model):
    id = models.BigIntegerField(primary_key=True)
    kind = models.CharField(max_length=20)
    name = models.TextField()
    label = models.TextField()
    about = models.JSONField(default=dict)
    author = models.BigIntegerField(null=True)
    team = models.BigIntegerField(null=True)
    words = models.TextField(help_text="What a search is matched against.")

    def __str__(self) -> str:
        return f"{self.kind}:{self.name}"


class StoredEdge(models.Model):
    part = models.CharField(max_length=50, db_index=True)
    source = models.ForeignKey(
        StoredNode, models.DO_NOTHING, related_name="+", db_index=False, db_constraint=False
    )
    relation = models.CharField(max_length=20)
    target = models.ForeignKey(
        StoredNode, models.DO_NOTHING, related_name="+", db_index=False, db_constraint=False
    )
    position = models.BigIntegerField()
    note = models.TextField()
    author = models.BigIntegerField(null=True)
    team = models.BigIntegerField(null=True)

    class Meta:
        # A page is one range of an index, however many edges its node has.
        indexes = (
            models.Index(fields=["source", "relation", "position", "author", "team"]),
            models.Index(fields=["target", "relation", "position", "author", "team"]),
        )

    def __str__(self) -> str:
        return f"{self.source_id} {self.relation} {self.target_id}"


class Vector(models.Model):
    """A node's or a relation's TransE embedding."""

    id = models.BigIntegerField(primary_key=True)
    values = models.BinaryField()
    edges = models.BigIntegerField(help_text="A digest of the edges that it was trained on.")

    def __str__(self) -> str:
        return str(self.pk)


class LinkSearch(models.Model):
    """One row: how far the search for missing links is."""

    percent = models.PositiveSmallIntegerField(default=0)
    updated_at = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return f"{self.percent}%"


class Link(models.Model):
    """An edge that the embeddings propose. Once accepted it is in the graph, and nowhere else."""

    class Status(models.TextChoices):
        WAITING = "waiting", pgettext_lazy("link", "待审")
        ACCEPTED = "accepted", pgettext_lazy("link", "已采纳")
        REJECTED = "rejected", pgettext_lazy("link", "已驳回")

    source_kind = models.CharField(max_length=20)
    source = models.TextField(pgettext_lazy("link", "起点"))
    relation = models.CharField(pgettext_lazy("link", "关系"), max_length=20)
    target_kind = models.CharField(max_length=20)
    target = models.TextField(pgettext_lazy("link", "终点"))
    score = models.FloatField(pgettext_lazy("link", "得分"))
    status = models.CharField(_("状态"), max_length=10, choices=Status, default=Status.WAITING)
    reviewer = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        related_name="+",
        verbose_name=pgettext_lazy("link", "审核人"),
    )
    reviewed_at = models.DateTimeField(pgettext_lazy("link", "审核时间"), null=True)

    class Meta:
        verbose_name = _("候选关系")
        verbose_name_plural = pgettext_lazy("plural", "候选关系")
        ordering = ("-score", "id")
        constraints = (
            models.UniqueConstraint(
                fields=["source_kind", "source", "relation", "target_kind", "target"],
                name="link_once",
            ),
        )

    def __str__(self) -> str:
        return f"{self.source} {Relation(self.relation).label} {self.target}"
