"""Whether content will work as a pack, found out before any inspector depends on it."""

from collections import Counter
from collections.abc import Iterator

from django.utils.translation import gettext as _

from knowledge.conditions import PackError
from knowledge.editing.entries import Content
from knowledge.pack import TABLES, Pack


def checked(content: Content, version: str = "") -> Pack:
    ids = Counter(row["id"] for table in TABLES for row in content.get(table, []))
    if repeated := [row_id for row_id, count in ids.items() if count > 1]:
        raise PackError(_("编号 %(id)s 用了不止一次。") % {"id": repeated[0]})
    try:
        pack = Pack(content, version)
        fault = next(_faults(pack), None)
    except PackError:
        raise
    except Exception as error:  # whatever the content makes the reader trip on
        cause = f"{type(error).__name__}: {error}"
        raise PackError(_("知识包无法载入：%(cause)s") % {"cause": cause}) from error
    if fault:
        raise PackError(fault)
    return pack


def _faults(pack: Pack) -> Iterator[str]:
    if not pack.criteria:
        yield _("知识包里至少要有一条判据。")
