import io

import openpyxl
import pytest

from knowledge.files.errors import TableError
from knowledge.files.tables import NoHeader
from knowledge.importing.tables import read_standard
from knowledge.pack import STARTER, Pack
from tests.helpers import cited, reply_to

HEADER = "设备类型,设备种类,部件,部件种类,部位,缺陷描述,分类依据,缺陷分类"
GRADING = f"""某公司缺陷分类标准,,,,,,,
{HEADER}
主变压器,油浸式变压器,本体,本体,油箱,渗油,有渗油，未形成油滴,一般
,,,,,漏油,每滴时间不快于2s，且油位正常,一般
,,,,,,每滴时间快于2s，且油位正常,危急
水泵,离心泵,泵体,,轴承,过热,轴承温度70℃～85℃,一般
,,,,,,轴承温度大于85℃,严重
,,,,,,经厂家鉴定须立即停机,危急
,,,,,振动超标,振动速度≥11.2mm/s,危急
,,管路,,,出口压力低,出口压力低于300kPa,严重
,,,,,,出口压力低于0.1MPa,危急缺陷
电梯,,曳引机,,制动器,制动失效,/,紧急
,,,,钢丝绳,严重锈蚀,,严重
注：自发布之日起执行,,,,,,,
"""
JOBS = """序号,电压等级,作业内容,风险等级
1,500kV,线路保护全检,Ⅱ级
2,,线路保护部检,IV
3,220kV,断路器保护改造,V
4,110-220kV,主变吊罩,三级
5,35kV及以下,合并单元、二次回路消缺,IV
6,10kV,带电更换避雷器,III
7,500kV,故障录波器改造,/
"""


def read(pack, table, name="企标"):
    return read_standard(table.encode() if isinstance(table, str) else table, "表", name, pack)


def rows(imported):
    return [row.row for row in imported.rows]


@pytest.fixture(scope="module")
def site(pack):
    grading, jobs = read(pack, GRADING), read(pack, JOBS, "风险表")
    lines = {row.row["id"]: row.number for row in grading.rows + jobs.rows}
    return Pack(jobs.added_to(grading.added_to(pack.content))), lines


def test_blanks_are_filled_from_above_until_an_outer_name_changes(pack):
    places = [(r["equipment"], r["component"], r["part"]) for r in rows(read(pack, GRADING))]
    assert places[2] == ("油浸变压器", "本体", "油箱")
    assert places[6:9] == [("离心泵", "泵体", "轴承"), *[("离心泵", "管路", "")] * 2]


def test_merged_cells_on_several_sheets_read_as_the_csv_does(pack):
    book = openpyxl.Workbook()
    for line in GRADING.splitlines():
        book.active.append(line.split(","))
    for cells in ("A3:A5", "B3:B5", "C3:C5", "D3:D5", "E3:E5", "F4:F5"):
        book.active.merge_cells(cells)
    jobs = book.create_sheet("作业")
    for line in JOBS.splitlines():
        jobs.append(line.split(","))
    book.save(file := io.BytesIO())

    def gist(found):
        return [{k: v for k, v in row.items() if k not in ("clause", "source")} for row in found]

    wanted = rows(read(pack, GRADING)) + rows(read(pack, JOBS))
    assert gist(rows(read(pack, file.getvalue()))) == gist(wanted)


@pytest.mark.parametrize(
    ("messages", "level", "line"),
    [
        (["2号水泵轴承温度90度", "否"], "严重", 7),
        (["2号水泵轴承发烫，75℃", "是"], "危急", 8),
        (["水泵轴承振动大，振动速度12mm/s"], "危急", 9),
        (["水泵出口压力0.2MPa"], "严重", 10),
        (["水泵出口压力低", "80kPa"], "危急", 11),
        (["3号电梯制动器失效"], "危急", 12),
        (["电梯钢丝绳锈得很严重"], "严重", 13),
        (["1号主变油箱漏油，每秒一滴，油位正常"], "危急", 5),
        (["500kV线路保护全检"], "II", 2),
        (["500kV线路保护部检"], "IV", 3),
        (["220kV主变吊罩"], "III", 5),
        (["10kV二次回路消缺"], "IV", 6),
        (["10kV带电更换避雷器"], "III", 7),
    ],
)
def test_imported_rows_decide_in_chat(site, messages, level, line):
    reply = reply_to(site[0], *messages)
    assert (reply["level"], site[1][cited(reply)[0]]) == (level, line)


