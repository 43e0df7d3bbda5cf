"""What a file is, by its content, since suffixes often lie; and whether it is fit to open."""

import io
import re
import struct
import zipfile
import zlib
from enum import Enum, auto
from pathlib import PurePath

import olefile
from charset_normalizer import from_bytes
from django.utils.translation import gettext as _

from knowledge.files import errors

MOST_BYTES = 200 * 2**20
MOST_UNPACKED = 500 * 2**20
MOST_PARTS = 20_000  # in one zip container
ENCODINGS = ["utf_8", "utf_16", "gb18030"]
ZIP = b"PK\x03\x04"
OLE = b"\xd0\xcf\x11\xe0"
PDF = re.compile(rb"%PDF-\d")  # it may follow a few stray bytes
PICTURES = (b"\xff\xd8\xff", b"\x89PNG", b"II*\0", b"MM\0*", b"GIF87a", b"GIF89a")
ARCHIVES = (b"Rar!\x1a", b"7z\xbc\xaf", b"\x1f\x8b")
WORD_BODY = re.compile(r"word/document\d*\.xml")
WORKBOOK_PARTS = {"xl/workbook.xml", "xl/workbook.bin"}
WEB_PAGE = re.compile(r"\s*(<(!doctype|html|table|\?xml)|mime-version:)", re.IGNORECASE)
NOT_TEXT = re.compile(r"[\x01-\x06\x0e-\x19\ue000-\uf8ff]")
ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, OSError, ValueError)


class Kind(Enum):
    TEXT = auto()
    WORKBOOK = auto()
    WORD = auto()
    PDF = auto()


def kind_of(content: bytes, name: str) -> Kind:
    """Every reader starts here. What none of them could read is refused, with its cause."""
    if len(content) > MOST_BYTES:
        raise errors.too_large(name, MOST_BYTES)
    if not content:
        raise errors.unreadable(name, _("文件是空的。"))
    if content.startswith(ZIP):
        return _zipped(content, name)
    if content.startswith(OLE):
        return _compound(content, name)
    if PDF.search(content, endpos=1024):
        return Kind.PDF
    if content.startswith(PICTURES):
        raise errors.unreadable(name, _("它是图片或扫描件。请先做文字识别（OCR）。"))
    if content.startswith(ARCHIVES):
        raise _archive(name)
    if content.startswith(rb"{\rtf"):
        raise _old_document(name)
    if PurePath(name).suffix.lower() in (".docx", ".pdf"):
        raise _unknown(name)
    return Kind.TEXT


def decode(content: bytes, name: str) -> str:
    readings = from_bytes(content, cp_isolation=ENCODINGS, threshold=1)
    # Short UTF-8 often decodes as GBK too, and the library may then prefer the nonsense.
    decoded = min(readings, key=lambda reading: ENCODINGS.index(reading.encoding), default=None)
    text = str(decoded or "")
    opening = text[:10_000]
    is_binary = len(NOT_TEXT.findall(opening)) > 2 + len(opening) / 50
    if decoded is None or is_binary or (text and not text.strip("\0")):
        raise _unknown(name)
    if WEB_PAGE.match(text):
        cause = _("它其实是网页。请用 Office 或 WPS 打开，另存为 xlsx 或 docx。")
        raise errors.unreadable(name, cause)
    return text


def _zipped(content: bytes, name: str) -> Kind:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            parts = archive.infolist()
            if any(part.flag_bits & 1 for part in parts):
                raise errors.encrypted(name)
            if len(parts) > MOST_PARTS or sum(part.file_size for part in parts) > MOST_UNPACKED:
                raise errors.too_large_unpacked(name, MOST_UNPACKED)
            kind = _by_parts(archive, name)
            # Checksums also give away a part that is larger than it says.
            if archive.testzip():
                raise errors.damaged(name)
            return kind
    except errors.TableError:
        raise
    except ZIP_FAULTS as error:
        raise errors.damaged(name) from error


def _by_parts(archive: zipfile.ZipFile, name: str) -> Kind:
    parts = {part.replace("\\", "/").lower() for part in archive.namelist()}
    if any(map(WORD_BODY.fullmatch, parts)):
        return Kind.WORD
    if parts & WORKBOOK_PARTS:
        return Kind.WORKBOOK
    if "mimetype" in archive.namelist():  # OpenDocument
        with archive.open("mimetype") as declared:
            if b"spreadsheet" in declared.read(100):
                return Kind.WORKBOOK
    if any(part.startswith(("word/", "xl/")) for part in parts):
        raise errors.damaged(name)
    if parts & {"mimetype", "ofd.xml", "[content_types].xml"}:
        raise errors.unreadable(name, _("不支持这种格式。请另存为 docx、xlsx 或 PDF。"))
    raise _archive(name)


def _compound(content: bytes, name: str) -> Kind:
    """Office's older container, which also wraps any newer file that has a password."""
    try:
        with olefile.OleFileIO(io.BytesIO(content)) as container:
            streams = {path[0].lower() for path in container.listdir()}
    except (OSError, ValueError, IndexError, OverflowError, RecursionError, struct.error) as error:
        raise errors.damaged(name) from error
    if "encryptedpackage" in streams:
        raise errors.encrypted(name)
    if streams & {"workbook", "book"}:
        return Kind.WORKBOOK
    if "worddocument" in streams or name.lower().endswith(".wps"):
        raise _old_document(name)
    raise _unknown(name)


def _old_document(name: str) -> errors.TableError:
    cause = _("它是旧格式的文档（doc、wps 或 rtf）。请用 Word 或 WPS 另存为 docx。")
    return errors.unreadable(name, cause)


def _archive(name: str) -> errors.TableError:
    return errors.unreadable(name, _("它是压缩包。请先解压。"))


def _unknown(name: str) -> errors.TableError:
    cause = _(
        "它不是 Excel、Word、PDF 文件，也不是 UTF-8、UTF-16 或 GBK 编码的文本。"
        "它可能已损坏，或被文档保护软件加密。"
    )
    return errors.unreadable(name, cause)
