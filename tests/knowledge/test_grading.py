"""The rules of docs/grading.md, from words to verdict."""

import random

import pytest

from knowledge.grading import grade
from knowledge.pack import DEFECT
from tests.helpers import DECIDED, OPEN, cited, reply_to
from training.generation import satisfying


def test_the_highest_true_row_decides(pack):
    reply = reply_to(pack, "220kV变电站刀闸触头115度，相对温差85%")
    assert (reply["level"], cited(reply), reply["escalate"]) == ("危急", ["D1392"], True)


def test_it_is_open_while_no_row_is_true(pack):
    reply = reply_to(pack, OPEN)
    assert (reply["level"], reply["possible_levels"]) == (None, ["一般", "严重", "危急"])
    assert reply["question"]["fact"] == "漏油形态"
    assert not reply["escalate"]


def test_it_is_open_while_a_higher_row_is_half_met(pack):
    reply = reply_to(pack, "1号主变套管渗油")
    assert (reply["level"], reply["possible_levels"]) == (None, ["严重", "危急"])
    assert reply["question"]["fact"] == "油迹瓷裙比例"


def test_a_higher_row_that_nothing_points_to_is_shown_and_not_asked(pack):
    reply = reply_to(pack, "1号主变呼吸器硅胶变色四分之三")
    assert (reply["level"], reply["question"]) == ("一般", None)
    assert [clause["id"] for clause in reply["findings"][0]["would_be"]] == ["D0726"]


def test_overheating_keeps_its_level_and_asks_for_the_hot_spot(pack):
    reply = reply_to(pack, "1号主变套管线夹发热，相间温差8K")
    assert (reply["level"], reply["question"]["fact"]) == ("一般", "热点温度")


@pytest.mark.parametrize(
    ("text", "at_least"),
    [
        ("10kV柱上刀闸接头120度", "严重"),
        ("10kV柱上刀闸接头95度，相间温差32K", "严重"),
        ("SF6断路器连接引线断股，截面损失7%", "一般"),
        ("1号主变套管线夹发热，相间温差20K", "一般"),
    ],
)
def test_a_reading_outside_the_bands_is_not_decided_and_escalates(pack, text, at_least):
    reply = reply_to(pack, text)
    assert (reply["level"], reply["escalate"]) == (None, True)
    assert reply["possible_levels"][0] == at_least
    assert reply["suggested_level"] in reply["possible_levels"]


def test_a_critical_reading_outranks_a_hole(pack):
    assert reply_to(pack, "10kV东圩线3号杆导线接头95度，相间温差5K")["level"] == "危急"


def test_several_defects_take_the_highest_unless_one_could_be_higher(pack):
    assert reply_to(pack, DECIDED + "；端子箱轻微锈蚀")["level"] == "严重"
    reply = reply_to(pack, "1号主变端子箱受潮；油枕漏油")
    assert (reply["level"], reply["possible_levels"]) == (None, ["严重", "危急"])
    settled = reply_to(pack, "1号主变呼吸器堵塞；油枕漏油")
    assert (settled["level"], settled["question"]) == ("危急", None)


def test_where_two_phenomena_grade_one_reading_differently_it_asks(pack):
    reply = reply_to(pack, "1号主变套管发热，相间温差6K")
    assert (reply["level"], reply["question"]["options"][:2]) == (None, ["发热", "表面温升异常"])


def test_protection_devices_always_go_to_a_supervisor(pack):
    reply = reply_to(pack, "10kV配电室保护装置对时不准")
    assert (reply["level"], reply["escalate"]) == ("严重", True)


def test_facts_that_meet_a_row_never_grade_below_it(pack):
    chance, rank = random.Random(0), pack.scales[DEFECT].rank
    for subject in (subject for subject in pack.subjects if subject.kind == DEFECT):
        for row in subject.criteria:
            for terms in row.condition.alternatives:
                verdict = grade(pack, subject, satisfying(pack, terms, chance))
                assert rank(verdict.at_least) >= rank(row.level), row.id
