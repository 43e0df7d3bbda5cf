"""The models by name. Each is imported only when it is asked for."""

from collections.abc import Sequence
from dataclasses import fields
from typing import Any

from classifiers.base import Knowledge, ModelError
from classifiers.model import Classifier

AUTO, GCN, ERNIE_CNN, SVM, TEXTCNN, FUZZY = "auto", "gcn", "ernie-cnn", "svm", "textcnn", "fuzzy"
PROBE = "probe"
NAMES = (AUTO, GCN, ERNIE_CNN, SVM, TEXTCNN, FUZZY)  # the probe serves only within `auto`


def create(
    name: str, knowledge: Knowledge | None = None, encoders: Sequence[str] = (), **options: Any
) -> Classifier:
    kind = _class_of(name)
    if unknown := options.keys() - {field.name for field in fields(kind.Options)}:
        raise ModelError(f"{name} has no setting named {min(unknown)}.")
    return kind(knowledge, encoders, **options)


def _class_of(name: str) -> type[Classifier]:
    if name == AUTO:
        from classifiers.auto.model import Auto

        return Auto
    if name == GCN:
        from classifiers.gcn.model import TextGcn

        return TextGcn
    if name == ERNIE_CNN:
        from classifiers.ernie_cnn.model import ErnieCnn

        return ErnieCnn
    if name == SVM:
        from classifiers.svm import Svm

        return Svm
    if name == TEXTCNN:
        from classifiers.textcnn.model import TextCnn

        return TextCnn
    if name == FUZZY:
        from classifiers.fuzzy.model import Fuzzy

        return Fuzzy
    if name == PROBE:
        from classifiers.auto.probe import Probe

        return Probe
    raise ModelError(f"There is no model named {name}; choose from {', '.join(NAMES)}.")
