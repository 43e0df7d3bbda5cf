"""How much the queue's order saves, and how well it finds wrong labels.

python -m benchmarks.labelling FOLDER, where FOLDER holds train.csv and test.csv
"""

import argparse
from pathlib import Path

import numpy as np

from benchmarks.bench import quietly, table
from classifiers import catalogue
from classifiers.base import Array, Labelled
from classifiers.calibration import softmax
from training.evaluation import read_labelled
from training.labelling import ranking
from training.labelling.ranking import PICKS
from training.progress import progress_bar

SIZES, RANDOM_SIZE = (300, 500, 700, 900), 1500
FLIPPED, INSPECTED = 0.10, 0.15


class Pool:
    def __init__(self, rows: Labelled) -> None:
        self.size, self.labels = len(rows), len(set(rows.labels))
        self.targets = rows.targets(sorted(set(rows.labels)))
        self.vectors = ranking.vectorise(rows.texts, {})

    def by_the_queue(self, shuffled: Array) -> Array:
        """The rows as a person would meet them, with the queue reordered after each batch."""
        known = shuffled[:PICKS]
        while len(known) < max(SIZES):
            left = np.setdiff1d(shuffled, known)
            logits = ranking.guess(
                self.vectors[known], self.targets[known], self.vectors[left], self.labels
            )
            best = ranking.most_instructive(self.vectors[left], logits)[:PICKS]
            known = np.append(known, left[best])
        return known

    def flips_found(self, chance: np.random.Generator) -> float:
        flipped = chance.choice(self.size, round(FLIPPED * self.size), replace=False)
        noisy = self.targets.copy()
        noisy[flipped] += chance.integers(1, self.labels, len(flipped))
        noisy %= self.labels
        logits, temperature = ranking.out_of_fold(self.vectors, noisy, self.labels, quietly)
        order = np.argsort(-ranking.suspicion(softmax(logits, temperature), noisy))
        return float(np.isin(flipped, order[: round(INSPECTED * self.size)]).mean())


def accuracy(name: str, train: Labelled, test: Labelled) -> float:
    model = catalogue.create(name, **({"encoder": False} if name == catalogue.AUTO else {}))
    model.fit(train, Labelled(), quietly)
    return float((model.predict(test.texts).argmax(axis=1) == test.targets(model.labels)).mean())


def spread(shares: list[float]) -> str:
    return f"{100 * np.mean(shares):.1f} ± {100 * np.std(shares):.1f}"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.labelling", description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--model", choices=catalogue.NAMES, default=catalogue.SVM)
    parser.add_argument("--seeds", type=int, default=10)
    options = parser.parse_args()
    train, test = (read_labelled(options.folder / f"{part}.csv") for part in ("train", "test"))
    pool, found = Pool(train), []
    scores: dict[str, dict[int, list[float]]] = {
        "queue": {size: [] for size in SIZES},
        "random": {size: [] for size in (*SIZES, RANDOM_SIZE)},
    }
    with progress_bar("Labelling") as progress:
        for seed in range(options.seeds):
            chance = np.random.default_rng(seed)
            shuffled = chance.permutation(pool.size)
            for way, rows in ("queue", pool.by_the_queue(shuffled)), ("random", shuffled):
                for size, own in scores[way].items():
                    own.append(accuracy(options.model, train.take(rows[:size].tolist()), test))
            found.append(pool.flips_found(chance))
            progress(seed + 1, options.seeds)
    table(
        f"Test accuracy of {options.model} by the number of labels",
        ["order", *map(str, scores["random"])],
        [[way, *map(spread, by_size.values())] for way, by_size in scores.items()],
    )
    title = f"Of {FLIPPED:.0%} flipped labels, those in the {INSPECTED:.0%} most suspect"
    table(title, ["mean", "least"], [[spread(found), f"{100 * min(found):.1f}"]])


if __name__ == "__main__":
    main()
