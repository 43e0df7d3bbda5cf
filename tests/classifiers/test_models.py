"""What holds for every model behind the protocol."""

import json
import subprocess
import sys

import numpy as np
import pytest

from classifiers import catalogue
from classifiers.base import Labelled, ModelError, splits
from classifiers.model import CARD
from tests.helpers import quietly

every_model = pytest.mark.parametrize("name", catalogue.NAMES)
without_an_encoder = pytest.mark.parametrize(
    ("name", "options"),
    [("auto", {"encoder": False}), ("gcn", {}), ("svm", {}), ("textcnn", {}), ("fuzzy", {})],
)


@every_model
def test_labels_texts_that_it_has_not_seen(name, fitted, parts):
    model, test = fitted(name), parts[2]
    assert (model.predict(test.texts).argmax(axis=1) == test.targets(model.labels)).mean() > 0.9


@every_model
def test_explains_by_the_symptom(name, fitted):
    assert fitted(name).explain("主变支架生锈", "锈蚀")[0][0] == "生锈"


@every_model
def test_empty_unknown_and_long_texts_get_probabilities_and_explanations(name, fitted):
    texts = ["", "🙂", "zzz", "\ud800", "油" * 5000]
    assert fitted(name).predict(texts).sum(axis=1) == pytest.approx(np.ones(len(texts)))
    assert fitted(name).predict([]).shape == (0, 3)
    assert fitted(name).explain("", "锈蚀") == []


@every_model
def test_a_text_scores_the_same_alone_and_in_a_batch(name, fitted):
    texts = ["主变漏油", "开关机构箱与刀闸支架生锈"]
    alone = fitted(name).predict(texts[:1])[0]
    assert alone == pytest.approx(fitted(name).predict(texts)[0], abs=0.01)


@every_model
def test_a_saved_model_predicts_the_same_and_holds_no_pickle(name, fitted, untrained, tmp_path):
    fitted(name).save(tmp_path)
    texts = ["主变支架生锈", "开关"]
    loaded = untrained(name).load(tmp_path)
    assert loaded.predict(texts) == pytest.approx(fitted(name).predict(texts), abs=0.01)
    assert {path.suffix for path in tmp_path.rglob("*.*")} <= {".json", ".safetensors", ".onnx"}


@every_model
def test_a_change_to_any_file_is_reported_as_damage(name, fitted, untrained, tmp_path):
    fitted(name).save(tmp_path)
    for file in tmp_path.rglob("*.*"):
        whole = file.read_bytes()
        file.write_bytes(whole[:-1] + bytes([whole[-1] ^ 1]))
        with pytest.raises(ModelError, match="damaged"):
            untrained(name).load(tmp_path)
        file.write_bytes(whole)


def test_a_newer_folder_is_not_called_damaged(tmp_path):
    (tmp_path / CARD).write_text(json.dumps({"format": 99}))
    with pytest.raises(ModelError, match="format 99"):
        catalogue.create("svm").load(tmp_path)


def test_serving_loads_no_torch(fitted, tmp_path):
    for name in catalogue.NAMES:
        (tmp_path / name).mkdir()
        fitted(name).save(tmp_path / name)
    if (tmp_path / "ernie-cnn" / "config.json").exists():
        pytest.skip("a GPU serves the ERNIE-CNN through torch")
    script = """
import pathlib, sys
from classifiers import catalogue
for folder in pathlib.Path(sys.argv[1]).iterdir():
    catalogue.create(folder.name).load(folder).explain("主变漏油", "渗漏")
assert not {"torch", "transformers", "sklearn"} & sys.modules.keys()
"""
    subprocess.run([sys.executable, "-c", script, tmp_path], check=True)


@every_model
def test_one_label_is_refused(name, untrained):
    with pytest.raises(ModelError, match="two labels"):
        untrained(name).fit(Labelled(["a", "b"], ["x", "x"]), Labelled(), quietly)


@every_model
def test_texts_without_words_are_refused(name, untrained):
    with pytest.raises(ModelError, match="no words"):
        untrained(name).fit(Labelled(["", "？"], ["x", "y"]), Labelled(), quietly)


@without_an_encoder
def test_learns_english_with_a_label_that_has_one_example(name, options, untrained):
    things = ["pump", "valve", "seal", "hose", "motor", "fan"]
    rows = [(f"{t} is {w}", w[:4]) for t in things for w in ("leaking", "rusted")]
    model = untrained(name, **options)
    model.fit(Labelled(*zip(*rows, ("loud noise", "noise"), strict=True)), Labelled(), quietly)
    assert model.labels == ["leak", "noise", "rust"]
    assert model.predict(["the gearbox leaks", "Rusting tank"]).argmax(axis=1).tolist() == [0, 2]
    assert model.explain("the gearbox leaks", "leak")[0][0] == "leaks"


@without_an_encoder
def test_learns_from_one_example_of_each_label(name, options, untrained):
    model = untrained(name, **options)
    model.fit(Labelled(["漏油", "发热"], ["a", "b"]), Labelled(), quietly)
    assert model.predict(["漏油", "发热"]).argmax(axis=1).tolist() == [0, 1]


def test_an_unknown_model_or_setting_is_named():
    with pytest.raises(ModelError, match="no model named tree"):
        catalogue.create("tree")
    with pytest.raises(ModelError, match="svm has no setting named pmi"):
        catalogue.create("svm", pmi=False)


def test_folds_hold_each_row_out_once_and_never_a_labels_only_example():
    rows = Labelled([str(n) for n in range(23)], ["a"] * 20 + ["b", "b", "c"])
    parts = splits(rows, Labelled(), seed=0)
    assert sorted(text for _, held in parts for text in held.texts) == sorted(rows.texts[:22])
    assert all(set(kept.labels) == {"a", "b", "c"} for kept, _ in parts)
    assert all(set(kept.texts).isdisjoint(held.texts) for kept, held in parts)
