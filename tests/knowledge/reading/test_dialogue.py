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
