"""Texts a second on the CPU, beside the `transformers` pipeline with the same encoder."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from transformers import pipeline

from benchmarks.bench import Bench, Trial, table, timed
from classifiers import catalogue

ROUNDS = 8  # the contenders take turns, so that other load on the machine slows them alike
BATCH = 32
ALONE = 24  # texts in a round, one at a time
TOGETHER = 3 * BATCH


def run(bench: Bench) -> None:
    for data in bench.sets:
        texts = bench.part(data, "test").texts
        classify = pipeline("text-classification", bench.encoder(data), device="cpu")
        contenders = {
            "pipeline": partial(classify, batch_size=BATCH, truncation=True, max_length=80)
        }
        for name in catalogue.NAMES:
            contenders[name] = bench.trained(Trial(data, name)).predict
        rates = [_rates(contenders, texts, *sizes) for sizes in ((ALONE, 1), (TOGETHER, TOGETHER))]
        rows = [
            [name, *(f"{rate[name]:.0f} ({rate[name] / rate['pipeline']:.1f}×)" for rate in rates)]
            for name in contenders
        ]
        table(f"Texts a second on {data}", ["model", "one at a time", "in batches"], rows)


def _rates(
    contenders: dict[str, Callable[[list[str]], object]],
    texts: Sequence[str],
    count: int,
    size: int,
) -> dict[str, float]:
    seconds, chance = dict.fromkeys(contenders, 0.0), np.random.default_rng(0)
    for number in range(ROUNDS + 1):
        calls = chance.choice(texts, (count // size, size)).tolist()
        for name, predict in contenders.items():
            spent = sum(timed(predict, call) for call in calls)
            seconds[name] += spent if number else 0  # the first round warms up
    return {name: ROUNDS * count / spent for name, spent in seconds.items()}
