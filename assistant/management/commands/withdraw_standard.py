from typing import Any

from django.core.management.base import CommandParser

from assistant.standards import commands
from knowledge.editing import publishing
from knowledge.editing.standards.withdrawing import withdraw


class Command(commands.Command):
    help = "Take a standard out of force. Past answers keep what they cited."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("name")

    def handle(self, *, name: str, **options: Any) -> None:
        changes = withdraw(name, commands.AUTHOR)
        self.write_version(publishing.publish(commands.AUTHOR, name, only=changes))
