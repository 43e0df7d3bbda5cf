import pytest

from assistant.replies.standards import compose
from knowledge.assets.inventory import current_inventory
from knowledge.assets.models import Station
from knowledge.reading.dialogue import advance
from knowledge.reading.topic import Topic
from tests.helpers import cited, reply_to
from tests.inventories import take_in

EAST = "110kV城东变电站"


@pytest.fixture
def say(db, pack):
    take_in(pack)

    def reply(*messages, home=()):
        stations = Station.objects.filter(name__in=home).values_list("pk", flat=True)
        topic, inventory = Topic(pack), current_inventory(pack).at(stations)
        for message in messages:
            topic, move = advance(topic, message, inventory)
            inventory = inventory.after(message)
        return compose(topic, move)

    return reply


def assets(reply):
    records = (finding["asset_record"] for finding in reply["findings"])
    return [record and f"{record['station']} {record['name']}" for record in records]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        *(
            (f"{said}油箱漏油", "#1主变")
            for said in (
                "城东变1号主变",
                "城东站#1主变",
                "110kV城东变电站 一号主变",
                "城东1#主变压器",
                "我在城东变，01号主变",
                "ZB-0001",
                "zb0001 主变",
                "1号主变（ZB-0001）",
            )
        ),
        ("1号主变油箱漏油，城东变", "#1主变"),
        ("ZB-0001 oil tank leaking", "#1主变"),
        ("城东变 No. 1 main transformer oil tank leaking", "#1主变"),
        ("城东变二号主变10kV侧套管发热", "2号主变压器"),
        ("1101开关SF6压力低告警", "110kV滨河线1101断路器"),
        ("滨河线1101开关SF6压力低告警", "110kV滨河线1101断路器"),
        ("01M00000012345678 SF6压力低告警", "110kV滨河线1101断路器"),
        ("城东变35kV 1号电容器鼓肚", "35kV 1号电容器"),
        ("城东变10kV一段母线压变漏油", "10kV Ⅰ母PT"),
        ("城东变2号主变A相避雷器瓷套破损", "A相避雷器"),
    ],
)
def test_every_way_of_naming_an_asset(say, text, name):
    assert assets(say(text)) == [f"{EAST} {name}"]


@pytest.mark.parametrize(
    "text",
    [
        "1号主变油箱漏油",
        "城东变11号主变油箱漏油",
        "城东变主变油箱漏油",
        "南湖变2201开关SF6压力低告警",
        "新城东变1号主变油箱漏油",
        "城东变临江线1101开关SF6压力低告警",
        "临江线1101开关SF6压力低告警",
        "城东变1号电容器鼓肚",
        "城东变2号主变B相避雷器瓷套破损",
        "城东变1号主变102开关SF6压力低告警",
        "500kV 2201开关SF6压力低告警",
        "城东线12号杆倾斜",
    ],
)
def test_nothing_is_guessed(say, text):
    assert assets(say(text)) == [None]


def test_the_kind_counts_and_the_path_shows_it(say, pack):
    [unlisted] = reply_to(pack, "西山变1号主变声音异常")["findings"]
    [dry] = say("西山变1号主变声音异常")["findings"]
    assert (unlisted["equipment"], dry["equipment"]) == ("油浸变压器", "干式变压器")
    assert dry["path"][0] == {"from": "35kV西山变 1号主变", "relation": "is_a", "to": "干式变压器"}
    assert (dry["station"], dry["voltage"]) == ("35kV西山变", "35kV")


def test_the_voltage_grades_a_job_unless_the_inspector_gives_another(say, pack):
    assert reply_to(pack, "2201开关保护改造")["question"]["fact"] == "电压等级"
    assert say("2201开关保护改造")["level"] == "III"
    assert say("西山变1号电抗器保护改造")["level"] == "IV"
    [told] = say("北郊变110kV 2201开关保护改造")["findings"]
    assert (told["level"], told["voltage"]) == (None, "110kV")
    assert "不一致" in told["asset_note"]


def test_what_the_inspector_saw_stands(say):
    reply = say("西山变1号主变油箱漏油，每3秒一滴，油位正常")
    [finding] = reply["findings"]
    assert (finding["equipment"], reply["level"]) == ("油浸变压器", "严重")
    assert "不一致" in finding["asset_note"]
    assert all(step["relation"] != "is_a" for step in finding["path"])


def test_namesakes_lend_only_what_they_share(say):
    [finding] = say("2号主变声音异常")["findings"]
    assert (finding["equipment"], finding["voltage"]) == ("油浸变压器", None)
    assert "2 台" in finding["asset_note"]


def test_namesakes_of_different_kinds_are_asked_about(say):
    hot = "1号主变接头发热120度"
    asked = say(hot)
    assert asked["level"] is None
    assert {option[:2] for option in asked["question"]["options"]} >= {"干式", "油浸"}
    assert cited(say(hot, "西山变")) == ["D0292"]


def test_the_station_may_come_before_or_after_or_from_the_team(say):
    dry, noise = ["35kV西山变 1号主变"], "1号主变声音异常"
    assert assets(say(noise, "西山变")) == dry
    assert assets(say("到西山变了", noise)) == dry
    assert assets(say("西山变1号电抗器包封开裂", "今天食堂吃什么", noise)) == dry
    assert assets(say(noise, home=["35kV西山变"])) == dry
    assert assets(say(f"西山变{noise}", home=[EAST])) == dry
    assert assets(say(f"西山变{noise}", "我现在去城东变")) == dry
    assert assets(say("到西山变了", "到南湖变了", noise)) == [None]
    assert assets(say("2201开关SF6压力低告警", home=[EAST])) == [None]


def test_each_finding_has_its_own_asset(say):
    reply = say("城东变1号主变油箱漏油，北郊变2号主变呼吸器硅胶变色")
    assert assets(reply) == [f"{EAST} #1主变", "220kV北郊变 2号主变"]


def test_a_lines_voltage_tells_it_from_its_namesake(say):
    assert assets(say("10kV城东线12号杆倾斜")) == ["10kV城东线 12号杆"]


def test_many_namesakes_are_counted_and_not_fetched(db, pack):
    rows = (f"第{number}变,7号主变,干式变压器" for number in range(60))
    take_in(pack, "\n".join(["站名,名称,类型", *rows]))
    reply = compose(*advance(Topic(pack), "7号主变声音异常", current_inventory(pack)))
    [finding] = reply["findings"]
    assert (finding["equipment"], finding["asset_record"]) == ("干式变压器", None)
    assert "60 台" in finding["asset_note"]


def test_a_site_without_assets_has_no_inventory(db, pack):
    assert current_inventory(pack) is None


def test_a_low_voltage_chooses_no_standard(say, pack):
    take_in(pack, "站名,名称,电压\n城东变,1号蓄电池组,220V")
    leak = "城东变1号蓄电池漏液"
    assert assets(say(leak)) == [f"{EAST} 1号蓄电池组"]
    assert cited(say(leak)) == cited(reply_to(pack, leak))


def test_an_arrival_is_no_defect(pack):
    assert reply_to(pack, "我在北郊变")["kind"] == "other"
