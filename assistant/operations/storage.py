"""A site's stored files."""

import os
from pathlib import Path
from uuid import uuid4

from django.core.files import File
from django.core.files.storage import FileSystemStorage

from training.shelf import names_under

DRAFT = ".draft"


def stored_names() -> set[str]:
    """The site keeps every file in a subfolder."""
    return {name for name in names_under("") if "/" in name and not name.endswith(DRAFT)}


class WholeFiles(FileSystemStorage):
    """A file appears whole and on the disk, or not at all, even when the disk fills up."""

    def _save(self, name: str, content: File) -> str:
        path = Path(self.path(name))
        draft = path.with_name(f".{uuid4().hex}{DRAFT}")
        try:
            super()._save(str(Path(name).with_name(draft.name)), content)  # type: ignore[misc]
            with draft.open("r+b") as written:
                os.fsync(written.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
        return name
