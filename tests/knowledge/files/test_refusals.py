import io
import random
import zipfile

import docx
import pytest
from django.utils import translation
from openpyxl import Workbook
from PIL import Image

from knowledge.clauses.reading import read_clauses
from knowledge.files import documents, kinds, pdf
from knowledge.files.errors import TableError
from knowledge.files.tables import HEADINGS, parse_tables
from knowledge.files.word import document
from tests.knowledge.files.making import sample, saved

OF_DOCUMENTS = [documents.paragraphs, lambda content, name: read_clauses(content, name, "规程")]
READERS = [*OF_DOCUMENTS, lambda content, name: parse_tables(content, name, ["text"], HEADINGS)]


def refused(cause, content, name, readers=READERS):
    for read in readers:
        with translation.override("en"), pytest.raises(TableError, match=cause):
            read(content, name)


def picture(format, **options):
    Image.new("L", (60, 80), 200).save(file := io.BytesIO(), format, **options)
    return file.getvalue()


def zipped(**parts):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def flipped(content, at):
    return content[:at] + bytes([content[at] ^ 255]) + content[at + 1 :]


def workbook(change=len):
    book = Workbook()
    book.active.append(["text"])
    book.active.append(["漏油"])
    change(book.worksheets)
    return saved(book)


WORD, PDF = sample("rules.docx"), sample("rules.pdf")
BAD = {
    "empty.docx": (b"", "is empty"),
    "cut.docx": (WORD[:-200], "damaged"),
    "flipped.docx": (flipped(WORD, WORD.index(b"word/document.xml") + 200), "damaged"),
    "markup.docx": (zipped(**{"word/document.xml": "<w:document"}), "damaged"),
    "encrypted.xlsx": (sample("encrypted.xlsx"), "is encrypted"),
    "protected.xlsx": (random.Random(0).randbytes(5000), "protection software"),
    "old.wps": (sample("rules.doc"), "old format"),
    "rich.doc": (rb"{\rtf1 text}", "old format"),
    "photo.pdf": (picture("JPEG"), "a scan"),
    "folder.zip": (zipped(inner="text"), "archive"),
    "slides.pptx": (zipped(**{"[Content_Types].xml": ""}), "not supported"),
}


@pytest.mark.parametrize("name", BAD)
def test_every_reader_names_the_cause(name):
    content, cause = BAD[name]
    refused(cause, content, name)


def test_a_pdf_that_cannot_be_read_whole_is_refused():
    pages = {"save_all": True, "append_images": [Image.new("L", (60, 80))] * 2}
    refused("is encrypted", sample("encrypted.pdf"), "a.pdf", OF_DOCUMENTS)
    refused("page 1 is a scan", picture("PDF"), "a.pdf", OF_DOCUMENTS)
    refused("page 2 is a scan", picture("PDF", **pages), "a.pdf", OF_DOCUMENTS)
    for damaged in PDF[:2000], flipped(PDF, PDF.index(b"stream") + 60):
        refused("damaged", damaged, "a.pdf", OF_DOCUMENTS)


def test_a_word_file_of_pictures_is_a_scan():
    scan = docx.Document()
    scan.add_picture(io.BytesIO(picture("PNG")))
    refused("a scan", saved(scan), "a.docx")


@pytest.mark.parametrize(
    ("module", "limit", "content", "cause", "readers"),
    [
        (kinds, "MOST_BYTES", WORD, "larger than", READERS),
        (kinds, "MOST_UNPACKED", workbook(), "when unpacked", READERS),
        (document, "MOST_XML", WORD, "when unpacked", READERS),
        (pdf, "MOST_UNPACKED", PDF, "when unpacked", OF_DOCUMENTS),
        (pdf, "MOST_PAGES", PDF, "has 3 pages", OF_DOCUMENTS),
        (documents, "MOST_CHARACTERS", WORD, "characters", OF_DOCUMENTS),
    ],
    ids=range(6),
)
def test_limits(monkeypatch, module, limit, content, cause, readers):
    monkeypatch.setattr(module, limit, 2)
    refused(cause, content, "a", readers)


def test_a_stray_cell_far_away_is_refused_but_a_formatted_one_is_not():
    stray = workbook(lambda sheets: sheets[0].cell(1_000_000, 16_000, "x"))
    refused("stray cells", stray, "a.xlsx", READERS[1:])
    formatted = workbook(lambda sheets: setattr(sheets[0]["XFD9999"], "number_format", "0.0"))
    assert READERS[-1](formatted, "a.xlsx")[0].numbers == [2]
