"""Paragraphs from a PDF, which holds only characters and where they stand."""

import math
import re
import threading
import unicodedata
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import closing
from ctypes import c_double
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import median

import pypdfium2 as pdfium
from django.utils.translation import gettext as _
from pypdfium2 import raw

from knowledge.files import errors
from knowledge.files.paragraph import CONTENTS_ENTRY, SYMBOLS, Paragraph

MOST_PAGES = 2000
MOST_UNPACKED = 200 * 2**20  # without pictures
FEW_CHARACTERS = 60  # a scanned page may still carry a stamp or a header as text
LARGEST_TYPE = 44  # points
MARGIN = 0.15  # of a page's height, where headers and footers stand
LOCK = threading.Lock()  # PDFium is not thread-safe, even across documents
STREAM = re.compile(rb">>\s*stream\r?\n")
DEFLATED = re.compile(rb"/Filter\s*\[?\s*/FlateDecode")
PAGE_NUMBER = re.compile(
    r"(?i)[-—–·\s]*(第|page)?\s*(\d+|[ivxⅠ-Ⅻ]+)\s*页?\s*([/,，]|of)?\s*(共?\s*\d+\s*页?)?[-—–·\s]*"
)
GARBLED = re.compile(r"[\0-\x01\x03-\x08\x0e-\x1f\ue000-\uf8ff\ufffd]")
RADICAL = re.compile(r"[\u2e80-\u2fdf\uf900-\ufaff\ufb00-\ufb06]")  # fonts share their glyphs
LEADER = re.compile(r"(?:[.．·…⋯] ?){6}")
ENDS_SENTENCE = re.compile(r"[。；：！？;:!?.][”’）)]?$")
STARTS_ITEM = re.compile(
    r"第\s*\w{1,8}?\s*[条章节]|([A-Z]|\d+)([.．]\d+)+|\d+\s|[(（]?\w{1,3}[)）、.．]|[①-⒇•—]|注"
    r"|Article|Chapter|Section"
)
HYPHEN = "\x02"  # PDFium's mark for one at the end of a line


@dataclass(frozen=True)
class Line:
    text: str
    page: int
    left: float
    right: float
    y: float  # of its baseline, from the foot of the page
    size: float
    page_size: tuple[float, float]


def paragraphs(content: bytes, name: str) -> list[Paragraph]:
    try:
        with LOCK, closing(pdfium.PdfDocument(content)) as document:
            _check(document, content, name)
            lines = _lines(document, name)
    except pdfium.PdfiumError as error:
        is_locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        raise (errors.encrypted if is_locked else errors.damaged)(name) from error
    text = "".join(line.text for line in lines)
    if len(GARBLED.findall(text)) > len(text) / 5:
        cause = _("它的字体没有文字编码，读出来是乱码。请先做文字识别（OCR），或改用 Word 原稿。")
        raise errors.unreadable(name, cause)
    return [Paragraph(text) for text in _joined(_without_furniture(lines))]


def _check(document: pdfium.PdfDocument, content: bytes, name: str) -> None:
    if (pages := len(document)) > MOST_PAGES:
        message = _("%(name)s 有 %(pages)s 页，超过了 %(most)s 页。请拆分成几个文件。")
        raise errors.TableError(message % {"name": name, "pages": pages, "most": MOST_PAGES})
    if raw.FPDF_GetSecurityHandlerRevision(document) >= 0:
        return  # it opens with no password, but only PDFium can read its streams
    # PDFium passes over a damaged stream in silence, and the text in it would be lost.
    room = MOST_UNPACKED
    for start in STREAM.finditer(content):
        about = content[max(0, start.start() - 400) : start.start()].rpartition(b"obj")[2]
        if DEFLATED.search(about) and b"/Image" not in about:
            packed = content[start.end() : content.find(b"endstream", start.end())].rstrip(b"\r\n")
            try:
                room -= len(zlib.decompressobj().decompress(packed, room + 1))
            except zlib.error as error:
                raise errors.damaged(name) from error
            if room < 0:
                raise errors.too_large_unpacked(name, MOST_UNPACKED)


def _lines(document: pdfium.PdfDocument, name: str) -> list[Line]:
    lines: list[Line] = []
    pages, covers = len(document), []
    for number in range(1, pages + 1):
        with closing(document[number - 1]) as page:
            own = list(_page_lines(page, number))
            if sum(len(line.text) for line in own) >= FEW_CHARACTERS or not _is_picture(page):
                lines += own
            elif number in (1, pages):  # a stamped cover, or a page of signatures
                covers.append(number)
            else:
                raise _scanned(name, number)
    if not lines:
        raise _scanned(name, covers[0] if covers else 1)
    return lines


def _scanned(name: str, page: int) -> errors.TableError:
    cause = _("第 %(page)s 页是扫描件或图片，没有文字。请先做文字识别（OCR），或改用 Word 原稿。")
    return errors.unreadable(name, cause % {"page": page})


