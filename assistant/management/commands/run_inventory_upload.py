from typing import Any

from django.core.management.base import CommandParser

from assistant.management import base
from knowledge.assets import uploads
from knowledge.assets.models import Upload
from training.progress import progress_bar


class Command(base.Command):
    help = "Preview or import an inventory that was uploaded. The admin starts this."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("id", type=int)

    def handle(self, *, id: int, **options: Any) -> None:
        with progress_bar("Inventory") as progress:
            for upload in Upload.objects.filter(pk=id):
                uploads.work_on(upload, progress)
