from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Func, OuterRef, QuerySet, Subquery
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.http import urlencode
from django.utils.translation import gettext_lazy as _
from unfold.widgets import UnfoldAdminSelectWidget

from knowledge.errors import Refused
from knowledge.store import current_pack
from training.admin.base import OpenAdmin, ReadOnlyAdmin
from training.labelling import labels
from training.models import Example, Label, LabelChange, WordWeight


class LabelForm(forms.ModelForm):
    into = forms.ModelChoiceField(
        Label.objects.none(),
        label=_("并入"),
        required=False,
        widget=UnfoldAdminSelectWidget,
        help_text=_("它的样例都改用所选的标签。合并不能撤销。"),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        field: Any = self.fields.get("into")
        if field and self.instance.pk:
            others = self.instance.label_set.labels.exclude(pk=self.instance.pk)
            field.queryset = others.filter(became=None, retired=False)

    def clean(self) -> None:
        """The name is checked here, by rules that are wider than the table's constraint."""
        label = self.instance if self.instance.pk else None
        label_set = label.label_set if label else self.cleaned_data.get("label_set")
        try:
            if label_set and "name" in self.cleaned_data:
                labels.checked_name(label_set, self.cleaned_data["name"], label)
        except Refused as refusal:
            self.add_error("name", str(refusal))


@admin.register(Label)
class LabelAdmin(OpenAdmin):
    form = LabelForm
    list_display = ("name", "label_set", "examples", "critical", "retired")
    list_filter = ("label_set", "retired")
    list_select_related = ("label_set",)
    search_fields = ("name",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Label]:
        labels.all_sets(current_pack())
        own = Example.objects.filter(label_set=OuterRef("label_set"), label=OuterRef("name"))
        count = own.filter(discarded=False).values(count=Func("id", function="COUNT"))
        return Label.objects.filter(became=None).annotate(count=Subquery(count))

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        if not obj:
            return ["label_set", "name", "critical"]
        return ["name", "critical", "retired", *["into"] * self.has_change_permission(request, obj)]

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        is_level = obj and obj.label_set_id in labels.KIND_OF_LEVELS
        return not is_level and self.has_view_permission(request)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def save_model(self, request: Any, obj: Label, form: Any, change: bool) -> None:
        if change:
            label = labels.rename(Label.objects.get(pk=obj.pk), obj.name, request.user)
            labels.set_retired(label, obj.retired, request.user)
        else:
            label = labels.add(obj.label_set, obj.name, request.user)
        label.critical = obj.critical
        label.save(update_fields=["critical"])
        if into := form.cleaned_data.get("into"):
            labels.merge(label, into, request.user)
        obj.pk = (into or label).pk

    @admin.display(description=_("样例数"), ordering="count")
    def examples(self, label: Any) -> str:
        query = urlencode({"label_set__key__exact": label.label_set_id, "label": label.name})
        url = reverse("admin:training_example_changelist")
        return format_html(
            '<a class="text-primary-600" href="{}?{}">{}</a>', url, query, label.count
        )


@admin.register(LabelChange)
class LabelChangeAdmin(ReadOnlyAdmin):
    list_display = ("at", "label_set", "action", "label", "became", "examples", "user")
    list_filter = ("label_set", "action")
    list_select_related = ("label_set", "user")


@admin.register(WordWeight)
class WordWeightAdmin(OpenAdmin):
    list_display = ("word", "label", "weight", "edited")
    list_editable = ("weight",)
    list_filter = ("label", "edited")
    search_fields = ("word", "label")

    def save_model(self, request: HttpRequest, obj: WordWeight, form: Any, change: bool) -> None:
        obj.edited = True
        super().save_model(request, obj, form, change)
