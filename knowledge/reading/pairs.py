"""Facts that are worked out from two like readings: a share, a gap or a change."""

from collections import defaultdict
from collections.abc import Callable

from knowledge.facts import COUNT, RATIO, Fact
from knowledge.reading.text.mentions import Span
from knowledge.reading.text.passage import Passage
from knowledge.reading.text.quantities import Quantity

# Each takes the reading and its reference: the total, the design value or the first value.
WORKINGS: dict[str, Callable[[float, float], float]] = {
    "count": lambda reading, total: reading / total,
    "loss": lambda reading, whole: reading / whole,
    "ratio": lambda reading, reference: reading / reference,
    "change": lambda reading, reference: (reading - reference) / reference,
    "drop": lambda reading, reference: (reference - reading) / reference,
    "gap": lambda reading, reference: abs(reading - reference),
}


def from_pair(passage: Passage, span: Span, fact: Fact) -> tuple[float, tuple[Span, ...]] | None:
    """The fact's value and the two readings, where a stretch has just one pair that suits it."""
    cues = passage.pack.cues
    pairs = [list(alike.values()) for alike in _alike(passage, span, fact) if len(alike) == 2]
    if len(pairs) != 1:
        return None
    # With no word to mark the reference, it is the greater; a change needs the word.
    (reading, said), (reference, marked) = sorted(
        pairs[0], key=lambda worded: (bool(cues["reference"].search(worded[1])), worded[0].high)
    )
    is_marked = bool(cues["reference"].search(marked))
    if not reference.high or (fact.from_pair == "change" and not is_marked):
        return None
    number = reading.high
    if fact.from_pair in ("count", "loss"):
        if number > reference.high or (cues["affected"].search(marked) and not is_marked):
            return None
        number = reference.high - number if cues["remaining"].search(said) else number
    elif cues["shortfall"].search(said):
        number = reference.high - number
    spans = (reading.start, reading.end), (reference.start, reference.end)
    return WORKINGS[fact.from_pair](number, reference.high), spans


def _alike(passage: Passage, span: Span, fact: Fact) -> list[dict[float, tuple[Quantity, str]]]:
    """For each dimension that the fact can come from, the distinct readings with their wording."""
    assert fact.measure is not None
    grouped: dict[str | None, dict[float, tuple[Quantity, str]]] = defaultdict(dict)
    for quantity, wording in passage.worded_quantities:
        is_setting = quantity in passage.voltages or passage.pack.cues["setting"].search(wording)
        if not span[0] <= quantity.start < span[1] or is_setting:
            continue
        if quantity.dimension or passage.pack.cues["bare_reading"].search(wording):
            grouped[quantity.dimension].setdefault(quantity.high, (quantity, wording))
    if fact.from_pair == "gap":
        unit_is_base = fact.measure.factor == 1
        return [grouped[fact.measure.dimension] | (grouped[None] if unit_is_base else {})]
    if fact.from_pair == "count":
        return [grouped[COUNT] | grouped[None]]
    return [alike for dimension, alike in grouped.items() if dimension not in (COUNT, RATIO, None)]
