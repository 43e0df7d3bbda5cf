"""Ranking the subjects of the standards against one sighting."""

from dataclasses import replace

from knowledge.reading.links.equipment import kinds_meant
from knowledge.reading.links.index import index_of
from knowledge.reading.links.linking import Match, Pairing
from knowledge.reading.links.sightings import Sighting
from knowledge.reading.text.mentions import Mention
from knowledge.reading.text.passage import Passage


def rank(passage: Passage, sighting: Sighting) -> list[Match]:
    """The subjects that can account for a sighting, best first, one for each set of rows."""
    matches, equipment = _on_any_head(passage, sighting), sighting.equipment
    for count in range(len(equipment) - 1, 0, -1):
        # The last equipment may be no more than where it is, as in GIS母线伸缩节.
        is_fresh = sighting.is_fresh(equipment[count])
        if is_fresh and (matches or sighting.head in equipment[: count + 1]):
            break
        housed = _on_any_head(passage, replace(sighting, equipment=equipment[:count]))
        matches += [match for match in housed if _names_a_fresh_part(sighting, match)]
    if not matches and equipment and all(m.terms <= passage.pack.lexicon.rooms for m in equipment):
        inside = _on_any_head(passage, replace(sighting, equipment=[]))
        matches = [match for match in inside if match.is_placed and match.is_exact]
    best_of: dict[object, Match] = {}
    for match in sorted(matches, key=lambda m: (-m.score, m.subject.criteria[0].id)):
        best_of.setdefault(match.subject.criteria, match)
    return list(best_of.values())


def _on_any_head(passage: Passage, sighting: Sighting) -> list[Match]:
    """The likeliest thing may only come up in passing; a match past it must name its own part."""
    matches, head, lexicon = _paired(passage, sighting), sighting.head, passage.pack.lexicon
    if not head or head in sighting.equipment[-1:]:
        return matches
    is_aside = head.end - head.start == 1 or head.terms <= lexicon.asides | lexicon.whole
    is_stale = not sighting.is_fresh(head)
    if not is_aside and not (is_stale and (sighting.own_things or not matches)):
        return matches
    return matches + [
        match
        for match in _on_any_head(passage, sighting.past_head())
        if not match.is_guess
        and (match.is_placed or (is_stale and match.is_exact and not match.subject.part))
    ]


def _names_a_fresh_part(sighting: Sighting, match: Match) -> bool:
    return match.is_placed and any(sighting.is_fresh(link.mention) for link in match.links[1:-1])


def _paired(passage: Passage, sighting: Sighting) -> list[Match]:
    names: list[Mention | None] = [*{m.terms: m for m in sighting.equipment}.values()] or [None]
    if not sighting.equipment and not sighting.things:
        return []
    must_explain = [m.terms for m in (*sighting.equipment[-1:], sighting.head) if m]
    matches = []
    for named in names:
        fits = kinds_meant(passage, sighting, named)
        for subject in index_of(passage.pack).subjects(fits, must_explain, sighting.symptom.terms):
            pairing = Pairing(passage, sighting, subject, named)
            if pairing.is_possible():
                matches.append(pairing.match(fits[subject.standard, subject.equipment]))
    return matches
