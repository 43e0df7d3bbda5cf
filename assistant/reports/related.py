"""Other reports that bear on a form: the same defect still open, and like ones confirmed."""

import re
import unicodedata
from difflib import SequenceMatcher
from functools import lru_cache
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db.models import Q

from assistant.listing.word_index import newest_first
from assistant.models import Report
from assistant.people.access import reports_of
from assistant.replies.shape import Finding
from assistant.reports.form import Form
from assistant.vocabulary import names_of
from knowledge.assets.inventory import current_inventory
from knowledge.assets.models import Asset
from knowledge.pack import Pack
from knowledge.reading.text.passage import Passage
from knowledge.store import current_pack

MOST_SHOWN = 3
MOST_COMPARED = 50
LEAST_LIKENESS = 0.5  # of two descriptions, where no phenomenon of the standard ties them
NUMERAL = re.compile("[一二三四五六七八九](?=号)")
NUMBER_SIGNS = re.compile(r"号|\bno\b|(?<!\d)0+(?=\d)|[\W_]")


class AlreadyOpen(NamedTuple):
    reports: list[Report]
    unseen: int  # other teams' reports: only their number is told


def already_open(user: User, form: Form, finding: Finding | None, client_id: str) -> AlreadyOpen:
    """A station or a part that either side leaves blank may be the same one."""
    station, asset = place_keys(form)
    same = Report.objects.filter(
        asset_key=asset,
        defect_type__in=names_of(form.defect_type),
        status__in=Report.OPEN,
        is_sample=False,
    ).exclude(author=user, client_id=client_id)
    for field, value in ("part", form.part), ("phenomenon", finding and finding["phenomenon"]):
        same = same.filter(**{f"{field}__in": [value, ""]}) if value else same
    if station:
        same = same.filter(at_station(station) | Q(station_key=""))
    if not asset or not same.exists():
        return AlreadyOpen([], 0)
    if seen := list(reports_of(user).filter(pk__in=same)[:MOST_SHOWN]):
        return AlreadyOpen(seen, 0)
    # With no station to go by, the user could not tell whether an unseen report is this defect.
    there = same.exclude(station_key="") if station else same.filter(station_key="")
    return AlreadyOpen([], there.count())


def at_station(key: str) -> Q:
    """A name may be written with or without its ending."""
    if not key:
        return Q(station_key="")
    return Q(station_key__startswith=key) | Q(station_key__in=[key[:n] for n in range(1, len(key))])


def similar(user: User, finding: Finding, client_id: str) -> list[Report]:
    """Confirmed reports of the same phenomenon on the same kind of equipment, closest first."""
    alike = reports_of(user).filter(
        confirmed_at__isnull=False,
        is_sample=False,
        kind=finding["kind"],
        equipment=finding["equipment"] or "",
        phenomenon=finding["phenomenon"] or "",
    )
    matcher = SequenceMatcher(b=finding["description"])

    def likeness(report: Report) -> float:
        matcher.set_seq1(report.description)
        return matcher.quick_ratio()

    latest = newest_first(alike.exclude(author=user, client_id=client_id))[:MOST_COMPARED]
    kept = [r for r in latest if finding["phenomenon"] or likeness(r) >= LEAST_LIKENESS]
    return sorted(kept, key=likeness, reverse=True)[:MOST_SHOWN]


def asset_named(form: Form, finding: Finding | None) -> int | None:
    """The finding's asset while the form still names it; otherwise the one that it does name."""
    inventory = current_inventory(current_pack())
    if inventory is None:
        return None
    record = finding.get("asset_record") if finding else None
    if record and (record["station"], record["name"]) == (form.station, form.asset):
        return Asset.objects.filter(pk=record["id"]).values_list("pk", flat=True).first()
    asset = inventory.find(form.station, form.asset, form.voltage)
    return asset.pk if asset else None


def place_keys(form: Form) -> tuple[str, str]:
    pack = current_pack()
    return _key(pack, form.station), _key(pack, form.asset)


@lru_cache(maxsize=1024)
def _key(pack: Pack, name: str) -> str:
    """One spelling for #1, 一号 and No. 1, and for the aliases of a thing; no voltage."""
    passage = Passage(pack, name)
    pieces = list(passage.text)
    usual = pack.lexicon.short_names
    respelled = [
        (m.span, min(usual.get(term, term) for term in m.terms)) for m in passage.equipment
    ]
    for (start, end), word in respelled + [((q.start, q.end), "") for q in passage.voltages]:
        pieces[start:end] = [word, *[""] * (end - start - 1)]
    text = NUMERAL.sub(lambda numeral: f"{unicodedata.numeric(numeral[0]):g}", "".join(pieces))
    return NUMBER_SIGNS.sub("", text)
