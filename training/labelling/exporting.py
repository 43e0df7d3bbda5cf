"""Examples as a table that imports back whole."""

import io
from collections.abc import Iterator

from django.db.models import QuerySet

from knowledge.files.spreadsheets import Line, Sheet, Tone, write_csv, write_xlsx
from training.labelling.importing import EXPORTED
from training.models import Example

FIELDS = ("text", "label", *EXPORTED)
WIDTHS = (70, 18, 12, 12, 12, 18, 12)


def export(examples: QuerySet[Example], suffix: str) -> bytes:
    """`suffix` is csv or xlsx."""
    sheets = [Sheet("examples", WIDTHS, _lines(examples))]
    if suffix == "csv":
        text = io.StringIO()
        write_csv(text, sheets)
        return text.getvalue().encode("utf-8-sig")  # Excel needs the mark
    workbook = io.BytesIO()
    write_xlsx(workbook, sheets)
    return workbook.getvalue()


def _lines(examples: QuerySet[Example]) -> Iterator[Line]:
    yield Line(FIELDS, Tone.HEADER)
    for *cells, discarded in examples.order_by("id").values_list(*FIELDS).iterator():
        yield Line([*cells, "yes" * discarded])
