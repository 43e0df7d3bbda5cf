"""Nodes and edges as REST gives them, in the active language."""

from functools import lru_cache
from typing import TypedDict

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from assistant.replies.naming import condition_in_words
from assistant.vocabulary import level_name
from knowledge.conditions import Condition
from knowledge.english.naming import named
from knowledge.graph.shapes import Edge, Kind, Node, Relation
from knowledge.graph.sources.assets import ATTRIBUTE
from knowledge.graph.sources.pack import edges_of
from knowledge.graph.standards import UNCONDITIONAL
from knowledge.graph.stores.relational import folded
from knowledge.pack import Pack


class Detail(TypedDict):
    name: str
    value: str


class GraphNode(TypedDict):
    key: str
    kind: str
    kind_name: str
    label: str
    details: list[Detail]
    page: str | None


GraphEdge = TypedDict(
    "GraphEdge",
    {"from": GraphNode, "relation": str, "relation_name": str, "to": GraphNode, "note": str},
)


def show_edge(pack: Pack, edge: Edge) -> GraphEdge:
    return {
        "from": show_node(pack, edge.source),
        "relation": str(edge.relation),
        "relation_name": str(Relation(edge.relation).label),
        "to": show_node(pack, edge.target),
        "note": edge.note,
    }


def show_node(pack: Pack, node: Node) -> GraphNode:
    return GraphNode(
        key=node.key,
        kind=str(node.kind),
        kind_name=str(Kind(node.kind).label),
        label=label(pack, node),
        details=_details(pack, node),
        page=reverse("report", args=[node.name]) if node.kind == Kind.REPORT else None,
    )


def label(pack: Pack, node: Node) -> str:
    if node.kind == Kind.LEVEL:
        return level_name(pack, node.name)
    if node.kind == Kind.CONDITION and node.name == UNCONDITIONAL:
        return pgettext("node", "无附加条件")
    if node.kind == Kind.CONDITION and node.name in _conditions(pack):
        return condition_in_words(pack, _conditions(pack)[node.name])
    return node.title if node.kind == Kind.ALIAS else named(pack, node.title)


def named_in_english(pack: Pack, text: str) -> list[Node]:
    """The standards' nodes whose English name holds each of the words, shortest first."""
    words = folded(text).split()
    return [node for name, node in _english(pack) if all(word in name for word in words)]


def _details(pack: Pack, node: Node) -> list[Detail]:
    headings = {
        "standard": pgettext("detail", "标准"),
        "text": pgettext("detail", "条文"),
        "code": pgettext("detail", "设备编码"),
        "asset_kind": pgettext("detail", "设备类型"),
        "voltage": _("电压等级"),
        "in_service": pgettext("detail", "投运日期"),
        "level": _("等级"),
        "found_on": _("发现时间"),
        "place": _("设备"),
        "description": _("描述"),
    }
    about = dict(node.about)
    if "level" in about:
        about["level"] = level_name(pack, about["level"])
    details = [(heading, about[name]) for name, heading in headings.items() if name in about]
    details += sorted(
        (name.removeprefix(ATTRIBUTE), about[name]) for name in about.keys() - headings
    )
    return [Detail(name=name, value=value) for name, value in details]


@lru_cache(maxsize=1)
def _conditions(pack: Pack) -> dict[str, Condition]:
    return {str(row.condition): row.condition for row in pack.criteria.values()}


@lru_cache(maxsize=1)
def _english(pack: Pack) -> list[tuple[str, Node]]:
    nodes = {n for edge in edges_of(pack) for n in (edge.source, edge.target)}
    names = ((pack.english.name(n.title), n) for n in nodes if n.kind != Kind.ALIAS)
    found = [(folded(name), node) for name, node in names if name != node.title]
    return sorted(found, key=lambda pair: (len(pair[0]), pair[1].key))
