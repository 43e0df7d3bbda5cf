"""What a new message does to the topic: answers, adds, corrects, asks why or starts afresh."""

from collections.abc import Sequence
from dataclasses import replace
from enum import Enum
from functools import lru_cache

from classifiers.text import normalise
from knowledge.conditions import NO, YES
from knowledge.pack import JOB, Pack
from knowledge.reading.findings.finding import FollowUp
from knowledge.reading.judgement import Answer, Judgement
from knowledge.reading.links.linking import explains
from knowledge.reading.listed import Lookup
from knowledge.reading.questions import NONE_OF_THESE, WHERE, Question
from knowledge.reading.text.mentions import Span, overlap
from knowledge.reading.text.passage import Passage
from knowledge.reading.topic import Topic
from knowledge.reading.values import Reading, read_values, telling_readings, values_of, worst_end

# Limits on one topic, which is read again at each message.
MOST_MESSAGES = 20
MOST_CHARACTERS = 3000
FEW_WORDS = 4  # characters
REMEMBERED = 1024  # topics, so that each of a busy site's conversations has its own


class Move(Enum):
    REPORT = "report"
    LEFT_OPEN = "left open"  # a new topic, though the last one's question was not answered
    HELD = "held"  # it would lower a level without being a correction, and the topic stands
    WHY = "why"
    UNCLEAR = "unclear"  # it changed nothing, and the topic stands
    UNREAD = "unread"  # it seems to tell more of the defect, in words that were not understood
    ASIDE = "aside"  # it is about something else, and the topic stands


def resume(pack: Pack, messages: Sequence[str], inventory: Lookup | None = None) -> Topic:
    return _resume(pack, tuple(messages), inventory)


@lru_cache(maxsize=REMEMBERED)
def _resume(pack: Pack, messages: tuple[str, ...], inventory: Lookup | None) -> Topic:
    if not messages:
        return Topic(pack, inventory=inventory)
    return advance(_resume(pack, messages[:-1], inventory), messages[-1])[0]


@lru_cache(maxsize=REMEMBERED)
def _alone(pack: Pack, message: str, inventory: Lookup | None) -> Topic:
    """Kept, since the conversation's next message and the risk model both read it again."""
    return _extend(Topic(pack, inventory=inventory), message)


def advance(topic: Topic, message: str, inventory: Lookup | None = None) -> tuple[Topic, Move]:
    """`inventory` is for a new topic, where the conversation has moved to another station."""
    blank = Topic(topic.pack, inventory=inventory or topic.inventory)
    fresh = _alone(topic.pack, message, blank.inventory)
    if not topic.messages:
        return fresh, Move.REPORT
    said, focus = fresh.passage, topic.focus
    if focus is None:
        # What was named, or found to be in order, may now be what the message is about.
        is_about_it = topic.passage.things and not said.equipment and not said.has("off_topic")
        tells_more = said.symptoms or said.quantities or said.has("retraction")
        if is_about_it and tells_more and not _is_full(topic, message):
            # A new figure for a healthy reading makes sense only in one sentence with it.
            ways = _extend(topic, message), _extend(blank, f"{topic.text}，{message}")
            return next((way for way in ways if way.judgements), fresh), Move.REPORT
        return fresh, Move.REPORT
    if said.has("why") and not said.symptoms and not said.quantities:
        return topic, Move.WHY
    if answered := _answered(topic, focus, message, said):
        return answered, Move.REPORT
    if _is_full(topic, message):
        return _afresh(topic, fresh)
    is_addition = said.has("also") and said.symptoms and not said.has("replacing")
    if not is_addition and (
        said.has("retraction") or (said.has("correction") and not said.symptoms)
    ):
        corrected = _corrected(topic, focus, message, said)
        is_lost = said.quantities and not topic.question and _gist(corrected) == _gist(topic)
        return (topic, Move.UNREAD) if is_lost else (corrected, Move.REPORT)
    if said.has("off_topic") and not fresh.judgements:
        return topic, Move.ASIDE
    return _continued(topic, focus, fresh)


def _is_full(topic: Topic, message: str) -> bool:
    return len(topic.messages) >= MOST_MESSAGES or len(topic.text + message) > MOST_CHARACTERS


def _continued(topic: Topic, focus: Judgement, fresh: Topic) -> tuple[Topic, Move]:
    said = fresh.passage
    says_where = bool(topic.question and topic.question.fact == WHERE and not said.symptoms)
    longer = _extend(topic, fresh.text, FollowUp(focus.finding.key, says_where))
    has_more = len(longer.judgements) > len(topic.judgements)
    if not says_where and _is_another_matter(topic, focus, fresh, has_more):
        return _afresh(topic, fresh) if fresh.judgements else (topic, Move.ASIDE)
    is_lowered = not says_where and _lowers(focus, longer)
    is_pressing = (
        topic.question
        or topic.pack.scales[focus.finding.kind].escalates(focus.verdict.level)
        or topic.is_urgent(focus)
    )
    if has_more and (is_lowered or not (is_pressing or said.has("also"))):
        return replace(longer, since=len(topic.passage.text)), Move.REPORT
    is_alarming = said.has("alarm") or said.has("unease")
    if is_alarming and not topic.question and (is_lowered or _gist(longer) == _gist(topic)):
        return topic, Move.UNREAD
    if is_lowered:
        return topic, Move.HELD
    if _gist(longer) != _gist(topic):
        return longer, Move.REPORT
    if said.has("why"):
        return topic, Move.WHY
    if not topic.question and fresh.text not in topic.messages and _may_tell_more(said, focus):
        return topic, Move.UNREAD
    return topic, Move.UNCLEAR if topic.question or said.words else Move.ASIDE


