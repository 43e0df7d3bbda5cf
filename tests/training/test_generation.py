from collections import defaultdict

import pytest

from knowledge.pack import DEFECT, JOB, Pack
from training.generation import generate


@pytest.mark.parametrize("kind", [DEFECT, JOB])
def test_no_criterion_and_no_phrasing_is_in_two_parts(pack, kind):
    frames = [f"{number}|{{phenomenon}}" for number in range(10)]
    numbered = Pack({**pack.content, "phrasings": pack.content["phrasings"] | {kind: frames}})
    parts_of = defaultdict(set)
    for example in generate(numbered, kind, rounds=2):
        for key in example.criterion.id, example.text.split("|")[0]:
            parts_of[key].add(example.part)
    assert {row.id for row in pack.criteria.values() if row.kind == kind} < parts_of.keys()
    assert {tuple(parts) for parts in parts_of.values()} == {("train",), ("validation",), ("test",)}


def test_generation_repeats_itself(pack):
    assert [e.text for e in generate(pack, JOB)] == [e.text for e in generate(pack, JOB)]


def test_a_row_that_no_round_number_meets_still_gives_examples(pack):
    rows = [
        row | {"when": "对地电压 > 0 V & 天气 != 晴"} for row in pack.content["defect_grading"][:30]
    ]
    made = generate(Pack({**pack.content, "defect_grading": rows}), "defect")
    assert {example.criterion.id for example in made} == {row["id"] for row in rows}
