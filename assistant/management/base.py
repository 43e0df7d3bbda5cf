"""What the commands share: `--json`, and errors in the common shape."""

import json
from collections.abc import Mapping
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from assistant.errors import Refusal
from assistant.replies.assessor import Assessor
from assistant.replies.plain_text import render
from assistant.replies.shape import Reply
from classifiers.base import ModelError
from knowledge.conditions import PackError
from knowledge.files.tables import TableError
from knowledge.store import current_pack
from training import runs

# JSON may hold these raw, but a reader that splits on every line break would cut the object there.
LINE_BREAKS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}


class Command(BaseCommand):
    requires_system_checks = ()  # they import the whole web site, which these commands never use

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--json", action="store_true", help="print one JSON object a line")

    def execute(self, *args: Any, **options: Any) -> str | None:
        self.as_json = options["json"]
        try:
            return super().execute(*args, **options)
        except (Refusal, TableError, ModelError, PackError) as error:
            if self.as_json:
                self.write_json(Refusal(error.code, str(error)).body)
            raise CommandError(error) from error

    def write_json(self, value: Mapping[str, Any]) -> None:
        self.stdout.write(json.dumps(value, ensure_ascii=False).translate(LINE_BREAKS))
        self.stdout.flush()


class ReplyingCommand(Command):
    def start(self) -> Assessor:
        runs.train(current_pack(), runs.FAST)
        self._told: set[str] = set()
        return Assessor()

    def write_reply(self, reply: Reply, **extra: Any) -> None:
        if self.as_json:
            self.write_json({**extra, **reply})
            return
        self.stdout.write(render(reply) + "\n\n")
        self.stdout.flush()
        for notice in reply["notices"]:
            if notice not in self._told:
                self._told.add(notice)
                self.stderr.write(notice, str)

    def write_refusal(self, refusal: Refusal, **extra: Any) -> None:
        if self.as_json:
            self.write_json({**extra, **refusal.body})
        else:
            self.stdout.write(f"{refusal}\n\n")
