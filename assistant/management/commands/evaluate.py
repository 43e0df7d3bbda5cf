from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser

from assistant.management import base
from classifiers import catalogue
from classifiers.base import Knowledge, Labelled, NoKnowledge
from knowledge.concepts import ClauseKnowledge, PackKnowledge
from knowledge.store import current_pack
from training.evaluation import read_labelled, score
from training.progress import progress_bar

SWITCHES = (
    "pretreatment",
    "text_rank",
    "pmi",
    "text",
    "concepts",
    "attention",
    "encoder",
    "cascade",
)


class Command(base.Command):
    help = "Fit a model on one text,label table and score it on another. Nothing is stored."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--train", type=Path, required=True)
        parser.add_argument("--test", type=Path, required=True)
        parser.add_argument(
            "--model",
            choices=catalogue.NAMES,
            default=catalogue.AUTO,
            help="auto is what a retrain serves for defect types",
        )
        parser.add_argument("--encoder", help="a Hugging Face name or a folder")
        parser.add_argument(
            "--knowledge", type=Path, help="a table of clauses to take concepts from"
        )
        parser.add_argument("--seed", type=_seed, default=0)
        parser.add_argument(
            "--without", nargs="+", choices=SWITCHES, default=[], help="parts to switch off"
        )

    def handle(self, **options: Any) -> None:
        train, test = read_labelled(options["train"]), read_labelled(options["test"])
        name, clauses, encoder = options["model"], options["knowledge"], options["encoder"]
        model = catalogue.create(
            name,
            ClauseKnowledge(clauses) if clauses else _pack_if_relevant(train),
            [encoder] if encoder else settings.XUNJIAN_ENCODER,
            seed=options["seed"],
            **dict.fromkeys(options["without"], False),
        )
        with progress_bar(f"Training {name}") as progress:
            model.fit(train, Labelled(), progress)
        result = {
            **score(model, test),
            "model": name,
            "encoder": model.encoder_name or None,
            "train_rows": len(train),
            "test_rows": len(test),
        }
        if self.as_json:
            self.write_json(result)
        else:
            self.stdout.write("\n".join(f"{k}: {v}" for k, v in result.items() if v is not None))


def _seed(written: str) -> int:
    return int(written) % 2**32


def _pack_if_relevant(train: Labelled) -> Knowledge:
    """Texts of another trade would link to the pack only by accident."""
    knowledge = PackKnowledge(current_pack(), with_types=False)
    return knowledge if knowledge.covers(train.texts) else NoKnowledge()
