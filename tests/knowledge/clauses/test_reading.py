import docx
import pytest

from knowledge.clauses import reading
from knowledge.clauses.reading import read_clauses
from knowledge.editing.standards.reading import read_rows
from knowledge.files.errors import TableError
from tests.knowledge.files.making import add_table, sample, saved

TABLE = "clause,label,section,text\nK01,消防,巡查,通道畅通\nK02,电气,配电箱,箱门跨接\n"


def read(text):
    found = read_clauses(text.replace(" | ", "\n").encode(), "a.txt", "规程")
    return [(row["clause"], row["section"], row["text"]) for row in found]


def test_articles_keep_their_items_and_stand_under_their_chapters():
    assert read(
        "某某办法 | 目 录 | 第一章 总则 | 第二章 巡视 | 第一章　总　则 | 第一条 为了安全。"
        " | 第二章 巡视 | 第一节 日常 | 第二条 应检查： | （一）油位； | 1.1 上限；"
        " | 第一条规定的除外。 | 第二条之一 | 夜间也查。"
    ) == [
        ("第一条", "总则", "为了安全。"),
        ("第二条", "巡视 / 日常", "应检查：\n（一）油位；\n1.1 上限；\n第一条规定的除外。"),
        ("第二条之一", "巡视 / 日常", "夜间也查。"),
    ]


def test_decimal_numbers_are_told_from_figures_and_items():
    assert read(
        "目次 | 1 范围\t1 | 2.1 油位\t2 | 1 范围 | 适用于变电站。 | 2 巡视 | 2.1 油位"
        " | ２．１．１ 应符合： | 1 不低于下限 | 2 不高于上限 | 3 指示清晰 | 1.5 m 以上应登高查看。"
        " | 2.1.2 10 kV 设备每月一次。 | 2.1.1 的规定同样适用。"
        " | 2.2 A相应有标志 | 3 记录 | 应保存。"
        " | 附录A | 表格 | A.1 用墨水填写。 | 参考文献 | [1] 某书"
    ) == [
        ("1", "范围", "适用于变电站。"),
        (
            "2.1.1",
            "巡视 / 油位",
            "应符合：\n1 不低于下限\n2 不高于上限\n3 指示清晰\n1.5 m 以上应登高查看。",
        ),
        ("2.1.2", "巡视 / 油位", "10 kV 设备每月一次。\n2.1.1 的规定同样适用。"),
        ("2.2", "巡视", "A相应有标志"),
        ("3", "记录", "应保存。"),
        ("A.1", "表格", "用墨水填写。"),
    ]


def test_a_notice_is_numbered_by_its_nested_lists():
    assert read(
        "一、防火 | （一）通道 | 1.保持畅通。 | 2.不得： | （1）上锁； | （2）堆物。"
        " | （二）每日巡查。 | 二、严禁吸烟。"
    ) == [
        ("一、（一）1", "防火 / 通道", "保持畅通。"),
        ("一、（一）2", "防火 / 通道", "不得：\n（1）上锁；\n（2）堆物。"),
        ("一、（二）", "防火", "每日巡查。"),
        ("二", "", "严禁吸烟。"),
    ]


def test_an_english_regulation():
    assert read("Chapter 1 Fire safety | Article 1 Keep exits clear. | Article 2 No smoking.") == [
        ("Article 1", "Fire safety", "Keep exits clear."),
        ("Article 2", "Fire safety", "No smoking."),
    ]


def test_a_heading_with_no_number_is_a_section_and_a_table_stays_with_its_clause():
    document = docx.Document()
    document.add_heading("防火")
    document.add_paragraph("第一条 间距见下表。")
    add_table(document, ["2.5", "米"])
    (row,) = read_clauses(saved(document), "a.docx", "规程")
    assert (row["label"], row["text"]) == ("防火", "间距见下表。\n2.5\t米")


@pytest.mark.parametrize("name", ["a.csv", "a.txt", "a.docx"])
def test_a_table_keeps_its_own_ids(name):
    document = docx.Document()
    add_table(document, *(line.split(",") for line in TABLE.split()))
    content = saved(document) if name == "a.docx" else TABLE.encode()
    first, second = read_clauses(content, name, "检查表")
    assert list(first.values()) == ["K01", "检查表", "K01", "巡查", "消防", "通道畅通"]
    assert second["id"] == "K02"


def test_an_id_that_is_taken_or_repeated_gives_way_and_is_the_same_each_time():
    content = (TABLE + "K01,消防,巡查,门常闭\n" * 2).encode()
    ids, again = ([r["id"] for r in read_clauses(content, "a.csv", "甲", {"K02"})] for _ in "12")
    assert ids == again
    assert (ids[0], len(set(ids) - {"K02"})) == ("K01", 4)


def test_what_holds_no_clauses_or_too_many_is_refused(monkeypatch):
    with pytest.raises(TableError, match="没有找到带编号的条款"):
        read("今天天气很好。")
    monkeypatch.setattr(reading, "MOST_CLAUSES", 1)
    with pytest.raises(TableError, match="超过了 1 条"):
        read("第一条 甲。 | 第二条 乙。")


@pytest.mark.parametrize("name", ["rules.docx", "rules.pdf", "watermarked.pdf"])
def test_a_regulation_reads_alike_as_word_and_as_pdf(name):
    found = read_clauses(sample(name), name, "规程")
    assert [(row["clause"], row["section"], row["text"].replace(" ", "")) for row in found] == [
        (
            "1",
            "范围",
            "本规程适用于本单位管辖的全部变电站的日常巡视、夜间巡视和恶劣天气之后的特殊巡视。",
        ),
        (
            "2.1.1",
            "巡视 / 主变",
            "巡视人员与带电部分之间应保持不小于1.5m的距离，并且不得移开或越过遮栏。"
            "雷雨天气确需巡视时，应穿绝缘靴，并不得靠近避雷器和避雷针。",
        ),
        (
            "2.1.2",
            "巡视 / 主变",
            "应检查下列各项：\na)油位在上下限之间，并且与当时的油温相对应，各部位没有渗漏油；"
            "\nb)声音均匀。",
        ),
        (
            "2.1.3",
            "巡视 / 主变",
            "发现异常情况而不能当场判断其原因的，应按2.1.1条的要求退到安全位置，再向值班负责人报告，"
            "并且在得到答复之前持续观察，不得自行处理，也不得离开现场，直到有人接替为止。",
        ),
        ("3.1", "记录", "记录应保存三年。"),
    ]


def test_an_import_tells_a_regulation_from_a_grading_table_in_word(pack):
    def tables_of(content):
        return [row.table for row in read_rows(content, "a.docx", "规程", pack)]

    assert tables_of(sample("rules.docx")) == ["clauses"] * 5
    document = docx.Document()
    add_table(document, ["设备种类", "缺陷描述", "缺陷分类"], ["油浸变压器", "冒烟", "危急"])
    assert tables_of(saved(document)) == ["defect_grading"]
    document.add_paragraph("第一条 危急缺陷应立即处理。")
    assert tables_of(saved(document)) == ["defect_grading", "clauses"]
