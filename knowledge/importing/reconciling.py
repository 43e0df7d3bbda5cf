"""What only the other rows of a table show about a row."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from django.utils.translation import gettext as _

from classifiers.text import normalise
from knowledge.importing.additions import extended
from knowledge.importing.imported import ImportedRow
from knowledge.importing.prose.vocabulary import vocabulary_of
from knowledge.pack import DEFECT, Pack

PLACE = ("equipment", "component", "part")


def reconciled(pack: Pack, rows: list[ImportedRow]) -> list[ImportedRow]:
    rows = list(_in_one_dimension(pack, rows))
    return list(_with_clashes(list(_with_directions(pack, list(_named_alike(pack, rows))))))


def _new_limits(row: ImportedRow) -> Iterator[tuple[str, str, str]]:
    """The fact, comparison and unit of each term on a measurement that the row brings."""
    new = row.needs.get("facts", {}).get("facts", {})
    for term in row.row["when"].replace(" | ", " & ").split(" & "):
        fact, op, _value, unit, *_rest = *term.split(), "", "", "", ""
        if "cue" in new.get(fact, ()):
            yield fact, op, unit


def _in_one_dimension(pack: Pack, rows: list[ImportedRow]) -> Iterator[ImportedRow]:
    """One name for a speed in one row and a length in another would compare them as one."""
    figures = vocabulary_of(pack).figures
    dimensions: dict[str, str] = {}
    for row in rows:
        for fact, _op, unit in _new_limits(row):
            dimension = figures.measure(normalise(unit).text).dimension
            if dimensions.setdefault(fact, dimension) != dimension:
                flag = _("“%(fact)s”在别的行里是另一种量，整句改为向巡检人员提问。")
                row = replace(row.as_question(), flags=[*row.flags, flag % {"fact": fact}])
                break
        yield row


def _named_alike(pack: Pack, rows: list[ImportedRow]) -> Iterator[ImportedRow]:
    """渗油 and 漏油 are one word to chat, so on one part their conditions must tell them apart."""

    def key(row: ImportedRow) -> tuple[str, ...]:
        word = pack.lexicon.words.get(normalise(row.row["phenomenon"]).text)
        term = min(word.terms) if word and len(word.terms) == 1 else row.row["phenomenon"]
        return *(row.row[name] for name in PLACE), term

    names = defaultdict(set)
    for row in rows:
        names[key(row)].add(row.row["phenomenon"])
    unconditional = {key(row) for row in rows if not row.row["when"]}
    for row in rows:
        is_one = len(names[key(row)]) > 1 and key(row) not in unconditional
        yield replace(row, row=row.row | {"phenomenon": key(row)[-1]}) if is_one else row


def _with_directions(pack: Pack, rows: list[ImportedRow]) -> Iterator[ImportedRow]:
    """A new measurement is worse the lower it is where its gravest rows only set upper limits."""
    rank = pack.scales[DEFECT].rank
    signs: dict[str, dict[int, set[str]]] = defaultdict(lambda: defaultdict(set))
    for row in rows:
        for fact, op, _unit in _new_limits(row):
            signs[fact][rank(row.row["grade"])].add(op[0])
    falling = {fact for fact, by_level in signs.items() if by_level[max(by_level)] == {"<"}}
    for row in rows:
        own = {fact: {"lower_is_worse": True} for fact, *_ in _new_limits(row) if fact in falling}
        yield replace(row, needs=extended(row.needs, {"facts": {"facts": own}})) if own else row


def _with_clashes(rows: list[ImportedRow]) -> Iterator[ImportedRow]:
    def key(row: ImportedRow) -> tuple[str, ...]:
        return tuple(row.row[name] for name in (*PLACE, "phenomenon", "when"))

    grades = defaultdict(set)
    for row in rows:
        grades[key(row)].add(row.row["grade"])
    for row in rows:
        note = _("同一缺陷在同样的条件下还有别的等级，以最高的为准。")
        yield replace(row, notes=[*row.notes, note]) if len(grades[key(row)]) > 1 else row
