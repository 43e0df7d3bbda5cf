"""The one way from a message to a reply: the standards first, then the models."""

import logging
from collections.abc import Sequence

from django.utils.translation import get_language

from assistant.replies import notices
from assistant.replies.shape import Chance, Finding, ModelCard, Opinion, Reply, Weight, no_opinion
from assistant.replies.standards import compose
from classifiers.base import ModelError
from knowledge.pack import DEFECT, JOB, OTHER, Pack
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


class Assessor:
    """Answers with the knowledge that was in force when it was made."""

    def __init__(self) -> None:
        self.pack = current_pack()
        self._models: dict[Task, Served | None] = {}
        self._damaged: list[Task] = []
        self._notices: dict[str | None, list[str]] = {}

    def assess(self, text: str, topic: Topic | None = None) -> tuple[Reply, Topic]:
        """The reply without the risk model's opinion, and the topic for the next message."""
        topic, move = advance(topic or Topic(self.pack), text)
        reply = compose(resume(self.pack, [text]) if move is Move.ASIDE else topic, move)
        if model := self._model(Task.DEFECT_TYPE):
            reply["type_model"] = _card(model)
            for finding in reply["findings"]:
                if finding["kind"] == DEFECT:
                    _add_type(finding, as_read(self.pack, Task.DEFECT_TYPE, finding["text"]), model)
        reply["notices"] = self._current_notices() + self._damage()
        return reply, topic

    def opinion(self, reply: Reply) -> Opinion:
        """The risk model's view of the finding that it rates highest."""
        task = LEVEL_TASK[reply["kind"]]
        served = self._model(task)
        if served is None:
            return no_opinion("unavailable", notices.about(task) or " ".join(self._damage()))
        rank = self.pack.scales[reply["kind"]].rank
        first, *later = (f for f in reply["findings"] if f["kind"] == reply["kind"])
        # A later finding's words may leave out the equipment that the first one named.
        texts = [first["text"], *((f["equipment"] or "") + f["text"] for f in later)]
        texts = [as_read(self.pack, task, text) for text in texts]
        views = zip([first, *later], texts, map(_chances, served.rank(texts)), strict=True)
        finding, text, chances = max(views, key=lambda view: rank(view[2][0]["label"]))
        level = chances[0]["label"]
        return Opinion(
            status="given",
            finding=finding["key"],
            level=level,
            chances=chances,
            concepts=_weights(served.model.attention(text) or served.explain(text, level)),
            model=_card(served),
            note=provenance(served.run),
        )

    def completed(self, reply: Reply) -> Reply:
        """For callers that wait: the reply, with an opinion where the standards leave doubt."""
        return with_opinion(self.pack, reply, self.opinion(reply)) if is_unsure(reply) else reply

    def warm_up(self, tasks: Sequence[Task]) -> None:
        for task in tasks:
            self._model(task)

    def _current_notices(self) -> list[str]:
        if (language := get_language()) not in self._notices:
            self._notices[language] = notices.current()
        return self._notices[language]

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


def is_unsure(reply: Reply) -> bool:
    return reply["kind"] != OTHER and reply["level"] is None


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


def _add_type(finding: Finding, text: str, served: Served) -> None:
    """The standard's type stands where there is one; the confidence is always the model's."""
    chances = _chances(served.rank([text])[0])
    if finding["defect_type"] is None and chances:
        finding["defect_type"], finding["type_source"] = chances[0]["label"], "model"
    chosen = served.name_of(finding["defect_type"] or "")
    finding["runners_up"] = [c for c in chances if c["label"] != chosen][:RUNNERS_UP]
    for chance in chances:
        if chance["label"] == chosen:
            finding["confidence"] = chance["probability"]
            finding["model_words"] = _weights(served.explain(text, chance["label"]))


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
