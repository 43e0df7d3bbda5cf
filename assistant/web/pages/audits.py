from pathlib import PurePath
from typing import Any
from uuid import UUID

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _

from assistant import tasks
from assistant.audits import uploads
from assistant.audits.verdicts import Verdict
from assistant.listing.paging import page_of
from assistant.models import Audit
from assistant.web.downloads import download
from assistant.web.pages.site import LISTED
from knowledge.files.tables import TableError


class UploadForm(forms.Form):
    file = forms.FileField(
        label=_("台账文件"),
        max_length=255,
        widget=forms.FileInput({"accept": ".xlsx,.xlsm,.xls,.et,.ods,.csv,.tsv,.txt"}),
    )
    column = forms.CharField(label=_("描述列的表头（通常不用填）"), max_length=80, required=False)


@login_required
def audit_list(request: Any) -> HttpResponse:
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if form.is_valid():
        try:
            audit = uploads.upload(request.user, **form.cleaned_data)
        except TableError as error:
            form.add_error("file", str(error))
        else:
            tasks.dispatch(tasks.audit, audit.pk)
            return redirect("audit", audit.pk)
    audits = request.user.audits.defer("summary").order_by("-created_at")
    context = {
        "form": form,
        "page": page_of(audits, LISTED, request.GET.get("page")),
        "most_megabytes": uploads.MOST_BYTES // 2**20,
    }
    status = 400 if form.errors else 200
    return render(request, "assistant/audits/list.html", context, status=status)


@login_required
def audit_page(request: Any, id: UUID) -> HttpResponse:
    audit = get_object_or_404(request.user.audits, pk=id)
    if request.method == "POST":
        uploads.delete(audit)
        return redirect("audits")
    counted = audit.summary.get("verdicts", [])
    verdicts = [each | {"label": Verdict(each["code"]).label} for each in counted]
    return render(request, "assistant/audits/audit.html", {"audit": audit, "verdicts": verdicts})


@login_required
def audit_result(request: Any, id: UUID) -> HttpResponse:
    audit = get_object_or_404(request.user.audits, pk=id, status=Audit.Status.DONE)
    with audit.result.open("rb") as result:
        return download(result.read(), f"{PurePath(audit.name).stem}-{_('核查结果')}")
