"""Every model on every set, beside a plain TF-IDF SVM."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from benchmarks.bench import Bench, Trial, table
from classifiers import catalogue
from classifiers.base import Array
from classifiers.text import is_chinese
from training.evaluation import interval, judge

PLAIN_SVM, UNCASCADED = "plain-svm", "uncascaded"
MODELS = (PLAIN_SVM, "svm", "gcn", "fuzzy", "textcnn", "ernie-cnn", UNCASCADED, "auto")
HEADER = ("accuracy", "95% interval", "lead over `svm`", "precision", "F1", "calibration error")


def run(bench: Bench) -> None:
    for names in ([catalogue.AUTO], MODELS):  # its members then need no training of their own
        trials = [Trial(d, n, s) for s in range(bench.seeds) for d in bench.sets for n in names]
        bench.each(chances, trials)
    for data in bench.sets:
        rows = [[name, *cells(bench, Trial(data, name))] for name in MODELS]
        table(f"{data} ({bench.encoder(data)})", ["model", *HEADER], rows)


def chances(bench: Bench, trial: Trial) -> Array:
    """The answers for the test part."""
    file = bench.cache / f"{trial}.npy"
    if not file.exists():
        texts = bench.part(trial.data, "test").texts
        if trial.model == PLAIN_SVM:
            answers = _plain_svm(bench, trial, texts)
        elif trial.model == UNCASCADED:
            model = bench.trained(trial._replace(model=catalogue.AUTO))
            model.options = replace(model.options, cascade=False)
            answers = model.predict(texts)
        else:
            answers = bench.trained(trial).predict(texts)
        np.save(file, answers)
    return np.load(file)


def cells(bench: Bench, trial: Trial) -> list[str]:
    """Means over the seeds. Intervals resample the test rows, each with its mean over the seeds."""
    test = bench.part(trial.data, "test")
    labels = sorted(set(bench.part(trial.data, "train").labels))

    def answers(of: Trial) -> list[Array]:
        return [chances(bench, of._replace(seed=seed)) for seed in range(bench.seeds)]

    def right(of: Trial) -> Array:
        return 100.0 * (np.argmax(answers(of), axis=2) == test.targets(labels))

    def mean(name: str) -> float:
        return float(np.mean([judge(labels, rows, test)[name] for rows in answers(trial)]))

    own = right(trial)
    lead = own.mean(axis=0) - right(Trial(trial.data, catalogue.SVM)).mean(axis=0)
    return [
        f"{own.mean():.1f} ± {own.mean(axis=1).std():.1f}",
        "{:.1f} to {:.1f}".format(*interval(own.mean(axis=0))),
        "{:+.1f} ({:+.1f} to {:+.1f})".format(lead.mean(), *interval(lead)) if lead.any() else "",
        f"{100 * mean('weighted_precision'):.1f}",
        f"{100 * mean('weighted_f1'):.1f}",
        "" if trial.model == PLAIN_SVM else f"{mean('calibration_error'):.3f}",
    ]


def _plain_svm(bench: Bench, trial: Trial, texts: Sequence[str]) -> Array:
    """scikit-learn's defaults on characters or words, and their pairs."""
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.pipeline import make_pipeline
    from sklearn.svm import LinearSVC

    train = bench.part(trial.data, "train")
    analyser = "char" if is_chinese(" ".join(train.texts)) else "word"
    machine = make_pipeline(
        TfidfVectorizer(analyzer=analyser, ngram_range=(1, 2), sublinear_tf=True),
        LinearSVC(random_state=trial.seed),
    ).fit(train.texts, train.labels)
    return (machine.predict(texts)[:, None] == machine.classes_).astype(float)
