"""A grading table's lines as rows of a pack."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from django.utils.translation import gettext as _

from classifiers.text import normalise
from knowledge.files.tables import Table
from knowledge.importing.additions import extended
from knowledge.importing.imported import ImportedRow
from knowledge.importing.lines import Line, is_a, lines_of, tidy
from knowledge.importing.naming import Namer
from knowledge.importing.prose import Parsed, Setting, read_condition
from knowledge.importing.words import words_in
from knowledge.pack import DEFECT, DEFECTS, Pack
from knowledge.reading.text.quantities import find_quantities
from knowledge.words.lexicon import Role

NESTED = ("group", "equipment", "component", "component_kind", "part", "phenomenon")
PLACE = ("equipment", "component", "part")


def read_defects(namer: Namer, file: str, table: Table) -> Iterator[ImportedRow]:
    above = Line(file, table.sheet, 0, {})
    for line in lines_of(file, table, NESTED):
        stated = [table.texts(line.number, name)[:1] for name in ("described", "criterion")]
        if not any(map(any, stated)) and not line["grade"]:
            above = line  # a heading over the lines below it
            continue
        if not line["equipment"] and line["group"] in ("", above["group"]):
            line.cells["equipment"] = above["equipment"]
        if not line["grade"]:
            if not above["grade"]:
                raise line.error(_("没有写缺陷等级。"))
            line.cells["grade"] = above["grade"]
            line.flags.append(_("等级是空的，沿用了上一行的。"))
        above = line
        if level := line.level([line["grade"]], namer.pack.scales[DEFECT]):
            yield _row(namer, line, level)


def _row(namer: Namer, line: Line, level: str) -> ImportedRow:
    names = {name: "" if is_a("nothing", line[name]) else tidy(line[name]) for name in NESTED}
    if not names["group"] and not names["equipment"]:
        if not namer.lexicon.spell(line.sheet, Role.THING):
            raise line.error(_("没有写是哪种设备。"))
        names["group"] = tidy(line.sheet)
    equipment = namer.equipment(names["group"], names["equipment"])
    component = namer.place(_component(names["component"], names["component_kind"]))
    part = namer.place(names["part"])
    criterion = "" if is_a("nothing", line["criterion"]) else line["criterion"]
    described, prose = _told_apart(namer.pack, names["phenomenon"], criterion)
    if not described:
        raise line.error(_("没有写缺陷描述。"))
    phenomenon = namer.phenomenon(described)
    setting = Setting(equipment.name, component.name, part.name, phenomenon.name)
    parsed = read_condition(namer.pack, prose, setting) if prose else Parsed("")
    row = {
        "id": line["id"],
        "clause": line.clause,
        **setting._asdict(),
        "when": parsed.when,
        "grade": level,
        "attribution": line["attribution"] or "read",
        "wording": line["wording"] or prose or names["phenomenon"],
    }
    needs = extended(equipment.needs, component.needs, part.needs, phenomenon.needs, parsed.needs)
    flags = line.flags + parsed.flags
    return ImportedRow(DEFECTS, row, line.sheet, line.number, flags, parsed.notes, needs)


def _component(name: str, kind: str) -> str:
    if kind in name or name in kind:
        return max(name, kind, key=len)
    return f"{name}（{kind}）"


def _told_apart(pack: Pack, described: str, criterion: str) -> tuple[str, str]:
    """The phenomenon and its criterion, where one cell may hold both, as 严重锈蚀 does."""
    text = normalise(described or criterion).text
    is_graded = pack.cues["degree"].search(text) or any(
        quantity.dimension for quantity in find_quantities(pack, text) if text[quantity.start] < "~"
    )
    if described and (not is_graded or described in pack.types):
        return described, criterion
    words = [(start, end, w) for start, end, w in pack.lexicon.find(text) if w.role is Role.SYMPTOM]
    prose = f"{described}，且（{criterion}）" if described and criterion else described or criterion
    if words:
        start, end, _word = words[0]
        start = next((a for a, b, w in pack.lexicon.find(text) if b == start and described), start)
        return pack.cues["degree"].sub("", text[start:end]), prose
    parsed = read_condition(pack, prose)
    facts = parsed.when.split()[:1] if not parsed.is_question else []
    signals = [pack.facts[name].signals for name in facts if name in pack.facts]
    ending = words_in("layout")["endings"]["symptom"]
    return next(filter(None, [*signals, *(name + ending for name in facts), described]), ""), prose


def reconciled(pack: Pack, rows: list[ImportedRow]) -> list[ImportedRow]:
    """The rows with what only their neighbours show: one name for one defect, and clashes."""
    alike = defaultdict(list)
    for index, row in enumerate(rows):
        alike[*(row.row[name] for name in PLACE), _meaning(pack, row.row["phenomenon"])].append(
            index
        )
    rows = list(rows)
    for (*_place, meaning), indices in alike.items():
        group = [rows[index].row for index in indices]
        # 渗油 and 漏油 are one word to chat, so their conditions must tell them apart.
        is_one = len({row["phenomenon"] for row in group}) > 1 and all(r["when"] for r in group)
        grades = defaultdict(set)
        for row in group:
            grades[row["phenomenon"], row["when"]].add(row["grade"])
        for index, row in zip(indices, group, strict=True):
            is_clashing = len(grades[row["phenomenon"], row["when"]]) > 1
            flags = [_("同一缺陷在同样的条件下还有别的等级。")] * is_clashing
            rows[index] = replace(
                rows[index],
                row=row | {"phenomenon": meaning} if is_one else row,
                flags=rows[index].flags + flags,
            )
    return rows


def _meaning(pack: Pack, phenomenon: str) -> str:
    word = pack.lexicon.words.get(normalise(phenomenon).text)
    return min(word.terms) if word and len(word.terms) == 1 else phenomenon
