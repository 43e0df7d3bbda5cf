"""The graph over REST. Each answer says which store gave it."""

from collections.abc import AsyncIterator, Callable, Iterator
from typing import Any, Literal, TypedDict

from asgiref.sync import sync_to_async
from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.negotiation import BaseContentNegotiation
from rest_framework.response import Response
from rest_framework.viewsets import ViewSet

from assistant.errors import Refusal
from assistant.explorer.showing import GraphEdge, GraphNode, named_in_english, show_edge, show_node
from assistant.people import access
from assistant.vocabulary import level_name
from assistant.web.api.errors import responses, valid
from knowledge.graph import stores
from knowledge.graph.shapes import Group, Kind, Node, Page, Relation, Viewer, node_id
from knowledge.graph.sources.pack import cited
from knowledge.graph.stores.base import START, Store
from knowledge.graph.turtle import turtle
from knowledge.store import current_pack

TURTLE = "text/turtle"
MOST_FOUND = 30


class Answer(TypedDict):
    store: Literal["sql", "neo4j"]
    notice: str


class Found(Answer):
    nodes: list[GraphNode]


class Edges(Answer):
    edges: list[GraphEdge]


class EdgeGroup(TypedDict):
    relation: str
    outward: bool
    edges: list[GraphEdge]
    next: str | None


class Neighbourhood(Answer):
    node: GraphNode
    groups: list[EdgeGroup]


class PastDefect(TypedDict):
    asset: GraphNode
    report: GraphNode
    found_on: str
    level: str
    level_name: str
    status: str
    status_name: str
    description: str


class History(Answer):
    reports: list[PastDefect]
    next: str | None


class Key(serializers.CharField):
    def __init__(self) -> None:
        super().__init__(trim_whitespace=False, help_text="A node's key, such as `asset:12`.")


class Search(serializers.Serializer):
    q = serializers.CharField(max_length=100)


class Paged(serializers.Serializer):
    node = Key()
    size = serializers.IntegerField(min_value=1, max_value=200, default=20)
    after = serializers.IntegerField(
        min_value=START, max_value=2**63 - 1, default=START, help_text="The last page's `next`."
    )


class Neighbours(Paged):
    relation = serializers.ChoiceField(Relation.values, required=False, help_text="One group only.")
    direction = serializers.ChoiceField(["out", "in"], default="out", help_text="Of that group.")


class Ends(serializers.Serializer):
    start = Key()
    end = Key()


class Citation(serializers.Serializer):
    criterion = serializers.ListField(child=serializers.CharField(), min_length=1, max_length=100)
    name = serializers.ListField(
        child=serializers.CharField(), max_length=200, default=list, help_text="On a reply's path."
    )


class AnyFormat(BaseContentNegotiation):
    """Whatever a client accepts, it gets the file, or an error in JSON."""

    def select_parser(self, request: Any, parsers: Any) -> Any:
        return parsers[0]

    def select_renderer(self, request: Any, renderers: Any, format_suffix: Any = None) -> Any:
        return renderers[0], renderers[0].media_type


