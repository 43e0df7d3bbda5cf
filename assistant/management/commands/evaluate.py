from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser

from assistant.management import base
from classifiers import catalogue
from knowledge.concepts import ClauseKnowledge, PackKnowledge
from knowledge.store import current_pack
from training.evaluation import hold_out, read_labelled, score
from training.models import Task
from training.progress import progress_bar
from training.runs import MODEL_FOR

AUTO = "auto"


class Command(base.Command):
    help = "Fit a model on one text,label table and score it on another. Nothing is stored."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--train", type=Path, required=True)
        parser.add_argument("--test", type=Path, required=True)
        parser.add_argument(
            "--model",
            choices=[AUTO, *catalogue.NAMES],
            default=AUTO,
            help="auto is the model that a site serves for defect types",
        )
        parser.add_argument("--encoder", help="a Hugging Face name or a folder")
        parser.add_argument(
            "--knowledge", type=Path, help="a table of clauses to take concepts from"
        )

    def handle(self, **options: Any) -> None:
        train, test = read_labelled(options["train"]), read_labelled(options["test"])
        name = MODEL_FOR[Task.DEFECT_TYPE] if options["model"] == AUTO else options["model"]
        clauses, encoder = options["knowledge"], options["encoder"]
        knowledge = ClauseKnowledge(clauses) if clauses else PackKnowledge(current_pack())
        model = catalogue.create(
            name, knowledge, [encoder] if encoder else settings.XUNJIAN_ENCODER
        )
        with progress_bar(f"Training {name}") as progress:
            model.fit(*hold_out(train), progress)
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
