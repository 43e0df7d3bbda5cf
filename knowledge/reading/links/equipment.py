"""Which kind of equipment, under which standard, a word means in its setting."""

import re
from collections import defaultdict
from functools import lru_cache
from math import inf
from typing import Any

from knowledge.pack import Pack
from knowledge.reading.links.index import Kind, index_of
from knowledge.reading.links.sightings import Sighting
from knowledge.reading.listed import Listed
from knowledge.reading.text.mentions import Mention, Span
from knowledge.reading.text.passage import Passage

AT_VOLTAGE = 1.5
ANYWHERE = {"kv": [0, inf], "setting": "(?!)"}


def kinds_meant(passage: Passage, sighting: Sighting, mention: Mention | None) -> dict[Kind, float]:
    """The kinds that fit best of those that the word can name; with no word, all that can be."""
    item = _item(passage, sighting)
    kilovolts = [q.high / 1000 for q in passage.voltages if item[0] <= q.start < item[1]]
    kilovolts = kilovolts or [q.high / 1000 for q in passage.voltages if q.start < item[0]]
    listed = passage.listed.get(mention.start) if mention else None
    kilovolts = [listed.kilovolts] if listed and listed.kilovolts else kilovolts
    terms = mention.terms if mention else None
    if terms and listed:
        terms = terms & listed.kinds or terms
    if terms is None:
        alike = _alike(passage.pack)
    else:
        alike = [[kind] for kind in index_of(passage.pack).kinds(terms)]
    fits: dict[Kind, float] = {}
    for kinds in alike:
        if (fit := _fit(passage, kinds[0], item, kilovolts, listed)) is not None:
            fits |= dict.fromkeys(kinds, fit)
    # A site's own standard never crowds out another, which might grade higher.
    scoped = [fit for kind, fit in fits.items() if kind[0] in passage.pack.about["standards"]]
    best = max(scoped or fits.values(), default=0)
    # A voltage alone prefers one standard, and leaves the other to cover what that one lacks.
    tops = {kind[0]: fit for kind, fit in sorted(fits.items(), key=lambda item: item[1])}
    return {
        kind: min(fit - best, 0)
        for kind, fit in fits.items()
        if mention is None or (fit == tops[kind[0]] and best - fit <= AT_VOLTAGE)
    }


@lru_cache(maxsize=4)
def _alike(pack: Pack) -> list[list[Kind]]:
    """The kinds, grouped by all that their fit depends on."""
    groups = defaultdict(list)
    for standard, equipment in pack.subjects_of:
        profile = pack.content["equipment"].get(equipment, {})
        traits = [profile.get(trait) for trait in ("min_kv", "signs", "needs")]
        groups[standard, *traits].append((standard, equipment))
    return list(groups.values())


def _item(passage: Passage, sighting: Sighting) -> Span:
    """The stretch that describes this sighting's equipment, and not an earlier finding's."""
    first = sighting.equipment[0].start if sighting.equipment else sighting.start
    start = max([0, *(m.end for m in passage.symptoms if m.end <= first)])
    last = max([sighting.symptom.start, *(thing.start for thing in sighting.things)])
    return start, passage.clause(last)[1]


def _fit(
    passage: Passage, kind: Kind, item: Span, kilovolts: list[float], listed: Listed | None
) -> float | None:
    scopes = passage.pack.about["standards"]
    if kind[0] in scopes:
        return _fit_in(passage, scopes[kind[0]], kind[1], item, kilovolts, listed)
    # A site's own standard holds wherever the site works, so it fits as well as the best does.
    fits = (
        _fit_in(passage, s, kind[1], item, kilovolts, listed) for s in [*scopes.values(), ANYWHERE]
    )
    return max((fit for fit in fits if fit is not None), default=None)


def _fit_in(
    passage: Passage,
    standard: dict[str, Any],
    equipment: str,
    item: Span,
    kilovolts: list[float],
    listed: Listed | None,
) -> float | None:
    profile = passage.pack.content["equipment"].get(equipment, {})
    low, high = standard["kv"]
    if kilovolts and (max(kilovolts) < profile.get("min_kv", 0) or min(kilovolts) > high):
        return None

    def says(pattern: str, start: int = item[0]) -> bool:
        return bool(re.compile(pattern).search(passage.text, start, item[1]))

    at_voltage = bool(kilovolts) and low <= max(kilovolts) <= high
    is_in_setting = says(standard["setting"], 0) or bool(
        listed and standard is passage.pack.about["standards"].get(listed.standard)
    )
    fit = AT_VOLTAGE * at_voltage + 2 * is_in_setting
    if listed and equipment in listed.known_kinds & listed.kinds:
        return fit
    if "signs" in profile:
        fit += says(profile["signs"])
    if "needs" in profile and not says(profile["needs"]):
        fit -= 4
    return fit
