"""Field wording: typos, everyday words, paired readings and what was not understood."""

import pytest

from tests.helpers import OPEN, cited, reply_to


@pytest.mark.parametrize(
    ("text", "row"),
    [
        ("1号主变本体呼吸气堵赛", "D0724"),
        ("1号主变端子箱加热器损环", "D0747"),
        ("220kV母线壁雷器均压环拖落", "D1344"),
        ("110kv刀闸机构箱声锈", "D1412"),
    ],
)
def test_a_homophone_is_mended_and_the_reply_says_so(pack, text, row):
    reply = reply_to(pack, text)
    assert (cited(reply), reply["findings"][0]["link"]) == ([row], "sound")


@pytest.mark.parametrize(
    "text",
    ["申港变1号主变", "强油风冷", "走完了", "全部正常", "10kV高压室", "规定值是3米", "导线没有断"],
)
def test_names_and_everyday_words_are_not_taken_for_typos(pack, text):
    assert pack.homophones.mend(text) == text


@pytest.mark.parametrize(
    ("text", "row"),
    [
        ("1号主变风扇12台有5台不转", "D0816"),
        ("110kV线路3号铁塔螺栓查了200颗，松动14颗", "D0561"),
        ("10kV东圩线9号杆拉线基础埋深不够，设计2米，实测1.4米", "D1546"),
        ("110kV线路3号塔导线距民房5.7米，规定6米", "D0678"),
        ("1号主变油温表不准，表上48，实测62", "D0906"),
        ("220kV避雷器泄漏电流从0.8涨到1.2毫安，天气正常", "D1340"),
        ("SF6断路器套管破损，5×4mm", "D0069"),
        ("1号主变油箱滴油，15滴/min，油位正常", "D0691"),
        ("110kV刀闸基础下沉 引线没绷紧 机构也没变形", "D1388"),
        ("1号主变油箱漏了点油，只是渗", "D0689"),
        ("1号主变套管里的油冒过最上面那条线了", "D0770"),
        ("110kV线路3号塔保护帽有裂纹；地线是7股钢绞线，断了2股", "D0626"),
    ],
)
def test_readings_and_loose_wording_decide_their_row(pack, text, row):
    reply = reply_to(pack, text)
    assert reply["level"] == pack.criteria[row].level
    assert row in cited(reply)


@pytest.mark.parametrize(
    "text",
    [
        "寒潮特巡，各开关压力正常，导线无覆冰，加热器无损坏",
        "刚才以为1号主变冒烟，其实是雾，主变没事",
        "10kV东圩线导线上没挂东西，都正常",
        "晚上吃火锅还是串串，帮我选一个",
    ],
)
def test_an_everyday_word_or_a_false_alarm_is_no_defect(pack, text):
    assert reply_to(pack, text)["kind"] == "other"


@pytest.mark.parametrize(
    "text",
    [
        "昨天发现1号主变油箱冒烟，今天复查油位正常",
        "以为1号主变油箱冒烟是看错，走近一看果然是",
        "1号主变油箱轻微锈蚀，储油柜扭来扭去",
        "SF6断路器缓冲器有点怪没有明显油渍",
        "汽车把杆子撞断了",
        "风电场7号风机齿轮箱打齿",
    ],
)
def test_a_defect_beside_reassuring_or_unknown_words_reaches_a_supervisor(pack, text):
    assert reply_to(pack, text)["escalate"]


def test_wording_that_no_list_has_is_linked_by_likeness_and_confirmed_by_a_supervisor(pack):
    reply = reply_to(pack, "SF6断路器动作计数器不蹦字儿了")
    assert (cited(reply), reply["findings"][0]["link"]) == (["D0099"], "ranker")
    assert reply["escalate"]


def test_a_number_spelled_out_is_no_reading(pack):
    assert reply_to(pack, "二七三六开关SF6压力低闭锁，十十二三")["level"] == "危急"


def test_a_range_can_be_tapped_and_is_shown_as_a_range(pack):
    messages = [OPEN + "，油位正常", "油滴"]
    assert reply_to(pack, *messages)["question"]["options"] == ["< 5s", "≥ 5s", "不知道"]
    reply = reply_to(pack, *messages, "< 5s")
    assert (reply["level"], "滴油间隔：< 5s" in reply["findings"][0]["facts"]) == ("严重", True)


def test_every_option_of_a_question_is_taken_as_its_answer(pack):
    for text in (
        "10kV东圩线3号水泥杆倾斜",
        "110kV刀闸触头发热",
        "1号主变有裂纹",
        "1号主变硅胶变色",
    ):
        question = reply_to(pack, text)["question"]
        for option in question["options"]:
            assert reply_to(pack, text, option)["question"] != question, (text, option)


def test_the_reply_says_what_would_raise_the_level(pack):
    (finding,) = reply_to(pack, "1号主变油箱滴油，8秒一滴，油位正常")["findings"]
    assert finding["outlook"][0] == "如果滴油间隔小于5s，则为严重（D0691）。"


@pytest.mark.parametrize(
    ("text", "where"),
    [
        ("220kV河口变#2主变110kV侧套管裂纹", ("河口变", "2号主变", "220kV")),
        ("今天巡视东山变2号主变压器油箱掉漆", ("东山变", "2号主变", None)),
        ("10kV桑园118线#31杆瓷瓶有裂纹", ("桑园118线", "31号杆塔", "10kV")),
        ("主变套管引线断股", (None, "主变", None)),
    ],
)
def test_station_asset_and_voltage_are_read_for_the_form(pack, text, where):
    (finding,) = reply_to(pack, text)["findings"]
    assert (finding["station"], finding["asset"], finding["voltage"]) == where
