import csv

import pytest

from benchmarks.prose import SETS, outcome
from knowledge.importing.prose import Setting, read_condition
from knowledge.importing.prose.language import plain, without_filler

LEAK, HEAT, STRANDS, TILT, LOOSE = "D0691", "D0078", "D0053", "D1418", "D0063"
PUMP = Setting("离心泵", "泵体", "轴承", "过热")


def read(pack, prose, where):
    row = pack.criteria.get(where)
    setting = Setting(row.equipment, row.component, row.part, row.phenomenon) if row else where
    return read_condition(pack, prose, setting)


@pytest.mark.parametrize(
    ("prose", "where", "when"),
    [
        ("热点温度≥110℃或δ≥95%", HEAT, "热点温度 >= 110 ℃ | 相对温差 >= 95 %"),
        ("热点温度≥110℃或δ≥95%", Setting(), "热点温度 >= 110 ℃ | 相对温差 >= 95 %"),
        ("漏油速度每滴时间不快于5s，且油位正常", LEAK, "滴油间隔 >= 5 s & 油位 = 正常"),
        ("熱點溫度＞＝１１０℃。", HEAT, "热点温度 >= 110 ℃"),
        ("热点温度大于或等于一百一十度", HEAT, "热点温度 >= 110 ℃"),
        ("80℃＜热点温度≤90℃", HEAT, "热点温度 > 80 ℃ & 热点温度 <= 90 ℃"),
        ("热点温度不在80~90℃之间", HEAT, "热点温度 < 80 ℃ | 热点温度 > 90 ℃"),
        ("截面损失7%（含）至25%（不含）", STRANDS, "截面损失 >= 7 % & 截面损失 < 25 %"),
        ("截面损失超过三分之一", STRANDS, "截面损失 > 1/3"),
        ("超过7%但不足百分之二十五", STRANDS, "截面损失 > 7 % & 截面损失 < 25 %"),
        ("温升高于55K", "D1846", "温升 > 55 K"),
        ("电容偏差超过±5%", "D1760", "电容偏差 < -5 % | 电容偏差 > 5 %"),
        ("手动或自动不能切换", "D1137", "手动可切换 = 否 | 自动可切换 = 否"),
        ("无直流接地、回路短路", "D0745", "直流接地 = 否 & 回路短路 = 否"),
        ("指示不再变化", "D0179", "指示可变化 = 否"),
        ("对运行无影响", LOOSE, "影响运行 = 否"),
        ("中度污秽，无明显放电", Setting(), "程度 = 中度 & 明显放电 = 否"),
        (
            "水泥杆倾斜度≥3%，铁塔≥2%",
            TILT,
            "杆型 = 水泥杆 & 倾斜度 >= 3 % | 杆型 = 铁塔 & 倾斜度 >= 2 %",
        ),
        (
            "（热点温度>80℃或δ≥80%）且影响运行",
            HEAT,
            "热点温度 > 80 ℃ & 影响运行 = 是 | 相对温差 >= 80 % & 影响运行 = 是",
        ),
        ("符合下列情形之一：1）油流；2）喷油", LEAK, "漏油形态 = 油流 | 漏油形态 = 喷油"),
        ("严重锈蚀（大于截面直径或厚度30％）", "D1693", "程度 = 严重 | 锈蚀深度 > 30 %"),
        (
            "轻度锈蚀（深度小于20%）",
            PUMP._replace(phenomenon="锈蚀"),
            "程度 = 轻微 | 锈蚀深度 < 20 %",
        ),
        ("锈蚀后截面损失超出17%", "D0598", "截面损失 > 17 %"),
        ("弧垂达到设计值的110%～120%", "D1478", "弧垂比例 >= 110 % & 弧垂比例 <= 120 %"),
        ("热点温度>80℃，δ≥80%（满足其一）", HEAT, "热点温度 > 80 ℃ | 相对温差 >= 80 %"),
        ("污秽严重，表面有明显放电", "D1825", "程度 = 严重 & 明显放电 = 是"),
        ("防爆膜变形", "D0004", ""),
        ("轴承温度＞95℃或冒烟", PUMP, "轴承温度 > 95 ℃ | 冒烟 = 是"),
    ],
)
def test_prose_is_read_with_no_flag(pack, prose, where, when):
    parsed = read(pack, prose, where)
    assert (parsed.when, parsed.flags) == (when, [])


