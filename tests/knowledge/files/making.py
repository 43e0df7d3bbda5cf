"""Documents for the tests to read."""

import io
from pathlib import Path

from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls


def saved(document):
    document.save(file := io.BytesIO())
    return file.getvalue()


def add_list(document, *levels):
    """Each level is a form, a pattern and, if it counts on through chapters, a 0."""
    numbering = document.part.numbering_part.element
    scheme = 100 + len(numbering)
    markup = "".join(
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="1"/><w:numFmt w:val="{form}"/>'
        + "".join(f'<w:lvlRestart w:val="{after}"/>' for after in restart)
        + f'<w:suff w:val="space"/><w:lvlText w:val="{pattern}"/></w:lvl>'
        for depth, (form, pattern, *restart) in enumerate(levels)
    )
    opening = f'<w:abstractNum {nsdecls("w")} w:abstractNumId="{scheme}">'
    numbering.insert(0, parse_xml(f"{opening}{markup}</w:abstractNum>"))
    return numbering.add_num(scheme)


def numbered(document, text, in_list, depth):
    mark = document.add_paragraph(text)._p.get_or_add_pPr().get_or_add_numPr()
    mark.get_or_add_ilvl().val, mark.get_or_add_numId().val = depth, in_list.numId


def add_table(document, *lines):
    table = document.add_table(len(lines), len(lines[0]))
    for row, line in zip(table.rows, lines, strict=True):
        for cell, text in zip(row.cells, line, strict=True):
            cell.text = text
    return table


def sample(name):
    return (Path(__file__).with_name("samples") / name).read_bytes()
