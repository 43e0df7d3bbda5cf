"""The standards in the draft, and the ways to bring more in."""

from collections import Counter, defaultdict
from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext

from assistant.standards.admin.base import address_of, asked, page
from knowledge.conditions import PackError
from knowledge.editing import drafts
from knowledge.files import errors
from knowledge.models import KnowledgeVersion
from knowledge.pack import TABLES, standard_of

MOST_BYTES = 50 * 2**20


class UploadForm(forms.Form):
    def clean_file(self) -> Any:
        if (file := self.cleaned_data["file"]).size > MOST_BYTES:
            raise forms.ValidationError(str(errors.too_large(file.name, MOST_BYTES)))
        return file


class StandardForm(UploadForm):
    file = forms.FileField(
        label=_("文件"),
        max_length=255,
        help_text=_("缺陷分类表、作业风险表（Excel、CSV、Word），或规程（Word、PDF）。"),
    )
    name = forms.CharField(
        label=_("标准的名称"),
        max_length=100,
        help_text=_("回答引用它时用这个名称。与已有的同名，就是更新那个标准。"),
    )

    def carry_out(self, request: Any) -> str:
        from knowledge.editing.standards.importing import import_standard  # its readers load slowly

        file, name = self.cleaned_data["file"], self.cleaned_data["name"]
        done = import_standard(file.read(), file.name, name, request.user.username)
        said = _(
            "新增 %(new)s 条，改变 %(changed)s 条，删去 %(removed)s 条，未变 %(unchanged)s 条。"
        )
        messages.success(request, said % done.tally)
        return address_of("review", standard=done.standard)


class PackForm(UploadForm):
    file = forms.FileField(
        label=_("知识包（zip）"), max_length=255, help_text=_("它先进草稿，发布后替换整个知识包。")
    )

    def carry_out(self, request: Any) -> str:
        from knowledge.editing.exchange.files import unzipped
        from knowledge.editing.exchange.packs import import_pack

        file = self.cleaned_data["file"]
        if not import_pack(unzipped(file.read(), file.name), file.name, request.user.username):
            raise PackError(str(_("现行版本的内容与它相同。")))
        return address_of("draft")


def overview(request: Any) -> HttpResponse:
    uploads: dict[str, Any] = {}
    for prefix, kind in ("standard", StandardForm), ("pack", PackForm):
        is_sent = request.POST.get("upload") == prefix
        data, files = (request.POST, request.FILES) if is_sent else (None, None)
        form = uploads[prefix] = kind(data, files, prefix=prefix)
        try:
            if form.is_valid():
                return redirect(form.carry_out(request))
        except (errors.TableError, PackError) as error:
            form.add_error("file", str(error))
    return page(
        request,
        "overview",
        pgettext("plural", "标准"),
        uploads=uploads,
        standards=_standards(),
        version=KnowledgeVersion.objects.defer("content").first(),
    )


def withdraw(request: Any) -> HttpResponse:
    from knowledge.editing.standards import withdrawing

    name = asked(request, "standard")
    if request.method == "POST":
        withdrawing.withdraw(name, request.user.username)
        return redirect("admin:standards_draft")
    return page(request, "withdraw", _("撤下 %(name)s") % {"name": name}, name=name)


def _standards() -> list[dict[str, Any]]:
    content = drafts.entries().content
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for table in TABLES:
        for row in content.get(table, []):
            counts[standard_of(content, row)].update(
                [table, "rows"] + ["verified"] * ("verified" in row)
            )
    waiting = drafts.waiting().exclude(standard="").order_by().values_list("standard")
    for name, count in waiting.annotate(Count("id")):
        counts[name]["waiting"] = count
    return [{"name": name, "counts": dict(tally)} for name, tally in counts.items()]
