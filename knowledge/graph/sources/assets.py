"""The inventory."""

import unicodedata
from collections.abc import Iterator

from django.db.models import Max, QuerySet, Sum

from knowledge.assets.models import Asset, Bay, Station
from knowledge.graph.shapes import Edge, Kind, Node, Relation, digest
from knowledge.graph.syncing import PART_NUMBER, Part, parts_of

ATTRIBUTE = "attribute:"  # before the inventory's own headings, which could be any word
DASHES = str.maketrans(dict.fromkeys("‐–—−", "-"))


def parts() -> dict[str, Part]:
    assets = Asset.objects.select_related("station", "bay")
    found = parts_of("assets", assets, _edges, Max("updated_at"), Sum("bay"))
    # Stations and bays keep no time of change, so a part's stamp holds its stations' names.
    names = {id: [name] for id, name in Station.objects.values_list("pk", "name")}
    for station, name in Bay.objects.order_by("pk").values_list("station", "name"):
        names.get(station, []).append(name)
    for number, station in sorted(assets.values_list(PART_NUMBER, "station").distinct()):
        if part := found.get(f"assets/{number}"):
            found[f"assets/{number}"] = part._replace(stamp=digest(part.stamp, names.get(station)))
    return found


def asset_node(asset: Asset) -> Node:
    about = {
        "code": asset.code,
        "asset_kind": asset.kind,
        "voltage": asset.voltage,
        "in_service": asset.in_service,
        **{ATTRIBUTE + heading: value for heading, value in asset.attributes.items()},
    }
    known = {name: str(value) for name, value in about.items() if value not in ("", None)}
    return Node(Kind.ASSET, str(asset.pk), str(asset).strip(), known)


def _edges(assets: QuerySet[Asset]) -> Iterator[Edge]:
    for asset in assets:
        node, station = asset_node(asset), asset.station
        place = Node(Kind.STATION, station.name)
        if bay := asset.bay:
            within = Node(Kind.BAY, str(bay.pk), f"{station.name} {bay.name}".strip())
            yield Edge(place, Relation.HAS_BAY, within, bay.pk)
            place = within
        yield Edge(place, Relation.HAS_ASSET, node, asset.pk)
        if asset.equipment:
            yield Edge(node, Relation.IS_A, Node(Kind.EQUIPMENT, asset.equipment), asset.pk)
        if asset.model:
            yield Edge(node, Relation.OF_MODEL, model_node(asset.model), asset.pk)
        if asset.maker:
            yield Edge(node, Relation.MADE_BY, Node(Kind.MAKER, asset.maker), asset.pk)


def model_node(name: str) -> Node:
    """One spelling, so that assets of a model find each other."""
    plain = "".join(unicodedata.normalize("NFKC", name).upper().split())
    return Node(Kind.MODEL, plain.translate(DASHES))
