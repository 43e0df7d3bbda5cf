import re
from collections.abc import Iterable, Iterator

from classifiers.extraction.annotations import Annotated
from knowledge.extraction.models import LONGEST_SENTENCE

SENTENCE = re.compile(r"[^。！？!?\n]+[。！？!?]*[”’」）)]?")


def sentences(paragraphs: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Each with the number of its paragraph. A table's row stays whole if it is not too long."""
    for number, paragraph in enumerate(paragraphs):
        for sentence in [paragraph] if "\t" in paragraph else SENTENCE.findall(paragraph):
            for _, piece in Annotated(sentence).passages(LONGEST_SENTENCE):
                yield number, piece.text.strip()
