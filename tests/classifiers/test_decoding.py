"""The CRF and the tree decoders, against trying every answer."""

from collections import Counter
from functools import cache
from itertools import combinations, product

import numpy as np
import pytest
import torch

from classifiers.extraction import decoding
from classifiers.extraction.annotations import Span
from classifiers.extraction.crf import Crf, tags_of


@cache
def projective_trees(words):
    def is_tree(heads):
        above = list(heads)
        for _ in heads:
            above = [word and heads[word - 1] for word in above]
        arcs = [sorted(arc) for arc in enumerate(heads, 1)]
        crosses = any(a < c < b < d for (a, b), (c, d) in combinations(sorted(arcs), 2))
        return heads.count(0) == 1 and not any(above) and not crosses

    return [list(heads) for heads in product(range(words + 1), repeat=words) if is_tree(heads)]


def carreras_score(heads, arcs, siblings, grandchildren):
    total = 0
    for word, head in enumerate(heads, 1):
        inward = range(word - 1, head, -1) if word > head else range(word + 1, head)
        sibling = next((other for other in inward if heads[other - 1] == head), head)
        family = [word, *(child for child, its in enumerate(heads, 1) if its == word)]
        total += arcs[head, word] + siblings[head, word, sibling]
        total += grandchildren[head, word, min(family)] + grandchildren[head, word, max(family)]
    return total


def test_the_trees_that_are_tried_are_all_that_there_are():
    assert [len(projective_trees(words)) for words in range(1, 6)] == [1, 2, 7, 30, 143]


@pytest.mark.parametrize("words", range(1, 6))
def test_each_decoder_finds_the_best_tree(words):
    chance, size, trees = np.random.default_rng(words), words + 1, projective_trees(words)
    for _ in range(25):
        arcs, second = chance.normal(size=(size, size)), chance.normal(size=(2, size, size, size))
        best = max(trees, key=lambda tree: carreras_score(tree, arcs, *second))
        assert decoding.second_order(arcs, *second) == best
        assert carreras_score(best, arcs, *second) == pytest.approx(
            sum(
                arcs[h, m] + second[0, h, m, s] + second[1, h, m, a] + second[1, h, m, z]
                for h, m, s, a, z in decoding.second_order_parts(best)
            )
        )
        best = max(trees, key=lambda tree: carreras_score(tree, arcs, *second * 0))
        assert decoding.first_order(arcs) == best


def taggings(start, length, covering):
    if start == length:
        yield []
        return
    if not covering:
        yield from taggings(start + 1, length, covering)
    for end, kind in product(range(start + 1, length + 1), "ab"):
        for rest in taggings(end, length, covering):
            yield [Span(start, end, kind), *rest]


@pytest.mark.parametrize("covering", [False, True])
@pytest.mark.parametrize(("length", "padding"), [(1, 0), (1, 2), (4, 0), (4, 2)])
@torch.no_grad()
def test_the_crf_agrees_with_every_tagging_however_it_is_padded(length, padding, covering):
    torch.manual_seed(length)
    crf, states = Crf(5, "ab", covering), 2 * torch.randn(1, length + padding, 5)
    crf.transitions.normal_()
    mask = (torch.arange(length + padding) < length)[None]
    emitted, moves = crf.emit(states)[0], crf.scores(states, mask)[1]
    every = list(taggings(0, length, covering))
    paths = torch.tensor([tags_of(spans, "ab", length) for spans in every])
    scores = emitted[range(length), paths].sum(1) + moves[paths[:, :-1], paths[:, 1:]].sum(1)
    chances = scores.softmax(0)

    assert crf.best(states, mask) == [every[chances.argmax()]]
    loss = float(crf.loss(states, mask, [every[-1]]))
    assert loss == pytest.approx(-float(chances[-1].log()), abs=1e-3)
    wanted = Counter()
    for spans, chance in zip(every, chances.tolist(), strict=True):
        wanted.update(dict.fromkeys(spans, chance))
    found = crf.chances(states, mask, 6)[0]
    for (start, end, kind), chance in wanted.items():
        assert found[start, end - start - 1, "ab".index(kind)] == pytest.approx(chance, abs=1e-4)
    assert found.sum() == pytest.approx(wanted.total(), abs=1e-3)
