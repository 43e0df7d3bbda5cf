"""The graph in the site's own database. Every site has it, so it also searches and exports."""

import json
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import Any

from django.db import connection, transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Length

from knowledge.graph.models import Part, State, StoredEdge, StoredNode
from knowledge.graph.shapes import Edge, EdgeKey, Group, Kind, Node, Relation, Viewer
from knowledge.graph.stores.base import LONGEST_PATH, Change, Store, rank_at, restamped

AT_ONCE = 900  # ids in a statement, or rows in an answer
NODE = ("kind", "name", "label", "about", "author", "team")
EDGE = ("relation", "position", "note", *(f"{e}__{f}" for e in ("source", "target") for f in NODE))
# Not bulk_create, which would keep SQLite's one write lock from chat several times as long.
PUT_NODE = """
    INSERT INTO graph_storednode (id, kind, name, label, about, author, team, words)
    VALUES (%s, %s, %s, %s, %s, %s, %s, %s)
    ON CONFLICT (id) DO UPDATE SET label = excluded.label, about = excluded.about,
        author = excluded.author, team = excluded.team, words = excluded.words"""
ADD_EDGE = """
    INSERT INTO graph_storededge
        (part, source_id, relation, target_id, position, note, author, team)
    VALUES (%s, %s, %s, %s, %s, %s, %s, %s)"""
Trail = dict[int, tuple[int, int] | None]  # for each node reached: the edge and the node before


class SqlStore(Store):
    name = "SQL"

    def stamps(self) -> dict[str, int]:
        return dict(Part.objects.values_list("name", "stamp"))

    def fingerprint(self) -> int:
        return State.objects.values_list("fingerprint", flat=True).first() or 0

    def search(self, viewer: Viewer, text: str, most: int) -> list[Node]:
        """Nodes that hold each of the words, shortest first, and aliases last."""
        found = StoredNode.objects.filter(_seen_by(viewer))
        for word in folded(text).split():
            found = found.filter(words__contains=word)
        found = found.alias(is_alias=Q(kind=Kind.ALIAS))
        found = found.order_by("is_alias", Length("words"), "kind", "name")
        return [Node(*row) for row in found.values_list(*NODE)[:most]]

    def all_nodes(self, viewer: Viewer) -> Iterator[list[Node]]:
        for rows in _in_batches(StoredNode.objects.filter(_seen_by(viewer)), NODE):
            yield [Node(*row) for row in rows]

    def all_edges(self, viewer: Viewer) -> Iterator[list[Edge]]:
        for rows in _in_batches(_edges(viewer), EDGE):
            yield [_edge(*row) for row in rows]

    def size(self) -> int:
        return StoredNode.objects.count() + StoredEdge.objects.count()

    def path(self, viewer: Viewer, start: int, end: int) -> list[Edge]:
        """Breadth first from both ends, each time from the one with fewer nodes to leave."""
        trails: list[Trail] = [{start: None}, {end: None}]
        rims = [[start], [end]]
        for _ in range(LONGEST_PATH if start != end else 0):
            side = int(len(rims[1]) < len(rims[0]))
            rim, rims[side] = rims[side], []
            for edge, here, there in _steps_from(viewer, rim):
                if there in trails[side]:
                    continue
                trails[side][there] = edge, here
                rims[side].append(there)
                if there in trails[1 - side]:
                    ids = [*_way_back(trails[0], there)[::-1], *_way_back(trails[1], there)]
                    rows = StoredEdge.objects.filter(pk__in=ids).values_list("pk", *EDGE)
                    edges = {id: _edge(*row) for id, *row in rows}
                    # A writer may have replaced one of them meanwhile.
                    is_whole = len(edges) == len(ids)
                    return [edges[id] for id in ids] if is_whole else self.path(viewer, start, end)
        return []

    @transaction.atomic
    def _write(
        self,
        part: str,
        stamp: int | None,
        keys: Collection[EdgeKey],
        change_from: Callable[[Collection[EdgeKey]], Change],
    ) -> int | None:
        state, _ = State.objects.select_for_update().get_or_create(pk=1)
        rows = StoredEdge.objects.filter(part=part).values_list("pk", *EdgeKey._fields)
        held = {EdgeKey(*key): id for id, *key in rows}
        change = change_from(held)
        for ids in _batched(held[key] for key in change.removed if key in held):
            StoredEdge.objects.filter(pk__in=ids).delete()
        _add(part, change)
        for ids in _batched(change.loosened):
            StoredNode.objects.filter(
                ~Exists(StoredEdge.objects.filter(source=OuterRef("pk"))),
                ~Exists(StoredEdge.objects.filter(target=OuterRef("pk"))),
                pk__in=ids,
            ).delete()
        old = Part.objects.filter(name=part).values_list("stamp", flat=True).first()
        state.fingerprint = restamped(state.fingerprint, part, old, stamp)
        state.save()
        if stamp is None:
            Part.objects.filter(name=part).delete()
        else:
            Part(part, stamp).save()
        return old

    def _node(self, id: int) -> Node | None:
        row = StoredNode.objects.filter(pk=id).values_list(*NODE).first()
        return Node(*row) if row else None

    def _groups(self, id: int) -> Iterator[Group]:
        for outward in True, False:
            # DISTINCT would read all of a hub's edges; this leaps from one relation to the next.
            edges = StoredEdge.objects.filter(_at(id, outward)).order_by("relation")
            names = edges.values_list("relation", flat=True)
            name: str | None = ""
            while name := names.filter(relation__gt=name).first():
                yield Group(name, outward)

    def _neighbours(
        self, viewer: Viewer, id: int, group: Group, most: int, after: int
    ) -> list[tuple[int, Edge]]:
        edges = _edges(viewer).filter(_at(id, group.outward), relation=group.relation)
        return _placed(edges, most, after)

    def _same_defects(
        self, viewer: Viewer, asset: int, most: int, after: int
    ) -> list[tuple[int, Edge]]:
        def leaving(sources: Any, relation: Relation) -> QuerySet[StoredEdge]:
            return _edges(viewer).filter(source__in=sources, relation=relation)

        own = leaving([asset], Relation.HAS_DEFECT).values("target")
        defects = leaving(own, Relation.REPORTS).values("target")
        models = leaving([asset], Relation.OF_MODEL).values("target")
        peers = StoredEdge.objects.filter(target__in=models, relation=Relation.OF_MODEL)
        theirs = leaving(peers.exclude(source=asset).values("source"), Relation.HAS_DEFECT)
        defect = StoredEdge.objects.filter(source=OuterRef("target"), relation=Relation.REPORTS)
        theirs = theirs.alias(defect=defect.values("target")[:1]).filter(defect__in=defects)
        return _placed(theirs, most, after)


def folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()


def _add(part: str, change: Change) -> None:
    nodes = [
        (id, str(n.kind), n.name, n.label, json.dumps(n.about), n.author, n.team, _words(n))
        for id, n in change.nodes.items()
    ]
    edges = [(part, *key, e.note, *e.audience.values()) for key, e in change.added.items()]
    with connection.cursor() as cursor:
        cursor.executemany(PUT_NODE, nodes)
        cursor.executemany(ADD_EDGE, edges)


def _words(node: Node) -> str:
    return folded(f"{node.title} {node.about.get('code', '')}")


def _seen_by(viewer: Viewer) -> Q:
    if viewer.sees_all:
        return Q()
    return Q(author=None) | Q(author=viewer.user) | Q(team__in=viewer.teams)


def _edges(viewer: Viewer) -> QuerySet[StoredEdge]:
    return StoredEdge.objects.filter(_seen_by(viewer))


def _at(id: int, outward: bool) -> Q:
    return Q(source=id) if outward else Q(target=id)


def _edge(relation: str, position: int, note: str, *ends: Any) -> Edge:
    source, target = Node(*ends[: len(NODE)]), Node(*ends[len(NODE) :])
    return Edge(source, relation, target, rank_at(position), note)


def _placed(edges: QuerySet[StoredEdge], most: int, after: int) -> list[tuple[int, Edge]]:
    rows = edges.filter(position__gt=after).order_by("position").values_list(*EDGE)[:most]
    return [(row[1], _edge(*row)) for row in rows]


def _steps_from(viewer: Viewer, nodes: list[int]) -> Iterator[tuple[int, int, int]]:
    for ids in _batched(nodes):
        for here, there in ("source", "target"), ("target", "source"):
            yield from _edges(viewer).filter(**{f"{here}__in": ids}).values_list("pk", here, there)


def _way_back(trail: Trail, node: int) -> list[int]:
    step = trail[node]
    return [step[0], *_way_back(trail, step[1])] if step else []


def _batched(ids: Iterable[int]) -> Iterator[list[int]]:
    listed = list(ids)
    return (listed[start : start + AT_ONCE] for start in range(0, len(listed), AT_ONCE))


def _in_batches(rows: QuerySet[Any], fields: tuple[str, ...]) -> Iterator[list[tuple[Any, ...]]]:
    """A query a batch, so that no cursor stays open while a slow reader reads."""
    last = -1
    while batch := list(
        rows.filter(pk__gt=last).order_by("pk").values_list("pk", *fields)[:AT_ONCE]
    ):
        last = batch[-1][0]
        yield [row[1:] for row in batch]
