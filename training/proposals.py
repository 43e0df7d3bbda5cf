"""Corrections from the field, which wait for an admin's approval."""

from django.contrib.auth.models import User

from training.models import Proposal


def propose(text: str, task: str, label: str, *, source: str, user: User | None) -> Proposal:
    """Saying the same thing twice proposes it once."""
    return Proposal.objects.get_or_create(
        text=text.strip(), task=task, label=label, source=Proposal.Source(source), user=user
    )[0]
