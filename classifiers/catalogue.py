"""The models by name. Each is imported only when it is asked for."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from classifiers.base import Classifier, ConceptSource, ModelError

GCN = "gcn"
ERNIE_CNN = "ernie-cnn"
NAMES = (GCN, ERNIE_CNN)


class Knowledge(ConceptSource, Protocol):
    @property
    def dictionary(self) -> Mapping[str, list[str]]:
        """Domain words in normalised spelling, each with the terms that it stands for."""


def create(name: str, knowledge: Knowledge, encoders: Sequence[str] = ()) -> Classifier:
    if name == GCN:
        from classifiers.gcn.model import TextGcn

        return TextGcn(knowledge.dictionary)
    if name == ERNIE_CNN:
        from classifiers.ernie_cnn.model import ErnieCnn

        return ErnieCnn(knowledge, encoders)
    raise ModelError(f"There is no model named {name}; choose from {', '.join(NAMES)}.")
