"""Rows, changes and flaws in the active language."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from assistant.replies.naming import condition_in_words, listing, terms_in_words
from assistant.vocabulary import level_name
from knowledge.conditions import PackError
from knowledge.editing.coverage import Flaw
from knowledge.editing.entries import Address, dumps, is_row, is_word_line
from knowledge.english.naming import named
from knowledge.pack import CLAUSES, DEFECTS, PLACE, Pack, standard_of

LONGEST_VALUE = 300  # characters shown


@dataclass(frozen=True)
class Shown:
    """An entry of a pack. Only a row has more than a title and a text."""

    title: str
    text: str = ""
    level: str = ""
    risk: str = ""  # high, middle or low
    source: str = ""
    wording: str = ""
    verified: bool = False


def shown(pack: Pack, address: Address, value: Any) -> Shown | None:
    if value is None:
        return None
    if is_row(address):
        return _row(pack, address[0], value)
    if not address:
        return Shown(_("整个知识包"), str(value["pack"]["name"]))
    if len(address) == 4 and is_word_line(address[:-1]):
        term = address[1] if address[0] == "equipment" else address[2]
        return Shown(_("“%(term)s”的别名") % {"term": named(pack, term)}, address[-1])
    text = "" if value is True else value if isinstance(value, str) else dumps(value)
    return Shown(" / ".join(address), Truncator(text).chars(LONGEST_VALUE))


def flaw_in_words(pack: Pack, flaw: Flaw) -> str:
    rows = listing(f"{row.id} {level_name(pack, row.level)}" for row in flaw.rows)
    about = {"reading": f"{named(pack, flaw.fact)} {flaw.band}", "rows": rows}
    if flaw.is_hole:
        said = _("%(reading)s 已越过 %(rows)s，却没有判据，只能交主管确认。") % about
    elif flaw.fact:
        said = _("%(reading)s 同时符合 %(rows)s，取较高的等级。") % about
    else:
        said = _("%(rows)s 的条件相同，取较高的等级。") % about
    if not flaw.given:
        return said
    return _("当%(given)s时：%(said)s") % {"given": terms_in_words(pack, flaw.given), "said": said}


def place_in_words(pack: Pack, names: Iterable[str]) -> str:
    return " · ".join(listing(named(pack, n) for n in field.split(";")) for field in names if field)


def outcome_in_words(pack: Pack, findings: Iterable[Mapping[str, Any]]) -> str:
    def one(finding: Mapping[str, Any]) -> str:
        levels = " / ".join(level_name(pack, level) for level in finding["possible"])
        asks = finding["asks"] and _("问“%(fact)s”") % {"fact": named(pack, finding["asks"])}
        cited = finding["clauses"] and f"({', '.join(finding['clauses'])})"
        return " ".join(filter(None, [levels or _("没有判据"), asks, cited]))

    return "; ".join(map(one, findings)) or _("没有读到缺陷或作业")


def _row(pack: Pack, table: str, row: Mapping[str, str]) -> Shown:
    cited = standard_of(pack.content, row), row.get("clause") or row.get("source", "")
    source = " ".join(named(pack, name) for name in cited)
    if table == CLAUSES:
        return Shown(row["section"] or row["clause"], row["text"], source=source)
    level = row["grade" if table == DEFECTS else "level"]
    scale = next(scale for scale in pack.scales.values() if level in scale.levels)
    try:
        condition = condition_in_words(pack, pack.criterion(table, row).condition)
    except PackError:  # it comes with a unit of its own
        condition = row.get("when") or row["voltage"]
    return Shown(
        title=place_in_words(pack, (row.get(name, "") for name in (*PLACE, "object", "work"))),
        text=condition or _("无附加条件"),
        level=level_name(pack, level),
        risk="high" if scale.escalates(level) else "middle" if scale.rank(level) else "low",
        source=source,
        wording=row.get("wording", ""),
        verified="verified" in row,
    )
