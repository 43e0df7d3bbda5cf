import numpy as np
import pytest
import torch

from classifiers import catalogue
from classifiers.base import EncoderMissing, Labelled
from classifiers.calibration import softmax
from classifiers.encoders.export import export
from classifiers.ernie_cnn.tuning import Live, tune
from classifiers.fitting import BestEpoch
from tests.helpers import quietly


@pytest.fixture
def tuned(untrained, parts):
    """A model with its network in torch, before any export."""

    def train(**options):
        model = untrained("ernie-cnn", **options)
        model.labels = sorted(set(parts[0].labels))
        return model, tune(model, *parts[:2], quietly)

    return train


def test_the_exported_network_agrees_with_the_trained_one(tuned, parts):
    model, live = tuned(mixed_precision=False)
    texts = [*parts[2].texts, "", "油", "主变油箱与开关机构的法兰发热" * 9]
    inputs = model.inputs([*map(model.read, texts)])
    logits, attention = live(inputs)
    exported = export(live.network, model.inputs([*map(model.read, ["主变漏油", "油"])]))(inputs)
    assert softmax(exported[0]) == pytest.approx(softmax(logits), abs=0.02)
    assert exported[1] == pytest.approx(attention, abs=0.02)


def test_the_full_weights_that_a_gpu_would_serve_load_as_they_were_saved(tuned, tmp_path):
    model, live = tuned(least_steps=1, mixed_precision=False)
    live.save(tmp_path)
    loaded, texts = Live.load(tmp_path, 3, model.options), ["主变漏油", "油"]
    assert model.logits_by(loaded, texts) == pytest.approx(model.logits_by(live, texts), abs=1e-4)


def test_attention_weighs_concepts_that_training_never_saw_and_explains(fitted):
    model = fitted("ernie-cnn")
    weights = dict(model.attend(["铁塔横担倾斜"])[1][0])
    assert weights.keys() == {"铁塔", "倾斜"}
    assert sum(weights.values()) == pytest.approx(1, abs=0.01)
    assert weights["铁塔"] != weights["倾斜"]
    assert dict(model.explain("铁塔横担倾斜", "锈蚀")[:2]) == weights


def test_concepts_move_the_prediction(fitted, monkeypatch):
    model = fitted("ernie-cnn")
    monkeypatch.setattr(model.knowledge, "concepts", lambda text: ["发热"])
    hot = model.predict(["主变"])
    monkeypatch.setattr(model.knowledge, "concepts", lambda text: ["漏油"])
    column = model.labels.index("过热")
    assert hot[0, column] > model.predict(["主变"])[0, column] + 0.1


@pytest.mark.parametrize("switch", ["text", "concepts", "attention"])
def test_a_switch_takes_out_its_own_part_alone(tuned, switch):
    model, live = tuned(least_steps=1, mixed_precision=False, **{switch: False})
    logits, attention = live(model.inputs([*map(model.read, ["主变油箱漏油", "主变套管漏油"])]))
    found = {
        "text": np.allclose(*logits),
        "concepts": not attention.any(),
        "attention": (attention == 0.5).all(),
    }
    assert [part for part, missing in found.items() if missing] == [switch]


def test_early_stopping_restores_the_best_epoch():
    network, targets = torch.nn.Linear(1, 1), np.array([0, 1, 0, 1])
    best, stops = BestEpoch(network, patience=2), []
    for epoch, guesses in enumerate([[0, 1, 1, 1], [0, 1, 0, 1], [0, 1, 1, 1], [0, 0, 1, 1]]):
        network.bias.data.fill_(epoch)
        stops.append(best.should_stop(np.eye(2)[guesses], targets))
    best.restore()
    assert (stops, network.bias.item()) == ([False, False, False, True], 1)


def test_the_next_encoder_is_tried_and_none_is_a_clear_error(parts, tiny_encoder, tmp_path):
    absent = str(tmp_path / "absent")
    with pytest.raises(EncoderMissing, match=r"absent.*XUNJIAN_ENCODER"):
        catalogue.create("ernie-cnn", None, [absent]).fit(parts[0], Labelled(), quietly)
    model = catalogue.create("ernie-cnn", None, [absent, tiny_encoder], least_steps=1)
    model.fit(Labelled(["漏油", "发热"], ["a", "b"]), Labelled(), quietly)
    assert model.encoder_name == tiny_encoder


@pytest.mark.skipif(not torch.cuda.is_available(), reason="no GPU")
def test_a_gpu_serves_a_loaded_model_and_its_export_agrees(fitted, untrained, parts, tmp_path):
    fitted("ernie-cnn").save(tmp_path)
    model, texts = untrained("ernie-cnn").load(tmp_path), parts[2].texts
    assert model.gpu.mixed
    assert all(weights.is_cuda for weights in model.gpu.network.parameters())
    on_cpu = softmax(model.logits_by(model.exported, texts))
    assert softmax(model.logits(texts)) == pytest.approx(on_cpu, abs=0.03)
