"""A job risk table's lines as rows of a pack."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _

from classifiers.text import normalise
from knowledge.conditions import YES, Condition
from knowledge.files.tables import Table
from knowledge.importing.additions import Additions
from knowledge.importing.imported import ImportedRow
from knowledge.importing.lines import Line, is_a, lines_of, tidy
from knowledge.importing.naming import LEAST_NAME, Namer
from knowledge.importing.prose import read_condition
from knowledge.importing.prose.parsed import fact_name
from knowledge.importing.words import words_in
from knowledge.pack import JOB, JOBS, Pack
from knowledge.reading.text.quantities import find_quantities
from knowledge.words.everyday import word_breaks
from knowledge.words.lexicon import Role

ASIDE = re.compile(r"\((.*?)\)")
LEADING_VOLTAGE = re.compile(r"[\d.、/~\- ]+ ?(kv|千伏)(及?以[上下])?")


class Job(NamedTuple):
    objects: list[str]
    works: list[str]  # as they are spelled
    proviso: str
    entry: dict[str, object]  # for the proviso's fact


def level_columns(pack: Pack, table: Table) -> dict[str, list[int]]:
    """The columns that hold levels, by the voltage that heads them; "" for the line's own."""
    below = table.numbers[0]
    has_two_headers = not any(table.texts(below, "work"))
    columns: dict[str, list[int]] = defaultdict(list)
    group = ""
    for column in range(len(table.cells[table.header - 1])):
        own = table.text(table.header, column)
        group = own or group
        title = (has_two_headers and table.text(below, column)) or own
        text = normalise(title).text
        if "kv" in text and any(q.dimension for q in find_quantities(pack, text)):
            columns[title].append(column)
        elif column in table.columns["level"] or _heads_levels(group + title):
            columns[""].append(column)
    return dict(columns)


def _heads_levels(title: str) -> bool:
    return any(h in title for h in words_in("layout")["jobs"]["level"] if len(h) > 3)


def read_jobs(namer: Namer, file: str, table: Table) -> Iterator[ImportedRow]:
    columns, scale = level_columns(namer.pack, table), namer.pack.scales[JOB]
    lines, above = [], Line(file, table.sheet, 0, {})
    for line in lines_of(file, table, ()):
        for name in ("voltage", "object", "work"):
            is_merged = name != "object" or not line["voltage"] or not table.columns["condition"]
            line.cells[name] = line[name] or above[name] * is_merged
        if line["work"] and any(table.text(line.number, c) for cs in columns.values() for c in cs):
            lines.append((line, _job(namer, line)))
        elif any(table.texts(line.number, "work")) and table.texts(line.number, "voltage") != [""]:
            raise line.error(_("没有写风险等级。没有等级的作业请写“/”。"))
        above = line
    spellings = {work for _line, job in lines for work in job.works}
    for line, job in lines:
        for heading, numbers in columns.items():
            if level := line.level([table.text(line.number, c) for c in numbers], scale):
                yield from _rows(namer, line, job, heading or line["voltage"], level, spellings)


def _rows(
    namer: Namer, line: Line, job: Job, voltage: str, level: str, spellings: set[str]
) -> Iterator[ImportedRow]:
    objects = [_object(namer, name) for name in job.objects]
    proviso = fact_name(job.proviso, namer.pack) if job.proviso else ""
    asked: Additions = {}
    if proviso and proviso not in namer.pack.facts:
        entry = {"ask": f"是否符合：“{job.proviso}”？", "only_asked": True} | job.entry
        asked = {"facts": {"facts": {proviso: entry}}}
    cells = [voltage, line["object"], line["work"], line["condition"]]
    written = " ".join(cell for cell in cells if not is_a("nothing", cell))
    for work in (_work(namer, name, spellings) for name in job.works):
        for band in _voltages(namer.pack, line, voltage):
            row = {
                "id": line["id"],
                "voltage": band,
                "object": ";".join(dict.fromkeys(objects)),
                "work": work,
                "condition": proviso,
                "level": level,
                "source": line.clause,
                "wording": line["wording"] or " ".join(written.split()),
            }
            yield ImportedRow(
                JOBS, row, line.sheet, line.number, [*line.flags], [*line.notes], asked
            )


def _voltages(pack: Pack, line: Line, written: str) -> list[str]:
    """Each as a row of the pack writes it: `220 kV`, `<= 35 kV`, or nothing for any."""
    if not written and (leading := LEADING_VOLTAGE.match(normalise(line["work"]).text)):
        written = leading[0]
    if is_a("nothing", written) or is_a("any_voltage", written):
        return [""]
    name = pack.voltage_fact
    text = re.sub(r"[/(\n]", "、", normalise(written).text).replace(")", "").replace("±", "")
    parsed = read_condition(pack, name + text + "kv" * (not re.search("v|伏", text)))
    alternatives = (
        () if parsed.is_question else Condition.parse(parsed.when, pack.units).alternatives
    )
    if not alternatives or any(term.fact != name for terms in alternatives for term in terms):
        raise line.error(_("读不懂电压等级“%(voltage)s”。") % {"voltage": written})
    return [
        " & ".join(f"{t.op} {t.written} {t.unit}".removeprefix("= ") for t in terms)
        for terms in alternatives
    ]


