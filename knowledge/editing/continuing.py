"""Which version answers a message on a matter that was begun before a publish."""

from collections.abc import Sequence

from knowledge import store
from knowledge.pack import Pack
from knowledge.reading.dialogue import Move, advance, resume
from knowledge.reading.listed import Lookup
from knowledge.reading.topic import Topic

TELLING = (Move.REPORT, Move.LEFT_OPEN)


def resumed(
    pack: Pack,
    version: str | None,
    history: Sequence[str],
    message: str,
    inventory: Lookup | None = None,
) -> Topic:
    """The topic to go on with: in `pack`, unless the `version` that last answered is safer.

    A bare 是 means only what the question asked, a "why" is about the answer that was given, and
    an inspector's next words must not be what lowers a level that they were told.
    """
    current = resume(pack, history, inventory)
    begun = store.pack_at(version) if history and version and version != pack.version else None
    if not begun:
        return current
    earlier = resume(begun, history, inventory)
    (old, old_move), (new, _move) = advance(earlier, message), advance(current, message)
    is_afresh = new.messages == (message,)
    if is_afresh and new.judgements and new.passage.equipment:
        return current  # another matter
    if old_move not in TELLING:
        return earlier
    if old.messages == (message,):
        return current if is_afresh else Topic(pack, inventory=inventory)
    is_read_alike = new.messages == old.messages and _answered(new) == _answered(old)
    return current if is_read_alike and not _is_lower(new, old) else earlier


def _answered(topic: Topic) -> list[tuple[int, str, str]]:
    return [(a.about, a.fact, a.reading.band if a.reading else "") for a in topic.answers]


def _is_lower(new: Topic, old: Topic) -> bool:
    now = {judgement.finding.key: judgement.verdict.possible for judgement in new.judgements}
    return any(
        is_lower(old.pack, j.finding.kind, j.verdict.possible, now.get(j.finding.key, []))
        or j.finding.key not in now
        for j in old.judgements
    )


def is_lower(pack: Pack, kind: str, was: Sequence[str], now: Sequence[str]) -> bool:
    """Whether the least or the most of a finding's possible levels has fallen, or gone."""
    rank = pack.scales[kind].rank
    return bool(was) and (not now or any(rank(now[end]) < rank(was[end]) for end in (0, -1)))
