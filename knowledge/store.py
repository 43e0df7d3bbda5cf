"""Packs in the database, and the snapshot of the one in force."""

import hashlib
import json
from functools import lru_cache

from django.utils import timezone

from knowledge.models import KnowledgeVersion
from knowledge.pack import STARTER, Pack, pack_files, read_folder


def load_starter() -> None:
    """Put the starter pack in force, unless these very files already are."""
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in pack_files(STARTER)))
    name = f"starter-{digest.hexdigest()[:8]}"
    if name == _current_name():
        return
    if KnowledgeVersion.objects.filter(name=name).update(loaded_at=timezone.now()):
        return
    content = read_folder(STARTER)
    KnowledgeVersion.objects.create(
        name=name, content=json.dumps(content, ensure_ascii=False), loaded_at=timezone.now()
    )


def current_pack() -> Pack:
    return _snapshot(_current_name())


def _current_name() -> str | None:
    return KnowledgeVersion.objects.order_by("-loaded_at").values_list("name", flat=True).first()


@lru_cache(maxsize=1)
def _snapshot(name: str) -> Pack:
    return Pack(json.loads(KnowledgeVersion.objects.get(name=name).content), name)
