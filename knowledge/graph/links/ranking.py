"""Which edges are learned from, and which missing ones are worth a reviewer's time."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

import torch
from torch import Tensor

from knowledge.graph.links.transe import Fact
from knowledge.graph.shapes import Edge, Kind, Relation

# Never a condition or a level: a grade comes from a standard alone.
PROPOSED = (
    (Kind.EQUIPMENT, Relation.HAS_COMPONENT, Kind.COMPONENT),
    (Kind.COMPONENT, Relation.HAS_PART, Kind.PART),
    (Kind.COMPONENT, Relation.SHOWS, Kind.PHENOMENON),
    (Kind.PART, Relation.SHOWS, Kind.PHENOMENON),
    (Kind.PHENOMENON, Relation.OF_TYPE, Kind.DEFECT_TYPE),
)
MOST_FOR_A_NODE = 3
Scorer = Callable[[Sequence[str], str, Sequence[str]], Tensor]  # as `transe.chances`


def facts_of(edges: Iterable[Edge]) -> list[Fact]:
    """An alias has one edge, which says nothing of the term that it leads to."""
    kept = (edge for edge in edges if edge.relation != Relation.ALIAS_OF)
    return sorted({Fact(e.source.key, str(e.relation), e.target.key) for e in kept})


def kind_of(key: str) -> str:
    return key.partition(":")[0]


def nodes_by_kind(facts: Iterable[Fact]) -> dict[str, list[str]]:
    nodes = defaultdict(list)
    for key in sorted({end for fact in facts for end in (fact.source, fact.target)}):
        nodes[kind_of(key)].append(key)
    return nodes


def missing(facts: Sequence[Fact], score: Scorer) -> list[tuple[float, Fact]]:
    """Each node's likeliest edges that are not among the facts, best first."""
    nodes, known = nodes_by_kind(facts), defaultdict(list)
    for source, relation, target in facts:
        known[source, relation, kind_of(target)].append(target)
    found = []
    for source_kind, relation, target_kind in PROPOSED:
        sources, targets = nodes[source_kind], nodes[target_kind]
        is_single = relation == Relation.OF_TYPE
        sources = [s for s in sources if not (is_single and known[s, relation, target_kind])]
        if not (sources and targets and any(fact.relation == relation for fact in facts)):
            continue
        column = {target: i for i, target in enumerate(targets)}
        for source, row in zip(sources, score(sources, relation, targets), strict=True):
            had = [column[target] for target in known[source, relation, target_kind]]
            # A node's shares are split among its edges, so many edges make each look less likely.
            row = row.index_fill(0, torch.tensor(had, dtype=torch.long), 0) * (len(had) + 1)
            best = row.topk(min(1 if is_single else MOST_FOR_A_NODE, len(targets)))
            found += [
                (value, Fact(source, str(relation), targets[i]))
                for value, i in zip(best.values.tolist(), best.indices.tolist(), strict=True)
                if value > 0 and source.partition(":")[2] != targets[i].partition(":")[2]
            ]
    return sorted(found, reverse=True)
