"""What a file's rows would do to the inventory, and doing it. Nothing is deleted or blanked."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from classifiers.base import Progress
from knowledge.assets import spelling
from knowledge.assets.describing import DERIVED, bay_key, describe, kinds_in
from knowledge.assets.models import Asset, Bay, Revision, Station
from knowledge.assets.rows import Reading, Row
from knowledge.assets.showing import kinds_of
from knowledge.files.tables import TableError
from knowledge.pack import Pack

TYPED = ("name", "code", "kind", "voltage", "model", "maker", "in_service")
BATCH = 2000
MOST_SHOWN = 200


@dataclass(eq=False)
class Entry:
    """An asset as the file has it, and the stored one that it is, if any."""

    row: Row
    asset: Asset
    stored: Asset | None = None
    changes: list[tuple[str, Any, Any]] = field(default_factory=list)


class Plan:
    def __init__(self, pack: Pack, reading: Reading, progress: Progress) -> None:
        self.pack, self.reading, self.errors = pack, reading, list(reading.errors)
        self.revision = _revision()
        self.places = _Places(pack)
        entries = []
        for done, row in enumerate(reading.rows):
            entries.append(Entry(row, self._asset(row)))
            progress(done, len(reading.rows))
        self.entries = self._distinct(entries)
        self._match()
        self.added = [entry for entry in self.entries if not entry.stored]
        self.changed = [entry for entry in self.entries if entry.stored and self._update(entry)]

    def summary(self) -> dict[str, Any]:
        assets = [entry.stored or entry.asset for entry in self.entries]
        unknown = Counter(asset.kind or asset.name for asset in assets if not asset.kinds)
        return {
            "added": len(self.added),
            "changed": len(self.changed),
            "unchanged": len(self.entries) - len(self.added) - len(self.changed),
            "new_stations": [station.name for station in self.places.new_stations],
            "sheets": self.reading.sheets,
            "unknown_kinds": unknown.most_common(20),
            "error_count": len(self.errors),
            "errors": self.errors[:MOST_SHOWN],
            "warning_count": len(self.reading.warnings),
            "warnings": self.reading.warnings[:MOST_SHOWN],
            "additions": [_shown(self.pack, entry) for entry in self.added[:MOST_SHOWN]],
            "changes": [_shown(self.pack, entry) for entry in self.changed[:MOST_SHOWN]],
        }

    def carry_out(self, progress: Progress) -> None:
        """All of it or none."""
        if self.errors:
            raise TableError(_("文件里有错，没有导入任何内容。"))
        fields = [*TYPED, *DERIVED, "attributes", "station", "bay", "updated_at"]
        assets = [entry.stored or entry.asset for entry in self.changed + self.added]
        if not assets:
            return
        with transaction.atomic():
            Revision.objects.get_or_create(pk=1, defaults={"token": ""})
            if not Revision.objects.filter(token=self.revision).update(token=""):
                raise TableError(_("台账刚被别人改动，没有导入任何内容。请再试一次。"))
            self.places.save()
            for start in range(0, len(assets), BATCH):
                Asset.objects.bulk_create(
                    assets[start : start + BATCH],
                    update_conflicts=True,
                    unique_fields=["id"],
                    update_fields=fields,
                )
                progress(start, len(assets))
            Revision.renew()

    def _asset(self, row: Row) -> Asset:
        station = self.places.station(row.station)
        typed = {name: value for name, value in row.fields.items() if name in TYPED}
        bay = self.places.bay(station, row.bay) if row.bay else None
        asset = Asset(station=station, bay=bay, attributes=row.attributes, **typed)
        if "sheet" in row.fields and kinds_in(self.pack, row.fields["sheet"]):
            asset.kind = row.fields["sheet"]
        asset.voltage = asset.voltage or _voltage_in(asset)
        describe(self.pack, asset)
        return asset

    def _distinct(self, entries: list[Entry]) -> list[Entry]:
        """An asset may be on two sheets, so long as they agree."""
        seen: dict[Hashable, Entry] = {}
        for entry in entries:
            asset = entry.asset
            identity = asset.code_key or (self._name(asset), _bay(asset), asset.voltage)
            first = seen.setdefault(identity, entry)
            if first is entry:
                continue
            clashes = [label for label, old, _new in _differences(first.asset, asset) if old]
            if clashes:
                message = _("与第 %(row)s 行是同一台设备，但这些内容不同：%(fields)s")
                said = {"row": first.row.where, "fields": ", ".join(clashes)}
                self.errors.append((entry.row.where, message % said))
            else:
                self._merge(first.asset, asset)
        return list(seen.values())

    def _match(self) -> None:
        """By code, then by name: first where all else agrees, then where nothing rules it out."""
        stations = {entry.asset.station.pk for entry in self.entries} - {None}
        codes = [entry.asset.code_key for entry in self.entries if entry.asset.code_key]
        stored = {a.pk: a for a in _fetch("station__in", list(stations))}
        elsewhere = set(codes) - {asset.code_key for asset in stored.values()}
        stored |= {
            a.pk: a for a in _fetch("code_key__in", list(elsewhere) if self.revision else [])
        }
        for asset in stored.values():
            self.places.attach(asset)
        name = self._name
        identities: list[Callable[[Asset], Hashable]] = [
            lambda asset: asset.code_key,
            lambda asset: (name(asset), _bay(asset), asset.voltage),
            lambda asset: (name(asset), asset.voltage),
            lambda asset: (name(asset), _bay(asset)),
            name,
        ]
        waiting = self.entries
        for identity in identities:
            olds = _alone((identity(asset), asset) for asset in stored.values())
            for key, entry in _alone((identity(e.asset), e) for e in waiting).items():
                old = olds.get(key) if key else None
                if old and (identity is identities[0] or _may_be(old, entry.asset)):
                    entry.stored = stored.pop(old.pk)
            waiting = [entry for entry in waiting if not entry.stored]
        self._refuse_doubts(waiting, stored.values())

    def _refuse_doubts(self, waiting: list[Entry], left: Iterable[Asset]) -> None:
        """A row that could be any of several stored assets would otherwise become one more."""
        namesakes = defaultdict(list)
        for asset in left:
            namesakes[self._name(asset)].append(asset)
        for entry in waiting:
            new = entry.asset
            olds = namesakes.get(self._name(new), ())
            if any(_may_be(old, new) and not (old.code and new.code) for old in olds):
                message = _("这个站有几台同名设备，分不清是哪一台。请写上编码、间隔或电压等级。")
                self.errors.append((entry.row.where, message))

    def _name(self, asset: Asset) -> Hashable:
        family = spelling.family(self.pack, frozenset(asset.kinds.split(";")))
        return id(asset.station), asset.key, family, spelling.phase(asset.name)

    def _update(self, entry: Entry) -> bool:
        assert entry.stored
        before = [getattr(entry.stored, name) for name in DERIVED]
        entry.changes = _differences(entry.stored, entry.asset)
        self._merge(entry.stored, entry.asset)
        return bool(entry.changes) or before != [getattr(entry.stored, name) for name in DERIVED]

    def _merge(self, old: Asset, new: Asset) -> None:
        for name in TYPED:
            setattr(old, name, getattr(new, name) or getattr(old, name))
        if old.station is not new.station or new.bay not in (None, old.bay):
            old.station, old.bay = new.station, new.bay
        old.attributes = old.attributes | new.attributes
        describe(self.pack, old)


class _Places:
    """Stations and bays: one object for each, stored or to be stored."""

    def __init__(self, pack: Pack) -> None:
        self.pack, self.new_stations, self.new_bays = pack, list[Station](), list[Bay]()
        self._by_id = Station.objects.in_bulk()
        self._stations: dict[str, list[Station]] = defaultdict(list)
        for station in self._by_id.values():
            self._stations[station.key].append(station)
        self._bays_by_id = Bay.objects.in_bulk()
        self._bays = {(id(self._by_id[b.station_id]), b.key): b for b in self._bays_by_id.values()}

    def station(self, name: str) -> Station:
        """城东变 is 110kV城东变电站, and 10kV城东线 is not 110kV城东线."""
        key, voltage = spelling.station_key(name), spelling.voltage_in(name)
        namesakes = self._stations[key]
        found = [each for each in namesakes if each.voltage == voltage]
        if not found and len(namesakes) == 1 and not (voltage and namesakes[0].voltage):
            found = namesakes
        if not found:
            found = [Station(name=name, key=key, voltage=voltage)]
            namesakes += found
            self.new_stations += found
        return found[0]

    def bay(self, station: Station, name: str) -> Bay:
        key = id(station), bay_key(self.pack, name)
        if key not in self._bays:
            self._bays[key] = Bay(station=station, name=name, key=key[1])
            self.new_bays.append(self._bays[key])
        return self._bays[key]

    def attach(self, asset: Asset) -> None:
        asset.station = self._by_id[asset.station_id]
        asset.bay = self._bays_by_id.get(asset.bay_id)

    def save(self) -> None:
        Station.objects.bulk_create(self.new_stations, BATCH)
        Bay.objects.bulk_create(self.new_bays, BATCH)


def _revision() -> str:
    return Revision.objects.values_list("token", flat=True).first() or ""


def _fetch(lookup: str, values: list[Any]) -> Iterable[Asset]:
    for start in range(0, len(values), BATCH):
        yield from Asset.objects.filter(**{lookup: values[start : start + BATCH]})


def _alone(pairs: Iterable[tuple[Hashable, Any]]) -> dict[Hashable, Any]:
    """Those that share their key with no other."""
    groups = defaultdict(list)
    for key, value in pairs:
        groups[key].append(value)
    return {key: values[0] for key, values in groups.items() if len(values) == 1}


def _bay(asset: Asset) -> str:
    return asset.bay.key if asset.bay else ""


def _voltage_in(asset: Asset) -> str:
    """That in its name, unless it is the station's."""
    stem = spelling.station_parts(asset.station.name)[0]
    is_stations = stem in spelling.folded(asset.name) and not spelling.is_line(asset.station.key)
    return "" if is_stations else spelling.voltage_in(asset.name)


