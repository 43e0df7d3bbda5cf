"""The one way from a message to a reply: the standards first, then the models."""

import logging
from collections.abc import Sequence
from functools import cached_property, partial
from itertools import compress
from typing import NamedTuple

from django.utils.translation import get_language, override

from assistant.replies import notices, offers
from assistant.replies.shape import Chance, Finding, ModelCard, Opinion, Reply, Weight, no_opinion
from assistant.replies.standards import compose
from assistant.vocabulary import renamed_types
from classifiers.base import ModelError
from classifiers.model import Weighed
from knowledge.assets.inventory import Inventory, current_inventory
from knowledge.clauses.library import library_of
from knowledge.pack import DEFECT, JOB, Pack
from knowledge.reading.dialogue import Move, advance, resume
from knowledge.reading.topic import Topic
from knowledge.store import current_pack
from training.models import Task
from training.versions import Ranked, Served, as_read, served
from training.wording import higher_level, provenance

logger = logging.getLogger(__name__)

LEVEL_TASK = {DEFECT: Task.DEFECT_LEVEL, JOB: Task.JOB_LEVEL}
RUNNERS_UP = 2
MOST_WORDS = 5
CONFIDENT = 0.8


class View(NamedTuple):
    """The risk model's, of one finding."""

    finding: int
    text: str
    ranked: Ranked
    concepts: Weighed


class Assessor:
    """Answers with the knowledge that was in force when it was made."""

    def __init__(self, with_models: bool = True) -> None:
        self.pack = current_pack()
        self.inventory = current_inventory(self.pack)
        self._library = library_of(self.pack)
        self._with_models = with_models
        self._models: dict[Task, Served | None] = {} if with_models else dict.fromkeys(Task)
        self._damaged: list[Task] = []
        self._notices: dict[str | None, list[str]] = {}

    def assess(
        self, text: str, topic: Topic | None = None, inventory: Inventory | None = None
    ) -> tuple[Reply, Topic]:
        """The reply without the risk model's opinion, and the topic for the next message."""
        reply, topic = self.read(text, topic, inventory)
        return self.typed(reply), topic

    def read(
        self, text: str, topic: Topic | None = None, inventory: Inventory | None = None
    ) -> tuple[Reply, Topic]:
        """What the standards say. `inventory` is the site's, at the conversation's station."""
        inventory = inventory or self.inventory
        before = topic or Topic(self.pack)
        topic, move = advance(before, text, inventory)
        alone = partial(resume, topic.pack, [text], inventory)
        if self._library:
            reply, topic = offers.answer(self._library, before, topic, move, alone)
        else:
            reply = compose(alone() if move is Move.ASIDE else topic, move)
        for finding in reply["findings"]:
            if code := finding["defect_type"]:
                finding["defect_type"] = self._renamed.get(code, code)
        return reply, topic

    @cached_property
    def _renamed(self) -> dict[str, str]:
        return renamed_types()

    def typed(self, reply: Reply) -> Reply:
        self.add_types([reply])
        reply["notices"] = self.notices()
        return reply

    def add_types(self, replies: Sequence[Reply]) -> None:
        """The standard's type stands where there is one; the confidence is always the model's."""
        served = self._model(Task.DEFECT_TYPE)
        if served is None:
            return
        for reply in replies:
            reply["type_model"] = _card(served)
        findings = (finding for reply in replies for finding in reply["findings"])
        defects = [f for f in findings if f["kind"] == DEFECT and f["link"] != "clause"]
        texts = [as_read(self.pack, Task.DEFECT_TYPE, finding["text"]) for finding in defects]
        labels = [
            _add_type(*each, served) for each in zip(defects, served.rank(texts), strict=True)
        ]
        asked = [(text, label) for text, label in zip(texts, labels, strict=True) if label]
        for finding, words in zip(compress(defects, labels), served.explain(asked), strict=True):
            finding["model_words"] = _weights(words)

    def notices(self) -> list[str]:
        if not self._with_models:
            return [notices.no_worker()]
        if (language := get_language()) not in self._notices:
            self._notices[language] = notices.current()
        return self._notices[language] + self._damage()

    def opinions(self, replies: Sequence[Reply]) -> list[Opinion]:
        """For each, the risk model's view of the finding that it rates highest."""
        views: list[list[View]] = [[] for _ in replies]
        for kind in {reply["kind"] for reply in replies}:
            if served := self._model(LEVEL_TASK[kind]):
                asked = [
                    (own, key, as_read(self.pack, LEVEL_TASK[kind], text))
                    for reply, own in zip(replies, views, strict=True)
                    if reply["kind"] == kind
                    for key, text in _texts_to_rate(reply)
                ]
                rated = served.attend([text for *_, text in asked])
                for (own, key, text), (ranked, concepts) in zip(asked, rated, strict=True):
                    own.append(View(key, text, ranked, concepts))
        return [self._opinion(*each) for each in zip(replies, views, strict=True)]

    def _opinion(self, reply: Reply, views: list[View]) -> Opinion:
        task, rank = LEVEL_TASK[reply["kind"]], self.pack.scales[reply["kind"]].rank
        with override(reply["language"]):
            if (served := self._model(task)) is None:
                return no_opinion("unavailable", notices.about(task) or " ".join(self._damage()))
            view = max(views, key=lambda view: rank(view.ranked[0][0]))
            level = view.ranked[0][0]
            return Opinion(
                status="given",
                finding=view.finding,
                level=level,
                chances=_chances(view.ranked),
                concepts=_weights(view.concepts or served.explain([(view.text, level)])[0]),
                model=_card(served),
                note=provenance(served.run),
            )

    def completed(self, reply: Reply) -> Reply:
        """For callers that wait: the reply, with an opinion where the standards leave doubt."""
        if not is_unsure(reply):
            return reply
        return with_opinion(self.pack, reply, self.opinions([reply])[0])

    def is_validated(self, kind: str) -> bool:
        """Whether its risk model has been checked on real labels, and so may escalate."""
        served = self._model(LEVEL_TASK[kind])
        return bool(served and served.run.validated)

    def warm_up(self, tasks: Sequence[Task] = tuple(Task)) -> None:
        for task in tasks:
            self._model(task)
        self.assess(self.pack.subjects[0].equipment + self.pack.subjects[0].phenomenon)

    def _damage(self) -> list[str]:
        return [notices.damaged(task) for task in self._damaged]

    def _model(self, task: Task) -> Served | None:
        if task not in self._models:
            try:
                self._models[task] = served(self.pack, task)
            except ModelError as error:
                logger.error("%s", error)
                self._models[task] = None
                self._damaged.append(task)
        return self._models[task]


