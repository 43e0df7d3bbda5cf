import pytest
from django.utils import translation
from openpyxl import Workbook

from knowledge.files.tables import TableError, read_table

ROWS = [{"text": "主变漏油，3秒一滴", "label": "渗漏"}, {"text": "刀闸生锈", "label": "1"}]
PLAIN = "text,label\n主变漏油，3秒一滴,渗漏\n刀闸生锈,1\n"


def read(tmp_path, content, columns=("text", "label")):
    path = tmp_path / "table.csv"
    path.write_bytes(content)
    return read_table(path, columns)


@pytest.mark.parametrize(
    "content",
    [
        *(PLAIN.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "gbk", "utf-16")),
        *(PLAIN.replace(",", separator).encode() for separator in (";", "\t", ", ")),
        *(PLAIN.replace("\n", ending).encode() for ending in ("\r\n", "\r", "\n,\n\n")),
        ("2026年缺陷台账\n\n" + PLAIN).encode(),
        PLAIN.replace("text,label", " Text ,LABEL").encode(),
        PLAIN.replace("text,label", "缺陷描述,类型").encode(),
        PLAIN.replace("text,label", '"*缺陷\n描述",类型（必填）').encode(),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(tmp_path, content):
    assert read(tmp_path, content) == ROWS


def test_reads_the_sheet_with_the_header_and_keeps_its_row_numbers(tmp_path):
    book = Workbook()
    book.active.append(["封面"])
    sheet = book.create_sheet()
    for line in [], ["台账"], ["text", "label"], list(ROWS[0].values()), [], ["刀闸生锈", 1]:
        sheet.append(line)
    book.save(tmp_path / "LOG.XLSX")
    rows = read_table(tmp_path / "LOG.XLSX", ["text", "label"])
    assert (rows, [row.number for row in rows]) == (ROWS, [4, 6])


def test_a_workbook_is_known_by_its_content_and_merged_cells_hold_for_each_row(tmp_path):
    book = Workbook()
    for line in ["text", "label"], ["漏油", "渗漏"], ["渗油"]:
        book.active.append(line)
    book.active.merge_cells("B2:B3")
    book.save(tmp_path / "log.csv")
    assert [row["label"] for row in read_table(tmp_path / "log.csv", ["label"])] == ["渗漏"] * 2


def test_the_guard_that_an_export_puts_before_a_sign_is_taken_off(tmp_path):
    rows = read(tmp_path, "text\n'-25℃时漏油\n'漏油'\n".encode(), ["text"])
    assert [row["text"] for row in rows] == ["-25℃时漏油", "'漏油'"]


def test_commas_in_a_single_column_are_text(tmp_path):
    assert read(tmp_path, "text\n漏油,3秒一滴\n".encode(), ["text"]) == [{"text": "漏油,3秒一滴"}]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"a,b\n1,2\n", "no header row"),
        (b"text,label\n", "no rows"),
        (b"text,label\nleak, fast,x\n", "Row 2 .* more cells"),
        (b'text,label\n"leak,x\nrust,y\n', "unexpected end"),
        (b"<html><table><tr><td>text", "really a web page"),
        (b"PK\x03\x04 cut short", "damaged"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(tmp_path, content, cause):
    with translation.override("en"), pytest.raises(TableError, match=cause):
        read(tmp_path, content)
