import sys
from dataclasses import replace
from itertools import product
from types import SimpleNamespace

import numpy as np
import pytest
import torch

from classifiers.base import ModelError
from classifiers.extraction import scoring
from classifiers.extraction.annotations import Annotated, Relation, Span
from classifiers.extraction.chances import Chances, pooled
from classifiers.extraction.encoder import Encoder
from classifiers.extraction.extractor import Extractor
from classifiers.extraction.options import Options
from classifiers.extraction.parser import Parser
from classifiers.extraction.reader import BiLstm
from classifiers.extraction.relations import tree_climbs
from classifiers.extraction.skipgram import skip_gram
from classifiers.extraction.treebanks import Hanlp, placed, read_conllu
from classifiers.extraction.trees import ORDERS
from tests.helpers import quietly

QUICK = Options(hidden=24, epochs=10, rate=1e-2, dropout=0.1)
PAIRS = list(product(["油箱", "套管", "风扇", "阀门", "引线"], ["破损", "松动", "锈蚀", "变形"]))


def report(part, defect):
    whole, inner, tail = Span(2, 6, "part"), Span(4, 6, "part"), Span(6, 8, "defect")
    relations = [Relation(whole, "has", tail), Relation(whole, "is_a", inner)]
    return Annotated(f"发现本体{part}{defect}。", [whole, inner, tail], relations)


def parsed(part, defect):
    words = [("发现", "VERB", 0, "root"), (part, "NOUN", 3, "nsubj"), (defect, "VERB", 1, "ccomp")]
    return placed(f"发现{part}{defect}", words)


@pytest.mark.parametrize("with_encoder", [False, True])
def test_nested_entities_and_relations_are_learned_and_saved(with_encoder, tiny_encoder, tmp_path):
    new, *texts = (report(*pair) for pair in PAIRS)
    options = replace(QUICK, encoders=[tiny_encoder] * with_encoder, tuned=1, longest=12)
    model = Extractor.trained(texts, texts[:3], options, quietly)
    model.save(tmp_path)
    assert {file.suffix for file in tmp_path.iterdir()} == {".json", ".safetensors"}

    asked = [Annotated(new.text * 2), Annotated(" "), Annotated("\u200b")]
    found, blank, _ = Extractor.load(tmp_path).extract(asked)
    assert set(found.relations) == {r.moved(by) for r in new.relations for by in (0, len(new.text))}
    assert found.confidence == pytest.approx(model.extract(asked)[0].confidence)
    assert not blank.entities

    (tmp_path / "weights.safetensors").write_bytes(b"cut short")
    with pytest.raises(ModelError, match="cannot be loaded"):
        Extractor.load(tmp_path)


def test_freezing_layers_does_not_change_what_the_encoder_says(tiny_encoder):
    texts = [Annotated("油箱 SF6 漏油"), Annotated("套管")]
    frozen, tuned = (Encoder.pretrained([tiny_encoder], 1, top).eval() for top in (0, 1))
    together = tuned(tuned.prepare(texts), 6)
    assert torch.allclose(frozen(frozen.prepare(texts), 6), together, atol=0.05)
    assert torch.allclose(tuned(tuned.prepare(texts[1:]), 6), together[1], atol=0.05)
    assert together[0].any(1).all() and not together[1, 2:].any()


def test_padding_does_not_reach_the_lstm():
    lstm, states = BiLstm(3, 2), torch.randn(1, 5, 3)
    mask = torch.tensor([[True, True, True, False, False]])
    assert torch.allclose(lstm(states, mask)[:, :3], lstm(states[:, :3], mask[:, :3]), atol=1e-6)


@pytest.mark.parametrize("order", ORDERS)
def test_words_tags_and_trees_are_learned(order, tmp_path):
    new, *texts = (parsed(*pair) for pair in PAIRS)
    Parser.trained(texts, [], replace(QUICK, order=order), quietly).save(tmp_path)
    assert Parser.load(tmp_path).parse(["", new.text]) == [Annotated(""), new]


def test_texts_with_no_labels_are_refused():
    with pytest.raises(ModelError, match="nothing to learn"):
        Extractor.trained([Annotated("油箱")], [], QUICK, quietly)


def test_characters_in_like_company_get_like_vectors():
    texts = [list(f"{a}{x}{b}") for a, xs, b in ["一甲二", "一乙二", "三丙四"] for x in xs] * 300
    units, vectors = skip_gram([[*text, str(n % 50)] for n, text in enumerate(texts)], 16, 0)
    first, like, unlike = (vectors[units.index(unit)] for unit in "甲乙丙")
    assert np.linalg.norm(first - like) < np.linalg.norm(first - unlike)


def test_a_long_text_is_cut_at_its_best_break_and_loses_nothing():
    text = Annotated("一二，三。四五六，七八九十甲乙丙丁")
    assert [p.text for _, p in text.passages(6)] == [
        "一二，三。",
        "四五六，",
        "七八九十甲乙",
        "丙丁",
    ]


def test_an_arc_counts_only_if_both_words_are_cut_right():
    wanted = parsed("油箱", "破损")
    words = [("发", "VERB", 0, "root"), ("现", "X", 1, "dep")]
    found = placed(wanted.text, [*words, ("油箱", "X", 4, "obj"), ("破损", "VERB", 1, "ccomp")])
    items = scoring.words, scoring.tags, scoring.arcs, scoring.labelled_arcs
    assert [scoring.score(item, [wanted], [found]).f1 * 7 for item in items] == pytest.approx(
        [4, 2, 2, 0]
    )


def test_models_are_pooled_by_their_mean():
    one, other = Span(0, 1, "a"), Span(1, 2, "a")
    opinions = [[Chances({one: 1.0}, {})], [Chances({one: 0.5, other: 0.5}, {})]]
    assert pooled(opinions) == [Chances({one: 0.75, other: 0.25}, {})]


def test_distance_through_a_tree():
    text = parsed("油箱", "破损")
    assert tree_climbs(text, [Span(0, 2, ""), Span(2, 4, "")]) == [[0, 0], [2, 0]]


def test_reads_a_treebank_and_refuses_what_is_none():
    rows = [
        f"{n}\t{word}\t_\t{tag}\t_\t_\t{head}\t{label}\t_\tSpaceAfter=No\n"
        for n, (word, (span, head, label)) in enumerate(
            zip(["发现", "油箱", "破损"], parsed("油箱", "破损").words, strict=True), 1
        )
        for tag in [span.kind]
    ]
    assert read_conllu("".join(rows)) == [parsed("油箱", "破损")]
    for content in ("油箱破损", "".join(rows[:2]), "1\t油箱"):
        with pytest.raises(ModelError, match="not a CoNLL-U"):
            read_conllu(content)


def test_hanlp_is_read_in_the_shape_that_it_documents(monkeypatch):
    """A stand-in, since its models are not free to use."""
    answer = {
        "tok/fine": [["发现", "油箱", "破损"]],
        "pos/ctb": [["VERB", "NOUN", "VERB"]],
        "dep": [[(0, "root"), (3, "nsubj"), (1, "ccomp")]],
    }
    hanlp = SimpleNamespace(load=lambda name: lambda sentences, tasks: answer)
    monkeypatch.setitem(sys.modules, "hanlp", hanlp)
    assert Hanlp("any").parse(["发现油箱破损"]) == [parsed("油箱", "破损")]
    monkeypatch.setitem(sys.modules, "hanlp", None)
    with pytest.raises(ModelError, match="pip install"):
        Hanlp("any")
