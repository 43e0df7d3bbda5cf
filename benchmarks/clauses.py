"""How often the clause that a note was filed under is among the first three."""

import random

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from benchmarks.bench import Bench, table
from classifiers.base import Array
from classifiers.ranking import ClauseRanker
from training.evaluation import interval

PAIRS = {"analyzer": "char", "ngram_range": (1, 2)}


def run(bench: Bench) -> None:
    clauses, train, test = (bench.rows("hazards", name) for name in ("clauses", "train", "test"))
    random.Random(0).shuffle(clauses)  # the file lists the common ones first, which would win ties
    own = {row["clause"]: [f"{row['section']} {row['text']}"] for row in clauses}
    filed = {key: own[key] + [row["text"] for row in train if row["clause"] == key] for key in own}
    texts, wanted = [row["text"] for row in test], [[*own].index(row["clause"]) for row in test]
    rankings = {
        ("none", "BM25"): _bm25([text for (text,) in own.values()], texts),
        ("none", "`ClauseRanker`"): ClauseRanker(own).chances(texts),
        ("the training part", "plain SVM"): _svm([*filed.values()], texts),
        ("the training part", "`ClauseRanker`"): ClauseRanker(filed).chances(texts),
    }
    rows = []
    for names, scores in rankings.items():
        found = 100.0 * (np.argsort(-scores)[:, :3] == np.array(wanted)[:, None]).any(axis=1)
        rows.append([*names, f"{found.mean():.1f}", "{:.1f} to {:.1f}".format(*interval(found))])
    table("Clauses of hazards", ["examples", "ranker", "in the top 3", "95% interval"], rows)


def _bm25(clauses: list[str], texts: list[str], k: float = 1.5, b: float = 0.75) -> Array:
    counter = CountVectorizer(**PAIRS)
    counts = counter.fit_transform(clauses).toarray()
    spread, lengths = (counts > 0).sum(axis=0), counts.sum(axis=1, keepdims=True)
    idf = np.log(1 + (len(clauses) - spread + 0.5) / (spread + 0.5))
    weights = idf * counts * (k + 1) / (counts + k * (1 - b + b * lengths / lengths.mean()))
    return counter.transform(texts) @ weights.T


def _svm(filed: list[list[str]], texts: list[str]) -> Array:
    examples, clauses = zip(*((t, n) for n, group in enumerate(filed) for t in group), strict=True)
    machine = make_pipeline(TfidfVectorizer(**PAIRS, sublinear_tf=True), LinearSVC(random_state=0))
    return machine.fit(examples, clauses).decision_function(texts)
