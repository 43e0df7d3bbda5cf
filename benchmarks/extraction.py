"""Entities, relations and parsing on public sets, and what a site gains by reviewing."""

import argparse
import os
import sys
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

import django

from benchmarks import extraction_data as sets
from benchmarks.bench import CHINESE, Bench, table
from benchmarks.svm_parser import SvmParser
from classifiers.extraction import scoring
from classifiers.extraction.annotations import Annotated
from classifiers.extraction.chances import best_thresholds, marked, pooled
from classifiers.extraction.extractor import Extractor
from classifiers.extraction.network import Network
from classifiers.extraction.options import Options
from classifiers.extraction.parser import OPTIONS, Parser
from classifiers.extraction.trees import CARRERAS, ORDERS
from training.progress import progress_bar

N = TypeVar("N", bound=Network)

PARTS = ("maintie", "fault_triples", "ud_gsdsimp", "reviewing")
BERT = Options(
    ["google-bert/bert-base-uncased"], 7, epochs=14, batch_size=16, dropout=0.5, unit_dropout=0.3
)
TUNED = replace(BERT, layers=12, tuned=12, epochs=12, encoder_rate=5e-5, unit_dropout=0.1)
MAINTIE = {
    "bert-7": BERT,
    "bert-9": replace(BERT, layers=9, seed=2),
    "bert-4": replace(BERT, layers=4, epochs=18, unit_dropout=0.5, rate=3e-3, seed=1),
    "mpnet-8": replace(BERT, encoders=["sentence-transformers/all-mpnet-base-v2"], layers=8),
    "bert-tuned": TUNED,
    "bert-tuned-faster": replace(TUNED, encoder_rate=1e-4, seed=1),
}
FAULTS = Options([CHINESE], epochs=5)
REVIEWED = (0, 50, 200)  # reports


class Trials:
    def __init__(self, data: Path, cache: Path, part: str = "test") -> None:
        self.data, self.cache, self.part = data, cache, part

    def trained(self, name: str, kind: type[N], parts: sets.Parts, options: Options) -> N:
        folder = self.cache / name
        if not folder.is_dir():
            with progress_bar(name) as progress:
                kind.trained(parts.train, parts.dev, options, progress).save(folder)
        return kind.load(folder)

    def maintie(self) -> None:
        parts = sets.maintie(self.data)
        wanted, found, on_dev, on_part = getattr(parts, self.part), {}, [], []
        for name, options in MAINTIE.items():
            model = self.trained(f"maintie-{name}", Extractor, parts, options)
            on_dev.append(model.chances(bare(parts.dev)))
            on_part.append(model.chances(bare(wanted)))
            found[name] = marked(bare(wanted), on_part[-1], model.thresholds.tolist())
        _, least = best_thresholds(parts.dev, pooled(on_dev))
        found["pooled"] = marked(bare(wanted), pooled(on_part), least)
        items = scoring.entities, scoring.relations
        rows = [
            [name, *percents(scoring.score(item, wanted, texts).f1 for item in items)]
            for name, texts in found.items()
        ]
        table(f"maintie, {self.part}", ["", "entity F1", "strict relation F1"], rows)

    def fault_triples(self) -> None:
        parts = sets.fault_triples(self.data)
        wanted = getattr(parts, self.part)
        found = self.trained("fault_triples", Extractor, parts, FAULTS).extract(bare(wanted))
        row = percents(scoring.score(scoring.triples, wanted, found))
        table(f"fault_triples, {self.part}", ["precision", "recall", "F1"], [row])

    def ud_gsdsimp(self) -> None:
        parts = sets.ud_gsdsimp(self.data)
        wanted = getattr(parts, self.part)

        def row(name: str, parser: Parser | SvmParser) -> list[str]:
            found = parser.parse([text.text for text in wanted])
            items = scoring.words, scoring.tags, scoring.arcs, scoring.labelled_arcs
            scores = [name, *percents(scoring.score(item, wanted, found).f1 for item in items)]
            print(*scores, file=sys.stderr)
            return scores

        rows = [row("SVM", SvmParser(parts.train))]
        for encoders, order in [([], CARRERAS), *(([CHINESE], order) for order in ORDERS)]:
            name = f"ud-{'encoder' if encoders else 'characters'}-{order}"
            options = replace(OPTIONS, encoders=encoders, order=order)
            rows.append(row(name, self.trained(name, Parser, parts, options)))
        table(f"ud_gsdsimp, {self.part}", ["", "words", "tags", "UAS", "LAS"], rows)

    def reviewing(self) -> None:
        """The site's own rules and training, with the set's labels in place of a reviewer."""
        with TemporaryDirectory() as home:
            os.environ |= {"XUNJIAN_HOME": home, "DJANGO_SETTINGS_MODULE": "assistant.settings"}
            django.setup()
        from benchmarks.extraction_review import as_reviewed
        from knowledge.extraction.finding import learned

        parts = sets.fault_triples(self.data)
        wanted, rows = as_reviewed(getattr(parts, self.part)), []
        for count in REVIEWED:
            uploaded, model = as_reviewed(parts.train[:count]), None
            shown = [one for one in uploaded if one.reading.triples or one.accepted]
            if shown:
                with progress_bar(f"{count} reports") as progress:
                    texts = [one.reading.text.text for one in uploaded]
                    model = learned.learn(shown, texts, (), None, progress)
            rows.append([count, len(shown), *percents(learned.score(wanted, model))])
            print(*rows[-1], file=sys.stderr)
        table(
            f"reviewing, {self.part}", ["reports", "sentences", "precision", "recall", "F1"], rows
        )


def bare(texts: Iterable[Annotated]) -> list[Annotated]:
    return [Annotated(text.text) for text in texts]


def percents(shares: Iterable[float]) -> Sequence[str]:
    return [f"{100 * share:.1f}" for share in shares]


def run(bench: Bench) -> None:
    for name in PARTS:
        getattr(Trials(bench.material / "data", bench.cache), name)()


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.extraction", description=__doc__)
    parser.add_argument("data", type=Path, help="holds maintie/, fault_triples/ and ud_gsdsimp/")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--part", choices=["dev", "test"], default="test")
    parser.add_argument("--cache", type=Path, default=Path("build/benchmarks"), help="keeps models")
    asked = parser.parse_args()
    for name in asked.only:
        getattr(Trials(asked.data, asked.cache, asked.part), name)()


if __name__ == "__main__":
    main()
