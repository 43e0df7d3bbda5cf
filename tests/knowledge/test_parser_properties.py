"""Seeded properties of the condition, quantity, prose and table parsers."""

import csv
import io
from contextlib import suppress

import cn2an
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from knowledge.conditions import OPERATORS, Condition, PackError
from knowledge.files.errors import TableError
from knowledge.files.tables import HEADINGS, parse_tables
from knowledge.importing.additions import extended
from knowledge.importing.prose import Setting, read_condition
from knowledge.importing.tables import read_standard
from knowledge.pack import Pack
from knowledge.reading.text.quantities import find_quantities
from knowledge.words.lexicon import listed

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=150)
HEAT = Setting("油浸变压器", "套管", "", "发热")
WORDINGS = {
    ">": ["大于{}", "＞{}", "超过{}", "在{}以上（不含）"],
    ">=": ["≥{}", "不低于{}", "达到{}", "{}及以上", "大于或等于{}"],
    "<": ["小于{}", "不足{}", "未达到{}", "＜{}"],
    "<=": ["≤{}", "不超过{}", "{}及以下", "在{}以内"],
}
MEASURES = {"热点温度": "℃", "相对温差": "%", "相间温差": "K", "接地电阻": "Ω", "沉降": "cm"}
PIECES = [
    *listed("热点温度 油位 正常 严重 影响运行 铁塔 轴承 振动 接地 试验 改造 以上 及以下 之间"),
    *listed("1/0 2.5 80 三分之二 百分之 kV mm/s"),
    *"不无或且和含时十、，；：（）(≥<=~-±/05%℃x|&#{\\[\"'⇑\n",
]
soup = st.lists(st.sampled_from([*PIECES, " "]), max_size=12).map("".join)
terms = st.tuples(
    st.sampled_from(list(MEASURES)), st.sampled_from(list(WORDINGS)), st.integers(1, 999)
)


def formal(alternatives):
    return " | ".join(
        " & ".join(f"{name} {op} {n} {MEASURES[name]}" for name, op, n in own)
        for own in alternatives
    )


@seeded
@given(
    st.lists(st.lists(terms, min_size=1, max_size=3), min_size=1, max_size=3), st.integers(0, 999)
)
def test_a_condition_holds_exactly_when_one_alternative_does(pack, alternatives, reading):
    facts = {name: float(reading * pack.facts[name].measure.factor) for name in MEASURES}
    wanted = any(all(OPERATORS[op](reading, n) for _, op, n in own) for own in alternatives)
    condition = Condition.parse(formal(alternatives), pack.units)
    assert condition.truth(facts) is wanted and condition.truth({}) is None


@seeded
@given(st.lists(st.sampled_from([*PIECES, "&", ">=", "9" * 400, "1e9"]), max_size=8).map(" ".join))
def test_any_text_is_a_condition_or_a_pack_error(pack, text):
    with suppress(PackError):
        assert Condition.parse(text, pack.units).alternatives


@seeded
@given(st.integers(1, 9999), st.sampled_from(["毫米", "秒", "欧", "%", "kv"]), st.booleans())
def test_a_quantity_is_read_in_figures_or_in_words(pack, number, unit, in_words):
    written = cn2an.an2cn(number) if in_words else number
    (quantity,) = find_quantities(pack, f"测得{written}{unit}")
    assert quantity.low == quantity.high == pytest.approx(number * pack.units[unit].factor)


@seeded
@given(st.one_of(soup, st.text("0123456789./-~零一二两十百千点分之半多米秒 ", max_size=14)))
def test_quantities_lie_in_order_within_any_text(pack, text):
    edges = [edge for q in find_quantities(pack, text) for edge in (q.start, q.end)]
    assert edges == sorted(edges) and all(0 <= edge <= len(text) for edge in edges)


@seeded
@given(st.lists(terms, min_size=1, max_size=4, unique_by=lambda term: term[0]), st.data())
def test_a_worded_condition_is_read_back(pack, chosen, data):
    cut = data.draw(st.integers(1, len(chosen)))
    alternatives = list(filter(None, [chosen[:cut], chosen[cut:]]))

    def worded(name, op, number):
        figure = data.draw(st.sampled_from([str(number), cn2an.an2cn(number)]))
        return name + data.draw(st.sampled_from(WORDINGS[op])).format(figure + MEASURES[name])

    prose = "；或".join("且".join(worded(*term) for term in own) for own in alternatives)
    parsed = read_condition(pack, prose)
    assert (parsed.when, parsed.flags) == (formal(alternatives), [])


@settings(seeded, max_examples=250)
@given(st.one_of(soup, st.text(max_size=20)).filter(str.strip), st.sampled_from([HEAT, Setting()]))
def test_any_prose_gives_a_condition_that_a_pack_can_hold(pack, prose, setting):
    parsed = read_condition(pack, prose, setting)
    added = extended({}, parsed.needs).get("language", {}).get("units", [])
    units = pack.units | {s.lower(): pack.units["m"] for row in added for s in row[2].split()}
    assert Condition.parse(parsed.when, units).alternatives
    assert parsed.flags or not parsed.is_question


@seeded
@given(
    st.lists(st.text('主变漏油a1,;"\t\n |', min_size=1).filter(str.strip), min_size=1, max_size=5),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    st.sampled_from(",;\t"),
)
def test_a_table_gives_back_its_cells(cells, encoding, separator):
    csv.writer(file := io.StringIO(), delimiter=separator).writerows(
        [["text", "label"], *([cell.strip(), "甲"] for cell in cells)]
    )
    (table,) = parse_tables(file.getvalue().encode(encoding), "t", ["text", "label"], HEADINGS)
    assert [table.texts(n, "text")[0] for n in table.numbers] == [cell.strip() for cell in cells]


@seeded
@given(st.sampled_from([b"", b"text\n", b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF-"]), st.binary())
def test_any_bytes_are_a_table_or_a_table_error(opening, rest):
    with suppress(TableError):
        assert parse_tables(opening + rest, "t", ["text"], HEADINGS)[0].numbers


@pytest.fixture(scope="module")
def bare(pack):
    """Without the starter's defect rows, a pack is quick to build."""
    return Pack(pack.content | {"defect_grading": pack.content["defect_grading"][690:692]})


@settings(seeded, max_examples=10, phases=[Phase.generate])
@given(st.booleans(), st.data())
def test_any_standard_that_is_read_makes_a_pack(bare, is_jobs, data):
    name = st.lists(st.sampled_from(PIECES), min_size=1, max_size=3).map("".join)
    header = (
        ["电压等级", "作业内容", "风险等级"]
        if is_jobs
        else ["设备", "部位", "现象", "判据", "等级"]
    )
    line = (
        st.tuples(st.sampled_from(["", "10kV"]), name, st.just("II"))
        if is_jobs
        else st.tuples(name, name, name, soup, st.just("严重"))
    )
    csv.writer(file := io.StringIO()).writerows([header, *data.draw(st.lists(line, max_size=6))])
    with suppress(TableError):
        imported = read_standard(file.getvalue().encode(), "t", "企标", bare)
        criteria = Pack(imported.added_to(bare.content)).criteria
        assert all(row.row["id"] in criteria for row in imported.rows)