def _is_picture(page: pdfium.PdfPage) -> bool:
    boxes = (image.get_bounds() for image in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
    covered = sum((right - left) * (top - bottom) for left, bottom, right, top in boxes)
    return covered > 0.6 * math.prod(page.get_size())


def _page_lines(page: pdfium.PdfPage, number: int) -> Iterator[Line]:
    with closing(page.get_textpage()) as characters:
        codes = (raw.FPDFText_GetUnicode(characters, i) for i in range(characters.count_chars()))
        text = "".join(chr(code) if code < 0x110000 else "\ufffd" for code in codes)
        last = None
        for found in re.finditer(rf"\S(?:[^\r\n{HYPHEN}]*\S)?", text):
            matrix, x, y = raw.FS_MATRIX(), c_double(), c_double()
            raw.FPDFText_GetMatrix(characters, found.start(), matrix)
            raw.FPDFText_GetCharOrigin(characters, found.start(), x, y)
            size = raw.FPDFText_GetFontSize(characters, found.start()) * math.hypot(
                matrix.c, matrix.d
            )
            if 10 < math.degrees(math.atan2(matrix.b, matrix.a)) % 90 < 80 or size > LARGEST_TYPE:
                continue  # a watermark
            right = characters.get_charbox(found.end() - 1, loose=True)[2]
            line = Line(_plain(found[0]), number, x.value, right, y.value, size, page.get_size())
            if (
                last
                and abs(last.y - line.y) < last.size * 0.6
                and line.left > last.right - last.size
            ):
                gap = " " if line.left - last.right > last.size / 4 else ""
                line = replace(last, text=last.text + gap + line.text, right=right)
            elif last:
                yield last
            last = line
        if last:
            yield last


def _plain(text: str) -> str:
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").translate(SYMBOLS)
    return RADICAL.sub(lambda sign: unicodedata.normalize("NFKC", sign[0]), text)


def _without_furniture(lines: list[Line]) -> list[Line]:
    """Headers and footers are what comes again, but for its digits, at one height in a margin."""
    bands: dict[int, list[Line]] = defaultdict(list)
    outermost: dict[int, list[float]] = defaultdict(list)
    for line in lines:
        outermost[line.page].append(line.y)
        if not MARGIN < line.y / line.page_size[1] < 1 - MARGIN:
            bands[round(line.y / 3)].append(line)
    furniture: set[Line] = set()
    for band in bands.values():
        forms = Counter(re.sub(r"[\d\s]", "", line.text) for line in band)
        repeated = sum(n for form, n in forms.items() if n > 1 and not re.search("[。；，]", form))
        if repeated > 0.7 * len(band) and len({line.page for line in band}) > len(outermost) / 4:
            furniture.update(band)
        for line in band:
            heights = outermost[line.page]
            if line.y in (min(heights), max(heights)) and PAGE_NUMBER.fullmatch(line.text[:40]):
                furniture.add(line)
    return [line for line in lines if line not in furniture]


def _joined(lines: list[Line]) -> Iterator[str]:
    """Put wrapped lines together again."""
    edges = _right_edges(lines)
    steps = [a.y - b.y for a, b in pairwise(lines) if a.y > b.y]
    pitch = median(steps) if steps else 0
    pieces: list[str] = []
    for index, line in enumerate(lines):
        last = lines[index - 1]
        if pieces and not _wraps(last, line, edges[_layout(last)], pitch):
            yield "".join(pieces)
            pieces = []
        elif pieces and last.text.endswith(HYPHEN):
            pieces[-1] = pieces[-1][:-1]
        elif pieces and last.text[-1].isascii() and re.match(r"[A-Za-z(]|\d", line.text):
            pieces.append(" ")
        pieces.append(line.text)
    if pieces:
        yield "".join(pieces)


def _wraps(last: Line, line: Line, edge: float, pitch: float) -> bool:
    word = re.match(r"[!-~]*", line.text)
    needed = (2.5 + 0.55 * len(word[0] if word else "")) * last.size
    if last.right + needed < edge or CONTENTS_ENTRY.search(last.text[-40:]):
        return False
    if line.page == last.page and last.y - line.y > max(1.6 * pitch, 2 * last.size):
        return False
    if ENDS_SENTENCE.search(last.text):
        is_indented = line.page == last.page and line.left > last.left + last.size
        is_hanging = is_indented and STARTS_ITEM.match(last.text)
        return not STARTS_ITEM.match(line.text) and (not is_indented or bool(is_hanging))
    return not LEADER.search(last.text) and abs(line.size - last.size) < 0.25 * last.size


def _layout(line: Line) -> tuple[int, int]:
    return round(line.page_size[0]), line.page % 2  # facing pages mirror their margins


def _right_edges(lines: list[Line]) -> dict[tuple[int, int], float]:
    """Where full lines end. A wide table does not move it, nor does a page of short lines."""
    pages: dict[tuple[int, int], list[Line]] = defaultdict(list)
    for line in lines:
        pages[_layout(line)].append(line)
    return {
        (width, side): min(
            width - min(line.left for line in own), max(0.8 * width, *(line.right for line in own))
        )
        for (width, side), own in pages.items()
    }