@pytest.mark.parametrize(
    ("prose", "where"),
    [
        ("视现场情况而定", HEAT),
        ("热点温度≥110℃且经专家评估认为有风险", HEAT),
        ("夜间热点温度≥110℃", HEAT),
        ("持续10分钟热点温度>80℃", HEAT),
        ("热点温度不应超过80℃", HEAT),
        ("热点温度110℃左右", HEAT),
        ("热点温度超过8O℃", HEAT),
        ("热点温度>90℃且<80℃", HEAT),
        ("热点温度>90℃（或", HEAT),
        ("可能影响运行", LOOSE),
    ],
)
def test_what_is_not_read_whole_becomes_a_question_in_its_own_words(pack, prose, where):
    parsed = read(pack, prose, where)
    ((name, entry),) = parsed.needs["facts"]["facts"].items()
    assert parsed.is_question and parsed.flags
    assert parsed.when == f"{name} = 是" and prose in entry["ask"]


@pytest.mark.parametrize(
    ("prose", "where"),
    [
        ("热点温度>80℃，δ≥80%", HEAT),
        ("热点温度>80℃或δ≥80%且影响运行", HEAT),
        ("热点温度>110", HEAT),
        ("每滴快于5s；油位正常", LEAK),
        ("漏油速度超过每滴5s", LEAK),
        ("泄漏电流超过初始值20%", "D0208"),
        ("绝缘电阻下降到初值的70%以下", "D1826"),
        ("回路电阻大于50mΩ", "D1583"),
        ("严重影响运行", LOOSE),
        ("无备用或影响运行", "D0809"),
        ("连杆轻微变形，尚能操作到位", "D0458"),
        ("壳体开裂且有电解液漏出", "D1113"),
        ("稳压精度超过±0.5%", "D1161"),
        ("不平衡电流达到报警值", Setting()),
    ],
)
def test_what_could_mean_two_things_is_flagged(pack, prose, where):
    assert read(pack, prose, where).flags


def test_an_opening_case_holds_for_each_alternative(pack):
    when = read(pack, "水泥杆横向裂纹宽度>0.5mm或横向裂纹长度超过周长的1/3", "D1423").when
    assert [terms.startswith("杆型 = 水泥杆") for terms in when.split(" | ")] == [True, True]


def test_a_loose_repeat_of_the_defect_is_left_out_with_a_flag(pack):
    parsed = read(pack, "表内进水，已无法正常监视", "D1355")
    assert parsed.when == "可正常监视 = 否" and "表内进水" in parsed.flags[0]


def test_a_bare_below_includes_its_figure_unless_its_neighbour_does(pack):
    alone, paired = (read(pack, p, STRANDS) for p in ("7%以下", "7%以下且影响运行；7%及以上"))
    assert alone.when == "截面损失 <= 7 %" and alone.notes
    assert paired.when.startswith("截面损失 < 7 %")


def test_no_value_of_a_fact_is_taken_for_filler(pack):
    words = (value if not f.is_yes_no else n for n, f in pack.facts.items() for value in f.values)
    idle = {word for word in words if not without_filler(plain(word))}
    assert [word for word in idle if not read(pack, word, PUMP).when] == []


def test_the_development_set_meets_the_target(pack):
    with (SETS / "standard.csv").open(encoding="utf-8") as file:
        outcomes = [outcome(pack, case, in_row=True) for case in csv.DictReader(file)]
    assert outcomes.count("right") >= 0.9 * len(outcomes)
    assert "wrong, no flag" not in outcomes
