from copy import copy

import numpy as np
import pytest

from classifiers import catalogue
from classifiers.auto.blend import doubt_limit, weigh
from classifiers.base import EncoderMissing
from tests.helpers import quietly


def test_the_encoder_hears_only_the_doubtful_texts(fitted, monkeypatch):
    model, heard = copy(fitted("auto")), []
    model.doubt_limit, logits = 0.8, model.members["probe"].logits
    monkeypatch.setattr(model.members["probe"], "logits", lambda t: heard.extend(t) or logits(t))
    model.predict(["主变套管漏油", "主变套管", "开关机构发热"])
    assert heard == ["主变套管"]


def test_a_larger_set_fine_tunes_the_encoder_too(fitted):
    larger = fitted("auto", fine_tune_from=50)
    assert (fitted("auto").slow, larger.slow) == (["probe"], ["probe", "ernie-cnn"])
    assert larger.labels[larger.predict(["开关漏油"]).argmax()] == "渗漏"


def test_abstains_on_unrelated_text(fitted):
    texts = ["今天食堂吃什么", "", "主变支架漏油"]
    assert fitted("auto").abstains(texts).tolist() == [True, True, False]
    assert fitted("auto").predict(texts).max(axis=1) == pytest.approx([0.33, 0.33, 0.9], abs=0.1)


def test_one_telling_word_is_enough_among_unknown_ones(fitted):
    assert not fitted("auto").abstains(["消弧线圈底部阀门处漏油渗油"])[0]


def test_with_no_encoder_in_reach_the_fast_models_answer_unless_one_was_named(
    parts, tmp_path, monkeypatch, caplog
):
    absent = [str(tmp_path / "absent")]
    with pytest.raises(EncoderMissing):
        catalogue.create("auto", None, absent).fit(*parts[:2], quietly)
    monkeypatch.setattr("classifiers.encoders.pretrained.CHINESE", absent)
    model = catalogue.create("auto")
    model.fit(*parts[:2], quietly)
    assert (model.encoder_name, model.labels[model.predict(["开关漏油"]).argmax()]) == ("", "渗漏")
    assert "fast models answer alone" in caplog.text


def test_a_model_that_guesses_gets_no_weight():
    chance = np.random.default_rng(0)
    targets = chance.integers(3, size=2000)
    informed, guessing = np.eye(3)[targets] + chance.normal(size=(2, 2000, 3))
    weights = weigh([informed, chance.permutation(guessing)], targets)
    assert weights == pytest.approx([1, 0], abs=0.1)


def test_the_limit_lets_through_one_changed_answer_in_two_hundred():
    confidence = np.linspace(0.6, 0.99, 200)
    fast = np.log(np.column_stack([confidence, 1 - confidence]))
    full = fast.copy()
    full[[10, 50, 150]] = [0, 1]
    assert doubt_limit(fast, full) == pytest.approx(confidence[50])
    full[[160, 170]] = [0, 1]
    assert doubt_limit(fast, full) == 1
