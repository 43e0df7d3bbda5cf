from typing import Any

from assistant.explorer.syncing import all_parts
from knowledge.graph import stores
from knowledge.graph.shapes import Viewer
from knowledge.graph.syncing import sync
from knowledge.graph.turtle import turtle
from training import commands
from training.progress import progress_bar


class Command(commands.Command):
    help = "Print the whole graph as RDF Turtle, every team's confirmed reports included."

    def handle(self, **options: Any) -> None:
        with progress_bar("Bringing the graph up to date") as bar:
            sync(stores.sql, all_parts(), bar)
        with progress_bar("Exporting") as bar:
            for piece in turtle(Viewer(sees_all=True), bar):
                self.stdout.write(piece, ending="")
