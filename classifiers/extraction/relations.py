"""Scores each ordered pair of a text's entities for each kind of relation."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from classifiers.extraction.annotations import Annotated, Span

WIDTH = 192
STEPS = (1, 2, 3, 4, 6, 9, 14, 22, 36, 60)  # distances are told apart up to these
FARTHEST_IN_TREE = 3


class PairScorer(nn.Module):
    """Reads both entities, what stands between and beside them, and how far apart they are.

    The distance is taken along the text and, where the text is parsed, through its tree.
    """

    steps: Tensor

    def __init__(self, width: int, kinds: Sequence[str], relations: int, dropout: float) -> None:
        super().__init__()
        self.kinds = kinds
        self.register_buffer("steps", torch.tensor(STEPS), persistent=False)
        self.ends = nn.Linear(2 * width, 4 * WIDTH)
        self.between = nn.Linear(width, WIDTH)
        self.kind_pairs = nn.Embedding(len(kinds) ** 2, WIDTH)
        self.distances = nn.ModuleList(nn.Embedding(2 * len(STEPS) + 1, WIDTH) for _ in range(3))
        self.company = nn.Linear(9 * len(kinds), WIDTH)
        self.paths = nn.Embedding((FARTHEST_IN_TREE + 1) ** 2, WIDTH)
        for table in (self.kind_pairs, self.paths, *self.distances):
            nn.init.normal_(table.get_parameter("weight"), std=0.2)
        self.out = nn.Sequential(nn.GELU(), nn.Dropout(dropout), nn.Linear(WIDTH, relations))

    def forward(
        self, states: Tensor, text: Annotated, spans: Sequence[Span], chances: Tensor
    ) -> Tensor:
        """Logits of shape (head, tail, relation), for likely entities that count units."""
        places = [(start, end, self.kinds.index(kind)) for start, end, kind in spans]
        start, end, kind = torch.tensor(places, device=states.device).T
        ends = self.ends(torch.cat([states[start], states[end - 1]], -1))
        head, tail, head_factor, tail_factor = ends.chunk(4, -1)
        pairs = head[:, None] + tail + head_factor[:, None] * tail_factor
        pairs = pairs + self.kind_pairs(kind[:, None] * len(self.kinds) + kind)

        gap_end = torch.maximum(start[:, None], start)
        gap_start = torch.minimum(end[:, None], end).minimum(gap_end)
        gap = gap_end - gap_start
        sums = nn.functional.pad(self.between(states).cumsum(0), (0, 0, 1, 0))
        pairs = pairs + (sums[gap_end] - sums[gap_start]) / gap.clamp(min=1).sqrt()[..., None]

        present = nn.functional.one_hot(kind, len(self.kinds)) * chances[:, None]
        holds = (start[:, None] <= start) & (end <= end[:, None])
        holds, touches = holds & ~holds.T, end[:, None] == start
        own = torch.cat([way.float() @ present for way in (holds, holds.T, touches, touches.T)], -1)
        parted = ((gap_start[..., None] <= start) & (end <= gap_end[..., None])).float() @ present
        company = [*torch.broadcast_tensors(own[:, None], own), parted]
        pairs = pairs + self.company(2 * torch.cat(company, -1).clamp(max=2))

        starts, finishes = start - start[:, None], end - end[:, None]
        distances = (starts, finishes, (gap + 1) * starts.sign())
        for table, distance in zip(self.distances, distances, strict=True):
            size = torch.bucketize(distance.abs(), self.steps, right=True)
            pairs = pairs + table(len(STEPS) + distance.sign() * size)
        if text.words:
            climbs = torch.tensor(tree_climbs(text, spans), device=states.device)
            climbs = climbs.clamp(max=FARTHEST_IN_TREE)
            pairs = pairs + self.paths(climbs * (FARTHEST_IN_TREE + 1) + climbs.T)
        return self.out(pairs)


def tree_climbs(text: Annotated, spans: Sequence[Span]) -> list[list[int]]:
    """For each pair of spans, the arcs from the first up to the lowest word above both."""

    def way_up(word: int) -> list[int]:
        way = [word]
        while way[-1] and len(way) <= len(text.words):
            way.append(text.words[way[-1] - 1].head)
        return way

    ways = []
    for span in map(text.in_characters, spans):
        inside = [at for at, word in enumerate(text.words, 1) if word.span.overlaps(span)]
        ways.append(min(map(way_up, inside), key=len, default=[0]))
    return [[len(set(one) - set(other)) for other in ways] for one in ways]
