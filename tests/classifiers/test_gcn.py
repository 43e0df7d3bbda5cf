import math

import numpy as np
import pytest
import torch
from scipy import sparse
from torch_geometric.nn import GCNConv

from classifiers.gcn.graph import Corpus, pmi
from classifiers.gcn.network import Network
from classifiers.vectors import Vocabulary, scale


def through_gcnconv(graph, features, first, second):
    """The logits of every node by the edge list, and the two layers."""
    edges = sparse.coo_array(graph)
    index = torch.tensor(np.array([edges.col, edges.row]), dtype=torch.long)
    weight = torch.tensor(edges.data, dtype=torch.float32)
    layers = [GCNConv(*w.shape, normalize=False, bias=False) for w in (first, second)]
    for layer, weights in zip(layers, (first, second), strict=True):
        layer.lin.weight.data = torch.tensor(weights.T)
    return layers[1](layers[0](features, index, weight).relu(), index, weight), layers


@pytest.fixture
def frozen(fitted, parts):
    model = fitted("gcn")
    graph = model.graph(model.read((parts[0] + parts[1]).texts))
    return scale(graph, model.scales, model.scales)


def test_frozen_scoring_equals_gcnconv_on_the_graph_with_the_new_texts(fitted, frozen, parts):
    model, texts = fitted("gcn"), parts[2].texts
    edges, loops = model.attach(model.read(texts))
    incoming = sparse.hstack([edges.from_words, edges.from_texts])
    graph = sparse.block_array([[frozen, None], [incoming, sparse.diags_array(loops)]])
    features = torch.eye(graph.shape[0], len(model.corpus.vocabulary))
    logits, _ = through_gcnconv(graph, features, model.weights["first"], model.weights["second"])
    assert model.logits(texts) == pytest.approx(logits[-len(texts) :].detach().numpy(), abs=1e-4)


def test_gradients_equal_gcnconvs(fitted, frozen):
    words, chance = len(fitted("gcn").corpus.vocabulary), np.random.default_rng(0)
    network, nodes = Network(frozen, words), frozen.shape[0]
    first, second = (chance.normal(size=s).astype(np.float32) for s in [(words, 4), (4, 3)])
    targets = chance.integers(3, size=nodes - words)
    features = torch.eye(nodes, words) * torch.tensor(network.degrees)
    logits, layers = through_gcnconv(frozen, features, first, second)
    torch.nn.functional.cross_entropy(logits[words:], torch.tensor(targets)).backward()
    gradients = network.gradients(first, second, np.eye(3)[targets], kept=np.float32(1))
    for gradient, layer in zip(gradients, layers, strict=True):
        assert gradient == pytest.approx(layer.lin.weight.grad.numpy().T, abs=1e-5)


def corpus_of(texts):
    vocabulary = Vocabulary.of(texts)
    return Corpus(vocabulary, vocabulary.counts(texts), neighbours=10)


def test_text_edges_are_in_proportion_to_textrank():
    edges = corpus_of(["abcd", "ab", "axy", "yz"]).edges()
    rank = np.array([0, 2 / math.log(4 * 2), 1 / math.log(4 * 3), 0])
    assert edges.from_texts.toarray()[0] == pytest.approx(rank / rank.sum())


def test_text_edges_grow_linearly_though_all_texts_share_a_word(monkeypatch):
    monkeypatch.setattr("classifiers.gcn.graph.CHUNK", 7)
    edges = corpus_of([["oil", str(n)] for n in range(500)]).edges().from_texts
    assert edges.nnz == 500 * 10
    assert not edges.diagonal().any()


def test_word_edges_are_the_pmi_of_sliding_windows():
    texts = ["abc", "ab", "cd", "d"]  # the windows are ab, bc, ab, cd and d
    weights = pmi(Vocabulary.of(texts), texts, window=2).toarray()
    assert weights[0] == pytest.approx([0, math.log(2 * 5 / (2 * 3)), 0, 0])
    assert weights[1, 2] == 0  # b and c meet less often than chance


@pytest.mark.parametrize("switch", ["text_rank", "pmi"])
def test_a_switch_takes_out_its_own_edges_alone(fitted, parts, switch):
    model = fitted("gcn", **{switch: False})
    graph = model.graph(model.read((parts[0] + parts[1]).texts))
    graph.setdiag(0)
    words = len(model.corpus.vocabulary)
    blocks = {"pmi": graph[:words, :words], "text_rank": graph[words:, words:]}
    assert [name for name, block in blocks.items() if not block.count_nonzero()] == [switch]
