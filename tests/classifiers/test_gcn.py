import math

import numpy as np
import pytest
import torch
from scipy import sparse

from classifiers.calibration import softmax
from classifiers.gcn.graph import Corpus, adjacency, scale
from classifiers.gcn.model import TextGcn
from classifiers.gcn.network import Network
from tests.helpers import quietly


@pytest.fixture(scope="module")
def model(parts):
    model = TextGcn()
    model.fit(*parts[:2], quietly)
    return model


def test_frozen_scoring_equals_gcnconv_on_the_graph_with_the_new_texts(model, parts):
    train, _, test = parts
    corpus, words = model.corpus, len(model.corpus.vocabulary)
    between_words = corpus.pmi([model.segment(text) for text in train.texts], window=15)
    frozen = scale(adjacency(between_words, corpus.own_edges()), model.scales, model.scales)
    graph = model.with_new_texts(frozen, test.texts)

    network = Network(words, *model.weights["second"].shape, dropout=0)
    network.first.lin.weight.data = torch.tensor(model.weights["first"].T)
    network.second.lin.weight.data = torch.tensor(model.weights["second"].T)
    edges = sparse.coo_array(graph)
    index = torch.tensor(np.array([edges.col, edges.row]), dtype=torch.long)
    weight = torch.tensor(edges.data, dtype=torch.float32)
    hidden = network.first(torch.eye(graph.shape[0], words), index, weight).relu()
    logits = network.second(hidden, index, weight)[-len(test) :].detach().numpy()

    assert model.predict(test.texts) == pytest.approx(softmax(logits, model.temperature), abs=1e-4)


def test_a_text_scores_the_same_alone_and_in_a_batch(model, parts):
    texts = parts[2].texts
    assert model.predict(texts[:1])[0] == pytest.approx(model.predict(texts)[0])


def test_explains_by_the_symptom(model):
    assert set(model.explain("主变支架生锈", "锈蚀")[0][0]) & set("生锈")


def test_text_edges_are_in_proportion_to_textrank():
    corpus = Corpus.of([list("abcd"), list("ab"), list("ax"), list("yz")], neighbours=10)
    weights = corpus.own_edges().from_texts.toarray()[0]
    rank = np.array([0, 2, 1, 0]) / (math.log(4) + math.log(2))
    assert weights == pytest.approx(rank / rank.sum())


def test_word_edges_join_only_words_that_go_together():
    texts = [list("ab"), list("ab"), list("cd"), list("cd"), list("ac")]
    corpus = Corpus.of(texts, neighbours=10)
    linked = corpus.pmi(texts, window=15).toarray()[corpus.positions["a"]] > 0
    assert linked.tolist() == [False, True, False, False]
