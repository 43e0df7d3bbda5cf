import pytest

from knowledge.reading.dialogue import Move, advance, resume
from tests.helpers import DECIDED, JOB, OFF_TOPIC, OPEN, cited, reply_to


@pytest.mark.parametrize(
    ("messages", "level", "row"),
    [
        ([OPEN, "渗油"], "一般", "D0689"),
        ([OPEN, "油滴", "3", "正常"], "严重", "D0691"),
        ([OPEN, "一分钟20滴", "油位低于下限了"], "危急", "D0692"),
        ([DECIDED, "数错了，是8秒一滴"], "一般", "D0690"),
        ([OPEN, OFF_TOPIC, "渗油"], "一般", "D0689"),
        (["1号主变油箱滴油", "不对，是套管"], "危急", "D0769"),
        (["1号主变漏油", "套管", "油滴"], "危急", "D0769"),
        (["1号主变油箱", "冒烟了"], "危急", "D0696"),
        (["冒烟了", "1号主变油箱"], "危急", "D0696"),
        (["1号主变潜油泵振动", "没有"], "严重", "D0813"),
        (["母差保护改造", "110kV"], "IV", "J06"),
        ([DECIDED, "端子箱掉漆"], "一般", "D0742"),
        ([OPEN, "2号主变端子箱掉漆"], "一般", "D0742"),
        ([OPEN, JOB], "IV", "J06"),
    ],
)
def test_a_conversation_ends_decided(pack, messages, level, row):
    reply = reply_to(pack, *messages)
    assert (reply["level"], cited(reply)) == (level, [row])


@pytest.mark.parametrize(
    "messages",
    [
        ["220kV断路器SF6压力低闭锁", "后台有告警"],
        ["1号主变油箱漏油成油流", "旁边还有些渗油"],
        ["110kV刀闸触头发热135度", "B相45度"],
        ["1号主变油箱冒烟", "其实是先渗油后来才这样的"],
        ["1号主变油箱冒烟", "油位指示不对，看不清"],
        ["1号主变油箱渗油", "为什么冒烟了"],
    ],
)
def test_only_a_correction_lowers_a_level_and_a_question_can_raise_one(pack, messages):
    assert reply_to(pack, *messages)["level"] == "危急"


def test_a_correction_withdraws_a_symptom_with_its_readings(pack):
    assert cited(reply_to(pack, OPEN, "每3秒一滴，油位正常", "不对，是冒烟")) == ["D0696"]
    assert reply_to(pack, "1号主变油箱冒烟", "看错了，没有冒烟")["kind"] == "other"
    assert reply_to(pack, "1号主变油箱冒烟", "没有冒烟")["level"] == "危急"


def test_moving_on_from_an_open_question_is_pointed_out(pack):
    assert "还没有定级" in reply_to(pack, OPEN, JOB)["remark"]


def test_why_repeats_the_assessment_with_its_reasons(pack):
    reply = reply_to(pack, DECIDED, "为什么")
    assert (reply["level"], reply["text"]) == ("严重", DECIDED)
    assert "D0691" in reply["message"]


def test_not_knowing_moves_on_and_then_escalates(pack):
    assert reply_to(pack, OPEN, "不知道")["question"]["fact"] != "漏油形态"
    reply = reply_to(pack, OPEN + "，3秒一滴", "不知道")
    assert (reply["level"], reply["question"], reply["escalate"]) == (None, None, True)


def test_an_answer_that_is_not_understood_keeps_the_question(pack):
    assert reply_to(pack, OPEN, "那个嘛")["question"] == reply_to(pack, OPEN)["question"]


def test_a_fact_about_another_asset_answers_nothing(pack):
    topic, move = advance(resume(pack, [OPEN + "，3秒一滴"]), "2号主变油位正常")
    assert (topic.level, move) == (None, Move.ASIDE)
