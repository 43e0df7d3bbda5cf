from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import URLPattern
from django.utils.translation import gettext_lazy as _

from classifiers import catalogue
from knowledge.store import current_pack
from training import runs
from training.admin import imports, queue
from training.admin.base import OpenAdmin, page, route
from training.admin.examples import download
from training.labelling import labels
from training.models import Example, LabelSet, Run
from training.versions import serving_run


class LabelSetForm(forms.ModelForm):
    def clean_name(self) -> str:
        name = self.cleaned_data["name"]
        if labels.find_set(current_pack(), name) not in (None, self.instance):
            raise forms.ValidationError(_("已有同名的标签集。"))
        return name


@admin.register(LabelSet)
class LabelSetAdmin(OpenAdmin):
    form = LabelSetForm

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return ["name"] * (not obj or not obj.task) + ["retrain_days", "promote_scheduled"]

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """Only a set that was made by mistake: one with no example and no run."""
        is_empty = obj and not (obj.task or obj.examples.exists() or obj.runs.exists())
        return bool(is_empty) and self.has_view_permission(request)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        listed, counts, _needed, protected = super().get_deleted_objects(objs, request)
        return listed, counts, set(), protected  # its labels and their history go with it

    def get_urls(self) -> list[URLPattern]:
        return [
            route("import/", imports.upload),
            route("import/<int:id>/", imports.preview),
            route("<slug:key>/queue/", queue.queue),
            route("<slug:key>/queue/decide/", queue.decide),
            route("<slug:key>/queue/order/", queue.order),
            route("<slug:key>/export/", export),
            *super().get_urls(),
        ]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        runs.notice_interruptions()
        return page(
            request,
            "sets",
            str(self.opts.verbose_name_plural),
            sets=[_overview(label_set) for label_set in labels.all_sets(current_pack())],
            models=catalogue.NAMES,
            open_runs=Run.objects.filter(status__in=Run.OPEN).select_related("label_set"),
        )


def export(request: HttpRequest, key: str) -> HttpResponse:
    label_set = get_object_or_404(LabelSet, key=key)
    suffix = "csv" if request.GET.get("as") == "csv" else "xlsx"
    return download(label_set.examples.all(), str(label_set), suffix)


def _overview(label_set: LabelSet) -> dict[str, Any]:
    is_generated, examples = Q(origin=Example.Origin.GENERATED), label_set.examples
    counts = examples.filter(discarded=False, label__gt="").aggregate(
        real=Count("id", filter=~is_generated), generated=Count("id", filter=is_generated)
    )
    return counts | {
        "set": label_set,
        "waiting": examples.filter(reason__gt="").count(),
        "serving": serving_run(label_set.key),
        "newest": label_set.runs.order_by("-id").first(),
        "usual": runs.usual_model(label_set.key),
    }
