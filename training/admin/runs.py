from typing import Any

from django.contrib import admin, messages
from django.core.files.storage import default_storage
from django.db.models import Exists, OuterRef, QuerySet
from django.http import FileResponse, Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from classifiers import catalogue
from knowledge.errors import Refused
from knowledge.store import current_pack
from training import runs
from training.admin import results
from training.admin.base import ReadOnlyAdmin, page, route
from training.models import LabelSet, Run
from training.retraining import datasets, promotion
from training.versions import serving_run
from training.wording import provenance


@admin.register(Run)
class RunAdmin(ReadOnlyAdmin):
    list_display = ("__str__", "label_set", "model", "state", "real", "generated", "created_at")
    list_filter = ("label_set", "status")
    list_select_related = ("label_set",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Run]:
        later = Run.objects.filter(
            label_set=OuterRef("label_set"), status=Run.Status.DONE, pk__gt=OuterRef("pk")
        )
        return Run.objects.annotate(is_replaced=Exists(later))

    def get_urls(self) -> list[URLPattern]:
        return [
            route("start/<slug:key>/", retrain),
            route("<int:id>/progress/", progress),
            route("<int:id>/act/", act),
            route("<int:id>/dataset/", dataset),
            *super().get_urls(),
        ]

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> Any:
        runs.notice_interruptions()
        run = self.get_object(request, object_id)
        if not run:
            raise Http404
        return page(
            request,
            "run",
            f"{run.label_set} · {run.version}",
            run=run,
            state=self.state(run),
            is_serving=run == serving_run(run.label_set_id),
            is_promotable=run.status in promotion.PROMOTABLE,
            objections=promotion.objections(run),
            provenance=provenance(run),
            promotions=run.promotions.select_related("user"),
            **results.shown(current_pack(), run),
        )

    @admin.display(description=_("状态"))
    def state(self, run: Any) -> str:
        if run.status == Run.Status.DONE:
            return str(_("已被替换") if run.is_replaced else _("在用"))
        return run.get_status_display()

    @admin.display(description=_("真实样例上的准确率"))
    def real(self, run: Run) -> str | None:
        return f"{run.real_scores['accuracy']:.1%}" if run.real_scores else None

    @admin.display(description=_("生成样例上的得分（不代表现场准确率）"))
    def generated(self, run: Run) -> str | None:
        return f"{run.scores['accuracy']:.1%}" if run.scores else None


@require_POST
def retrain(request: Any, key: str) -> HttpResponse:
    label_set, model = get_object_or_404(LabelSet, key=key), request.POST.get("model", "")
    try:
        if model not in ("", *catalogue.NAMES):
            raise Refused(_("没有这种模型。"))
        run = runs.queue(current_pack(), label_set, model, request.user)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect("admin:training_labelset_changelist")
    runs.start(run)
    return redirect("admin:training_run_change", run.pk)


def progress(request: HttpRequest, id: int) -> HttpResponse:
    runs.notice_interruptions()
    run = get_object_or_404(Run, pk=id)
    stage = results.stage(run)
    return JsonResponse({"stage": stage, "percent": run.percent, "curves": run.curves})


@require_POST
def act(request: Any, id: int) -> HttpResponse:
    run, action = get_object_or_404(Run, pk=id), request.POST.get("action")
    try:
        if action == "promote":
            promotion.promote(run, request.user)
            messages.success(request, _("%(version)s 已上线。") % {"version": run})
        elif action == "roll_back":
            promotion.roll_back(run, request.user)
            messages.success(request, _("已回退到 %(version)s。") % {"version": run.baseline})
        elif action == "cancel" and not runs.cancel(run):
            raise Refused(_("这次训练已经结束。"))
    except Refused as refusal:
        messages.error(request, str(refusal))
    return redirect("admin:training_run_change", run.pk)


def dataset(request: HttpRequest, id: int) -> Any:
    run = get_object_or_404(Run, pk=id)
    if not default_storage.exists(name := datasets.name_of(run.dataset)):
        raise Http404
    return FileResponse(
        default_storage.open(name), as_attachment=True, filename=f"{run.version}.json"
    )
