"""What the readers of documents have in common."""

import re
from typing import NamedTuple

# A title, a row of dots or a tab, and a page number.
CONTENTS_ENTRY = re.compile(
    r"(?:[.．·…⋯・‥_-] ?){4}\s*[(（]?\s*(\d+|[IVXivxⅠ-Ⅻ]+)\s*[)）]?\s*$|…{2}\s*\d+\s*$"
)
# The Symbol font keeps its signs at private code points.
SYMBOLS = {
    0xF000 + code: sign
    for code, sign in {
        **{ord(same): same for same in " %()+,./0123456789<=>"},
        **dict(zip(b"abdfhjlmpqrsw", "αβδφηφλμπθρσω", strict=True)),
        **dict(zip(b"-DFW\xa3\xb0\xb1\xb3\xb4\xb7\xb9\xbb", "-ΔΦΩ≤°±≥×•≠≈", strict=True)),
    }.items()
}


class Paragraph(NamedTuple):
    text: str
    heading: int = 0  # its depth in the outline, where the file says that it is a heading
    is_table_row: bool = False  # its cells are parted by tabs
