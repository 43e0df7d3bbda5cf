from typing import Any

from django.core.management.base import CommandParser
from django.utils import timezone

from knowledge.graph.models import LinkSearch
from training import commands
from training.progress import progress_bar


class Command(commands.Command):
    help = "Train the graph's embeddings on what is new, and propose missing links for review."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--afresh", action="store_true", help="train every vector anew")

    def handle(self, *, afresh: bool, **options: Any) -> None:
        from knowledge.graph.links.proposing import propose

        with progress_bar("Training the embeddings") as bar:

            def progress(done: int, total: int) -> None:
                bar(done, total)
                LinkSearch.objects.update(percent=100 * done // total, updated_at=timezone.now())

            trained, kept, waiting = propose(progress, afresh)
        LinkSearch.objects.all().delete()
        self.stdout.write(
            f"Trained {trained} vectors and kept {kept}. {waiting} links wait in the admin."
        )
