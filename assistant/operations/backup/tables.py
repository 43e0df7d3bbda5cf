"""Every app's rows as lines of JSON, and back. No model's own code runs, so no row is altered."""

import base64
import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from itertools import islice
from typing import Any

from django.apps import apps
from django.core.management.color import no_style
from django.db import connection, models
from django.db.migrations.loader import MigrationLoader
from django.utils.duration import duration_iso_string

Table = type[models.Model]
BATCH = 500
# Neither takes a lock, so the site goes on writing.
BEGIN_READING = {
    "sqlite": "BEGIN DEFERRED",
    "postgresql": "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
}


def all_tables() -> list[Table]:
    found = apps.get_models(include_auto_created=True)
    return [model for model in found if model._meta.managed and not model._meta.proxy]


def schema() -> list[str]:
    """The newest migration of each app."""
    return sorted(map(".".join, MigrationLoader(None).graph.leaf_nodes()))


def columns(table: Table) -> list[str]:
    return [field.attname for field in table._meta.local_concrete_fields if not field.generated]


@contextmanager
def snapshot() -> Iterator[dict[Table, int]]:
    """Within this, the database stands still. Gives each table's number of rows."""
    with connection.cursor() as cursor:
        cursor.execute(BEGIN_READING[connection.vendor])
        try:
            yield {table: table._base_manager.count() for table in all_tables()}
        finally:
            cursor.execute("ROLLBACK")


def dump(table: Table) -> Iterator[bytes]:
    encode = json.JSONEncoder(ensure_ascii=False, default=_as_text).encode
    for row in table._base_manager.order_by().values_list(*columns(table)).iterator(BATCH):
        yield f"{encode(row)}\n".encode(errors="surrogatepass")


def empty() -> None:
    names = [table._meta.db_table for table in all_tables()]
    _execute(connection.ops.sql_flush(no_style(), names, reset_sequences=True))


def load(table: Table, names: Sequence[str], lines: Iterable[bytes]) -> Iterator[int]:
    """Yields the number of rows in each batch that it has inserted."""
    fields: list[Any] = [table._meta.get_field(name) for name in names]
    quote = connection.ops.quote_name
    insert = "INSERT INTO {} ({}) VALUES ({})".format(  # noqa: S608 (the names are the models')
        quote(table._meta.db_table),
        ", ".join(quote(field.column) for field in fields),
        ", ".join(["%s"] * len(fields)),
    )
    with connection.cursor() as cursor:
        database = cursor.db  # `connection` is a proxy, and slow to reach through for each value
        rows = (
            [_as_stored(field, value, database) for field, value in zip(fields, row, strict=True)]
            for row in map(_parsed, lines)
        )
        while batch := [*islice(rows, BATCH)]:
            cursor.executemany(insert, batch)
            yield len(batch)


def finish_loading() -> None:
    connection.check_constraints()
    _execute(connection.ops.sequence_reset_sql(no_style(), all_tables()))


def _execute(statements: Iterable[str]) -> None:
    with connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)


def _as_text(value: object) -> str:
    """In the forms that the fields' `to_python` reads. Django's encoder would cut microseconds."""
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    return duration_iso_string(value) if isinstance(value, timedelta) else str(value)


def _parsed(line: bytes) -> list[Any]:
    if b"\\u0000" in line and connection.vendor == "postgresql":  # which cannot store a NUL
        parts = line.split(b"\\\\")
        line = b"\\\\".join(part.replace(b"\\u0000", b"\\ufffd") for part in parts)
    return json.loads(line)


def _as_stored(field: models.Field, value: Any, database: Any) -> Any:
    if value is None and field.null:
        return None
    return field.get_db_prep_value(field.to_python(value), database)
