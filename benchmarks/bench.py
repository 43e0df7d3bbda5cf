"""What the sections share: the data, the trained models and the way tables are printed."""

import csv
import json
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from multiprocessing import get_context
from pathlib import Path
from typing import Any, NamedTuple

from classifiers import catalogue
from classifiers.base import Knowledge, Labelled
from classifiers.model import Classifier
from knowledge.concepts import ClauseKnowledge
from training.evaluation import read_labelled

CHINESE, ENGLISH = "google-bert/bert-base-chinese", "sentence-transformers/all-MiniLM-L6-v2"
SETS = ("hazards", "failure_modes", "tnews", "mr", "r8")


class Trial(NamedTuple):
    data: str
    model: str
    seed: int = 0
    without: tuple[str, ...] = ()

    def __str__(self) -> str:
        return "-".join([self.data, self.model, *(f"no_{s}" for s in self.without), str(self.seed)])


@dataclass(frozen=True)
class Bench:
    material: Path
    cache: Path
    sets: Sequence[str]
    seeds: int
    jobs: int
    chinese: str
    english: str

    def part(self, data: str, name: str) -> Labelled:
        return read_labelled(self.material / "data" / data / f"{name}.csv")

    def rows(self, data: str, name: str) -> list[dict[str, str]]:
        with (self.material / "data" / data / f"{name}.csv").open(encoding="utf-8") as table:
            return list(csv.DictReader(table))

    def cases(self) -> list[dict[str, Any]]:
        with (self.material / "cases" / "cases.jsonl").open(encoding="utf-8") as lines:
            return [json.loads(line) for line in lines]

    def encoder(self, data: str) -> str:
        return self.chinese if data in ("hazards", "tnews") else self.english

    def knowledge(self, data: str) -> Knowledge | None:
        clauses = self.material / "data" / data / "clauses.csv"
        return ClauseKnowledge(clauses) if clauses.exists() else None

    def untrained(self, trial: Trial) -> Classifier:
        off = dict.fromkeys(trial.without, False)
        knowledge, encoders = self.knowledge(trial.data), [self.encoder(trial.data)]
        return catalogue.create(trial.model, knowledge, encoders, seed=trial.seed, **off)

    def trained(self, trial: Trial) -> Classifier:
        """The model as it is served. `auto` trains its members as they are trained alone."""
        folder = self.cache / str(trial)
        member = self.cache / str(trial._replace(model=catalogue.AUTO)) / trial.model
        if member.is_dir():
            folder = member
        elif not folder.is_dir():
            model = self.untrained(trial)
            seconds = timed(model.fit, self.part(trial.data, "train"), Labelled(), quietly)
            print(f"Trained {trial} in {seconds:.0f} s", file=sys.stderr)
            draft = Path(tempfile.mkdtemp(dir=self.cache))
            model.save(draft)
            draft.rename(folder)
        return self.untrained(trial).load(folder)

    def each(self, work: Callable[["Bench", Trial], object], trials: Iterable[Trial]) -> None:
        """Do work that caches its result, in several processes."""
        with ProcessPoolExecutor(self.jobs, get_context("spawn")) as pool:
            for job in [pool.submit(work, self, trial) for trial in trials]:
                job.result()


def quietly(done: int, total: int) -> None:
    pass


def timed(
    action: Callable[..., object],
    *arguments: object,
    clock: Callable[[], float] = time.perf_counter,
) -> float:
    start = clock()
    action(*arguments)
    return clock() - start


def cpu_timed(action: Callable[..., object], *arguments: object) -> float:
    """Other load on the machine hardly changes this."""
    return timed(action, *arguments, clock=time.process_time)


def table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    lines = [header, ["---"] * len(header), *rows]
    body = "\n".join("| " + " | ".join(map(str, line)) + " |" for line in lines)
    print(f"## {title}\n\n{body}\n", flush=True)
