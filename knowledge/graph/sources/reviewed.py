"""What people have accepted: proposed links, and triples from documents."""

from collections.abc import Iterator
from functools import partial

from django.db.models import Max, QuerySet

from knowledge.extraction.models import Kind as Entity
from knowledge.extraction.models import Predicate, Triple
from knowledge.graph.models import Link
from knowledge.graph.shapes import Edge, Kind, Node, Relation, digest
from knowledge.graph.sources.assets import model_node
from knowledge.graph.syncing import Part, parts_of
from knowledge.pack import Pack
from knowledge.reading.text.passage import Passage
from knowledge.store import current_pack

PROPOSED = "TransE"
# A kind or a predicate that is not listed has the same name in the graph.
KINDS: dict[str, str] = {Entity.EQUIPMENT: Kind.ITEM, Entity.DEFECT: Kind.PHENOMENON}
RELATIONS: dict[str, str] = {
    Predicate.HAS_DEFECT: Relation.SHOWS,
    Predicate.MODEL: Relation.OF_MODEL,
    Predicate.MAKER: Relation.MADE_BY,
}


def parts() -> dict[str, Part]:
    pack, latest = current_pack(), Max("reviewed_at")
    links = Link.objects.filter(status=Link.Status.ACCEPTED)
    triples = Triple.objects.filter(status=Triple.Status.ACCEPTED)
    found = parts_of("triples", triples, partial(_triple_edges, pack), latest)
    return parts_of("links", links, _link_edges, latest) | {
        name: part._replace(stamp=digest(part.stamp, pack.version)) for name, part in found.items()
    }


def _link_edges(links: QuerySet[Link]) -> Iterator[Edge]:
    for link in links:
        source, target = Node(link.source_kind, link.source), Node(link.target_kind, link.target)
        yield Edge(source, link.relation, target, link.pk, PROPOSED)


def _triple_edges(pack: Pack, triples: QuerySet[Triple]) -> Iterator[Edge]:
    """Every user sees the graph, so an edge names its document and does not quote it."""
    for triple in triples.select_related("sentence__document"):
        is_placed = triple.relation == Predicate.LOCATED_IN
        station = triple.tail if is_placed else triple.sentence.station
        head = _entity(triple.head_kind, triple.head, station)
        tail = _entity(triple.tail_kind, triple.tail, station)
        yield from _spelling(pack, head, triple.head)
        yield from _spelling(pack, tail, triple.tail)
        if triple.relation == Predicate.MODEL:
            tail = model_node(triple.tail)
        elif triple.relation == Predicate.MAKER:
            tail = Node(Kind.MAKER, triple.tail)
        note = triple.sentence.document.name
        if is_placed:
            yield Edge(tail, Relation.HAS_ASSET, head, triple.pk, note)
        elif head != tail:
            yield Edge(head, RELATIONS.get(triple.relation, triple.relation), tail, triple.pk, note)


def _entity(kind: str, words: str, station: str) -> Node:
    is_local = kind == Entity.EQUIPMENT and station not in words  # every station has a No. 1
    return Node(KINDS.get(kind, kind), f"{station} {words}" if is_local else words)


def _spelling(pack: Pack, node: Node, words: str) -> Iterator[Edge]:
    """What ties a document's wording to the standards."""
    if node.kind in (Kind.ITEM, Kind.PART, Kind.PHENOMENON):
        passage = Passage(pack, words)
        for mention in passage.things + passage.symptoms:
            yield from (Edge(Node(Kind.TERM, t), Relation.WORD_IN, node) for t in mention.terms)
