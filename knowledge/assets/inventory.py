"""The inventory in force, as one conversation sees it."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache

from django.db import connection

from knowledge.assets import resolving, spelling
from knowledge.assets.catalogue import Catalogue
from knowledge.assets.models import Asset
from knowledge.pack import Pack
from knowledge.reading.listed import Listed
from knowledge.reading.text.passage import Passage

PAD = "\u2060"  # keeps a place in the source, and is dropped in reading


@dataclass(frozen=True)
class Inventory:
    catalogue: Catalogue
    # Where to look when a text names no station: None is anywhere, and empty is nowhere.
    stations: frozenset[int] | None = None

    def at(self, stations: Collection[int]) -> "Inventory":
        """For someone who works at these stations, if at any in particular."""
        return replace(self, stations=frozenset(stations)) if stations else self

    def after(self, message: str) -> "Inventory":
        """For the rest of a conversation, once the message may have named a station."""
        named = self.catalogue.stations_in(message)
        lasting = [each for each in named if not each.is_line] or [e for e in named if e.ids]
        return replace(self, stations=lasting[-1].ids) if lasting else self

    def spelled_out(self, source: str) -> str:
        for (start, end), asset in self.catalogue.codes_in(source).items():
            word = self._word_for(asset, end - start)
            filled = word[:-1].ljust(end - start - len(word[-1:]), PAD) + word[-1:]
            source = source[:start] + filled + source[end:]
        return source

    def listed(self, passage: Passage, source: str) -> Mapping[int, Listed]:
        return resolving.listed(self.catalogue, self.stations, passage, source)

    def find(self, station: str, name: str, voltage: str) -> Asset | None:
        """The one asset that a form's fields name. Without a station, only a code names one."""
        if coded := self.catalogue.codes_in(name):
            return next(iter(coded.values()))
        named = self.catalogue.stations_in(station) or self.catalogue.stations_in(
            spelling.station_key(station)
        )
        there = replace(self, stations=named[-1].ids if named else frozenset())
        passage = Passage(self.catalogue.pack, f"{voltage} {name}", inventory=there)
        listed = passage.listed.get(passage.equipment[-1].start) if passage.equipment else None
        return listed.asset if listed else None

    def _word_for(self, asset: Asset, room: int) -> str:
        """The plainest word that names all that the asset may be."""
        lexicon, kinds = self.catalogue.pack.lexicon, set(asset.kinds.split(";"))
        names = [name for kind in sorted(kinds) for name in (kind, *lexicon.aliases.get(kind, ()))]
        words = [
            lexicon.words.get(spelling.folded(name)) for name in names if 1 < len(name) <= room
        ]
        fitting = [word for word in words if word and word.terms <= lexicon.equipment]
        best = max(fitting, key=lambda w: (len(w.terms & kinds), -len(w.spelling)), default=None)
        return best.spelling if best else ""


def current_inventory(pack: Pack) -> Inventory | None:
    """None on a site that has no assets."""
    with connection.cursor() as cursor:  # every reply asks, and the ORM takes ten times as long
        cursor.execute("SELECT token FROM assets_revision")
        row = cursor.fetchone()
    return Inventory(_catalogue(pack, row[0])) if row else None


@lru_cache(maxsize=1)
def _catalogue(pack: Pack, token: str) -> Catalogue:
    return Catalogue(pack)
