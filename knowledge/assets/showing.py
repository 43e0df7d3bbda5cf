"""An asset as a reply and the API show it."""

from typing import TypedDict

from django.utils.translation import gettext as _

from knowledge.assets.models import Asset
from knowledge.english.naming import named
from knowledge.pack import Pack
from knowledge.reading.listed import Listed


class AssetRecord(TypedDict):
    id: int
    station: str
    bay: str
    name: str
    code: str
    kind: str
    voltage: str
    model: str
    maker: str
    in_service: str | None


def record_of(asset: Asset) -> AssetRecord:
    return AssetRecord(
        id=asset.pk,
        station=asset.station.name,
        bay=asset.bay.name if asset.bay else "",
        name=asset.name,
        code=asset.code,
        kind=asset.kind,
        voltage=asset.voltage,
        model=asset.model,
        maker=asset.maker,
        in_service=asset.in_service.isoformat() if asset.in_service else None,
    )


def kinds_of(pack: Pack, kinds: str) -> str:
    """What the standards may take an asset for, in the active language."""
    names = kinds.split(";")
    return " / ".join(named(pack, name) for name in names)


def note_on(listed: Listed) -> str:
    if listed.differs:
        return _("描述的类型或电压与台账不一致，已按描述定级。请核对是不是这台设备。")
    if not listed.asset:
        note = _("台账里有 %(count)s 台同名设备，只用了它们的共同点。补充站名或设备编码即可对应。")
        return note % {"count": listed.count}
    return ""


def in_words(record: AssetRecord | None, note: str) -> tuple[str, str] | None:
    """A label and a line, for a terminal."""
    shown = ("station", "name", "kind", "voltage", "model", "code")
    known = " · ".join(str(value) for name in shown if record and (value := record.get(name)))
    return (_("设备台账"), f"{known} {note}".strip()) if known or note else None