def _job(namer: Namer, line: Line) -> Job:
    layout, lexicon = words_in("layout"), namer.lexicon
    text = normalise(tidy(line["work"])).text
    if leading := LEADING_VOLTAGE.match(text):
        text = text[leading.end() :]
    provisos, included = [line["condition"]] * (not is_a("nothing", line["condition"])), []
    for aside in ASIDE.findall(text):
        named = _names(re.sub(layout["including"], "", aside))
        is_a_list = re.match(layout["including"], aside) and not re.search(
            layout["excepting"], aside
        )
        if is_a_list and any(lexicon.spell(name, Role.THING) for name in named):
            included += named
        else:
            provisos.append(aside)
    text = ASIDE.sub("", text)
    if excepted := re.fullmatch(f"(.*(?:{layout['excepting']}))的?(?:其[他它余])?,?(.+)", text):
        provisos.append(excepted[1])
        text = excepted[2]
    text = re.sub(layout["around_a_job"], "", text) or text
    if not text:
        raise line.error(_("没有写作业内容。"))
    objects, works = _divided(namer, line, text)
    objects, qualifiers = _unqualified(namer, objects)
    entry: dict[str, object] = {}
    if qualifiers and not provisos:
        entry["says"] = "~~".join(re.escape(q).replace(r"\~", ".") for q in qualifiers)
    elif excepted and not objects:  # the excepted kinds of work are read as jobs of their own
        entry["default"] = YES
    return Job(objects + included, works, "，".join(qualifiers + provisos), entry)


def _divided(namer: Namer, line: Line, text: str) -> tuple[list[str], list[str]]:
    """What a job is done on, and the kinds of work: 合并单元、二次回路 and 消缺."""
    found = namer.lexicon.find(text)
    things = [(start, end) for start, end, word in found if word.role is Role.THING]
    start, end = next(((a, b) for a, b, word in found if word.role is Role.WORK), (None, None))
    if end in dict(things) and not any(at < end for at, _end in things):  # 带电更换避雷器
        return [text[:start] + name for name in _names(text[end:])], [text[start:end]]
    own = [] if is_a("nothing", line["object"]) else _names(tidy(line["object"]))
    if start is None and not own:
        cuts = [*(end for _at, end in things[::-1]), *sorted(word_breaks(text))[::-1]]
        start = next((at for at in cuts if LEAST_NAME <= at <= len(text) - LEAST_NAME), 0)
    objects, works = _names(text[: start or 0]), _names(text[start:]) or [text]
    if any(namer.lexicon.spell(work, Role.THING) for work in works[1:]):
        line.flags.append(_("这一行像是写了几项不同的作业，请分行写。"))
    objects = objects or own
    if len(works) == 1 and namer.claim(works[0], Role.WORK) != works[0] and objects:
        return [], [name + works[0] for name in objects]  # 试验 is a thing, and 主变试验 is free
    return objects, works


def _unqualified(namer: Namer, objects: list[str]) -> tuple[list[str], list[str]]:
    """智能站线路保护 is the known 线路保护, with 智能站 as a proviso."""
    lexicon, particles = namer.lexicon, words_in("layout")["particles"]
    known = lexicon.job_objects | lexicon.equipment
    if len(objects) != 1:
        return objects, []
    text = normalise(objects[0]).text
    for start, end, word in reversed(lexicon.find(text)):
        rest = [side for side in (text[:start], text[end:]) if re.sub(particles, "", side)]
        is_a_part = bool(lexicon.spell(text[end:], Role.THING))
        if word.terms & known and end - start >= LEAST_NAME and not is_a_part:
            return [text[start:end]], rest
    return objects, []


def _names(text: str) -> list[str]:
    layout = words_in("layout")
    names = (name.strip().removesuffix("等") for name in re.split(layout["between_names"], text))
    return [re.sub(layout["around_a_job"], "", name) or name for name in names if name.strip("的")]


def _object(namer: Namer, name: str) -> str:
    lexicon, text = namer.lexicon, normalise(name).text
    for start, end, word in lexicon.find(text):
        rest = re.sub(words_in("layout")["particles"], "", text[:start] + text[end:])
        if word.role is Role.THING and not rest:
            terms = sorted(word.terms & lexicon.job_objects or word.terms - lexicon.equipment)
            terms = terms or namer.equipment("", name).name.split(";")
            return ";".join(terms)
    return namer.claim(name, Role.THING)


def _work(namer: Namer, name: str, spellings: set[str]) -> str:
    """The pack's term, unless the table tells its aliases apart, as it may 全检 and 部检."""
    words = namer.lexicon.words
    word = words.get(name)
    if word and word.role is Role.WORK:
        graded = {subject.phenomenon for subject in namer.pack.subjects if subject.kind == JOB}
        twins = {s for s in spellings - {name} if s in words and words[s].terms & word.terms}
        if word.spelling in word.terms:
            return word.spelling
        if not twins and word.terms <= graded:
            return min(word.terms)
    return namer.claim(name, Role.WORK)
