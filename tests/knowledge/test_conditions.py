import pytest

from knowledge.conditions import Condition, PackError

LEAK = "漏油形态 = 油流 | 滴油间隔 < 5 s & 油位 = 低于下限"


def one(value):
    return frozenset({value})


@pytest.mark.parametrize(
    ("facts", "truth", "is_half_met"),
    [
        ({}, None, False),
        ({"漏油形态": one("油流")}, True, False),
        ({"滴油间隔": 3.0}, None, True),
        ({"滴油间隔": 3.0, "油位": one("低于下限")}, True, False),
        ({"滴油间隔": 5.0}, None, False),
        ({"滴油间隔": 5.0, "漏油形态": one("油滴")}, False, False),
        ({"滴油间隔": frozenset(), "漏油形态": one("渗油")}, False, False),
    ],
)
def test_three_valued_truth(pack, facts, truth, is_half_met):
    condition = Condition.parse(LEAK, pack.units)
    assert condition.truth(facts) is truth
    assert bool(condition.half_met(facts)) is is_half_met


def test_units_and_fractions_are_converted_and_thresholds_are_exact(pack):
    assert Condition.parse("沉降 >= 15 cm", pack.units).truth({"沉降": 150 * 0.001})
    assert not Condition.parse("比例 > 2/3", pack.units).truth({"比例": 4 / 6})
    assert not Condition.parse("损失 > 7 %", pack.units).truth({"损失": 7 * 0.01})


@pytest.mark.parametrize(
    "text",
    ["__import__('os').getcwd()", "温度 >", "温度 > 高", "温度 > 5 光年", "a = 1 & ", "a > 1/0"],
)
def test_anything_else_is_refused(pack, text):
    with pytest.raises(PackError, match="读不懂"):
        Condition.parse(text, pack.units)