class Graph(ViewSet):
    @extend_schema(parameters=[Search], responses=responses(on_200=Found))
    @action(detail=False)
    def search(self, request: Any) -> Response:
        """Up to 30 nodes whose names hold all the words, shortest first."""
        text, pack = valid(Search, request.query_params)["q"], current_pack()
        nodes = stores.sql.search(access.graph_viewer(request.user), text, MOST_FOUND)
        nodes = [*dict.fromkeys(nodes + named_in_english(pack, text))][:MOST_FOUND]
        return _answer("off", nodes=[show_node(pack, node) for node in nodes])

    @extend_schema(parameters=[Neighbours], responses=responses(on_200=Neighbourhood))
    @action(detail=False)
    def neighbours(self, request: Any) -> Response:
        """A node with a page of its edges for each relation and direction, or for one of them."""
        asked, viewer = valid(Neighbours, request.query_params), access.graph_viewer(request.user)

        def question(store: Store) -> tuple[Node, dict[Group, Page]]:
            node = _node(store, viewer, asked["node"])
            if "relation" not in asked:
                return node, store.neighbourhood(viewer, node.id, asked["size"])
            group = Group(asked["relation"], asked["direction"] == "out")
            page = store.neighbours(viewer, node.id, group, asked["size"], asked["after"])
            return node, {group: page}

        ((node, pages), state), pack = stores.ask(question), current_pack()
        groups = [
            EdgeGroup(
                relation=group.relation,
                outward=group.outward,
                edges=[show_edge(pack, edge) for edge in page.edges],
                next=_next(page),
            )
            for group, page in pages.items()
        ]
        return _answer(state, node=show_node(pack, node), groups=groups)

    @extend_schema(parameters=[Ends], responses=responses(on_200=Edges))
    @action(detail=False)
    def path(self, request: Any) -> Response:
        """A shortest path, following edges either way. Empty if it would take over 8 edges."""
        asked, viewer = valid(Ends, request.query_params), access.graph_viewer(request.user)
        keys, pack = (asked["start"], asked["end"]), current_pack()
        edges, state = stores.ask(lambda s: s.path(viewer, *(_node(s, viewer, k).id for k in keys)))
        return _answer(state, edges=[show_edge(pack, edge) for edge in edges])

    @extend_schema(parameters=[Citation], responses=responses(on_200=Edges))
    @action(detail=False)
    def cited(self, request: Any) -> Response:
        """A reply's path, by its criteria's ids and the names on it, in the standards in force."""
        asked, pack = valid(Citation, request.query_params), current_pack()
        if not (edges := cited(pack, asked["criterion"], asked["name"])):
            raise Refusal("not_found", _("现行标准中已没有这条路径。"))
        return _answer("off", edges=[show_edge(pack, edge) for edge in edges])

    @extend_schema(parameters=[Paged], responses=responses(on_200=History))
    @action(detail=False)
    def history(self, request: Any) -> Response:
        """An asset's confirmed defect reports, newest first."""
        return _history(request, Store.history)

    @extend_schema(parameters=[Paged], responses=responses(on_200=History))
    @action(detail=False, url_path="same-defects")
    def same_defects(self, request: Any) -> Response:
        """Confirmed reports of an asset's defects on other assets of its model, newest first."""
        return _history(request, Store.same_defects)

    @extend_schema(responses=responses() | {(200, TURTLE): OpenApiTypes.STR})
    @action(detail=False, content_negotiation_class=AnyFormat)
    def export(self, request: Any) -> StreamingHttpResponse:
        """All that the caller may see, as RDF Turtle."""
        if not stores.sql.fingerprint():
            raise Refusal("conflict", _building())
        headers = {
            "Content-Disposition": content_disposition_header(True, "xunjian.ttl"),
            "Cache-Control": "no-store",
        }
        pieces = _streamed(turtle(access.graph_viewer(request.user)))
        return StreamingHttpResponse(pieces, f"{TURTLE}; charset=utf-8", headers=headers)


def _history(request: Any, query: Callable[[Store, Viewer, int, int, int], Page]) -> Response:
    asked, viewer = valid(Paged, request.query_params), access.graph_viewer(request.user)

    def question(store: Store) -> Page:
        node = _node(store, viewer, asked["node"])
        if node.kind != Kind.ASSET:
            raise Refusal("invalid", _("只有台账中的设备有缺陷历史。"))
        return query(store, viewer, node.id, asked["size"], asked["after"])

    (page, state), pack = stores.ask(question), current_pack()
    reports = access.reports_of(request.user).in_bulk([int(e.target.name) for e in page.edges])
    rows = [
        PastDefect(
            asset=show_node(pack, edge.source),
            report=show_node(pack, edge.target),
            found_on=edge.target.about["found_on"],
            level=report.level,
            level_name=level_name(pack, report.level),
            status=report.status,
            status_name=report.get_status_display(),
            description=report.description,
        )
        for edge in page.edges
        if (report := reports.get(int(edge.target.name)))
    ]
    return _answer(state, reports=rows, next=_next(page))


def _node(store: Store, viewer: Viewer, key: str) -> Node:
    if node := store.node(viewer, node_id(key)):
        return node
    absent = _("图谱中没有这个节点。新的内容最迟一分钟后出现。")
    raise Refusal("not_found", absent if store.fingerprint() else _building())


def _next(page: Page) -> str | None:
    return None if page.next is None else str(page.next)  # too large for JavaScript's numbers


def _answer(state: stores.Neo4jState, **fields: Any) -> Response:
    notices = {
        "down": _("连不上 Neo4j，这是 SQL 数据库给出的结果。"),
        "behind": _("Neo4j 正在同步，这是 SQL 数据库给出的结果。"),
    }
    notice = notices.get(state, "") if stores.sql.fingerprint() else _building()
    return Response({"store": "neo4j" if state == "current" else "sql", "notice": notice, **fields})


def _building() -> str:
    return _("图谱正在建立，请稍后再试。")


async def _streamed(pieces: Iterator[str]) -> AsyncIterator[str]:
    """Under ASGI, Django would gather a plain iterator's pieces in memory first."""
    while (piece := await sync_to_async(lambda: next(pieces, None))()) is not None:
        yield piece
