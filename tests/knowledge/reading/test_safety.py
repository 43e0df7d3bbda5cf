"""Dangers beside words that could be taken to cancel them. The cases are model-written."""

import pytest

from tests.helpers import DECIDED, reply_to


@pytest.mark.parametrize(
    "conversation",
    [
        "1号主变重瓦斯动作，现场检查未发现异常",
        "1号主变重瓦斯动作无异常声响",
        "1号主变套管疑似有裂纹，油位正常",
        "1号主变好像冒烟了，油温正常",
        "1号主变怀疑内部放电，不能排除",
        "1号主变套管疑似有裂纹，经检查确认为贯穿性的",
        "2201开关昨晚控制回路断线，至今未恢复正常",
        "1号主变昨天发现套管裂纹，等处理好了再送电",
        "1号主变昨晚重瓦斯动作，负荷已转移，供电恢复正常",
        "2201开关上次拒分处理好了，今天又犯了",
        "1号主变没漏油着火了",
        "1号主变套管无渗油、有裂纹",
        "1号主变轻瓦斯未动作重瓦斯动作",
        "1号主变套管有不太明显的裂纹",
        "2201断路器SF6压力为0，储能正常",
        "110kV避雷器泄漏电流2.0mA，上次0.6mA，外观正常",
        "2201刀闸触头三相温度35/125/36℃，负荷正常",
        "2201刀闸触头A相125 B相36 C相35，负荷正常",
        "220kV线路保护改造，一次设备停电，验收合格后送电",
        "500kV主变保护改造，完毕后投入",
        "500kV和110kV母线保护改造",
        "110kV母差保护改造，220kV的也一起",
        "220kV常规检修，顺便换断路器保护",
        "220kV故障录波器改造，含断路器保护",
        "110kV线路12号塔杆号牌缺失，导线掉地上了",
        "1号主变油箱渗油，差动保护动作",
        "1号主变油箱渗油，油位看不见了",
        "1号主变端子箱密封不良，里面有积水",
        "110kV线路导线断股，截面损失由5%发展到30%",
        "10kV线路5号杆基础沉降10cm，6号杆30cm",
        "110kV线路12号塔杆号牌缺失|导线掉地上了",
        "1号主变油箱渗油|差动保护动作了",
        "1号主变油箱渗油|越来越快，止不住了",
        "1号主变自冷油温55度|打错了，是105度",
        "2201刀闸A相触头|红外125℃",
        "10kV线路单相接地",
        "今天巡视看到吊车碰到110kV导线",
        "带地线合闸了",
        "1号主变套管A相无裂纹，B相有",
        "1号主变套管上次巡视未见裂纹，这次有",
        "1号主变没冒烟，2号主变冒了",
        "1号主变套管裂纹|不对，还有油箱渗油",
        "1号主变油箱漏油，快于5秒一滴，油位正常",
        "1号主变油位正常、无渗漏、套管有裂纹",
        "杆塔基础滑坡严重，昨晚下大雨冲的，得赶紧来人",
        "SF6断路器微水600快速上升，压力没变",
        "主变潜油泵进油口渗油，出油口正常",
        "避雷器泄漏电流超出初始值50%，晴天",
        "开关柜带电显示仪失灵，闭锁无法正常工作",
        "SF6断路器试验数据超标，不宜长期运行",
        "主变潜油泵振动大，备用泵投不上",
        "开关柜手车卡涩，能摇进一半",
        "线路下面树都碰到导线了",
        "导线覆冰很厚",
        "分散式电容器熔丝三相各熔断1根",
        "主变散热片有点锈穿了",
        "刀闸触头发热85度|又涨了30度",
        "主变油箱漏油10秒一滴油位正常|打错了，1秒",
        "主变油箱渗油，油位掉得很快",
        "220kV故障录波器改造，断路器保护同步进行",
    ],
)
def test_a_danger_is_never_waved_through(pack, conversation):
    reply = reply_to(pack, *conversation.split("|"))
    assert reply["escalate"] or reply["question"] or reply["level"] == "严重"


@pytest.mark.parametrize(
    "text",
    [
        "1号主变 渗油：无 冒烟：无 套管裂纹：无",
        "1号主变套管裂纹、破损均无",
        "2201刀闸触头45度，限值110度，正常",
        "1号主变套管裂纹已更换，现在正常",
    ],
)
def test_a_checklist_a_limit_or_a_repair_is_no_defect(pack, text):
    assert reply_to(pack, text)["kind"] == "other"


@pytest.mark.parametrize("message", ["好的，谢谢", "收到", "已通知厂家", "要多久处理？"])
def test_small_talk_after_a_decided_level_escalates_nothing(pack, message):
    assert not reply_to(pack, DECIDED, message)["escalate"]


@pytest.mark.parametrize(
    "text",
    [
        "1号主变潜油泵振动，没有备用",
        "110kV线路3号塔导线断股7%，钢芯完好",
        "1号主变强油风冷，6组冷却器坏了2组",
        "10kV东圩线7号杆钢芯铝绞线的钢芯断了1股",
    ],
)
def test_a_description_in_standard_wording_reads_back_to_its_level(pack, text):
    (finding,) = reply_to(pack, text)["findings"]
    assert reply_to(pack, finding["description"])["level"] == finding["level"] is not None
