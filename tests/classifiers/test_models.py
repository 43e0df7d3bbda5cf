"""What holds for every model behind the protocol, and what is the ERNIE-CNN's own."""

import json

import numpy as np
import pytest
import torch

from classifiers import catalogue
from classifiers.base import CARD, WEIGHTS, EncoderMissing, Labelled, ModelError
from tests.helpers import quietly

NOTHING = Labelled([], [])


class Pairs:
    """Links a text to its first and last pair of characters."""

    def __init__(self):
        self.dictionary = {}

    def concepts(self, text):
        return [text[:2], text[-2:]] if len(text) > 3 else []


@pytest.fixture(scope="module")
def fitted(parts, tiny_encoder):
    models = {name: catalogue.create(name, Pairs(), [tiny_encoder]) for name in catalogue.NAMES}
    for model in models.values():
        model.fit(*parts[:2], quietly)
    return models


every_model = pytest.mark.parametrize("name", catalogue.NAMES)


@every_model
def test_labels_texts_that_it_has_not_seen(name, fitted, parts):
    model, test = fitted[name], parts[2]
    assert (model.predict(test.texts).argmax(axis=1) == test.targets(model.labels)).mean() > 0.9


@every_model
def test_empty_and_unknown_texts_get_probabilities(name, fitted):
    assert fitted[name].predict(["", "🙂", "zzz"]).sum(axis=1) == pytest.approx(np.ones(3))


@every_model
def test_a_saved_model_predicts_the_same_and_holds_no_pickle(name, fitted, parts, tmp_path):
    fitted[name].save(tmp_path)
    loaded = catalogue.create(name, Pairs()).load(tmp_path)
    texts = parts[2].texts
    assert loaded.predict(texts) == pytest.approx(fitted[name].predict(texts), abs=1e-6)
    assert {path.suffix for path in tmp_path.iterdir()} == {".json", ".safetensors"}


@every_model
def test_damaged_and_newer_folders_are_told_apart(name, fitted, tmp_path):
    fitted[name].save(tmp_path)
    (tmp_path / WEIGHTS).write_bytes(b"cut short")
    with pytest.raises(ModelError, match="damaged"):
        catalogue.create(name, Pairs()).load(tmp_path)
    (tmp_path / CARD).write_text(json.dumps({"format": 99}))
    with pytest.raises(ModelError, match="format 99"):
        catalogue.create(name, Pairs()).load(tmp_path)


@every_model
def test_one_label_is_refused(name, tiny_encoder):
    with pytest.raises(ModelError, match="two labels"):
        catalogue.create(name, Pairs(), [tiny_encoder]).fit(
            Labelled(["a"], ["x"]), NOTHING, quietly
        )


def test_attention_weighs_concepts_that_training_never_saw(fitted):
    weights = dict(fitted["ernie-cnn"].explain("铁塔横担倾斜", "锈蚀"))
    assert weights.keys() == {"铁塔", "倾斜"}
    assert sum(weights.values()) == pytest.approx(1)
    assert weights["铁塔"] != weights["倾斜"]


def test_concepts_move_the_prediction(fitted, monkeypatch):
    model = fitted["ernie-cnn"]
    monkeypatch.setattr(model.source, "concepts", lambda text: ["发热"])
    hot = model.predict(["主变"])
    monkeypatch.setattr(model.source, "concepts", lambda text: ["漏油"])
    column = model.labels.index("过热")
    assert hot[0, column] > model.predict(["主变"])[0, column] + 0.1


def test_the_next_encoder_is_tried_and_none_is_a_clear_error(parts, tiny_encoder, tmp_path):
    absent = str(tmp_path / "absent")
    with pytest.raises(EncoderMissing, match=r"absent.*XUNJIAN_ENCODER"):
        catalogue.create("ernie-cnn", Pairs(), [absent]).fit(parts[0], NOTHING, quietly)
    model = catalogue.create("ernie-cnn", Pairs(), [absent, tiny_encoder])
    model.fit(parts[1], NOTHING, quietly)
    assert model.encoder_name == tiny_encoder


@pytest.mark.skipif(not torch.cuda.is_available(), reason="no GPU")
def test_uses_the_gpu(fitted):
    assert all(weights.is_cuda for weights in fitted["ernie-cnn"].network.parameters())
