"""Taking in a report, and proposing its triples."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from classifiers.base import Progress
from knowledge.errors import Refused
from knowledge.extraction.finding.learned import Learned, triples_of
from knowledge.extraction.finding.rules import Found, Reading, RuleReader
from knowledge.extraction.finding.sentences import sentences
from knowledge.extraction.models import Document, Sentence, Triple
from knowledge.files.documents import paragraphs
from knowledge.pack import Pack

AT_ONCE = 200  # sentences


def add(content: bytes, name: str, author: str = "") -> tuple[Document, bool]:
    """The document, and whether it is new. Raises TableError if the file cannot be read."""
    return _add(paragraphs(content, name), name, author)


def add_all(files: Iterable[tuple[bytes, str]]) -> list[int]:
    """Adds none unless all can be read. Those that were there already are queued again."""
    texts = [(paragraphs(content, name), name) for content, name in files]
    ids = [_add(text, name, "")[0].pk for text, name in texts]
    queue(Document.objects.filter(pk__in=ids))
    return ids


def _add(text: list[str], name: str, author: str) -> tuple[Document, bool]:
    found = list(sentences(text))
    digest = hashlib.sha256("".join("".join(text.split()) for _, text in found).encode())
    with transaction.atomic():
        document, is_new = Document.objects.get_or_create(
            digest=digest.hexdigest(), defaults={"name": name[-255:], "author": author}
        )
        if is_new:
            rows = (Sentence(document=document, paragraph=n, text=text) for n, text in found)
            Sentence.objects.bulk_create(rows, 2000)
    return document, is_new


def queue(documents: QuerySet[Document]) -> None:
    documents.update(state=Document.State.QUEUED, percent=0, error="")


def remove(document: Document) -> None:
    with transaction.atomic():
        if Triple.objects.filter(
            sentence__document=document, status=Triple.Status.ACCEPTED
        ).exists():
            raise Refused(_("这份报告有已采纳的三元组。请先撤销它们，再删除。"))
        document.delete()


def read(pack: Pack, document: Document) -> Iterator[tuple[Sentence, Reading]]:
    reader = RuleReader(pack)
    for sentence in document.sentences.order_by("id"):
        yield sentence, reader(sentence.paragraph, sentence.text)


def extract(pack: Pack, document: Document, learned: Learned | None, progress: Progress) -> None:
    """Doing it again renews what waits, and leaves alone each sentence with a decision in it."""
    total, batch = document.sentences.count(), []
    for done, pair in enumerate(read(pack, document), 1):
        batch.append(pair)
        if len(batch) == AT_ONCE or done == total:
            for sentence, reading in batch:
                sentence.station = reading.station
            found = triples_of([reading for _, reading in batch], learned)
            _store([sentence for sentence, _ in batch], found)
            progress(done, total)
            batch = []


@transaction.atomic
def _store(batch: Sequence[Sentence], found: Iterable[list[Found]]) -> None:
    present = Sentence.objects.select_for_update().filter(pk__in=[row.pk for row in batch])
    stations = dict(present.values_list("id", "station"))  # none, if the document was deleted
    known = list(Triple.objects.filter(sentence__in=stations))
    settled = {row.sentence_id for row in known if row.status != Triple.Status.WAITING}
    stale = {
        (t.sentence_id, t.head, t.relation, t.tail): t.pk
        for t in known
        if t.sentence_id not in settled
    }
    new, moved = [], defaultdict(list)
    for sentence, triples in zip(batch, found, strict=True):
        if sentence.pk in stations and sentence.pk not in settled:
            new += [
                as_row(sentence, t) for t in triples if not stale.pop((sentence.pk, *t.words), None)
            ]
            if sentence.station != stations[sentence.pk]:
                moved[sentence.station].append(sentence.pk)
    for station, here in moved.items():
        Sentence.objects.filter(pk__in=here).update(station=station)
    Triple.objects.filter(pk__in=stale.values(), status=Triple.Status.WAITING).delete()
    Triple.objects.bulk_create(new, ignore_conflicts=True)


def as_row(sentence: Sentence, found: Found) -> Triple:
    head, relation, tail, confidence = found
    return Triple(
        sentence=sentence,
        head=head.text,
        head_kind=head.kind,
        head_start=head.start,
        relation=relation,
        tail=tail.text,
        tail_kind=tail.kind,
        tail_start=tail.start,
        origin=Triple.Origin.TERMS if confidence is None else Triple.Origin.MODEL,
        confidence=confidence,
    )
