import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from knowledge.files.documents import paragraphs
from knowledge.files.tables import HEADINGS, parse_tables
from knowledge.files.word.numbering import spelled
from tests.knowledge.files.making import add_list, add_table, numbered, saved


def read(document):
    return paragraphs(saved(document), "a.docx")


def rows(document):
    return {
        table.sheet: [table.cells[number - 1] for number in table.numbers]
        for table in parse_tables(saved(document), "a.docx", ["text"], HEADINGS)
    }


def test_automatic_numbers_are_counted_as_word_shows_them():
    document = docx.Document()
    levels = ("chineseCounting", "第%1章"), ("chineseCounting", "第%2条", 0), ("lowerLetter", "%3)")
    rules = add_list(document, *levels)
    for depth in 0, 1, 2, 2, 0, 1, 2:
        numbered(document, "文", rules, depth)
    numbers = [text.removesuffix(" 文") for text in read(document)]
    assert numbers == ["第一章", "第一条", "a)", "b)", "第二章", "第二条", "a)"]


def test_a_number_may_come_from_the_style_and_a_list_may_start_again():
    document = docx.Document()
    outline = add_list(document, ("decimal", "%1"), ("decimal", "%1.%2"))
    for depth in 0, 1:
        mark = document.styles[f"Heading {depth + 1}"].element.get_or_add_pPr().get_or_add_numPr()
        mark.get_or_add_ilvl().val, mark.get_or_add_numId().val = depth, outline.numId
    for level in 1, 2, 2, 1, 2:
        document.add_heading("文", level)
    again = document.part.numbering_part.element.add_num(outline.abstractNumId.val)
    again.add_lvlOverride(0).add_startOverride(7)
    numbered(document, "文", again, 0)
    numbered(document, "文", again, 0)
    numbers = [text.removesuffix(" 文") for text in read(document)]
    assert numbers == ["1", "1.1", "1.2", "2", "2.1", "7", "8"]


@pytest.mark.parametrize(
    ("number", "form", "shown"),
    [
        (12, "chineseCountingThousand", "十二"),
        (105, "japaneseCounting", "一百零五"),
        (28, "upperLetter", "BB"),
        (14, "lowerRoman", "xiv"),
        (3, "decimalEnclosedCircleChinese", "③"),
        (21, "decimalEnclosedCircle", "21"),
        (3, "decimalZero", "03"),
    ],
)
def test_each_form_of_number(number, form, shown):
    assert spelled(number, form) == shown


def test_the_text_is_what_a_reader_sees():
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "页眉"
    document.add_paragraph("1 总则……………………3")
    paragraph = document.add_paragraph("温度")
    for markup in (
        '<w:r {}><w:sym w:font="Symbol" w:char="F0B3"/></w:r>',
        "<w:del {}><w:r><w:delText>80</w:delText></w:r></w:del>",
        "<w:ins {}><w:r><w:t>10</w:t></w:r></w:ins>",
    ):
        paragraph._p.append(parse_xml(markup.format(nsdecls("w"))))
    paragraph.add_run("2").font.superscript = True
    paragraph.add_run("隐藏").font.hidden = True
    paragraph.add_run("\n下一行")
    add_table(document, ["甲", "乙"])
    assert read(document) == ["温度≥10²", "下一行", "甲\t乙"]


def test_merged_cells_hold_for_each_row():
    document = docx.Document()
    document.add_paragraph("表1 缺陷")
    lines = ["类型", "描述", "备注"], ["渗漏", "漏油", ""], ["", "渗油", "无"]
    table = add_table(document, *lines)
    table.cell(1, 0).merge(table.cell(2, 0))
    table.cell(1, 1).merge(table.cell(1, 2))
    assert rows(document) == {"表1 缺陷": [["渗漏", "漏油", ""], ["渗漏", "渗油", "无"]]}


def test_a_table_continued_over_several_is_one_and_another_table_is_not_part_of_it():
    document = docx.Document()
    add_table(document, ["类型", "描述"], ["渗漏", "漏油"])
    document.add_page_break()
    add_table(document, ["渗漏", "渗油"])
    document.add_paragraph("表1（续）")
    add_table(document, ["类型", "描述"], ["锈蚀", "生锈"])
    document.add_paragraph("修订记录")
    add_table(document, ["日期", "修订人"], ["2026", "张三"])
    assert rows(document) == {"#1": [["渗漏", "漏油"], ["渗漏", "渗油"], ["锈蚀", "生锈"]]}
