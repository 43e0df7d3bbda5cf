import pytest

from classifiers.text import normalise
from knowledge.reading.text.quantities import find_quantities


def measured(pack, text):
    return [q for q in find_quantities(pack, normalise(text).text) if q.dimension]


@pytest.mark.parametrize(
    ("text", "value", "dimension"),
    [
        ("一百一十度", 110, "degree"),
        ("零下5℃", -5, "degree"),
        ("六点五欧", 6.5, "resistance"),
        ("0.45GΩ", 4.5e8, "resistance"),
        ("两千欧", 2000, "resistance"),
        ("三分之二", 2 / 3, "ratio"),
        ("百分之三十二", 0.32, "ratio"),
        ("六成五", 0.65, "ratio"),
        ("一半", 0.5, "ratio"),
        ("一米二", 1.2, "length"),
        ("半分钟", 30, "time"),
        ("1.5cm²", 150, "area"),
    ],
)
def test_reads_a_quantity(pack, text, value, dimension):
    (quantity,) = measured(pack, text)
    assert (quantity.high, quantity.dimension) == (pytest.approx(value), dimension)


@pytest.mark.parametrize("text", ["三四秒", "3-4秒", "3到4秒"])
def test_reads_a_range(pack, text):
    (quantity,) = measured(pack, text)
    assert (quantity.low, quantity.high) == (3, 4)


def test_under_and_over_fall_on_their_side_of_the_figure(pack):
    assert measured(pack, "不到5秒")[0].high < 5 < measured(pack, "5秒以上")[0].low


@pytest.mark.parametrize("text", ["2631开关", "青横2K35线", "第4组", "3号", "SF6", "1A相", "1/0"])
def test_names_are_not_quantities(pack, text):
    assert measured(pack, text) == []
