from functools import cache
from itertools import product

import pytest

from classifiers import catalogue
from classifiers.base import Labelled
from tests.helpers import quietly

SYMPTOMS = {"渗漏": ["漏油", "渗油"], "过热": ["发热", "过热"], "锈蚀": ["生锈", "锈蚀"]}
QUICKLY = {"ernie-cnn": {"least_steps": 100}, "textcnn": {"least_steps": 60}}


class Pairs:
    """Links a text to its first and last pair of characters."""

    def __init__(self):
        self.dictionary = {}

    def concepts(self, text):
        return [text[:2], text[-2:]] if len(text) > 3 else []


def sentences(places):
    rows = [
        (f"{equipment}{place}{symptom}", label)
        for label, symptoms in SYMPTOMS.items()
        for equipment, place, symptom in product(["主变", "开关", "刀闸"], places, symptoms)
    ]
    return Labelled(*zip(*rows, strict=True))


@pytest.fixture(scope="session")
def parts():
    """Training, validation and test sentences, each part about places of its own."""
    return sentences(["油箱", "套管", "机构"]), sentences(["法兰"]), sentences(["支架"])


@pytest.fixture(scope="session")
def untrained(tiny_encoder):
    def create(name, **options):
        return catalogue.create(name, Pairs(), [tiny_encoder], **QUICKLY.get(name, {}) | options)

    return create


@pytest.fixture(scope="session")
def fitted(parts, untrained):
    @cache
    def fit(name, **options):
        model = untrained(name, **options)
        model.fit(*parts[:2], quietly)
        return model

    return fit
