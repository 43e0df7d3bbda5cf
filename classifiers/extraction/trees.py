"""Scores dependency trees over the states of words, and finds the best."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from classifiers.extraction import decoding

ORDERS = FIRST, SIBLINGS, CARRERAS = "first", "siblings", "carreras"
WIDTH, RANK = 128, 48
LONGEST_SECOND_ORDER = 120  # words; the time grows with the fourth power


class TreeScorer(nn.Module):
    """Biaffine arcs (Dozat and Manning, 2017), with three-way products for second-order parts."""

    def __init__(self, width: int, labels: int, order: str, dropout: float) -> None:
        super().__init__()
        self.order = order
        self.root = nn.Parameter(torch.zeros(1, width))
        self.roles = nn.Sequential(nn.Linear(width, 4 * WIDTH), nn.GELU(), nn.Dropout(dropout))
        self.arc = nn.Linear(WIDTH, WIDTH)
        self.offsets = nn.Embedding(33, 1)
        nn.init.zeros_(self.offsets.weight)
        self.label = nn.Linear(3 * WIDTH, labels)
        self.factors = nn.Linear(2 * WIDTH, 6 * RANK)

    def _read(self, words: Tensor) -> tuple[list[Tensor], Tensor, Tensor]:
        """The scores of each kind of part, and each word as a head and a child for labelling."""
        head, child, as_head, as_child = self.roles(torch.cat([self.root, words])).chunk(4, -1)
        places = torch.arange(len(head), device=head.device)
        offsets = self.offsets((places - places[:, None]).clamp(-16, 16) + 16)[..., 0]
        scores = [head @ self.arc(child).T / 4 + offsets]
        if self.order != FIRST and len(words) <= LONGEST_SECOND_ORDER:
            factors = self.factors(torch.cat([head, child], -1)).chunk(6, -1)
            siblings = _product(*factors[:3])
            grand = _product(*factors[3:]) if self.order == CARRERAS else torch.zeros_like(siblings)
            scores += [siblings, grand]
        return scores, as_head, as_child

    def _labels(self, as_head: Tensor, as_child: Tensor, heads: list[int]) -> Tensor:
        head, child = as_head[heads], as_child[1:]
        return self.label(torch.cat([head, child, head * child], -1))

    def loss(self, words: Tensor, heads: list[int], labels: list[int]) -> Tensor:
        """Each word's choice of head and label, and a margin over the best wrong tree."""
        scores, as_head, as_child = self._read(words)
        arcs, *second = scores
        wanted = torch.tensor([heads, labels], device=words.device)
        choices = functional.cross_entropy(arcs.T[1:], wanted[0], reduction="sum")
        labelling = functional.cross_entropy(
            self._labels(as_head, as_child, heads), wanted[1], reduction="sum"
        )
        cost = torch.ones_like(arcs)
        cost[heads, range(1, len(arcs))] = 0
        costed = [arcs + cost, *second]
        margin = _total(costed, _best(costed)) - _total(costed, heads)
        return choices + labelling + margin.relu()

    def best(self, words: Tensor) -> tuple[list[int], list[int]]:
        """Each word's head and label."""
        scores, as_head, as_child = self._read(words)
        heads = _best(scores)
        return heads, self._labels(as_head, as_child, heads).argmax(-1).tolist()


def _product(head: Tensor, child: Tensor, third: Tensor) -> Tensor:
    return (head[:, None] * child) @ third.T / 4


def _best(scores: list[Tensor]) -> list[int]:
    arcs, *second = (score.detach().cpu().numpy() for score in scores)
    return decoding.second_order(arcs, *second) if second else decoding.first_order(arcs)


def _total(scores: list[Tensor], heads: list[int]) -> Tensor:
    head, word, sibling, first, last = torch.tensor(decoding.second_order_parts(heads)).T
    arcs, *second = scores
    total = arcs[head, word]
    if second:
        siblings, grand = second
        total = total + siblings[head, word, sibling] + grand[head, word, first]
        total = total + grand[head, word, last]
    return total.sum()
