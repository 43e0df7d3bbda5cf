"""The public sets for extraction, as annotated texts."""

import json
import random
from itertools import accumulate
from pathlib import Path
from typing import Any, NamedTuple

from classifiers.extraction.annotations import Annotated, Relation, Span
from classifiers.extraction.treebanks import read_conllu


class Parts(NamedTuple):
    train: list[Annotated]
    dev: list[Annotated]
    test: list[Annotated]


def rows(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def with_dev(train: list[Annotated], test: list[Annotated], size: int) -> Parts:
    shuffled = random.Random(0).sample(train, len(train))
    return Parts(shuffled[size:], shuffled[:size], test)


def maintie(data: Path) -> Parts:
    def work_order(row: dict[str, Any]) -> Annotated:
        starts = [0, *accumulate(len(token) + 1 for token in row["tokens"])]
        spans = [
            Span(starts[entity["start"]], starts[entity["end"]] - 1, entity["type"].split("/")[0])
            for entity in row["entities"]
        ]
        relations = [
            Relation(spans[r["head"]], r["type"], spans[r["tail"]]) for r in row["relations"]
        ]
        return Annotated(" ".join(row["tokens"]), spans, relations)

    files = (data / "maintie" / f"{part}.jsonl" for part in Parts._fields)
    return Parts(*([work_order(row) for row in rows(file)] for file in files))


def fault_triples(data: Path) -> Parts:
    def report(row: dict[str, Any]) -> Annotated:
        relations = [
            Relation(
                Span(*triple["h"]["pos"], "thing"),
                triple["relation"],
                Span(*triple["t"]["pos"], "fault" if "故障" in triple["relation"] else "thing"),
            )
            for triple in row["spo_list"]
        ]
        spans = {span for head, _, tail in relations for span in (head, tail)}
        return Annotated(row["text"], sorted(spans), relations)

    train, test = (
        [report(row) for row in rows(data / "fault_triples" / f"{part}.jsonl")]
        for part in ("train", "test")
    )
    return with_dev(train, test, 100)


def ud_gsdsimp(data: Path) -> Parts:
    """The treebank's own dev part is all that there is to train on."""
    train, test = (
        read_conllu((data / "ud_gsdsimp" / f"{part}.conllu").read_text(encoding="utf-8"))
        for part in ("dev", "test")
    )
    return with_dev(train, test, 50)
