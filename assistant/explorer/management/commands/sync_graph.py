from typing import Any

from django.core.management.base import CommandError, CommandParser

from assistant.explorer.syncing import all_parts
from knowledge.graph import stores
from knowledge.graph.stores.base import Unavailable
from knowledge.graph.syncing import sync
from training import commands
from training.progress import progress_bar


class Command(commands.Command):
    help = (
        "Bring the graph up to date in SQL and, with NEO4J_URL, in Neo4j. A server does so itself."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--afresh", action="store_true", help="write every edge again")

    def handle(self, *, afresh: bool, **options: Any) -> None:
        parts = all_parts()
        for store in filter(None, (stores.sql, stores.neo4j())):
            try:
                with progress_bar(f"Writing to {store.name}") as bar:
                    written = sync(store, parts, bar, afresh)
            except Unavailable as error:
                raise CommandError(f"Neo4j is unavailable; check NEO4J_URL. {error}") from error
            self.stdout.write(f"{store.name} is up to date: {written} parts written.")
