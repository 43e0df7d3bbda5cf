"""Which of the things in a passage a symptom is said of."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from knowledge.reading.text.mentions import Mention, Span, overlap
from knowledge.reading.text.passage import Passage

# How closely a thing is tied to a symptom.
OWN = 1.0  # in its own stretch
CARRIED = 0.8  # earlier, and no part is named since
OUTER = 0.6  # earlier, and says where the part is
BACKGROUND = 0.4
PAST = 0.25  # named for an earlier symptom
SETTING = 0.1  # one character for the equipment
MOST_HEADS = 4
MOST_NAMES = 4  # of equipment, in saying where one thing is


@dataclass(frozen=True)
class Sighting:
    symptom: Mention
    start: int  # where its wording begins
    things: dict[Mention, float]  # by how closely each is tied to the symptom
    heads: list[Mention]  # the things that may have the symptom, likeliest first
    equipment: list[Mention]  # the nearest last; the others say where that one is
    since: int = 0  # where the symptom before it ends

    @property
    def head(self) -> Mention | None:
        return next(iter(self.heads), None)

    def is_fresh(self, thing: Mention) -> bool:
        """Whether a thing is named for this symptom, and is not left from an earlier one."""
        return self.things.get(thing) == OWN or self.since <= thing.start < self.symptom.start

    def past_head(self) -> "Sighting":
        """As if the likeliest thing were only mentioned in passing."""
        things = {t: max(w, CARRIED) if t in self.heads[1:2] else w for t, w in self.things.items()}
        things |= dict.fromkeys(self.heads[:1], BACKGROUND)
        return replace(self, things=things, heads=self.heads[1:MOST_HEADS])

    @property
    def own_things(self) -> list[Mention]:
        return [thing for thing, weight in self.things.items() if weight == OWN]


def sight(passage: Passage, symptom: Mention, placing: Sequence[Span] = ()) -> Sighting:
    """`placing` holds later messages that were sent to say where this symptom is."""
    clause_start, clause_end = passage.clause(symptom.start)
    others = [m for m in passage.symptoms if m != symptom]
    last_end = max((m.end for m in others if m.end <= symptom.start), default=0)
    start = max(clause_start, last_end)
    following = [m.start for m in others if m.start >= symptom.end]
    next_start = passage.clause(following[0])[0] if following else len(passage.text)

    def things(first: int, last: int) -> list[Mention]:
        """The last mention of each, which keeps a long message from costing its square."""
        latest = {m.terms: m for m in passage.things if first <= m.start < last}
        return sorted(latest.values(), key=lambda mention: mention.start)

    before = things(start, symptom.start)
    after = things(symptom.end, min(clause_end, next_start))
    placed = [thing for span in placing for thing in things(*span)]
    named = [m for m in passage.equipment if m.start < symptom.start or m in placed]
    equipment = _one_asset(passage, named[-MOST_NAMES:] or passage.equipment[:1])
    if named and named[-1].start < last_end and not passage.asset_of(named[-1]):
        # It may only have come up in telling of the last defect.
        equipment = sorted({*equipment, *named[-2:]}, key=lambda mention: mention.start)

    since = equipment[0].start if named else 0
    earlier = [m for m in things(since, start) if m in equipment or not _is_cleared(passage, m)]
    lexicon = passage.pack.lexicon
    if any(m.terms & lexicon.apart for m in before):  # 本体 sets aside 有载开关
        earlier = [m for m in earlier if not m.terms & lexicon.named_only]
    later = [m for m in things(clause_end, next_start) if not _is_cleared(passage, m)]
    own = [m for m in before if m.start >= since] + placed
    parts = [m for m in own if passage.is_part(m) and m not in equipment]
    trailing = [m for m in after if passage.is_part(m) and m not in passage.equipment]
    carried = [m for m in earlier if passage.is_major(m)]
    named_parts = [m for m in own if passage.is_part(m) and m.end - m.start > 2]
    heads = (
        parts[::-1]
        + named_parts[::-1]
        + trailing
        + [m for m in own if passage.is_major(m)][::-1]
        + carried[::-1]
    )

    weights = dict.fromkeys(later + before, BACKGROUND)
    weights |= dict.fromkeys(earlier, OUTER if parts else CARRIED)
    weights |= {m: PAST for m in earlier if own and m.start < last_end}
    weights |= dict.fromkeys(after, CARRIED if parts else OWN) | dict.fromkeys(own, OWN)
    if parts or any(passage.is_part(m) and m not in equipment for m in earlier):
        # The pole or the cabinet only says where the part is.
        weights |= {
            m: SETTING if m.is_faint else BACKGROUND
            for m in equipment
            if m in weights and m not in heads[:1]
        }
    return Sighting(symptom, start, weights, list(dict.fromkeys(heads)), equipment, last_end)


def _one_asset(passage: Passage, named: list[Mention]) -> list[Mention]:
    """The last equipment named, and what was named just before it with no symptom between."""
    if not named:
        return []
    last = named[-1]
    kept = []
    for mention in named:
        between = (mention.end, last.start)
        is_same = bool(mention.terms & last.terms) and not passage.has("asset_number", between)
        has_symptom = any(overlap(m.span, between) for m in passage.symptoms)
        is_inside = not passage.asset_of(last) and _can_house(passage, mention, last)
        is_repeat = is_same and not passage.has("new_item", between)
        if mention == last or not has_symptom or is_repeat or is_inside:
            kept.append(mention)
    return kept


def _can_house(passage: Passage, outer: Mention, inner: Mention) -> bool:
    """Whether the standards have the one as a component of the other, as a GIS has a breaker."""
    return outer.terms.isdisjoint(inner.terms) and any(
        inner.terms & passage.pack.components_of[kind] for kind in outer.terms
    )


def _is_cleared(passage: Passage, thing: Mention) -> bool:
    """Whether a thing is only mentioned to say that it is in order."""
    clause = passage.clause(thing.start)
    has_symptom = any(overlap(m.span, clause) for m in passage.symptoms)
    return not has_symptom and passage.has("normal", (thing.end, clause[1]))
