"""Retraining label sets at the intervals that admins have set."""

from datetime import timedelta

from django.utils import timezone

from knowledge.errors import Refused
from knowledge.pack import Pack
from training import runs
from training.models import LabelSet, Run
from training.retraining.datasets import gather

_found_unchanged: dict[str, object] = {}  # gathering a large set is too slow to do at every tick


def queue_due(pack: Pack) -> Run | None:
    """Queues the first label set whose interval has passed and whose examples have changed."""
    if Run.objects.filter(status__in=Run.OPEN).exists():
        runs.notice_interruptions()
        return None
    now = timezone.now()
    for label_set in LabelSet.objects.exclude(retrain_days=None):
        last = label_set.runs.order_by("-id").first()
        looked_at = last and last.pk, now.date(), now.hour
        if last and now - last.created_at < timedelta(days=label_set.retrain_days or 0):
            continue
        if _found_unchanged.get(label_set.key) == looked_at:
            continue
        if last and last.checksum and last.dataset == gather(pack, label_set).digest:
            _found_unchanged[label_set.key] = looked_at
            continue
        try:
            return runs.queue(pack, label_set, promote=label_set.promote_scheduled)
        except Refused:  # there is nothing to learn yet
            continue
    return None
