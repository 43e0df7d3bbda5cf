"""Seeded checks over the whole pack."""

import random
from collections import defaultdict

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knowledge.bands import bands
from knowledge.grading import grade
from knowledge.pack import DEFECT
from knowledge.reading.links.index import index_of
from knowledge.reading.links.linking import places_of
from tests.helpers import cited, reply_to
from training.generation import satisfying, state

SETTING = {"Q/GDW 745-2012": "配网", "Q/GDW 1906-2013": "变电站"}


@pytest.fixture(scope="module")
def subjects(pack):
    return [subject for subject in pack.subjects if subject.kind == DEFECT]


def statement(pack, subject, facts):
    what = subject.equipment + subject.component + subject.part + subject.phenomenon
    stated = [state(pack, name, value) for name, value in facts.items()]
    return "，".join([SETTING[subject.standard] + what, *stated])


def is_two_sided(subject, name):
    """Both too much and too little are defects, as with sag, so neither way is worse."""
    return any(
        {"<", ">"}
        <= {a[0].op[0] for a in row.condition.alternatives if len(a) == 1 and a[0].fact == name}
        for row in subject.criteria
    )


def test_every_criterion_is_reached_from_a_plain_statement_of_it(pack, subjects):
    """Reached: cited, unless the stated facts meet a row that outranks it, which then is."""
    chance, missed = random.Random(0), []
    for subject in subjects:
        for row in subject.criteria:
            facts = satisfying(pack, chance.choice(row.condition.alternatives), chance)
            text, basis = statement(pack, subject, facts), grade(pack, subject, facts).basis
            wanted = [row] if row in basis else basis
            if not {row.id for row in wanted} & set(cited(reply_to(pack, text))):
                missed.append(f"{row.id} {text}")
    assert not missed, "\n".join(missed)


def test_a_worse_reading_never_lowers_a_level(pack, subjects):
    chance, rank, compared = random.Random(0), pack.scales[DEFECT].rank, 0
    for subject in chance.sample(subjects, 400):
        limits = defaultdict(list)
        for term in (term for row in subject.criteria for term in row.condition.terms):
            limits[term.fact].append(term)
        others = satisfying(pack, chance.choice(subject.criteria).condition.alternatives[0], chance)
        for name, terms in limits.items():
            fact = pack.facts[name]
            if not fact.measure or fact.context or is_two_sided(subject, name):
                continue
            values = [inside for _, inside in bands(fact, terms) if inside > 0]
            floors = []
            for value in sorted(values, reverse=fact.lower_is_worse):
                reply = reply_to(pack, statement(pack, subject, others | {name: value}))
                if reply["level"] or not reply["question"]:  # decided, or past the last band
                    floors += [rank(level) for level in reply["possible_levels"][:1]]
            compared += len(floors) > 1
            assert floors == sorted(floors), (subject.criteria[0].id, name)
    assert compared > 50


@settings(derandomize=True, deadline=None, max_examples=400)
@given(st.data())
def test_any_conversation_gets_a_consistent_reply(pack, data):
    words = st.sampled_from(sorted(pack.lexicon.words))
    glue = st.sampled_from(
        [*"，。；、\n 不没是℃①", "不对，", "3秒", "90度", "10kV", "2号", "不知道"]
    )
    message = st.lists(words | glue | st.text(max_size=2), min_size=1, max_size=8).map("".join)
    reply = reply_to(pack, *data.draw(st.lists(message, min_size=1, max_size=4)))
    assert (reply["kind"] == "other") == (reply["suggested_level"] is None)
    assert reply["kind"] == "other" or reply["level"] or reply["question"] or reply["escalate"]
    assert reply["escalate"] or reply["level"] != "危急"
    assert all(0 <= mark["start"] < mark["end"] <= len(reply["text"]) for mark in reply["marks"])


def test_the_index_finds_what_a_search_of_every_subject_would(pack):
    index, lexicon = index_of(pack), pack.lexicon
    defects = [subject for group in pack.subjects_of.values() for subject in group]
    for thing, symptom in ("套管", "漏油"), ("主变", "发热"), ("本体", "生锈"), ("瓷瓶", "裂纹"):
        things, symptoms = lexicon.words[thing].terms, lexicon.words[symptom].terms
        searched = [
            subject
            for subject in defects
            if subject.equipment in things or lexicon.fit(things, places_of(lexicon, subject))
            if any(lexicon.fit(symptoms, word.terms) for word in subject.symptoms)
        ]
        assert index.subjects(pack.subjects_of, [things], symptoms) == searched != []
