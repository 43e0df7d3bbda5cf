"""Training the kept vectors further, and filling the list of links that wait for review."""

from collections import defaultdict
from functools import partial
from typing import NamedTuple

import torch
from django.db import transaction

from classifiers.base import Progress
from knowledge.graph.links import ranking, transe
from knowledge.graph.links.transe import Fact, Vectors
from knowledge.graph.models import Link, Vector
from knowledge.graph.shapes import digest, node_id
from knowledge.graph.sources import pack, reviewed

MOST_WAITING = 100


class Outcome(NamedTuple):
    trained: int
    kept: int
    waiting: int


def propose(progress: Progress, afresh: bool = False) -> Outcome:
    """Reports and assets are left out: every user sees an accepted link."""
    parts = pack.parts() | reviewed.parts()
    facts = ranking.facts_of(edge for part in parts.values() for edge in part.edges())
    digests = _digests(facts)
    stored = {} if afresh else Vector.objects.in_bulk()
    rows = {name: row for name in digests if (row := stored.get(node_id(name)))}
    kept = {
        name: torch.frombuffer(bytearray(row.values), dtype=torch.float32)
        for name, row in rows.items()
    }
    changed = {name for name in digests if name not in rows or rows[name].edges != digests[name]}
    vectors = transe.train(facts, kept, changed, progress)
    found = ranking.missing(facts, partial(transe.chances, vectors))
    with transaction.atomic():
        _keep(vectors, digests)
        waiting = _offer(found)
    return Outcome(len(changed), len(digests) - len(changed), waiting)


def _digests(facts: list[Fact]) -> dict[str, int]:
    """Of each node's facts. A relation has the same one always, so it is trained only once."""
    own = defaultdict(list)
    for fact in facts:
        own[fact.source].append(fact)
        own[fact.target].append(fact)
    return {fact.relation: 0 for fact in facts} | {key: digest(its) for key, its in own.items()}


def _keep(vectors: Vectors, digests: dict[str, int]) -> None:
    Vector.objects.all().delete()
    Vector.objects.bulk_create(
        (Vector(node_id(name), v.numpy().tobytes(), digests[name]) for name, v in vectors.items()),
        ignore_conflicts=True,
    )


def _offer(found: list[tuple[float, Fact]]) -> int:
    """A link that was reviewed is never offered again, and one that still waits keeps its id."""
    links = {
        Fact(f"{x.source_kind}:{x.source}", x.relation, f"{x.target_kind}:{x.target}"): x
        for x in Link.objects.all()
    }
    decided = {fact for fact, link in links.items() if link.status != Link.Status.WAITING}
    best = [(score, fact) for score, fact in found if fact not in decided][:MOST_WAITING]
    dropped = [links[fact].pk for fact in links.keys() - decided - {fact for _, fact in best}]
    Link.objects.filter(pk__in=dropped, status=Link.Status.WAITING).delete()
    for score, (source, relation, target) in best:
        source_kind, _, source = source.partition(":")
        target_kind, _, target = target.partition(":")
        Link.objects.update_or_create(
            {"score": score},
            source_kind=source_kind,
            source=source,
            relation=relation,
            target_kind=target_kind,
            target=target,
        )
    return len(best)
