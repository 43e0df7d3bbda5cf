"""The one reader of users' documents: Word, PDF with text in it, and plain text."""

import re
from itertools import takewhile

from django.utils.translation import gettext as _

from knowledge.files import errors
from knowledge.files.kinds import Kind, decode, kind_of
from knowledge.files.paragraph import CONTENTS_ENTRY, Paragraph

MOST_CHARACTERS = 5_000_000
MOST_ENTRIES = 1000
CONTENTS = re.compile(r"目\s*[录次]|(table of )?contents", re.IGNORECASE)
PAGE = re.compile(r"\s(\d+|[IVXⅠ-Ⅻ]+)$|\s")
INVISIBLE = re.compile(r"[\0-\x08\x0e-\x1f\xad\u200b-\u200d\u2060\ufeff]")


def paragraphs(content: bytes, filename: str) -> list[str]:
    """The text as a person reads it: with its automatic numbers, and a table row to a paragraph.

    The table of contents, page headers and page footers are left out.
    """
    return [paragraph.text for paragraph in read_document(content, filename)]


def read_document(content: bytes, name: str) -> list[Paragraph]:
    found = _read(content, name)
    if sum(len(paragraph.text) for paragraph in found) > MOST_CHARACTERS:
        raise _too_long(name)
    kept = [
        paragraph._replace(text=text)
        for paragraph in found
        if (text := INVISIBLE.sub("", paragraph.text).strip())
        and not CONTENTS_ENTRY.search(text[-40:])
    ]
    if not kept:
        raise errors.unreadable(name, _("里面没有文字。"))
    return _without_contents(kept)


def _without_contents(found: list[Paragraph]) -> list[Paragraph]:
    """A table of contents with no dots ends where its first entry comes again."""
    titles = (i for i, paragraph in enumerate(found) if CONTENTS.fullmatch(paragraph.text))
    start = next(titles, None)
    if start is None:
        return found
    entries = [PAGE.sub("", paragraph.text) for paragraph in found[start + 1 :][:MOST_ENTRIES]]
    listed = list(takewhile(lambda entry: "。" not in entry and len(entry) < 100, entries))
    length = listed.index(listed[0], 1) if listed and listed[0] in listed[1:] else 0
    return found[:start] + found[start + 1 + length :]


def _read(content: bytes, name: str) -> list[Paragraph]:
    # Each library is loaded when a file needs it, so that commands start quickly.
    match kind_of(content, name):
        case Kind.WORD:
            from knowledge.files.word.document import Document

            return Document(content, name).paragraphs()
        case Kind.PDF:
            from knowledge.files import pdf

            return pdf.paragraphs(content, name)
        case Kind.WORKBOOK:
            raise errors.unreadable(name, _("它是表格。这里需要 Word、PDF 或纯文本文档。"))
    if len(content) > 4 * MOST_CHARACTERS or len(text := decode(content, name)) > MOST_CHARACTERS:
        raise _too_long(name)
    return [Paragraph(line) for line in text.splitlines()]


def _too_long(name: str) -> errors.TableError:
    message = _("%(name)s 超过了 %(most)s 个字符。请拆分成几个文件。")
    return errors.TableError(message % {"name": name, "most": f"{MOST_CHARACTERS:,}"})
