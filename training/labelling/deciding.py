"""An admin's decisions on examples. These alone give a text in the queue its label."""

from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from knowledge.errors import Refused
from training.labelling import labels
from training.models import Example, LabelSet, Proposal


def waiting(label_set: LabelSet) -> QuerySet[Example]:
    queued = label_set.examples.filter(reason__in=Example.Reason.values)
    return queued.order_by("-priority", "id")


@transaction.atomic
def approve(example: Example, label: str, user: User | None, seen: str) -> None:
    """`seen` is the label that the admin was shown, so that no other admin's is lost unseen."""
    if label not in labels.in_use(example.label_set_id):
        raise Refused(_("请选择一个在用的标签。"))
    chosen = Example.objects.filter(pk=example.pk, label__in=[seen, label], knowledge_version="")
    if not _settle(chosen, user, label=label, discarded=False):
        raise Refused(_("这条样例刚被别人改过，请刷新后再试。"))


@transaction.atomic
def accept_suggestions(examples: QuerySet[Example], user: User | None) -> int:
    """A model's guess never replaces an approved label in bulk: those are judged one by one."""
    accepted = 0
    for key in LabelSet.objects.values_list("key", flat=True):
        offered = examples.filter(label_set=key, suggestion__in=labels.in_use(key))
        safe = offered.filter(label="") | offered.filter(reason=Example.Reason.PROPOSED)
        accepted += _settle(safe, user, label=F("suggestion"), discarded=False)
    return accepted


@transaction.atomic
def discard(examples: QuerySet[Example], user: User | None) -> int:
    """The text stays, so that importing it again does not bring it back."""
    return _settle(examples.filter(knowledge_version=""), user, discarded=True)


def _settle(examples: QuerySet[Example], user: User | None, **outcome: Any) -> int:
    now, keys = timezone.now(), set(examples.order_by().values_list("label_set", flat=True))
    count = examples.update(
        **outcome, reason="", suggestion="", priority=0, decided_by=user, decided_at=now
    )
    proposals = Proposal.objects.filter(example__decided_at=now)
    proposals.update(status=Proposal.Status.DECLINED)
    upheld = proposals.filter(label=F("example__label"), example__discarded=False)
    upheld.update(status=Proposal.Status.APPROVED)
    for key in keys:
        labels.note_changes(key, count)
    return count
