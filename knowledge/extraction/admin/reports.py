"""Uploading reports, and training on what was reviewed."""

from django.contrib import messages
from django.core.files.uploadedfile import UploadedFile
from django.core.paginator import Paginator
from django.db.models import Count
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from knowledge.errors import Refused
from knowledge.extraction import documents, training, work
from knowledge.extraction.admin.base import ids, page
from knowledge.extraction.models import Document, Training, Triple
from knowledge.files.errors import TableError, too_large
from knowledge.files.kinds import MOST_BYTES

PER_PAGE, RUNS_SHOWN = 30, 5


def listing(request: HttpRequest) -> HttpResponse:
    shown = Paginator(Document.objects.order_by("-id"), PER_PAGE).get_page(request.GET.get("page"))
    triples = Triple.objects.filter(sentence__document__in=[document.pk for document in shown])
    tallies = triples.values_list("sentence__document", "status").annotate(Count("id"))
    counts = {(document, status): count for document, status, count in tallies}
    return page(
        request,
        "reports",
        _("上传报告"),
        shown=shown,
        rows=[(row, [(s, counts.get((row.pk, s), 0)) for s in Triple.Status]) for row in shown],
        statuses=list(Triple.Status),
        reviewed=training.reviewed_sentences().count(),
        least=training.LEAST_SENTENCES,
        runs=Training.objects.filter(task=Training.Task.TRIPLES).order_by("-id")[:RUNS_SHOWN],
        in_service=training.in_service(),
    )


def progress(request: HttpRequest) -> HttpResponse:
    return JsonResponse(
        {
            f"{model.__name__}-{pk}": percent
            for model in (Document, Training)
            for pk, percent in model.objects.filter(state__in=model.OPEN).values_list(
                "id", "percent"
            )
        }
    )


@require_POST
def act(request: HttpRequest) -> HttpResponse:
    asked, author = request.POST, request.user.get_username()
    try:
        added = [_upload(request, file) for file in request.FILES.getlist("files")]
        if again := ids(asked.getlist("again")):
            documents.queue(Document.objects.filter(pk__in=again))
        if again or any(added):
            work.start("extract_triples")
        for document in Document.objects.filter(pk__in=ids(asked.getlist("remove"))):
            documents.remove(document)
        if "train" in asked:
            training.queue("encoder" in asked, author)
            work.start("train_extractor")
        for run in Training.objects.filter(pk__in=ids(asked.getlist("withdraw"))):
            training.withdraw(run)
    except Refused as error:
        messages.error(request, str(error))
    return redirect("admin:extraction_document_changelist")


def _upload(request: HttpRequest, file: UploadedFile) -> bool:
    """Whether there is work to do. One bad file does not hold up the others."""
    name = file.name or ""
    try:
        if (file.size or 0) > MOST_BYTES:
            raise too_large(name, MOST_BYTES)
        document, is_new = documents.add(file.read(), name, request.user.get_username())
    except TableError as error:
        messages.error(request, str(error))
        return False
    if not is_new:
        message = _("%(name)s 的内容与已上传的 %(known)s 相同，没有重复添加。")
        messages.info(request, message % {"name": name, "known": document.name})
    return is_new
