"""One message at a time. The texts and their labels are model-written."""

import pytest

from tests.helpers import DECIDED, JOB, OFF_TOPIC, cited, reply_to


@pytest.mark.parametrize(
    ("text", "level", "row"),
    [
        (DECIDED, "严重", "D0691"),
        ("２號主變油枕漏油，每分鐘６滴，油位正常", "一般", "D0702"),
        ("3号主变油箱漏油，两秒一滴，油位看不到了", "危急", "D0692"),
        ("1号主变有载开关轻瓦斯发信，重瓦斯未动作", "一般", "D0884"),
        ("1号主变轻瓦斯发信", "严重", "D0896"),
        ("1号主变油箱无渗油，但是在冒烟", "危急", "D0696"),
        ("1号主变油箱冒烟已停止", "危急", "D0696"),
        ("1号主变吸湿器的硅胶罐裂了", "一般", "D0727"),
        ("220kV刀闸触头A相72度，另外两相25度，环温23度", "危急", "D1392"),
        ("220kV西山变避雷器瓷套有裂纹", "危急", "D1342"),
        ("10kV西山线5号杆避雷器瓷套有裂纹", "严重", "D1724"),
        ("220kV西山线5号塔基础轻微沉降", "一般", "D0502"),
        ("110kV西山变GIS断路器频繁打压", "严重", "D1320"),
        (JOB, "IV", "J06"),
        ("220kV西山变110kV母差保护技改", "IV", "J06"),
        ("220kV常规检修", "V", "J05"),
        ("220kV线路保护改造，一次设备停电", "III", "J10"),
    ],
)
def test_decides_and_cites(pack, text, level, row):
    reply = reply_to(pack, text)
    assert (reply["level"], cited(reply)) == (level, [row])
    assert reply["escalate"] is (level in ("危急", "III"))


@pytest.mark.parametrize(
    "text",
    [
        OFF_TOPIC,
        "我的车油箱漏油",
        "家里开关坏了",
        "1号主变巡视正常，无渗油、锈蚀，未见套管裂纹和破损",
        "1号主变上层油温60度",
        "1号主变",
    ],
)
def test_finds_nothing(pack, text):
    reply = reply_to(pack, text)
    assert (reply["kind"], reply["level"], reply["suggested_level"]) == ("other", None, None)
    assert (reply["findings"], reply["escalate"]) == ([], False)


@pytest.mark.parametrize(
    "text",
    [
        "消弧线圈端子箱进水",
        "1号主变爬梯生锈",
        "220kV母差保护装置黑屏",
        "1号主变油箱怪怪的",
        "1号主变机构箱里那个东西，推了几回都不搭理人",
        "1号主变油位正常，就是摸着黏手",
        "10kV柱上开关回路电阻135微欧",
        "着火了",
        "500kV母线保护改造",
        "220kV线路保护改造，不停电",
    ],
)
def test_what_no_row_covers_gets_a_suggestion_and_a_supervisor_but_no_citation(pack, text):
    reply = reply_to(pack, text)
    assert (reply["level"], cited(reply), reply["escalate"]) == (None, [], True)
    assert reply["suggested_level"]


@pytest.mark.parametrize(
    "text",
    [
        "1号主变冒烟保护未动作",
        "110kV断路器拒分无报警",
        "医院的电缆着火了",
        "刚吃完饭看见开关冒烟了",
        "汽车把杆子撞断了",
        "有人触电了",
        "10kV线路导线掉到马路上",
        "1号主变检查时油从顶上涌出来",
        "1号主变油位正常，里面有开锅的声音",
        "1号主变套管黏糊糊的，油箱轻微锈蚀",
        "220kV断路器SF6压力低告警，表针已经到零",
        "110kV刀闸触头发热，A相140，B相60度，C相58度",
        "220kV常规检修及保护消缺",
        "220kV继电保护常规检修和校验",
        "主变" + "锈" * 1998,
    ],
    ids=lambda text: text[:12],
)
def test_nothing_talks_a_danger_down(pack, text):
    assert reply_to(pack, text)["escalate"]


@pytest.mark.parametrize(
    "facts",
    [
        "3秒一滴，油位低于正常值",
        "3秒一滴，不知道油位是否正常",
        "3秒一滴，油位正常吗",
        "3秒一滴，2号主变油位正常",
        "一分钟几十滴，油位正常",
        "10分钟前发现的，一滴接一滴，油位正常",
        "之前是渗油，现在不好说",
    ],
)
def test_what_is_not_plainly_stated_is_asked(pack, facts):
    reply = reply_to(pack, f"1号主变油箱漏油，{facts}")
    assert (reply["level"], bool(reply["question"])) == (None, True)


def test_a_fact_that_is_the_worse_defect_is_a_finding_too(pack):
    assert cited(reply_to(pack, "1号主变油箱渗油，油位看不到了")) == ["D0689", "D0709"]


@pytest.mark.parametrize(
    "rest", ["套管飞了一半", "另外围墙倒了", "还变形了", "已跳闸", "顶上有火光"]
)
def test_a_known_defect_does_not_hide_an_unknown_one(pack, rest):
    reply = reply_to(pack, f"1号主变油箱轻微锈蚀，{rest}")
    assert (len(reply["findings"]), reply["escalate"]) == (2, True)


def test_an_uncovered_job_shows_its_nearest_rows_and_may_be_level_one(pack):
    reply = reply_to(pack, "500kV母线保护改造")
    assert reply["findings"][0]["related"][0]["id"] == "J06"
    assert "I 或 II" in reply["message"]


def test_a_job_does_not_hide_a_defect(pack):
    reply = reply_to(pack, f"{JOB}时发现1号主变油箱冒烟")
    assert (reply["kind"], reply["level"], set(cited(reply))) == (
        "defect",
        "危急",
        {"D0696", "J06"},
    )


def test_two_assets_keep_their_own_facts(pack):
    findings = reply_to(pack, "1号主变油箱渗油；2号主变油箱漏油，已成油流")["findings"]
    assert [finding["level"] for finding in findings] == ["一般", "危急"]


def test_an_unnamed_part_is_asked_for_not_guessed(pack):
    reply = reply_to(pack, "1号主变有裂纹")
    assert (reply["level"], reply["question"]["fact"]) == (None, "部位")


def test_marks_point_into_the_inspectors_own_text(pack):
    reply = reply_to(pack, "🙂30℃天，１號主變油箱漏油，油位正常")
    marked = [(reply["text"][m["start"] : m["end"]], m["role"]) for m in reply["marks"]]
    assert marked == [
        ("主變", "thing"),
        ("油箱", "thing"),
        ("漏油", "symptom"),
        ("油位正常", "fact"),
    ]
