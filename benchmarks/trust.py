"""Whether `auto` abstains on unrelated text, and whether explanations name the words that count."""

import random

import numpy as np

from benchmarks.bench import Bench, Trial, table
from classifiers import catalogue
from classifiers.model import MOST_EXPLAINED
from classifiers.words import Tagger

UNRELATED = {"hazards": "tnews", "failure_modes": "mr", "tnews": "hazards", "mr": "r8", "r8": "mr"}
EXPLAINED = 100  # texts


def run(bench: Bench) -> None:
    rows = []
    for data in bench.sets:
        model = bench.trained(Trial(data, catalogue.AUTO))
        own, other = (bench.part(name, "test").texts for name in (data, UNRELATED[data]))
        shares = model.unsure(own), model.abstains(own), model.abstains(other)
        rows.append([data, *(f"{share.mean():.0%}" for share in shares), UNRELATED[data]])
    header = [
        "set",
        "sent to the encoder",
        "abstains on its own",
        "abstains on another",
        "which is",
    ]
    table("The cascade", header, rows)
    header = ["model", "without the first word explained", "without a random word"]
    table("Fall in confidence on hazards", header, (_falls(bench, n) for n in catalogue.NAMES))


def _falls(bench: Bench, name: str) -> list[str]:
    model, chance, falls = bench.trained(Trial("hazards", name)), random.Random(0), []
    for text in bench.part("hazards", "test").texts[:EXPLAINED]:
        whole, without = Tagger({}).omissions(text, MOST_EXPLAINED)
        label = model.predict([whole]).argmax()
        if named := [w for w, _ in model.explain(text, model.labels[label]) if w in without]:
            variants = [whole, without[named[0]], chance.choice([*without.values()])]
            before, *after = model.predict([*map(str, variants)])[:, label]  # each read afresh
            falls.append(before - np.array(after))
    return [name, *(f"{fall:.2f}" for fall in np.mean(falls, axis=0))]
