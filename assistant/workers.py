"""Heartbeats, by which the site knows its workers without asking the broker."""

import sys
from collections.abc import Sequence
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from assistant.models import Worker
from knowledge.store import current_pack
from training.versions import loaded_versions

SILENCE = timedelta(seconds=15)  # after which a worker counts as gone
FORGOTTEN = timedelta(days=1)


def beat(name: str, queues: Sequence[str]) -> None:
    now = timezone.now()
    state = {
        "queues": sorted(queues),
        "device": _device(),
        "model_versions": loaded_versions(),
        "knowledge_version": current_pack().version,
        "seen_at": now,
    }
    if Worker.objects.update_or_create(name=name, defaults=state)[1]:
        Worker.objects.filter(seen_at__lt=now - FORGOTTEN).delete()


def leave(name: str) -> None:
    Worker.objects.filter(name=name).delete()


def alive() -> QuerySet[Worker]:
    return Worker.objects.filter(seen_at__gt=timezone.now() - SILENCE).order_by("name")


def _device() -> str:
    """What its models have taken. Asking CUDA itself would break it for a later fork."""
    cuda = sys.modules.get("torch.cuda")
    return "cuda" if cuda and getattr(cuda, "is_initialized", bool)() else "cpu"
