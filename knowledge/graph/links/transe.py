"""TransE (Bordes et al., 2013): an edge is likely when source + relation lies near its target."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import torch
from torch import Tensor

from classifiers.base import Progress

DIMENSIONS = 64
EPOCHS = 40
BATCH = 256
RIVALS = 256  # nodes drawn for each batch, which every true end must beat
RATE, DECAY, SHARPNESS = 0.03, 0.15, 4.0
Vectors = dict[str, Tensor]  # by a node's key or a relation's name


class Fact(NamedTuple):
    source: str
    relation: str
    target: str


def train(
    facts: Sequence[Fact],
    kept: Mapping[str, Tensor],
    changed: Collection[str],
    progress: Progress = lambda done, total: None,
    seed: int = 0,
) -> Vectors:
    """Only new and changed names are trained, on their own facts. The other vectors stand still."""
    random = torch.Generator().manual_seed(seed)
    names = sorted({name for fact in facts for name in fact})
    number = {name: i for i, name in enumerate(names)}
    moving = {name for name in names if name not in kept or name in changed}
    rows = torch.tensor([[number[name] for name in f] for f in facts if not moving.isdisjoint(f)])
    nodes = torch.tensor(sorted({number[end] for f in facts for end in (f.source, f.target)}))
    start = {**_first_guesses(facts, kept), **kept}
    table = torch.randn(len(names), DIMENSIONS, generator=random) * 0.1
    for name in start.keys() & number.keys():
        table[number[name]] = start[name]
    moves = torch.tensor([[name in moving] for name in names])
    table.requires_grad_().register_hook(lambda gradient: gradient * moves)
    optimiser = torch.optim.Adam([table], RATE)
    for epoch in range(EPOCHS if moving else 0):
        optimiser.param_groups[0]["lr"] = RATE * (1 - epoch / EPOCHS)
        for batch in rows[torch.randperm(len(rows), generator=random)].split(BATCH):
            rivals = nodes[torch.randint(len(nodes), [RIVALS], generator=random)]
            optimiser.zero_grad()
            _loss(table, batch, rivals).backward()
            optimiser.step()
        progress(epoch + 1, EPOCHS)
    return dict(zip(names, table.detach(), strict=True))


def chances(
    vectors: Mapping[str, Tensor], sources: Sequence[str], relation: str, targets: Sequence[str]
) -> Tensor:
    """For each source, a share for each target: [sources, targets]."""
    aims = torch.stack([vectors[name] for name in sources]) + vectors[relation]
    ends = torch.stack([vectors[name] for name in targets])
    return (-SHARPNESS * torch.cdist(aims, ends)).softmax(1)


def _loss(table: Tensor, batch: Tensor, rivals: Tensor) -> Tensor:
    source, relation, target = table[batch].unbind(1)
    true = (source + relation - target).norm(dim=1, keepdim=True)
    loss = DECAY * (source.square() + target.square()).sum(1).mean()
    for aim in source + relation, target - relation:
        distances = torch.cat([true, torch.cdist(aim, table[rivals])], 1)
        loss = loss - (-SHARPNESS * distances).log_softmax(1)[:, 0].mean()
    return loss


def _first_guesses(facts: Sequence[Fact], kept: Mapping[str, Tensor]) -> Vectors:
    """A new node starts where its known neighbours say it is."""
    guesses = defaultdict(list)
    for source, relation, target in facts:
        if relation in kept and source in kept and target not in kept:
            guesses[target].append(kept[source] + kept[relation])
        if relation in kept and target in kept and source not in kept:
            guesses[source].append(kept[target] - kept[relation])
    return {name: torch.stack(vectors).mean(0) for name, vectors in guesses.items()}