def _may_tell_more(said: Passage, focus: Judgement) -> bool:
    if said.is_reassuring(said.span) or said.is_routine(said.span) or said.has("chatter"):
        return False
    is_new = any(m.terms.isdisjoint(focus.finding.sighting.symptom.terms) for m in said.symptoms)
    return is_new or bool(said.quantities) or len(said.unread(said.span)) > FEW_WORDS


def _afresh(topic: Topic, fresh: Topic) -> tuple[Topic, Move]:
    return fresh, Move.LEFT_OPEN if topic.question and not topic.level else Move.REPORT


def _lowers(before: Judgement, longer: Topic) -> bool:
    """Whether a finding could now be milder than was already certain."""
    rank = longer.pack.scales[before.finding.kind].rank
    after = next((j for j in longer.judgements if j.finding.key == before.finding.key), None)
    if after is None:
        return rank(before.verdict.level) > 0
    was, now = before.verdict.possible, after.verdict.possible
    return bool(was and now) and rank(now[0]) < rank(was[0])


def _extend(topic: Topic, message: str, follow_up: FollowUp | None = None) -> Topic:
    prose = (*topic.prose, message.replace("\n", ";"))
    longer = replace(topic, messages=(*topic.messages, message), prose=prose)
    if follow_up is None:
        return longer
    return replace(longer, follow_ups=topic.follow_ups | {_last_turn(longer): follow_up})


def _last_turn(topic: Topic) -> Span:
    return topic.passage.turn(len(topic.passage.text))


def _answered(topic: Topic, focus: Judgement, message: str, said: Passage) -> Topic | None:
    """The topic with the message taken as a direct answer, if it is one."""
    if not topic.question:
        return None
    value = _direct_value(topic.question, said)
    if value is None and not said.has("unknown"):
        return None
    start = len(topic.passage.text) + 1
    reading = value and replace(value, spans=((start, start + len(message)),))
    answer = Answer(focus.finding.key, topic.question.fact, reading, start)
    return replace(
        topic,
        messages=(*topic.messages, message),
        prose=(*topic.prose, " " * len(message)),
        answers=(*topic.answers, answer),
    )


def _direct_value(question: Question, said: Passage) -> Reading | None:
    choices = {option.label(): option for option in question.options}
    ending = said.text[said.clauses[-1][0] :] if said.clauses and not said.symptoms else said.text
    typed = {
        text.strip(" 。.!的")
        for text in (normalise(said.normalised.source).text, said.text, ending)
    }
    chosen = [
        choice
        for choice, option in choices.items()
        if typed
        & {normalise(label).text for label in (choice, option.label(said.pack.english.name))}
    ]
    if said.has("affirm") and (YES in choices or list(choices)[1:] == [NONE_OF_THESE]):
        chosen.append(next(iter(choices)))
    if said.has("deny"):
        chosen += [choice for choice in choices if choice in (NO, NONE_OF_THESE)]
    if chosen:
        return choices[chosen[0]].reading
    fact = said.pack.facts.get(question.fact)
    if fact and fact.measure and len(said.quantities) == 1 and not said.things + said.symptoms:
        quantity = said.quantities[0]
        is_terse = len(said.unread((0, quantity.start))) + len(said.unread((quantity.end, 99))) <= 2
        stated = read_values(said, said.span, frozenset({fact.name}))
        is_claimed = any(not said.pack.facts[name].is_helper for name in stated)
        if is_terse and not is_claimed and quantity.dimension in (None, fact.measure.dimension):
            return worst_end(fact, quantity)
    return None


def _corrected(topic: Topic, focus: Judgement, message: str, said: Passage) -> Topic:
    """New readings replace old ones by themselves; a new part or symptom withdraws the old."""
    facts = focus.match.subject.facts if focus.match else frozenset()
    stated = [s for r in read_values(said, said.span, facts).values() for s in r.spans]
    news = [m for m in said.things + said.symptoms if not any(overlap(m.span, s) for s in stated)]
    has_part = any(m in said.things and not m.terms <= said.pack.lexicon.equipment for m in news)
    passage = topic.passage
    old = [m for m in passage.things if has_part and m not in passage.equipment]
    if said.equipment:
        old += passage.equipment
    denied = {term for m in said.denied for term in m.terms}
    if any(m in said.symptoms for m in news) or denied & focus.finding.sighting.symptom.terms:
        old += [*passage.symptoms, *telling_readings(passage)]
    withdrawn = {m.start for m in old if any(overlap(m.span, span) for span in focus.finding.spans)}
    longer = _extend(topic, message, FollowUp(focus.finding.key, bool(has_part or said.equipment)))
    return replace(longer, retracted=topic.retracted | withdrawn)


def _is_another_matter(topic: Topic, focus: Judgement, fresh: Topic, has_more: bool) -> bool:
    said, numbers = fresh.passage, topic.pack.cues["asset_number"].findall
    known = {number.strip("#号") for number in numbers(topic.passage.text)}
    if said.equipment and known and {n.strip("#号") for n in numbers(said.text)} - known:
        return True
    if focus.match and not all(explains(said, focus.match.subject, m) for m in said.equipment[-1:]):
        return bool(said.symptoms or said.works or not topic.question)
    is_named = bool(said.equipment or said.works or (said.voltages and said.symptoms)) and bool(
        fresh.kind
    )
    is_job = fresh.kind == JOB != topic.kind
    return is_named and (has_more or is_job or not topic.question)


def _gist(topic: Topic) -> list[object]:
    return [
        (j.match and j.match.subject, len(j.candidates), values_of(j.readings), j.listed)
        for j in topic.judgements
    ]
