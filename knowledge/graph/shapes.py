"""Nodes and edges, as every store takes and gives them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from hashlib import blake2b
from typing import NamedTuple

from django.db.models import TextChoices
from django.utils.translation import pgettext_lazy

MOST_RANK = 2**31 - 1


class Kind(TextChoices):
    STANDARD = "standard", pgettext_lazy("node", "标准")
    CLAUSE = "clause", pgettext_lazy("node", "条款")
    EQUIPMENT = "equipment", pgettext_lazy("node", "设备种类")
    COMPONENT = "component", pgettext_lazy("node", "部件")
    PART = "part", pgettext_lazy("node", "部位")
    PHENOMENON = "phenomenon", pgettext_lazy("node", "现象")
    OBJECT = "object", pgettext_lazy("node", "作业对象")
    WORK = "work", pgettext_lazy("node", "作业")
    CONDITION = "condition", pgettext_lazy("node", "条件")
    LEVEL = "level", pgettext_lazy("node", "等级")
    DEFECT_TYPE = "defect_type", pgettext_lazy("node", "缺陷类型")
    TERM = "term", pgettext_lazy("node", "术语")
    ALIAS = "alias", pgettext_lazy("node", "别名")
    STATION = "station", pgettext_lazy("node", "站线")
    BAY = "bay", pgettext_lazy("node", "间隔")
    ASSET = "asset", pgettext_lazy("node", "设备")
    MODEL = "model", pgettext_lazy("node", "型号")
    MAKER = "maker", pgettext_lazy("node", "厂家")
    PROJECT = "project", pgettext_lazy("node", "工程")
    ITEM = "item", pgettext_lazy("node", "文档中的设备")
    VALUE = "value", pgettext_lazy("node", "属性值")
    REPORT = "report", pgettext_lazy("node", "报告")


class Relation(TextChoices):
    """A closed list, because Cypher cannot take a type to match as a parameter."""

    HAS_CLAUSE = "has_clause", pgettext_lazy("edge", "含条款")
    COVERS = "covers", pgettext_lazy("edge", "适用于")
    HAS_COMPONENT = "has_component", pgettext_lazy("edge", "含部件")
    HAS_PART = "has_part", pgettext_lazy("edge", "含部位")
    SHOWS = "shows", pgettext_lazy("edge", "出现")
    UNDERGOES = "undergoes", pgettext_lazy("edge", "进行作业")
    WHEN = "when", pgettext_lazy("edge", "条件为")
    GRADED = "graded", pgettext_lazy("edge", "定级为")
    OF_TYPE = "of_type", pgettext_lazy("edge", "类型为")
    ALIAS_OF = "alias_of", pgettext_lazy("edge", "即")
    COUNTS_AS = "counts_as", pgettext_lazy("edge", "归入")
    WORD_IN = "word_in", pgettext_lazy("edge", "构成")
    HAS_BAY = "has_bay", pgettext_lazy("edge", "含间隔")
    HAS_ASSET = "has_asset", pgettext_lazy("edge", "装有")
    IS_A = "is_a", pgettext_lazy("edge", "种类为")
    OF_MODEL = "of_model", pgettext_lazy("edge", "型号为")
    MADE_BY = "made_by", pgettext_lazy("edge", "厂家为")
    PROJECT = "project", pgettext_lazy("edge", "属于工程")
    ADDRESS = "address", pgettext_lazy("edge", "地址为")
    PRICE = "price", pgettext_lazy("edge", "价格为")
    IN_SERVICE = "in_service", pgettext_lazy("edge", "投运于")
    TECHNOLOGY = "technology", pgettext_lazy("edge", "采用技术")
    HAS_DEFECT = "has_defect", pgettext_lazy("edge", "有缺陷")
    HAS_JOB = "has_job", pgettext_lazy("edge", "有作业")
    REPORTS = "reports", pgettext_lazy("edge", "记录了")
    CONCERNS = "concerns", pgettext_lazy("edge", "涉及")
    RATED = "rated", pgettext_lazy("edge", "确认为")


def digest(*values: object) -> int:
    """63 bits, the same in every process, which every store can hold as an integer."""
    return int.from_bytes(blake2b(repr(values).encode(), digest_size=8).digest()) >> 1


def node_id(key: str) -> int:
    return digest(key)


@dataclass(frozen=True)
class Node:
    """Its kind and name identify it. With an author, it is private to them and to its team."""

    kind: str
    name: str
    label: str = ""  # where the name is only a record's number
    about: Mapping[str, str] = field(default_factory=dict, hash=False)
    author: int | None = None
    team: int | None = None

    @property
    def key(self) -> str:
        return f"{self.kind}:{self.name}"

    @property
    def id(self) -> int:
        return node_id(self.key)

    @property
    def title(self) -> str:
        return self.label or self.name


class EdgeKey(NamedTuple):
    source: int
    relation: str
    target: int
    position: int


@dataclass(frozen=True)
class Edge:
    """At most one of its ends is private."""

    source: Node
    relation: str
    target: Node
    rank: int = 0  # a node's edges are listed lowest first
    note: str = ""  # what it rests on

    @property
    def position(self) -> int:
        """The rank, then a digest: it orders pages, and moves with any change to either end."""
        ends = [
            (n.key, n.label, sorted(n.about.items()), n.author, n.team)
            for n in (self.source, self.target)
        ]
        return self.rank << 32 | digest(ends, str(self.relation), self.note) >> 31

    @property
    def key(self) -> EdgeKey:
        return EdgeKey(self.source.id, str(self.relation), self.target.id, self.position)

    @property
    def audience(self) -> dict[str, int | None]:
        end = self.target if self.source.author is None else self.source
        return {"author": end.author, "team": end.team}


class Viewer(NamedTuple):
    user: int = 0
    teams: tuple[int, ...] = ()
    sees_all: bool = False

    def sees(self, node: Node) -> bool:
        return self.sees_all or node.author in (None, self.user) or node.team in self.teams


class Group(NamedTuple):
    """A node's edges of one relation and one direction."""

    relation: str
    outward: bool


class Page(NamedTuple):
    edges: list[Edge]
    next: int | None  # the position to go on after
