import random
import re
from collections import Counter, defaultdict

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from classifiers.text import HAN, normalise
from knowledge.conditions import NO, YES
from knowledge.english.vocabulary import spell_out
from knowledge.pack import DEFECT
from knowledge.reading.questions import DONT_KNOW, NONE_OF_THESE, WHERE
from knowledge.words.lexicon import Role
from tests.helpers import cited, reply_to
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
        yield row, in_plain_english(pack, subject, facts)


def test_criteria_are_reached_from_plain_statements_of_their_names(pack):
    reached = [row.id in cited(reply_to(pack, text)) for row, text in plain_statements(pack)]
    assert sum(reached) >= 0.97 * len(reached) > 2000


def glossed(pack, text):
    return pack.english.gloss(normalise(text)).text


def test_an_option_sent_back_in_english_is_the_chinese_option(pack):
    for option in options(pack):
        assert glossed(pack, pack.english.name(option)) == normalise(option).text


def test_no_wording_is_listed_under_two_meanings(pack):
    meanings = defaultdict(set)
    for kind, group in pack.content["english_words"]["words"].items():
        for chinese, phrases in group.items():
            for phrase in spell_out(phrases):
                meanings[pack.english.vocabulary.key(phrase)].add((kind, chinese))
    assert () not in meanings
    assert {key: listed for key, listed in meanings.items() if len(listed) > 1} == {}


@pytest.mark.parametrize(
    "text",
    [
        "1号主变油箱漏油，每3秒一滴",
        "220kV GIS SF6 漏气",
        "10kV Dyn11 配变 ONAN A相 ABB 套管 62℃",
        "0.5MΩ",
        "3 s\n   \n110kV",
    ],
)
def test_chinese_is_left_as_it_is(pack, text):
    normalised = normalise(text)
    assert pack.english.gloss(normalised) is normalised


@pytest.mark.parametrize(
    ("english", "chinese"),
    [
        ("oil leaking from the tank of No. 1 main transformer", "1号主变油箱漏油"),
        ("cracked porcelain on the bushing of transformer 2", "2号变压器套管瓷瓶裂纹"),
        ("the transfomer's radiators have corroded", "变压器散热片锈蚀"),
        ("1号主变 oil leak on the tank", "1号主变油箱漏油"),
        ("a drop every twenty-five seconds", "1滴每二十五秒"),
        ("faster than one drop every 5 s", "一滴每<5s"),
        ("three quarters of the silica gel is discolored", "硅胶4分之三变色"),
        ("two of the six fans have stopped", "风扇共六个有二个停转"),
        ("contact is 18 K hotter than the other phases", "触头比其他相高18k"),
        ("leakage current 1.5 times the initial value", "泄漏电流初始值1.5倍"),
        ("water depth 1,200 mm", "水深1200mm"),
        ("the fibres are not damaged", "未光纤损伤"),
        ("there is no number plate on pole 7", "7号电杆杆号牌缺失"),
    ],
)
def test_english_is_put_in_chinese_words_and_order(pack, english, chinese):
    assert glossed(pack, english) == chinese


LEAK = "main transformer tank leaking oil"


@pytest.mark.parametrize(
    ("messages", "level"),
    [
        ([f"{LEAK}, one drop every 3 seconds, oil level normal"], "严重"),
        ([f"{LEAK} at 30 drops a minute", "below the minimum mark"], "危急"),
        ([f"{LEAK}, 8 s per drop, oil level OK", "sorry, I meant every 2 seconds"], "严重"),
        ([LEAK, "just seeping", "why?"], "一般"),
        (["kite on the body of a 220 kV tower", "Yes, it does"], "严重"),
        (["kite on the body of a 220 kV tower", "No, it doesn't."], "一般"),
        (["main transformer tank is slightly rusty and there is a crack in the bushing"], "危急"),
        (["main transformer tank not leaking but the bushing is cracked"], "危急"),
        (["not only is the main transformer bushing cracked, it is dirty"], "危急"),
        (["Work permit: replacement of the 220 kV fault recorder at Hexi substation"], "IV"),
    ],
)
def test_an_english_conversation_is_graded(pack, messages, level):
    assert reply_to(pack, *messages)["level"] == level


@pytest.mark.parametrize(
    "text",
    [
        "No leaks, rust or cracks on the main transformer tank",
        "Checked the 110 kV disconnectors this morning, everything is fine",
        "my car battery is dead",
        "where shall we have lunch?",
    ],
)
def test_normal_findings_and_other_talk_are_no_defect(pack, text):
    reply = reply_to(pack, text)
    assert (reply["kind"], reply["escalate"]) == ("other", False)


@pytest.mark.parametrize(
    "text",
    [
        "the main transformer conservator is shimmying",
        "main transformer has a shimmying conservator",
        "shimmying at the conservator of the main transformer",
        "main transformer tank is slightly rusty and the bushing is shimmying",
        "main transformer oil level is normal but the conservator is shimmying",
        "the main transformer has not stopped smoking",
        "the disconnector in the gas-filled switchgear will neither open nor close",
        "without warning the main transformer bushing exploded",
    ],
)
def test_an_unknown_defect_or_a_danger_beside_a_negation_escalates(pack, text):
    assert reply_to(pack, text)["escalate"]


def test_marks_land_on_the_words_that_were_typed(pack):
    text = "Oil leaking from the tank of No. 1 main transformer, oil level normal"
    marked = [text[mark["start"] : mark["end"]] for mark in reply_to(pack, text)["marks"]]
    assert sorted(marked) == ["Oil leaking", "main transformer", "oil level normal", "tank"]


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.data())
def test_a_line_is_glossed_alike_whatever_follows_it(pack, data):
    names = st.sampled_from(sorted(pack.content["english_names"].values()))
    glue = st.sampled_from(["of", "no", "and", "on the", ",", "3", "two", "5 s", "over", "主变"])
    line = st.lists(names | glue | st.text(max_size=3), max_size=8).map(" ".join)
    first, second = data.draw(line), data.draw(line)
    alone, both = (pack.english.gloss(normalise(text)) for text in (first, f"{first}\n{second}"))
    assert both.text == f"{alone.text}\n{glossed(pack, second)}"
    spans = [both.source_span(at, at + 1) for at in range(len(both.text))]
    assert spans[: len(alone.text)] == [
        alone.source_span(at, at + 1) for at in range(len(alone.text))
    ]
    assert all(0 <= start < end <= len(both.source) for start, end in spans)
    assert both.text.count("\n") == both.source.count("\n")