def has_levels(reply: Reply) -> bool:
    """Whether it is about a defect or a job, under a standard that grades them."""
    return reply["suggested_level"] is not None


def is_unsure(reply: Reply) -> bool:
    return has_levels(reply) and reply["level"] is None


def with_opinion(pack: Pack, reply: Reply, opinion: Opinion) -> Reply:
    """An opinion may raise a suggestion or escalate. It never lowers or decides a level."""
    merged = reply.copy()
    merged["opinion"] = opinion
    level, possible = opinion["level"], reply["possible_levels"]
    if level and is_unsure(reply) and (level in possible or not possible):
        rank = pack.scales[reply["kind"]].rank
        merged["suggested_level"] = max(reply["suggested_level"], level, key=rank)
    if reasons := opinion_reasons(pack, reply, opinion):
        merged["escalate"] = True
        merged["escalation_reasons"] = reply["escalation_reasons"] + reasons
    return merged


def opinion_reasons(pack: Pack, reply: Reply, opinion: Opinion) -> list[str]:
    """A confident higher level escalates, if the model was validated on real labels."""
    level, model = opinion["level"], opinion["model"]
    if not (level and model and model["validated"]):
        return []
    rank = pack.scales[reply["kind"]].rank
    is_higher = rank(level) > rank(reply["level"] or reply["suggested_level"])
    is_confident = opinion["chances"][0]["probability"] >= CONFIDENT
    return [higher_level(pack, level)] if is_higher and is_confident else []


def _texts_to_rate(reply: Reply) -> list[tuple[int, str]]:
    """A later finding's words may leave out the equipment that the first one named."""
    first, *later = (
        f for f in reply["findings"] if f["kind"] == reply["kind"] and f["suggested_level"]
    )
    placed = [(f["key"], (f["equipment"] or "") + f["text"]) for f in later]
    return [(first["key"], first["text"]), *placed]


def _add_type(finding: Finding, ranked: Ranked, served: Served) -> str | None:
    """Returns the type as the model names it, if the model knows it."""
    chances = _chances(ranked)
    if finding["defect_type"] is None and chances:
        finding["defect_type"], finding["type_source"] = chances[0]["label"], "model"
    chosen = served.name_of(finding["defect_type"] or "")
    finding["runners_up"] = [c for c in chances if c["label"] != chosen][:RUNNERS_UP]
    finding["confidence"] = next((c["probability"] for c in chances if c["label"] == chosen), None)
    return None if finding["confidence"] is None else chosen


def _chances(ranked: Ranked) -> list[Chance]:
    return [Chance(label=label, probability=round(chance, 4)) for label, chance in ranked]


def _weights(weighed: list[tuple[str, float]]) -> list[Weight]:
    return [Weight(word=word, weight=round(weight, 4)) for word, weight in weighed[:MOST_WORDS]]


def _card(served: Served) -> ModelCard:
    run = served.run
    return ModelCard(
        name=run.model,
        version=run.version,
        encoder=run.encoder,
        trained_on=run.trained_on,
        real_labels=run.real_rows,
        validated=run.validated,
    )
