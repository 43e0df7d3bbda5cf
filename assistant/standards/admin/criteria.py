"""The draft's rows: finding, editing and verifying them."""

from collections.abc import Iterator
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from assistant.standards.admin.base import address_of, asked, page, paged, sides
from assistant.standards.admin.forms import RowForm
from assistant.standards.showing import flaw_in_words, place_in_words, shown
from knowledge.editing import criteria, drafts
from knowledge.editing.aliases import meanings
from knowledge.editing.coverage import Flaw, all_flaws, flaws_in
from knowledge.editing.criteria import Row
from knowledge.editing.entries import Address, dumps
from knowledge.english.naming import is_english
from knowledge.models import Change
from knowledge.pack import CLAUSES, DEFECT, DEFECTS, JOBS, TABLES, Pack, standard_of, standards_in

MOST_HISTORY = 20


def rows(request: Any) -> HttpResponse:
    pack = drafts.pack()
    query = {name: asked(request, name) for name in ("q", "standard", "verified")}
    found = list(_matching(pack, **query))
    if request.method == "POST":
        _act(request, [address for address, _row in found])
        return redirect(request.get_full_path())
    listed = paged(request, found)
    return page(
        request,
        "rows",
        _("判据"),
        listed=listed,
        items=_listed(pack, listed),
        query=query,
        standards=standards_in(pack.content),
    )


def row(request: Any, table: str) -> HttpResponse:
    """The id is in the query, since a clause's may hold any character."""
    row_id, pack = asked(request, "id"), drafts.pack()
    before = drafts.entries().get((table, row_id)) if table in TABLES else None
    if table not in TABLES or (row_id and not before):
        raise Http404
    form = RowForm(table, before, request.POST or None)
    if saved := form.saved(lambda after: _save(request, table, before, after)):
        return redirect(address_of("row", table, id=saved["id"]))
    subjects = [s for s in pack.subjects if any(row.id == row_id for row in s.criteria)]
    beside = {row.id for subject in subjects for row in subject.criteria}
    log = Change.objects.filter(address_json=dumps((table, row_id))).order_by("-id")
    return page(
        request,
        "row",
        row_id or _("新判据"),
        form=form,
        beside=_listed(
            pack, (((table, r["id"]), r) for r in pack.content.get(table, []) if r["id"] in beside)
        ),
        flaws=[flaw_in_words(pack, flaw) for flaw in flaws_in(pack, subjects)],
        history=sides(pack, log[:MOST_HISTORY]),
    )


def bands(request: Any) -> HttpResponse:
    pack, standard, kind = drafts.pack(), asked(request, "standard"), asked(request, "kind")
    found = [
        flaw
        for flaw in all_flaws(pack)
        if standard in ("", flaw.rows[0].standard)
        and kind in ("", "holes" if flaw.is_hole else "overlaps")
    ]
    listed = paged(request, found)
    return page(
        request,
        "bands",
        _("空档与重叠"),
        listed=listed,
        flaws=[flaw_shown(pack, flaw) for flaw in listed],
        standard=standard,
        kind=kind,
        standards=standards_in(pack.content),
    )


def flaw_shown(pack: Pack, flaw: Flaw) -> dict[str, Any]:
    row = flaw.rows[0]
    return {
        "is_hole": flaw.is_hole,
        "title": place_in_words(pack, [row.equipment, row.component, row.part, row.phenomenon]),
        "url": address_of("row", DEFECTS if row.kind == DEFECT else JOBS, id=row.id),
        "said": flaw_in_words(pack, flaw),
    }


def _save(request: Any, table: str, before: Row | None, after: Row) -> None:
    if criteria.save(table, before, after, request.user.username):
        messages.success(request, _("已存入草稿，发布后生效。"))


def _act(request: Any, found: list[Address]) -> None:
    ticked, user = set(request.POST.getlist("ticked")), request.user.username
    addresses = [address for address in found if address[1] in ticked or "every" in request.POST]
    if "remove" in request.POST:
        changes = criteria.remove(addresses, user)
    else:
        graded = [address for address in addresses if address[0] != CLAUSES]
        changes = criteria.mark(graded, "verify" in request.POST, user)
    messages.success(request, _("%(count)s 条已进入草稿，发布后生效。") % {"count": len(changes)})


def _matching(pack: Pack, q: str, standard: str, verified: str) -> Iterator[tuple[Address, Row]]:
    """A word is found in any cell, by an alias or, in English, by a name."""
    wanted = [{word, *(t.lower() for t in meanings(pack, word))} for word in q.lower().split()]
    for table in TABLES:
        for row in pack.content.get(table, []):
            if standard not in ("", standard_of(pack.content, row)):
                continue
            if verified not in ("", row.get("verified", "no")):
                continue
            cells = [*row.values()] if wanted else []
            text = " ".join([*cells, *map(pack.english.name, cells * is_english())]).lower()
            if all(any(word in text for word in words) for words in wanted):
                yield (table, row["id"]), row


def _listed(pack: Pack, found: Any) -> list[dict[str, Any]]:
    return [
        {"id": at[1], "url": address_of("row", at[0], id=at[1]), "row": shown(pack, at, row)}
        for at, row in found
    ]
