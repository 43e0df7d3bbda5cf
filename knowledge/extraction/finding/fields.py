"""Names and attributes that a label, a column's heading or a set phrase announces."""

import re
from collections.abc import Iterator
from itertools import pairwise

from classifiers.extraction.annotations import Span
from classifiers.text import normalise
from knowledge.extraction.finding.wording import Wording

CELL = re.compile(r"(?:^|(?<=\t)) *([^\t]*?) *(?=\t|$)")
UNIT = re.compile(r"[(（](.+)[)）]")
FILLED = re.compile(r"\w\w|\d")  # not a dash or a lone 无


class FieldReader:
    """Reads a document's sentences in order. The kind of each span is the name of its field."""

    def __init__(self, wording: Wording) -> None:
        self._wording = wording
        self._columns: list[str | None] = []
        self.units: dict[str, str] = {}  # by field, as the last heading gave them: 单价（万元）

    def __call__(self, source: str) -> list[Span]:
        found = list(self._in_cells(source))
        owned = {field.name for field in self._wording.fields if field.owners}
        for span in self._in_prose(source):
            # A name may hold another, as a project's holds its station's. A value holds nothing.
            rivals = (other for other in found if other.kind in {span.kind, *owned})
            if not any(map(span.overlaps, rivals)):
                found.append(span)
        return sorted(found)

    def _in_cells(self, source: str) -> Iterator[Span]:
        cells = list(CELL.finditer(source))
        labels = [self._label(cell[1]) for cell in cells]
        for cell, label in zip(cells, labels, strict=True):
            if label:
                self.units[label] = "".join(UNIT.findall(cell[1]))
        if any(one and other for one, other in pairwise(labels)) and not re.search(r"\d", source):
            self._columns = labels
            return
        if any(labels) or len(cells) != len(self._columns):
            self._columns = []
        for cell, own, label in zip(cells, labels, self._columns or [None, *labels], strict=False):
            if label and not own and FILLED.search(cell[1]):
                yield Span(*cell.span(1), label)

    def _label(self, cell: str) -> str | None:
        text = normalise(cell).text.replace(" ", "")
        return next((f.name for f in self._wording.fields if f.heading.fullmatch(text)), None)

    def _in_prose(self, source: str) -> Iterator[Span]:
        folded = normalise(source)
        for field in self._wording.fields:
            for phrase in field.phrases:
                for match in phrase.finditer(folded.text):
                    is_denied = self._wording.cues["denying"].search(folded.text, 0, match.start())
                    if not is_denied and not self._label(match[1]):
                        yield Span(*folded.source_span(*match.span(1)), field.name)
