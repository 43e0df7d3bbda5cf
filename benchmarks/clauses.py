"""How often the clause that a note was filed under is among the first three."""

import csv
import json
import os
import random
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from benchmarks.bench import Bench, table
from classifiers.base import Array
from classifiers.ranking import ClauseChooser
from knowledge.clauses.priors import log_odds
from training.evaluation import interval

PAIRS = {"analyzer": "char", "ngram_range": (1, 2)}


def run(bench: Bench) -> None:
    clauses, train, test = (bench.rows("hazards", name) for name in ("clauses", "train", "test"))
    texts, headlines = (
        [row["text"] for row in rows] for rows in (test, bench.rows("tnews", "test"))
    )
    # The file lists the common clauses first. Grouping them by section takes that hint away.
    grouped = random.Random(0).sample(clauses, len(clauses))
    grouped.sort(key=lambda row: (row["label"], row["section"]))
    own = {row["clause"]: [f"{row['section']} {row['text']}"] for row in grouped}
    filed = {key: own[key] + [row["text"] for row in train if row["clause"] == key] for key in own}

    def best(scores: Array) -> list[list[str]]:
        return np.array([*own])[np.argsort(-scores)[:, :3]].tolist()

    def ranked(rows: list[dict[str, str]], known: dict[str, list[str]]) -> list[list[str]]:
        in_order = {row["clause"]: known[row["clause"]] for row in rows}
        chooser = ClauseChooser(in_order, np.array(log_odds(rows)))
        return [[choice.id for choice in chooser.shortlist(text)[:3]] for text in texts]

    with TemporaryDirectory() as folder:
        site = Site(Path(folder))
        before = site.chat(headlines)
        site.load("import_standard", grouped, "--name", "hazards", "--publish")
        in_groups = site.chat(texts)
        site.command("withdraw_standard", "hazards")
        site.load("import_standard", clauses, "--name", "hazards", "--publish")
        as_given, after = site.chat(texts), site.chat(headlines)
        site.load("import_filed_notes", train)
        taught, after_teaching = site.chat(texts), site.chat(headlines)
    offers = {
        ("none", "BM25", "grouped"): best(_bm25([text for (text,) in own.values()], texts)),
        ("none", "the ranker", "grouped"): ranked(grouped, own),
        ("none", "chat", "grouped"): map(_offered, in_groups),
        ("none", "the ranker", "the file's"): ranked(clauses, own),
        ("none", "chat", "the file's"): map(_offered, as_given),
        ("the training part", "plain SVM", "grouped"): best(_svm([*filed.values()], texts)),
        ("the training part", "the ranker", "the file's"): ranked(clauses, filed),
        ("the training part", "chat", "the file's"): map(_offered, taught),
    }
    rows = []
    for names, offered in offers.items():
        found = 100.0 * np.array([r["clause"] in ids for r, ids in zip(test, offered, strict=True)])
        rows.append([*names, f"{found.mean():.1f}", "{:.1f} to {:.1f}".format(*interval(found))])
    table("Clauses of hazards", ["filed notes", "by", "order", "in the top 3", "interval"], rows)
    counts = [sum(r["kind"] != "other" for r in each) for each in (before, after, after_teaching)]
    title = f"Of {len(headlines):,} news headlines, those taken for a defect or a job"
    table(title, ["no clauses", "with the clauses", "and the filed notes"], [counts])


class Site:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def command(self, *arguments: object, typed: str = "") -> str:
        line = [Path(sys.executable).with_name("xunjian"), *map(str, arguments)]
        env = os.environ | {"XUNJIAN_HOME": str(self._folder / "home")}
        return subprocess.check_output(line, input=typed, env=env, encoding="utf-8")

    def load(self, command: str, rows: list[dict[str, str]], *options: str) -> None:
        with (path := self._folder / "rows.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([rows[0], *(row.values() for row in rows)])
        self.command(command, path, *options)

    def chat(self, texts: list[str]) -> list[dict]:
        typed = "\n\n".join(" ".join(text.split()) for text in texts)
        return [*map(json.loads, self.command("chat", "--json", typed=typed).splitlines())]


def _offered(reply: dict) -> list[str]:
    return [clause["id"] for finding in reply["findings"] for clause in finding["clauses"]][:3]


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
