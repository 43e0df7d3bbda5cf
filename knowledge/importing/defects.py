"""A grading table's lines as rows of a pack."""

import re
from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from classifiers.text import normalise
from knowledge.files.tables import Table
from knowledge.importing.additions import extended
from knowledge.importing.imported import ImportedRow
from knowledge.importing.lines import Line, is_a, lines_of, tidy
from knowledge.importing.naming import Namer
from knowledge.importing.prose import Parsed, Setting, read_condition
from knowledge.importing.words import words_in
from knowledge.pack import DEFECT, DEFECTS, Pack
from knowledge.words.lexicon import Role

BLANK_GRADE = gettext_noop("等级是空的，沿用了上一行的。")
NESTED = ("group", "equipment", "component", "component_kind", "part", "phenomenon")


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
            line.flags.append(BLANK_GRADE)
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
    phenomenon = namer.phenomenon(described, equipment.name + component.name + part.name)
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
    flags, notes = line.flags + parsed.flags, line.notes + parsed.notes
    return ImportedRow(DEFECTS, row, line.sheet, line.number, flags, notes, needs)


def _component(name: str, kind: str) -> str:
    if kind in name or name in kind:
        return max(name, kind, key=len)
    return f"{name}（{kind}）"


def _told_apart(pack: Pack, described: str, criterion: str) -> tuple[str, str]:
    """The phenomenon and its criterion, where one cell may hold both, as 严重锈蚀 does."""
    text = normalise(described or criterion).text
    limit = re.search(words_in("layout")["limit"], text)
    if described and (described in pack.types or not (limit or pack.cues["degree"].search(text))):
        return described, criterion
    both = f"（{described}）且（{criterion}）"
    prose = both if described and criterion else described or criterion
    opening = re.split("[,;。(]", text[: limit.start() if limit else None])[0]
    name = re.sub(words_in("layout")["around_a_symptom"], "", opening)
    if not limit or not name or pack.lexicon.spell(name, Role.SYMPTOM):
        return name, prose
    fact = pack.facts.get(read_condition(pack, prose).when.partition(" ")[0])
    if fact and fact.signals and fact.signals not in pack.lexicon.weak:
        return fact.signals, prose
    return name + words_in("layout")["endings"]["symptom"], prose
