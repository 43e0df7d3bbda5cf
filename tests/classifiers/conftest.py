from itertools import product

import pytest

from classifiers.base import Labelled

SYMPTOMS = {"渗漏": ["漏油", "渗油"], "过热": ["发热", "过热"], "锈蚀": ["生锈", "锈蚀"]}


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
