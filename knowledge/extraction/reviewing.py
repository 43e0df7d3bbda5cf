"""Accepting, rejecting and correcting triples."""

import re
from collections.abc import Mapping

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from knowledge.errors import Refused
from knowledge.extraction import aliases
from knowledge.extraction.documents import as_row
from knowledge.extraction.finding.rules import Found, Name
from knowledge.extraction.models import Sentence, Triple, tail_kind

Status = Triple.Status


def decide(triples: QuerySet[Triple], status: str, reviewer: str) -> int:
    """Only what waits can be decided, and only what is decided can be put back to wait."""
    waiting = {"status": Status.WAITING}
    open_to_it = (
        triples.exclude(**waiting) if status == Status.WAITING else triples.filter(**waiting)
    )
    now = timezone.now()
    changed = open_to_it.update(status=status, reviewer=reviewer, reviewed_at=now)
    if changed and status == Status.ACCEPTED:
        aliases.propose(Triple.objects.filter(reviewed_at=now, status=status), reviewer)
    return changed


def correct(
    sentence: Sentence,
    wrong: Triple | None,
    head: Name,
    relation: str,
    tail: str,
    reviewer: str,
    meanings: Mapping[str, str] | None = None,
) -> Triple:
    """Accepts a triple in a person's words. The one that it replaces is kept, as rejected."""
    if head.text == tail:
        raise Refused(_("主体和客体不能相同。"))
    kept = (wrong.head, wrong.tail) if wrong else ()
    for words in {head.text, tail}.difference(kept):
        if (
            words not in sentence.text
            and not sentence.document.sentences.filter(text__contains=words).exists()
        ):
            raise Refused(_("报告里没有“%(words)s”。请照原文填写。") % {"words": words})
    head_start, tail_start = _nearest(sentence.text, head.text, tail, wrong)
    found = Found(
        head._replace(start=head_start), relation, Name(tail, tail_kind(relation), tail_start)
    )
    row, now = as_row(sentence, found), timezone.now()
    row.origin, row.status = Triple.Origin.PERSON, Status.ACCEPTED
    row.reviewer, row.reviewed_at = reviewer, now
    with transaction.atomic():
        Sentence.objects.select_for_update().get(pk=sentence.pk)
        if wrong and not sentence.triples.filter(pk=wrong.pk, status=wrong.status).update(
            status=Status.REJECTED, reviewer=reviewer, reviewed_at=now
        ):
            raise Refused(_("别人刚刚审核了这个三元组。请返回查看。"))
        same = sentence.triples.filter(head=row.head, relation=relation, tail=row.tail)
        row.pk = same.values_list("pk", flat=True).first()
        row.save()
        aliases.propose(Triple.objects.filter(pk=row.pk), reviewer, meanings)
    return row


def _nearest(
    text: str, head: str, tail: str, wrong: Triple | None
) -> tuple[int | None, int | None]:
    """Where words stand twice: the places nearest to the old triple's, or else to each other."""

    def places(words: str) -> list[int | None]:
        return [match.start() for match in re.finditer(re.escape(words), text)] or [None]

    def apart(one: int | None, other: int | None) -> int:
        return 0 if one is None or other is None else abs(one - other)

    old_head, old_tail = (wrong.head_start, wrong.tail_start) if wrong else (None, None)
    pairs = ((one, other) for one in places(head) for other in places(tail))
    return min(pairs, key=lambda at: (apart(at[0], old_head) + apart(at[1], old_tail), apart(*at)))