def test_an_unread_criterion_is_asked_before_a_lower_level_is_decided(site):
    reply = reply_to(site[0], "2号水泵轴承温度90度")
    assert (reply["level"], reply["possible_levels"]) == (None, ["严重", "危急"])
    assert "经厂家鉴定须立即停机" in reply["question"]["text"]


@pytest.mark.parametrize(
    ("text", "level", "starter"),
    [
        ("1号主变油箱漏油，每3秒一滴，油位正常", "严重", "D0691"),
        ("220kV断路器保护改造", "III", "J03"),
    ],
)
def test_a_milder_standard_lowers_nothing_and_both_are_cited(site, text, level, starter):
    reply = reply_to(site[0], text)
    assert (reply["level"], cited(reply)[0]) == (level, starter)
    assert cited(reply)[1] in site[1]


def test_a_defect_is_kept_beside_listed_work_on_the_same_equipment(site):
    assert reply_to(site[0], "220kV主变吊罩，油箱漏油形成油流")["level"] == "危急"


def test_a_healthy_reading_of_a_falling_measurement_is_no_defect(site):
    assert reply_to(site[0], "水泵出口压力0.5MPa")["possible_levels"] == []


def test_a_slash_is_no_level(site):
    assert reply_to(site[0], "500kV故障录波器改造")["level"] is None


def test_voltages_may_head_the_columns(pack):
    table = "作业内容,风险等级,,\n,500kV,220kV,35kV及以下\n母线保护改造,II,/,IV\n"
    found = [(row["voltage"], row["level"]) for row in rows(read(pack, table))]
    assert found == [("500 kV", "II"), ("<= 35 kV", "IV")]


def test_ids_outlast_a_new_threshold_and_a_second_import(pack, site):
    first = rows(read(pack, GRADING))
    changed = rows(read(pack, GRADING.replace("11.2", "9")))
    assert [row["id"] for row in changed] == [row["id"] for row in first]
    assert rows(read(site[0], GRADING)) == first


@pytest.mark.parametrize("table", ["defect_grading", "job_risk"])
def test_the_packs_own_layout_comes_back_as_it_was(pack, table):
    imported = read(pack, (STARTER / f"{table}.csv").read_bytes())
    for old, new in zip(pack.content[table], imported.rows, strict=True):
        assert not new.flags and new.row["id"] not in pack.criteria
        kept = old.keys() - {"id", "standard"}
        assert {key: new.row[key] for key in kept} == {key: old[key] for key in kept}


def test_one_name_for_two_kinds_of_quantity_is_not_compared(pack):
    table = f"{HEADER}\n风机,,,,,异响,摆动>5mm/s,一般\n,,,,,,摆动>50μm,危急\n"
    assert [bool(row.flags) for row in read(pack, table).rows] == [False, True]


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        (f"{HEADER}\n水泵,,,,,过热,,很糟\n", "第 2 行：不认识等级“很糟”"),
        (f"{HEADER}\n,,,,,过热,,一般\n", "第 2 行：没有写是哪种设备"),
        (f"{HEADER}\n水泵,,,,,过热,,\n", "第 2 行：没有写缺陷等级"),
        ("电压等级,作业内容,风险等级\n高压,母线保护改造,II\n", "第 2 行：读不懂电压等级“高压”"),
        ("电压等级,作业内容,风险等级\n10kV,母线保护改造,\n", "第 2 行：没有写风险等级"),
    ],
)
def test_a_bad_line_is_named(pack, table, cause):
    with pytest.raises(TableError, match=cause):
        read(pack, table)


def test_quoted_cells_read_as_plain_ones(pack):
    quoted = "\n".join('"' + line.replace(",", '","') + '"' for line in JOBS.splitlines())
    assert rows(read(pack, quoted)) == rows(read(pack, JOBS))


def test_a_list_of_clauses_is_neither_kind_of_table(pack):
    with pytest.raises(NoHeader):
        read(pack, "clause,label,text\nC001,电气,电动工具的绝缘线必须完好\n")


def test_new_equipment_is_known_without_its_adjective(pack):
    table = f"{HEADER}\n移动式融冰车,,阀组,,,绝缘降低,绝缘电阻<20MΩ,一般\n"
    reply = reply_to(
        Pack(read(pack, table).added_to(pack.content)), "融冰车阀组绝缘降低，绝缘电阻10MΩ"
    )
    assert (reply["findings"][0]["equipment"], reply["level"]) == ("移动式融冰车", "一般")
