"""Making one model version: fit, score, compare and save."""

import json
import logging
from contextlib import nullcontext
from typing import Any

from django.conf import settings

from classifiers import catalogue
from classifiers.base import Labelled, ModelError, Progress, part_of
from classifiers.model import Classifier
from knowledge.pack import Pack
from training import shelf, versions
from training.evaluation import score
from training.labelling import labels
from training.models import Run, Task
from training.retraining import comparison, datasets, generated
from training.retraining.comparison import Case, top
from training.retraining.datasets import TEST, TRAIN, Dataset, Row
from training.retraining.watching import Watcher
from training.versions import Served
from training.word_weights import LISTED

logger = logging.getLogger(__name__)

# Once scored, these are fitted again on every criterion: they are small, so it is cheap.
REFIT = {Task.DEFECT_TYPE, Task.JOB_LEVEL}
IN_TORCH = {catalogue.AUTO, catalogue.ERNIE_CNN, catalogue.TEXTCNN}
NEWEST_SHOWN = 200  # training texts, among which changed answers are sought too


def make(pack: Pack, run: Run, watcher: Watcher) -> dict[str, Any]:
    """Leaves the version's folder, and returns the fields that the run gains."""
    label_set = run.label_set
    if label_set.task:
        generated.refresh(pack, label_set.task)
    data = datasets.gather(pack, label_set, with_real=not run.first)
    data.freeze()
    real_rows = sum(row.is_real and row.part != TEST for row in data.rows)
    generated_rows = sum(not row.is_real for row in data.rows)
    watcher.save(
        knowledge_version=pack.version,
        dataset=data.digest,
        checks=data.checks,
        real_rows=real_rows,
        generated_rows=generated_rows,
    )
    if not run.first:
        watcher.trace_rows(data, part_of(watcher, 0, 0.03))
    with watcher.trace_steps() if run.model in IN_TORCH and not run.first else nullcontext():
        scored, model = _fit(run, data, part_of(watcher, 0.03, 0.95))

    fields: dict[str, Any] = {"encoder": model.encoder_name}
    for name, judged, is_real in ("scores", scored, False), ("real_scores", model, True):
        if rows := data.select(is_real, TEST):
            fields[name] = score(judged, data.labelled(rows))
    fields["baseline"] = baseline = versions.serving_run(label_set.key)
    held_out = data.select(False, TEST)
    answers = Served(run, scored, {}).rank(data.labelled(held_out).texts)
    result: dict[str, Any] = {
        "words": model.word_weights(LISTED),
        "held_out": dict(zip((row.text for row in held_out), answers, strict=True)),
    }
    if not run.first:
        result |= _compare(data, versions.serve(run, model), result["held_out"], baseline)
        fields["validated"] = result["real_alone"] and bool(real_rows)
        fields["shortfalls"] = comparison.shortfalls(result["parts"], result["real_alone"])
    watcher.save(percent=99)
    with shelf.drafting(run) as folder:
        model.save(folder)
        (folder / shelf.RESULT).write_text(json.dumps(result, ensure_ascii=False), encoding="utf-8")
    return fields | {"checksum": shelf.checksum(run)}


def _fit(run: Run, data: Dataset, progress: Progress) -> tuple[Classifier, Classifier]:
    """A model that has seen no test text, and the one to serve."""
    # Chat waits for its first model, so only a retrain gives `auto` its encoder.
    options = {"encoder": False} if run.first and run.model == catalogue.AUTO else {}
    stages = 2 if data.key in REFIT else 1

    def fitted(stage: int, train: Labelled, validation: Labelled) -> Classifier:
        knowledge = versions.knowledge_for(data.pack, data.key)
        model = catalogue.create(run.model, knowledge, settings.XUNJIAN_ENCODER, **options)
        model.fit(train, validation, part_of(progress, stage / stages, (stage + 1) / stages))
        return model

    scored = fitted(0, *data.split())
    if stages == 1:
        return scored, scored
    train, validation = data.split(with_generated_test=True)
    if scored.learns_held_out:
        return scored, fitted(1, train, validation)
    model = fitted(1, train + validation, Labelled())
    # Only the first fit was calibrated on criteria and phrasings that it had never seen.
    model.temperature = scored.temperature
    return scored, model


def _compare(
    data: Dataset, candidate: Served, held_out: dict[str, Any], baseline: Run | None
) -> dict[str, Any]:
    """Real texts go to both models as served. On generated ones, which a served model may have
    learned since, each is judged by what it said when it had not."""
    serving = _loaded(data.pack, baseline)
    severities = labels.severities(data.pack, data.key)

    def live(rows: list[Row]) -> tuple[list[Case], list[Any]]:
        texts = data.labelled(rows).texts
        ours = candidate.rank(texts)
        theirs = [*map(top, serving.rank(texts))] if serving else [None] * len(rows)
        sides = zip(rows, ours, theirs, strict=True)
        return [Case(row.text, row.label, top(a), b) for row, a, b in sides], ours

    real, real_ranked = live(data.select(True, TEST))
    rows = data.select(False, TEST)
    before = shelf.result_of(serving.run).get("held_out", {}) if serving else {}
    rows = [row for row in rows if row.text in before] or rows

    def earlier(text: str) -> comparison.Answer | None:
        if not serving or text not in before:
            return None
        return top([(now, sure) for was, sure in before[text] if (now := serving.name_of(was))])

    made = [Case(row.text, row.label, top(held_out[row.text]), earlier(row.text)) for row in rows]
    learned, _ranked = live(data.select(True, TRAIN)[-NEWEST_SHOWN:])
    parts, ranked = {}, {"real": real_ranked, "generated": [held_out[row.text] for row in rows]}
    for name, cases in ("real", real), ("generated", made):
        if cases:
            step = len(cases) // comparison.MOST_MAPPED + 1
            points = zip(comparison.layout(ranked[name][::step]), cases[::step], strict=False)
            parts[name] = comparison.summarise(cases, severities) | {
                "map": [(*xy, case.text, case.label, case.candidate[0]) for xy, case in points]
            }
    return {
        "parts": parts,
        "real_alone": comparison.is_enough([case.label for case in real], severities),
        "changed": [
            (name, case.text, case.label, case.serving[0], case.candidate[0])
            for name, cases in (("learned", learned), ("real", real), ("generated", made))
            for case in cases
            if case.serving and case.serving[0] != case.candidate[0]
        ],
    }


def _loaded(pack: Pack, run: Run | None) -> Served | None:
    try:
        return versions.serve(run, versions.load(pack, run)) if run else None
    except ModelError as error:  # then any candidate is better
        logger.warning("%s", error)
        return None
