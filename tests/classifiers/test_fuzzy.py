import numpy as np
import pytest

from classifiers.base import ModelError
from classifiers.fuzzy import network

editable = pytest.mark.parametrize("name", ["fuzzy", "auto"])


def best(model, text):
    return model.labels[model.predict([text]).argmax()]


@editable
def test_a_new_label_works_from_keywords(name, fitted):
    model = fitted(name).edited({"异物": {"鸟巢": 1, "塑料薄膜": 1, "Kite": 1}})
    assert {best(model, t) for t in ("主变上有鸟巢", "开关挂着塑料薄膜", "two kites")} == {"异物"}
    assert not model.abstains(["two kites"])[0]
    assert best(model, "主变套管漏油") == "渗漏"
    assert model.explain("主变上有鸟巢", "异物")[0][0] == "鸟巢"


def test_a_new_label_leaves_every_other_labels_network_as_it_was(fitted):
    texts = ["主变上有鸟巢", "套管漏油"]
    model = fitted("fuzzy").edited({"异物": {"鸟巢": 1, "套管": 0.7}})
    assert model.logits(texts)[:, :3] == pytest.approx(fitted("fuzzy").logits(texts))
    assert "异物" not in fitted("fuzzy").labels


@editable
def test_an_edited_weight_changes_the_answer(name, fitted):
    model = fitted(name).edited({"渗漏": {"渗油": 0}, "锈蚀": {"渗油": 1}})
    assert (best(fitted(name), "主变渗油"), best(model, "主变渗油")) == ("渗漏", "锈蚀")


def test_writing_back_the_learned_weights_changes_nothing(fitted, parts):
    model, texts = fitted("fuzzy"), parts[2].texts
    weights = model.word_weights(5)
    assert "漏油" in weights["渗漏"]
    assert model.edited(weights).logits(texts) == pytest.approx(model.logits(texts), abs=1e-3)


@pytest.mark.parametrize("weights", [{"鸟巢": 2}, {"鸟巢": float("nan")}])
def test_a_weight_is_a_degree(fitted, weights):
    with pytest.raises(ModelError, match="from 0 to 1"):
        fitted("fuzzy").edited({"异物": weights})


def test_a_rule_fires_by_its_weakest_role():
    fired = network.strengths(np.array([0.9, 0.5, 0.25]))
    by_terms = {
        tuple(rule): share for rule, share in zip(network.RULES, fired, strict=True) if share
    }
    least = {(1, 1, 0): 0.2, (1, 1, 1): 0.2, (2, 1, 0): 0.5, (2, 1, 1): 0.5}
    assert by_terms == pytest.approx({rule: value / 1.4 for rule, value in least.items()})
