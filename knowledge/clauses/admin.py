from typing import Any

from django import forms
from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils.translation import gettext_lazy as _
from unfold.admin import ModelAdmin
from unfold.decorators import action

from knowledge.clauses.examples import import_notes
from knowledge.clauses.models import FiledNote
from knowledge.files.errors import TableError, too_large
from knowledge.store import current_pack

MOST_BYTES = 20 * 2**20
MOST_SHOWN = 10  # rows that were left out


class UploadForm(forms.Form):
    file = forms.FileField(
        label=_("归档样例文件"),
        help_text=_("Excel、CSV 或 Word 表格，须有“描述”和“条款”两列。导入后立即用于条款排序。"),
    )

    def clean_file(self) -> Any:
        if (file := self.cleaned_data["file"]).size > MOST_BYTES:
            raise forms.ValidationError(str(too_large(file.name, MOST_BYTES)))
        return file


@admin.register(FiledNote)
class FiledNoteAdmin(ModelAdmin):
    list_display = ("text", "clause", "added_at")
    search_fields = ("=clause", "text")
    ordering = ("-id",)
    actions_list = ("upload",)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    @action(description=_("导入归档样例"), url_path="import", icon="upload")
    def upload(self, request: HttpRequest) -> HttpResponse:
        form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
        if form.is_valid():
            file = form.cleaned_data["file"]
            try:
                imported = import_notes(current_pack(), file.read(), file.name)
            except TableError as error:
                form.add_error("file", str(error))
            else:
                self.message_user(request, str(imported))
                for fault in imported.left_out[:MOST_SHOWN]:
                    self.message_user(request, fault, messages.WARNING)
                return redirect("admin:clauses_filednote_changelist")
        context = self.admin_site.each_context(request) | {"title": _("导入归档样例"), "form": form}
        return TemplateResponse(request, "clauses/upload.html", context)
