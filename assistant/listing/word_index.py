"""On SQLite, a full-text index that finds the newest rows of a search without a scan.

It holds each row's characters and pairs of characters, since a Chinese word may be just two, and
the values that lists are filtered by. Triggers keep it current. It only proposes rows: the query's
own conditions still decide, so what it cannot express costs time and never a wrong result.
"""

# ruff: noqa: S608 (only the names below are written into SQL)

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from django.db import connection, transaction
from django.db.models import Model, QuerySet, lookups
from django.db.models.sql.where import AND, WhereNode

from assistant.models import Event, Report

MOST_PAIRS = 12  # of a word; more would rule out nothing further
FIRST_YEAR = 2000
NO_ROW = "none"


@dataclass(frozen=True)
class WordIndex:
    model: type[Model]
    texts: tuple[str, ...]
    values: tuple[str, ...]
    moment: str  # never in the future

    @property
    def table(self) -> str:
        return self.model._meta.db_table

    def install(self) -> None:
        """A migration that remakes the table drops its triggers, and the index is then refilled."""
        words, columns = f"{self.table}_words", ", ".join([*self.texts, *self.values, self.moment])
        add = f"INSERT INTO {words}(rowid, tokens) VALUES (new.id, {self._tokens('new')});"
        drop = (
            f"INSERT INTO {words}({words}, rowid, tokens)"
            f" VALUES ('delete', old.id, {self._tokens('old')});"
        )
        events = {"insert": add, "delete": drop, f"update of {columns}": drop + add}
        triggers = {
            (name := f"{words}_{event[:6]}"): (
                f"CREATE TRIGGER {name} AFTER {event} ON {self.table} BEGIN {body} END"
            )
            for event, body in events.items()
        }
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SELECT name, sql FROM sqlite_master WHERE type = 'trigger'")
            if triggers.items() <= dict(cursor.fetchall()).items():
                return
            cursor.execute(f"DROP TABLE IF EXISTS {words}")
            cursor.execute(
                f"CREATE VIRTUAL TABLE {words} USING fts5"
                "(tokens, content='', columnsize=0, detail=none, tokenize=ascii)"
            )
            cursor.execute(
                f"INSERT INTO {words}(rowid, tokens)"
                f" SELECT id, {self._tokens('new')} FROM {self.table} new"
            )
            for name, trigger in triggers.items():
                cursor.execute(f"DROP TRIGGER IF EXISTS {name}")
                cursor.execute(trigger)

    def _tokens(self, row: str) -> str:
        text = " || ' ' || ".join(f"{row}.{column}" for column in self.texts)
        pieces = (
            f"(WITH RECURSIVE rest(text) AS (SELECT lower({text})"
            " UNION ALL SELECT substr(text, 2) FROM rest WHERE length(text) > 1)"
            " SELECT group_concat(hex(substr(text, 1, 1)) || ' ' || hex(substr(text, 1, 2)), ' ')"
            " FROM rest)"
        )
        values = [f"' v{n}x' || hex({row}.{column})" for n, column in enumerate(self.values)]
        dates = [f"' t' || replace(substr({row}.{self.moment}, 1, {n}), '-', '')" for n in (4, 7)]
        return " || ".join([pieces, *values, *dates])

    def wanted(self, condition: Any) -> str:
        """A full-text query that every row meeting the condition matches; empty if any row may."""
        if isinstance(condition, WhereNode):
            parts = [] if condition.negated else [self.wanted(x) for x in condition.children]
            if condition.connector != AND and not all(parts):
                return ""
            return _joined(condition.connector, [part for part in parts if part])
        column = getattr(condition, "lhs", None)
        if getattr(column, "alias", None) != self.table or not condition.rhs_is_direct_value():
            return ""
        return self._wanted_of(column.target.column, condition)  # type: ignore[union-attr]

    def _wanted_of(self, column: str, lookup: Any) -> str:
        if column in self.texts and isinstance(lookup, lookups.IContains):
            word = lookup.rhs.encode().lower().decode()  # only ASCII, as SQLite does
            pairs = [word[at : at + 2] for at in range(max(1, len(word) - 1))][:MOST_PAIRS]
            return _joined(AND, [_hex(pair) for pair in pairs if pair])
        if column in self.values and lookup.lookup_name in ("exact", "in"):
            values = lookup.rhs if lookup.lookup_name == "in" else [lookup.rhs]
            prefix = f"v{self.values.index(column)}x"
            return _joined("OR", [prefix + _hex(value) for value in values]) or NO_ROW
        if column == self.moment and lookup.lookup_name in ("gte", "lt", "lte"):
            return _periods(lookup.rhs.astimezone(UTC), is_start=lookup.lookup_name == "gte")
        return ""


INDEXES = {
    Report: WordIndex(
        Report,
        texts=("station", "asset", "part", "defect_type", "description"),
        values=(
            *("author_id", "team_id", "status", "kind", "level", "defect_type"),
            *("asset_key", "equipment", "phenomenon", "asset_record_id"),
        ),
        moment="found_at",
    ),
    Event: WordIndex(Event, texts=("actor_name", "note"), values=("action",), moment="at"),
}


def install(**signal: Any) -> None:
    if connection.vendor == "sqlite":
        tables = connection.introspection.table_names()
        for index in INDEXES.values():
            if index.table in tables:
                index.install()


def newest_first(rows: QuerySet[Any]) -> QuerySet[Any]:
    """The same rows by falling id. Call it last, once every filter is on."""
    index = INDEXES[rows.model]
    if connection.vendor != "sqlite" or not (wanted := index.wanted(rows.query.where)):
        return rows.order_by("-id")
    words = f"{index.table}_words"
    return rows.extra(  # noqa: S610
        tables=[words],
        # With the plus, the planner cannot begin at the table and sort all that it finds there.
        where=[f"{words} MATCH %s", f"{index.table}.id = +{words}.rowid"],
        params=[wanted],
        order_by=[f"-{words}.rowid"],
    )


def _hex(value: object) -> str:
    return str(value).encode().hex()


def _joined(operator: str, parts: list[str]) -> str:
    return f"({f' {operator} '.join(dict.fromkeys(parts))})" if parts else ""


def _periods(limit: datetime, is_start: bool) -> str:
    """The months of the limit's year on one side of it, and the whole years beyond."""
    if is_start:
        months, years = range(limit.month, 13), range(limit.year + 1, datetime.now(UTC).year + 2)
    else:
        months, years = range(1, limit.month + 1), range(FIRST_YEAR, limit.year)
    return _joined("OR", [*(f"t{limit.year}{x:02}" for x in months), *(f"t{x}" for x in years)])
