"""The standards in force."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import lru_cache, partial

from knowledge.graph import standards
from knowledge.graph.shapes import Edge, Kind, Node, Relation, digest
from knowledge.graph.standards import Step
from knowledge.graph.syncing import Part
from knowledge.pack import Pack
from knowledge.store import current_pack

EDGES_IN_A_PART = 2000


def parts() -> dict[str, Part]:
    pack = current_pack()
    edges = edges_of(pack)
    return {
        f"standards/{number}": Part(
            digest(pack.version), partial(list, edges[start : start + EDGES_IN_A_PART])
        )
        for number, start in enumerate(range(0, len(edges), EDGES_IN_A_PART))
    }


@lru_cache(maxsize=1)
def edges_of(pack: Pack) -> list[Edge]:
    edges = _merged(pack, standards.all_edges(pack))
    for row in pack.content.get("clauses", ()):
        edges += _of_clause(row, len(edges))
    return edges


def _of_clause(row: dict[str, str], rank: int) -> list[Edge]:
    # Several may share a number, and it may be that of a grading table.
    clause = Node(
        Kind.CLAUSE,
        f"{row['standard']} {row['id']}",
        row["clause"] or row["id"],
        {"standard": row["standard"], "text": row["text"]},
    )
    edges = [Edge(Node(Kind.STANDARD, row["standard"]), Relation.HAS_CLAUSE, clause, rank)]
    if row["label"]:
        edges.append(Edge(clause, Relation.OF_TYPE, Node(Kind.DEFECT_TYPE, row["label"]), rank + 1))
    return edges


def cited(pack: Pack, criteria: Collection[str], names: Collection[str]) -> list[Edge]:
    """A reply's path: the chains of its criteria, and the steps among its other names."""
    rows = [pack.criteria[id] for id in criteria if id in pack.criteria]
    places = ("equipment", "component", "part", "phenomenon")
    chains = [
        step
        for subject in pack.subjects
        for row in rows
        if row in subject.criteria
        and (not names or {getattr(subject, place) for place in places} <= {"", *names})
        for step in standards.chain(subject, row)
    ]
    edges = _merged(pack, chains)
    reached = {node for edge in edges for node in (edge.source, edge.target)}
    among = [e for e in edges_of(pack) if not e.note and {e.source.name, e.target.name} <= {*names}]
    edges += [e for e in among if e.relation == Relation.OF_TYPE and e.source in reached]
    worded = {edge.target for edge in among}  # a term adds nothing if it only repeats a name
    among = [e for e in among if e.source.name != e.target.name or e.source in worded]
    for relation in Relation.WORD_IN, Relation.COUNTS_AS, Relation.ALIAS_OF:
        found = [edge for edge in among if edge.relation == relation and edge.target in reached]
        reached |= {edge.source for edge in found}
        edges += found
    clauses = (row for row in pack.content.get("clauses", ()) if row["id"] in criteria)
    return edges + [edge for row in clauses for edge in _of_clause(row, len(edges))]


def _merged(pack: Pack, steps: Iterable[Step]) -> list[Edge]:
    """One edge for the steps between the same nodes, noting the criteria that take it."""

    def node(kind: str, name: str, criterion: str) -> Node:
        if kind != Kind.CLAUSE:
            return Node(kind, name)
        standard = pack.criteria[criterion].standard  # standards number their clauses alike
        return Node(kind, f"{standard} {name}", name, {"standard": standard})

    criteria = defaultdict(list)
    for step in steps:
        source = node(step.source_kind, step.source, step.criterion)
        target = node(step.target_kind, step.target, step.criterion)
        criteria[source, step.relation, target].append(step.criterion)
    return [
        Edge(*ends, rank, " ".join(dict.fromkeys(ids)))
        for rank, (ends, ids) in enumerate(criteria.items())
    ]
