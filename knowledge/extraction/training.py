"""Training on what was reviewed, and the model that is in service."""

import zipfile
import zlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, TypeVar

from django.conf import settings
from django.core.files import File
from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext as _

from classifiers.base import ModelError, Progress, part_of
from classifiers.extraction import scoring
from classifiers.extraction.annotations import Annotated
from knowledge.errors import Refused
from knowledge.extraction import documents
from knowledge.extraction.finding import learned
from knowledge.extraction.finding.learned import Learned, Parses, Reviewed
from knowledge.extraction.finding.rules import Found, Name
from knowledge.extraction.models import Document, Sentence, Training, Triple
from knowledge.pack import Pack

if TYPE_CHECKING:
    from classifiers.extraction.network import Network

N = TypeVar("N", bound="Network")

LEAST_SENTENCES = 100
HELD_OUT = 5  # one sentence in so many
MOST_UNLABELLED = 50_000  # sentences, for the character vectors


def reviewed_sentences() -> QuerySet[Sentence]:
    """Those whose triples have all been decided."""
    waiting = Triple.objects.filter(sentence=OuterRef("pk"), status=Triple.Status.WAITING)
    decided = Triple.objects.filter(status__in=[Triple.Status.ACCEPTED, Triple.Status.REJECTED])
    return Sentence.objects.filter(~Exists(waiting), pk__in=decided.values("sentence"))


def queue(with_encoder: bool, author: str = "") -> Training:
    if (count := reviewed_sentences().count()) < LEAST_SENTENCES:
        message = _("至少要审完 %(least)s 个句子才能训练，现在有 %(count)s 个。")
        raise Refused(message % {"least": LEAST_SENTENCES, "count": count})
    runs = Training.objects.filter(task=Training.Task.TRIPLES, with_encoder=with_encoder)
    waiting = runs.filter(state=Training.State.QUEUED).first()
    return waiting or Training.objects.create(with_encoder=with_encoder, author=author)


def in_service(task: str = Training.Task.TRIPLES) -> Training | None:
    return Training.objects.filter(task=task).exclude(archive="").order_by("id").last()


def withdraw(run: Training) -> None:
    """Go back to the model before, or to the pack's terms alone."""
    if name := run.archive.name:
        Training.objects.filter(pk=run.pk).update(archive="")
        run.archive.storage.delete(name)


def loaded(run: Training | None) -> Learned | None:
    """Without a model, nothing here loads torch."""
    if not run:
        return None
    from classifiers.extraction.extractor import Extractor

    return Learned(_unpacked(run, Extractor), _parser(run))


def train(pack: Pack, run: Training, progress: Progress) -> None:
    """The new model goes into service only if it beats what is there on held-out sentences."""
    examples = _examples(pack, part_of(progress, 0, 0.1))
    # By the text, so that a sentence is held out from every model, and so are its repeats.
    tested = [one for text, one in examples.items() if zlib.crc32(text.encode()) % HELD_OUT == 0]
    taught = [one for text, one in examples.items() if zlib.crc32(text.encode()) % HELD_OUT]
    if not tested or not learned.teachable(taught):
        message = _("还没有哪种关系在不同的句子里有 %(least)s 个已采纳的例子。请再审核一些。")
        raise Refused(message % {"least": learned.LEAST_EXAMPLES})
    run.hanlp = settings.XUNJIAN_HANLP
    run.parser = None if run.hanlp else in_service(Training.Task.PARSING)
    texts = Sentence.objects.order_by("-id").values_list("text", flat=True)[:MOST_UNLABELLED]
    new = learned.learn(
        taught, list(texts), _encoders(run), _parser(run), part_of(progress, 0.1, 0.95)
    )
    run.learned_from, run.tested_on = len(taught), len(tested)
    run.f1_before, run.f1 = (
        learned.score(tested, model).f1 for model in (loaded(in_service()), new)
    )
    if run.f1 > run.f1_before:
        _pack_up(run, new.extractor)
    _record(run)
    if run.archive:
        documents.queue(Document.objects.all())


def train_parser(run: Training, treebank: Sequence[Annotated], progress: Progress) -> None:
    from classifiers.extraction.parser import OPTIONS, Parser

    tested = treebank[:: 2 * HELD_OUT]
    taught = [text for row, text in enumerate(treebank) if row % (2 * HELD_OUT)]
    parser = Parser.trained(taught, [], replace(OPTIONS, encoders=_encoders(run)), progress)
    run.learned_from, run.tested_on = len(taught), len(tested)
    run.f1 = scoring.score(scoring.labelled_arcs, tested, parser.parse([t.text for t in tested])).f1
    _pack_up(run, parser)
    _record(run)


def _record(run: Training) -> None:
    fields = ["parser", "hanlp", "archive", "learned_from", "tested_on", "f1_before", "f1"]
    run.save(update_fields=fields)


def _examples(pack: Pack, progress: Progress) -> dict[str, Reviewed]:
    ready, accepted = set(reviewed_sentences().values_list("id", flat=True)), defaultdict(list)
    for row in Triple.objects.filter(status=Triple.Status.ACCEPTED):
        head, tail = (Name(*end) for end in row.ends)
        accepted[row.sentence_id].append(Found(head, row.relation, tail))
    sources = Document.objects.filter(pk__in=reviewed_sentences().values("document")).order_by("id")
    examples = {}
    for done, document in enumerate(sources, 1):
        for sentence, reading in documents.read(pack, document):
            if sentence.pk in ready:
                examples[sentence.text] = Reviewed(reading, accepted[sentence.pk])
        progress(done, len(sources))
    return examples


def _encoders(run: Training) -> Sequence[str]:
    from classifiers.encoders.pretrained import CHINESE

    return (settings.XUNJIAN_ENCODER or CHINESE) if run.with_encoder else ()


def _parser(run: Training) -> Parses | None:
    from classifiers.extraction.parser import Parser
    from classifiers.extraction.treebanks import Hanlp

    if run.hanlp:
        return Hanlp(run.hanlp)
    return _unpacked(run.parser, Parser) if run.parser else None


def _pack_up(run: Training, network: "Network") -> None:
    with TemporaryDirectory() as scratch:
        folder, archive = Path(scratch, "model"), Path(scratch, "model.zip")
        network.save(folder)
        with zipfile.ZipFile(archive, "w") as packed:
            for file in folder.iterdir():
                packed.write(file, file.name)
        with archive.open("rb") as content:
            run.archive.save(archive.name, File(content), save=False)


def _unpacked(run: Training, kind: type[N]) -> N:
    with TemporaryDirectory() as scratch:
        try:
            with run.archive.open("rb") as content, zipfile.ZipFile(content) as packed:
                packed.extractall(scratch)
        except (OSError, zipfile.BadZipFile) as error:
            message = _("抽取模型的文件已丢失或损坏（%(error)s）。请停用它，再重新训练。")
            raise ModelError(message % {"error": error}) from error
        return kind.load(Path(scratch))
