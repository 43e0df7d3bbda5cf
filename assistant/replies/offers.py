"""Clauses without levels in a reply: as what it rests on, or as related reading."""

from collections.abc import Callable
from typing import cast, get_origin

from django.utils.translation import gettext as _

from assistant.replies import wording
from assistant.replies.shape import Clause, Finding, Mark, Reply, Step
from assistant.replies.standards import compose
from knowledge.clauses.covering import Cover
from knowledge.clauses.library import Library, Row
from knowledge.pack import DEFECT
from knowledge.reading.dialogue import Move
from knowledge.reading.text.mentions import overlap
from knowledge.reading.topic import Topic


def answer(
    library: Library, before: Topic, after: Topic, move: Move, alone: Callable[[], Topic]
) -> tuple[Reply, Topic]:
    """The dialogue knows only the graded standards, so what it made of a message is checked.

    `alone` reads the message as if it began a conversation.
    """
    if not before.messages:
        return compose_with(Cover.of(library, after), move), after
    was, fresh = Cover.of(library, before), Cover.of(library, alone())
    if was.answers and (unchanged := _beside_a_note(was, fresh)):
        return unchanged, before
    is_open = bool(before.question and not before.level) and not was.stands_alone
    if fresh.answers and (move in (Move.ASIDE, Move.UNCLEAR) or _is_next_note(was, fresh, after)):
        return compose_with(fresh, Move.LEFT_OPEN if is_open else Move.REPORT), fresh.topic
    if move is Move.LEFT_OPEN and not is_open:  # that question was never shown
        move = Move.REPORT
    return compose_with(fresh if move is Move.ASIDE else Cover.of(library, after), move), after


def _beside_a_note(note: Cover, said: Cover) -> Reply | None:
    """The reply to a message that tells of no fault, and so leaves the note as it stands."""
    passage = said.topic.passage
    if said.answers or said.topic.judgements or said.is_alarming:
        return None
    if passage.has("why"):
        return compose_with(note, Move.WHY)
    if passage.is_about_grid or (note.topic.question and not note.stands_alone):
        return None  # it may place the note in the grid, or answer a question
    if said.reading or any(map(passage.has, ("conversation", "chatter", "off_topic"))):
        return compose_with(said, Move.ASIDE)
    return compose_with(note, Move.UNCLEAR) if note.stands_alone else None


def _is_next_note(was: Cover, fresh: Cover, together: Topic) -> bool:
    """One note follows another, unless together they tell of something worse."""

    def worst(topic: Topic) -> int:
        rank = topic.pack.scales[DEFECT].rank
        defects = [j for j in topic.judgements if j.finding.kind == DEFECT]
        return max([0, *(rank(j.verdict.at_least) for j in defects)])

    is_worse = fresh.is_alarming or worst(together) > max(worst(was.topic), worst(fresh.topic))
    return was.answers and not is_worse


def compose_with(cover: Cover, move: Move) -> Reply:
    """A level, a question or an escalation is dropped only where the clauses stand alone."""
    reply = compose(cover.topic, move)
    reply["reading"] = [cite(offer.row) for offer in cover.reading]
    if not cover.answers:
        return reply
    graded = reply["findings"]
    if cover.stands_alone and move is not Move.UNREAD:
        graded = [finding for finding in graded[:1] if finding["kind"] == DEFECT]
        for finding in graded:  # it may still say what the note is about
            finding["suggested_level"], finding["related"] = None, []
        reply["suggested_level"] = reply["question"] = None
        reply["escalate"], reply["escalation_reasons"], reply["marks"] = False, [], []
    reply["kind"], reply["findings"] = "defect", _findings(cover, graded)
    reply["marks"] = _marks(cover, reply["marks"])
    reply["remark"] = wording.remark(move, reply["findings"])
    reply["message"] = wording.message(cover.topic, reply)
    return reply


def cite(row: Row) -> Clause:
    return Clause(
        id=row["id"],
        standard=row["standard"],
        clause=row["clause"],
        level=None,
        summary=row["text"],
        wording="",
        verified=bool(row.get("verified")),
        note=_("章节：{section}").format(section=row["section"]) if row["section"] else "",
    )


def _findings(cover: Cover, graded: list[Finding]) -> list[Finding]:
    """The clauses' finding comes first. One that no criterion covers becomes part of it."""
    text, rows = cover.topic.text, [offer.row for offer in cover.offers]
    if graded and not graded[0]["possible_levels"]:
        finding, *graded = graded
    else:
        keys = {finding["key"] for finding in graded}
        finding = _blank(key=min(set(range(len(keys) + 1)) - keys))
    finding["text"], finding["description"] = text, " ".join(text.split())
    finding["link"] = "clause"
    finding["defect_type"] = rows[0]["label"] or None
    finding["type_source"] = "standard" if rows[0]["label"] else None
    finding["clauses"], finding["path"] = [cite(row) for row in rows], path(rows[0])
    return [finding, *graded]


def _blank(key: int) -> Finding:
    """With every list empty, every text blank, and None wherever that is allowed."""
    fields: dict[str, object] = {
        name: [] if get_origin(kind) is list else "" if kind is str else None
        for name, kind in Finding.__annotations__.items()
    }
    return cast(Finding, fields | {"key": key, "kind": DEFECT})


def path(row: Row) -> list[Step]:
    clause = row["clause"] or row["id"]
    steps: list[Step] = [
        {"from": row["standard"], "relation": "has_clause", "to": clause},
        {"from": clause, "relation": "of_type", "to": row["label"]},
    ]
    return [step for step in steps if step["to"]]


def _marks(cover: Cover, marks: list[Mark]) -> list[Mark]:
    shared = [
        Mark(start=start, end=end, role="thing", term=cover.topic.text[start:end])
        for start, end in cover.shared
    ]
    kept = [
        mark
        for mark in marks
        if not any(overlap((mark["start"], mark["end"]), span) for span in cover.shared)
    ]
    return sorted(shared + kept, key=lambda mark: mark["start"])