def _may_be(old: Asset, new: Asset) -> bool:
    """A column may be corrected, but 10kV 1号电容器 is not 35kV 1号电容器."""
    voltages = {_voltage_in(old), _voltage_in(new)} - {""}
    bays = {_bay(old), _bay(new)} - {""}
    return len(voltages) < 2 and (len(bays) < 2 or bool(new.number))


def _differences(old: Asset, new: Asset) -> list[tuple[str, Any, Any]]:
    """What the new one fills in otherwise: the label, and the two values."""
    pairs = [(name, getattr(old, name), getattr(new, name)) for name in (*TYPED, "station", "bay")]
    changed = [
        (str(Asset._meta.get_field(name).verbose_name), was, now)  # type: ignore[union-attr]
        for name, was, now in pairs
        if now and now is not was and now != was
    ]
    extras = ((name, old.attributes.get(name), now) for name, now in new.attributes.items())
    return changed + [(name, was, now) for name, was, now in extras if was != now]


def _shown(pack: Pack, entry: Entry) -> dict[str, Any]:
    asset = entry.asset
    return {
        "where": entry.row.where,
        **{name: str(getattr(asset, name) or "") for name in (*TYPED, "station", "bay")},
        "kinds": kinds_of(pack, (entry.stored or asset).kinds),
        "changes": [[label, str(was or ""), str(now)] for label, was, now in entry.changes],
    }
