import random
from collections import Counter

import pytest

from knowledge import store
from knowledge.concepts import PackKnowledge
from knowledge.conditions import PackError
from knowledge.graph import standards
from knowledge.models import KnowledgeVersion
from knowledge.pack import DEFECT, JOB, Pack
from knowledge.reading.dialogue import resume
from tests.helpers import DECIDED, reply_to
from training.generation import generate


def test_holds_every_row_and_types_every_phenomenon(pack):
    assert Counter(row.kind for row in pack.criteria.values()) == {DEFECT: 2108, JOB: 10}
    assert all(pack.type_of(subject) for subject in pack.subjects if subject.kind == DEFECT)


def test_its_lists_name_only_known_terms(pack):
    lexicon = pack.lexicon
    terms = {term for word in lexicon.words.values() for term in word.terms}
    listed = set(lexicon.counts_as).union(
        *lexicon.counts_as.values(), lexicon.minor, lexicon.whole, lexicon.weak, lexicon.urgent
    )
    signals = {fact.signals for fact in pack.facts.values() if fact.signals}
    assert (listed | signals | set(lexicon.patterns)) - terms == set()


def test_a_bad_row_is_named(pack):
    row = pack.content["defect_grading"][0] | {"when": "压力 偏低"}
    with pytest.raises(PackError, match="D0001"):
        Pack({**pack.content, "defect_grading": [row]})


def test_every_row_has_a_chain_from_its_standard_to_its_level(pack):
    edges = standards.all_edges(pack)
    assert {e.criterion: e.target for e in edges if e.relation == "graded"} == {
        row.id: row.level for row in pack.criteria.values()
    }
    assert [e.target for e in edges if e.criterion == "D0691"] == [
        "表A.1", "油浸变压器", "本体", "油箱", "渗漏油", "滴油间隔 < 5s，且 油位 = 正常", "严重"
    ]  # fmt: skip


def test_paths_are_edges_of_the_graph(pack):
    edges = {(edge.source, edge.relation, edge.target) for edge in standards.all_edges(pack)}
    examples = random.Random(0).sample([*generate(pack, DEFECT), *generate(pack, JOB)], 400)
    steps = {
        (step["from"], step["relation"], step["to"])
        for example in examples
        for finding in reply_to(pack, example.text)["findings"]
        for step in finding["path"]
    }
    assert {relation for _, relation, _ in steps} >= {"alias_of", "counts_as", "word_in", "graded"}
    assert steps - edges == set()


def test_concepts_hold_what_was_linked_and_no_level(pack):
    assert resume(pack, [DECIDED]).level == "严重"
    assert PackKnowledge(pack).concepts(DECIDED) == [
        "油浸变压器", "油箱", "渗漏油", "渗漏", "油位 = 正常", "滴油间隔 < 5s"
    ]  # fmt: skip


def test_loading_the_starter_again_adds_nothing(small_site):
    store.load_starter()
    assert KnowledgeVersion.objects.count() == 1
