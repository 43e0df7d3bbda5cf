"""Putting a new version in force. Each is made from the newest, so none undoes another."""

from collections.abc import Collection

from django.utils.translation import gettext as _

from knowledge import store
from knowledge.conditions import PackError
from knowledge.editing import drafts
from knowledge.editing.checking import checked
from knowledge.editing.entries import Entries, dumps
from knowledge.editing.upgrading import upgraded
from knowledge.models import Change, KnowledgeVersion
from knowledge.pack import TABLES

Cause = KnowledgeVersion.Cause


def publish(
    author: str, note: str = "", only: Collection[Change] | None = None, seen: str = ""
) -> KnowledgeVersion | None:
    """Publish the draft, or part of it. Returns None where there is nothing to publish.

    `seen` is the signature of the draft that a person looked at.
    """
    while True:
        signature = drafts.signature()
        changes = list(drafts.approved()) if only is None else _with_earlier(only)
        if not changes:
            return None
        if seen and seen != signature:
            raise PackError(_("草稿在你打开页面之后又有变动。请看过再发布。"))
        content = drafts.entries_with(changes).content
        checked(content)  # slow, so outside the lock
        with store.locked():
            if drafts.signature() == signature:
                version = store.add_version(content, Cause.PUBLISHED, author, note)
                drafts.settle(changes, status=Change.Status.PUBLISHED, version=version)
                return version


def put_back(earlier: KnowledgeVersion, author: str) -> KnowledgeVersion:
    """Its rows exactly. Words and patterns keep what later releases have brought."""
    then = store.content_at(earlier.name)
    while True:
        name, starter = KnowledgeVersion.objects.values_list("name", "starter")[0]
        content = then
        if starter != earlier.starter_id:
            words = upgraded(then, store.starter_at(earlier.starter_id), store.starter_at(starter))
            content = Entries(words | {table: then.get(table, []) for table in TABLES}).content
        if dumps(content) == dumps(store.content_at(name)):
            raise PackError(_("现行版本的内容与它相同。"))
        checked(content)
        with store.locked():
            if store.current_name() == name:
                return store.add_version(content, Cause.PUT_BACK, author, earlier.name)


def _with_earlier(only: Collection[Change]) -> list[Change]:
    """A change that stayed in the draft would later overwrite the one made on top of it."""
    ids, addresses, kept = {change.pk for change in only}, set(), []
    for change in drafts.approved().reverse():
        if change.pk in ids or change.address_json in addresses:
            addresses.add(change.address_json)
            kept.append(change)
    return kept[::-1]
