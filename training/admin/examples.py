import mimetypes
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext_lazy as _
from unfold.widgets import UnfoldAdminSelectWidget

from knowledge.english.naming import named
from knowledge.errors import Refused
from knowledge.store import current_pack
from training.admin.base import OpenAdmin, ReadOnlyAdmin
from training.labelling import deciding, exporting, labels
from training.models import Example, Proposal


def download(examples: QuerySet[Example], stem: str, suffix: str) -> HttpResponse:
    name = f"{stem}.{suffix}"
    return HttpResponse(
        exporting.export(examples, suffix),
        mimetypes.guess_type(name)[0] or "application/octet-stream",
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )


class LabelFilter(admin.SimpleListFilter):
    title = _("标签")
    parameter_name = "label"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        pack, names = current_pack(), labels.in_use(request.GET.get("label_set__key__exact", ""))
        return [(name, named(pack, name)) for name in dict.fromkeys([*names, self.value()]) if name]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Example]) -> QuerySet[Example]:
        return queryset.filter(label=self.value()) if self.value() else queryset


class ExampleForm(forms.ModelForm):
    choice = forms.ChoiceField(label=_("标签"), widget=UnfoldAdminSelectWidget)
    seen = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if "choice" in self.fields:
            pack, names = current_pack(), ["", *labels.in_use(self.instance.label_set_id)]
            field: Any = self.fields["choice"]
            field.choices = [(name, named(pack, name)) for name in names]
            self.initial.update(choice=self.instance.label, seen=self.instance.label)


@admin.register(Example)
class ExampleAdmin(ReadOnlyAdmin):
    form = ExampleForm
    list_display = ("__str__", "label", "label_set", "origin", "part", "reason", "suggestion")
    list_filter = ("label_set", LabelFilter, "origin", "part", "reason", "discarded")
    list_select_related = ("label_set",)
    list_per_page = 50
    search_fields = ("text", "=criterion")
    show_full_result_count = False
    readonly_fields = (
        "text",
        "label_set",
        "origin",
        "part",
        "criterion",
        "discarded",
        "decided_by",
        "decided_at",
    )
    actions = ("accept", "discard", "export_xlsx", "export_csv")

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """A generated example follows the pack."""
        is_generated = obj and obj.knowledge_version
        return not is_generated and OpenAdmin.has_change_permission(self, request)

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        text, *about = self.readonly_fields
        return [text, *(["label"] if obj and obj.knowledge_version else ["choice", "seen"]), *about]

    def save_model(self, request: Any, obj: Example, form: Any, change: bool) -> None:
        try:
            deciding.approve(
                obj, form.cleaned_data["choice"], request.user, form.cleaned_data["seen"]
            )
        except Refused as refusal:
            self.message_user(request, str(refusal), messages.ERROR)

    @admin.action(description=_("采纳建议"))
    def accept(self, request: Any, queryset: QuerySet[Example]) -> None:
        count = deciding.accept_suggestions(queryset, request.user)
        message = _("已采纳 %(count)s 条。模型对已有标签的异议要在队列里逐条判断。")
        self.message_user(request, message % {"count": count})

    @admin.action(description=_("弃用"))
    def discard(self, request: Any, queryset: QuerySet[Example]) -> None:
        count = deciding.discard(queryset, request.user)
        self.message_user(request, _("已弃用 %(count)s 条。") % {"count": count})

    @admin.action(description=_("导出 xlsx"))
    def export_xlsx(self, request: HttpRequest, queryset: QuerySet[Example]) -> HttpResponse:
        return download(queryset, "examples", "xlsx")

    @admin.action(description=_("导出 csv"))
    def export_csv(self, request: HttpRequest, queryset: QuerySet[Example]) -> HttpResponse:
        return download(queryset, "examples", "csv")


@admin.register(Proposal)
class ProposalAdmin(ReadOnlyAdmin):
    list_display = ("text", "label", "task", "source", "user", "status", "at")
    list_filter = ("status", "task", "source")
    list_select_related = ("user",)
    fields = list_display
    ordering = ("-id",)
    search_fields = ("text",)
