"""Importing a table: upload it, look at what would happen, and confirm."""

from datetime import timedelta
from typing import Any

from django import forms
from django.contrib import messages
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from knowledge.errors import Refused
from knowledge.files.tables import TableError, too_large
from knowledge.store import current_pack
from training.admin.base import page
from training.labelling import importing, labels
from training.models import LabelSet, Upload

KEPT_FOR = timedelta(days=1)
PREVIEWED, ERRORS_LISTED = 8, 500


class UploadForm(forms.Form):
    file = forms.FileField(
        label=_("表格文件"),
        max_length=255,
        help_text=_("xlsx、xls 或 csv。没有标签的行会进入待审队列。"),
    )
    label_set = forms.ModelChoiceField(
        LabelSet.objects.all(), label=_("导入到"), required=False, empty_label=_("新的标签集")
    )
    new_set = forms.CharField(
        label=_("新标签集的名称"), required=False, max_length=100, help_text=_("留空则用文件名。")
    )

    def clean_file(self) -> Any:
        if (file := self.cleaned_data["file"]).size > importing.MOST_BYTES:
            raise forms.ValidationError(str(too_large(file.name, importing.MOST_BYTES)))
        return file


def upload(request: HttpRequest) -> HttpResponse:
    labels.all_sets(current_pack())
    form = UploadForm(initial={"label_set": request.GET.get("set")})
    if request.method == "POST" and (form := UploadForm(request.POST, request.FILES)).is_valid():
        file, chosen = form.cleaned_data["file"], form.cleaned_data
        for forgotten in Upload.objects.filter(at__lt=timezone.now() - KEPT_FOR):
            forgotten.discard()
        stored = Upload(
            name=file.name,
            file=file,
            label_set=chosen["label_set"],
            new_set=chosen["new_set"] or (file.name.rpartition(".")[0] or file.name)[:100],
        )
        try:
            importing.read(file.read(), stored.name, _target(stored))
        except TableError as error:
            form.add_error("file", str(error))
        else:
            stored.save()
            return redirect("admin:training_preview", stored.pk)
    return page(request, "upload", str(_("导入样例")), form=form)


def preview(request: Any, id: int) -> HttpResponse:
    stored = get_object_or_404(Upload, pk=id)
    label_set, chosen = _target(stored), request.POST or request.GET
    tables, found = importing.read(stored.read(), stored.name, label_set)
    columns = {field: chosen.get(field, title) for field, title in found.items()}
    review, first, plan = bool(chosen.get("review")), tables[0], None
    try:
        if columns["text"]:
            plan = importing.plan(current_pack(), label_set, tables, columns, review)
        if plan and request.method == "POST":
            importing.carry_out(plan, request.user, lambda done, total: None)
            stored.discard()
            messages.add_message(
                request, messages.WARNING if plan.errors else messages.SUCCESS, _outcome(plan)
            )
            return redirect("admin:training_labelset_changelist")
    except (TableError, Refused) as error:
        messages.error(request, str(error))
    except IntegrityError:
        messages.error(request, _("别人正在导入同一个标签集，请再试一次。"))
    width = range(len(first.titles))
    return page(
        request,
        "preview",
        _("导入预览：%(name)s") % {"name": stored.name},
        set=label_set,
        is_new=label_set._state.adding,
        titles=first.titles,
        sample=[
            (n, [first.text(n, column) for column in width]) for n in first.numbers[:PREVIEWED]
        ],
        columns=columns,
        review=review,
        plan=plan,
        errors=plan and plan.errors[:ERRORS_LISTED],
    )


def _target(stored: Upload) -> LabelSet:
    named = stored.label_set or labels.find_set(current_pack(), stored.new_set)
    return named or LabelSet(name=stored.new_set)


def _outcome(plan: importing.Plan) -> str:
    message = _(
        "新增 %(added)s 条，补上标签 %(labelled)s 条，已有 %(known)s 条，%(errors)s 行有错未导入。"
    )
    return message % {
        "added": len(plan.added),
        "labelled": len(plan.labelled),
        "known": plan.known,
        "errors": len(plan.errors),
    }
