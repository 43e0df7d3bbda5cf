import random
import re
from collections import Counter

from classifiers.text import HAN
from knowledge.conditions import NO, YES
from knowledge.lexicon import Role
from knowledge.pack import DEFECT
from knowledge.reading.questions import DONT_KNOW, NONE_OF_THESE, WHERE
from training.generation import satisfying

CHINESE = re.compile(f"[{HAN}、，（）]")


def options(pack):
    """Every term that a question can offer."""
    places = {n for s in pack.subjects for n in (s.equipment, s.component, s.part, s.phenomenon)}
    values = {value for fact in pack.facts.values() for value in [*fact.values, *fact.options]}
    scopes = {standard["scope"] for standard in pack.about["standards"].values()}
    return (places | values | scopes | {"否", NONE_OF_THESE, DONT_KNOW}) - {""}


def test_every_term_and_sentence_has_an_english_name(pack):
    words = [word for word in pack.lexicon.words.values() if word.role is not Role.NOISE]
    terms = {
        *options(pack),
        *(term for word in words for term in word.terms),
        *(text for fact in pack.facts.values() for text in (fact.name, fact.unit, fact.ask)),
        *(text for row in pack.criteria.values() for text in (row.standard, row.clause, row.level)),
        *(term.unit for row in pack.criteria.values() for term in row.condition.terms),
        *(rule["reason"] for rule in pack.about["review"]),
        *pack.lexicon.short_names.values(),
        *pack.types.values(),
        *(pack.about["provenance"], pack.about["job_provenance"], WHERE, "无附加条件"),
    }
    assert sorted(term for term in terms if CHINESE.search(pack.english.name(term))) == []


def test_no_two_terms_share_a_name(pack):
    uses = Counter(name.lower() for name in pack.content["english_names"].values())
    assert [name for name, count in uses.items() if count > 1] == []


def in_plain_english(pack, subject, facts):
    name = pack.english.name
    stated = []
    for fact, value in facts.items():
        if isinstance(value, float):
            unit = pack.facts[fact].unit
            shown = pack.facts[fact].show(value).removesuffix(unit)
            stated.append(f"{name(fact)} {shown} {name(unit)}")
        else:
            (choice,) = value
            wordings = {YES: name(fact), NO: f"not {name(fact)}"}
            stated.append(wordings.get(choice, f"{name(fact)} {name(choice)}"))
    setting = {"Q/GDW 745-2012": "distribution", "Q/GDW 1906-2013": "substation"}[subject.standard]
    place = " ".join(map(name, (subject.equipment, subject.component, subject.part)))
    return ", ".join([f"{setting} {place}: {name(subject.phenomenon)}", *stated])


def plain_statements(pack):
    chance = random.Random(0)
    subjects = {row: s for s in pack.subjects if s.kind == DEFECT for row in s.criteria}
    for row, subject in subjects.items():
        facts = satisfying(pack, chance.choice(row.condition.alternatives), chance)
        yield row, subject, facts, in_plain_english(pack, subject, facts)
