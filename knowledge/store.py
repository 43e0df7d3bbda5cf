"""Packs in the database, and the snapshot of the one in force."""

import hashlib
import json
import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache, partial
from typing import Any

from django.db import transaction
from django.db.models import F

from knowledge.conditions import PackError
from knowledge.editing import published
from knowledge.editing.checking import checked
from knowledge.editing.entries import Content, dumps
from knowledge.editing.upgrading import upgraded, with_new_cues
from knowledge.models import KnowledgeVersion, Starter
from knowledge.pack import STARTER, TABLES, Pack, pack_files, read_folder

logger = logging.getLogger(__name__)
Cause = KnowledgeVersion.Cause
_pinned: ContextVar[Pack | None] = ContextVar("pack", default=None)


def current_pack() -> Pack:
    return _pinned.get() or _snapshot(current_name())


@contextmanager
def pinned() -> Iterator[None]:
    """Work done within sees one version, and asks the database for it once."""
    token = _pinned.set(current_pack())
    try:
        yield
    finally:
        _pinned.reset(token)


def current_name() -> str | None:
    return KnowledgeVersion.objects.values_list("name", flat=True).first()


def pack_at(name: str) -> Pack | None:
    """Any version, by the name that a reply gives."""
    if name == current_name():
        return _snapshot(name)
    is_known = name.isprintable() and KnowledgeVersion.objects.filter(name=name).exists()
    return _earlier(name) if is_known else None


def pack_with(criterion: str, name: str = "") -> Pack | None:
    """The version named or, with no name, the newest that has a criterion or a clause."""
    pack = pack_at(name) if name else current_pack()
    if pack and not name and criterion not in row_ids(pack.content):
        pack = pack_at(_last_to_hold(criterion))
    return pack if pack and criterion in row_ids(pack.content) else None


def content_at(name: str) -> Content:
    return json.loads(KnowledgeVersion.objects.values_list("content", flat=True).get(name=name))


def load_starter() -> None:
    """Start a new site from the starter pack, or upgrade a site when its files have changed."""
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in pack_files(STARTER))).hexdigest()
    while True:
        name, rests_on = KnowledgeVersion.objects.values_list("name", "starter").first() or ("", "")
        if rests_on == digest:
            return
        shipped = dumps(read_folder(STARTER))
        content, cause, note = json.loads(shipped), Cause.INSTALLED, ""
        if name:
            content, cause, note = _upgrade(content_at(name), starter_at(rests_on), content)
        Starter.objects.get_or_create(digest=digest, defaults={"content": shipped})
        with locked():
            if (current_name() or "") == name:
                add_version(content, cause, note=note, starter=digest)


def starter_at(digest: str) -> Content:
    return json.loads(Starter.objects.get(digest=digest).content)


@contextmanager
def locked() -> Iterator[None]:
    """A transaction that has the draft and the versions to itself. Keep it short."""
    with transaction.atomic():
        Starter.objects.update(digest=F("digest"))  # locks the rows on PostgreSQL
        yield


def add_version(
    content: Content, cause: str, author: str = "", note: str = "", starter: str = ""
) -> KnowledgeVersion:
    """Put checked content in force. The caller holds the lock."""
    last, text = KnowledgeVersion.objects.first(), dumps(content)
    number = last.number + 1 if last else 1
    version = KnowledgeVersion.objects.create(
        number=number,
        name=f"v{number}-{hashlib.sha256(text.encode()).hexdigest()[:8]}",
        starter_id=starter or (last.starter_id if last else ""),
        cause=cause,
        note=note,
        author=author,
        removed=dumps(sorted(row_ids(json.loads(last.content)) - row_ids(content))) if last else "",
        content=text,
    )
    announce = partial(published.send_robust, KnowledgeVersion, version=version.name)
    transaction.on_commit(announce)
    return version


def row_ids(content: Mapping[str, Any]) -> set[str]:
    return {row["id"] for table in TABLES for row in content.get(table, [])}


def _last_to_hold(row_id: str) -> str:
    versions = KnowledgeVersion.objects
    after = versions.filter(removed__contains=dumps(row_id)).values_list("number", "removed")
    number = next((n for n, removed in after if row_id in json.loads(removed)), 0)
    return versions.filter(number=number - 1).values_list("name", flat=True).first() or ""


def _upgrade(site: Content, old: Content, new: Content) -> tuple[Content, Cause, str]:
    content = upgraded(site, old, new)
    try:
        checked(content)
    except PackError as error:
        logger.warning("The starter pack's changes clash with the site's, which stand: %s", error)
        return with_new_cues(site, new), Cause.HELD_BACK, str(error)
    return content, Cause.UPGRADED, ""


def _load(name: str) -> Pack:
    return Pack(content_at(name), name)


_snapshot = lru_cache(maxsize=1)(_load)
_earlier = lru_cache(maxsize=2)(_load)
