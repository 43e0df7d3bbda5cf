from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from unfold.views import ChangeList

from assistant.listing.paging import NearPaginator
from assistant.listing.word_index import newest_first
from assistant.models import Assessment, Delivery, Event
from assistant.vocabulary import level_name
from knowledge.store import current_pack
from training.admin import ReadOnlyAdmin


class IndexedList(ChangeList):
    def get_queryset(self, request: HttpRequest, exclude_parameters: Any = None) -> QuerySet[Any]:
        return newest_first(super().get_queryset(request, exclude_parameters))


class LongListAdmin(ReadOnlyAdmin):
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    sortable_by = ()
    list_per_page = 50

    def get_paginator(self, request: HttpRequest, queryset: Any, per_page: int, *rest: Any) -> Any:
        return NearPaginator(queryset, per_page, request.GET.get("p"))


@admin.register(Assessment)
class AssessmentAdmin(LongListAdmin):
    list_display = ("created_at", "inspector", "message", "conclusion", "is_raised", "versions")
    list_filter = ("escalate",)
    list_select_related = ("message__conversation__user", "opinion")
    ordering = ("-created_at",)

    @admin.display(description=_("巡检员"))
    def inspector(self, assessment: Assessment) -> str:
        return assessment.message.conversation.user.username

    @admin.display(description=_("结论"))
    def conclusion(self, assessment: Assessment) -> str:
        return assessment.reply.get("error", assessment.reply)["message"]

    @admin.display(description=_("需主管确认"))
    def is_raised(self, assessment: Assessment) -> str:
        return str(_("上报")) if assessment.escalate else ""

    @admin.display(description=_("版本"))
    def versions(self, assessment: Assessment) -> str:
        reply, opinion = assessment.reply, getattr(assessment, "opinion", None)
        cards = filter(None, [reply.get("type_model"), opinion and opinion.content["model"]])
        return " · ".join([reply.get("knowledge_version", ""), *(c["version"] for c in cards)])


@admin.register(Event)
class EventAdmin(LongListAdmin):
    list_display = (
        "at",
        "action",
        "actor_name",
        "subject",
        "grade",
        "note",
        "knowledge_version",
        "model_version",
    )
    list_filter = ("action", "at")
    list_select_related = ("report", "escalation")
    search_fields = ("actor_name", "note")
    ordering = ("-id",)

    def get_changelist(self, request: HttpRequest, **options: Any) -> type[ChangeList]:
        return IndexedList

    @admin.display(description=_("事项"))
    def subject(self, event: Event) -> str:
        subject = event.report or event.escalation
        return (
            format_html('<a href="{}">{}</a>', subject.get_absolute_url(), subject)
            if subject
            else ""
        )

    @admin.display(description=_("等级"))
    def grade(self, event: Event) -> str:
        steps = dict.fromkeys(filter(None, [event.suggested_level, event.level]))
        return " → ".join(level_name(current_pack(), level) for level in steps)


@admin.register(Delivery)
class DeliveryAdmin(ReadOnlyAdmin):
    list_display = ("id", "email", "status", "attempts", "next_at", "error")
    list_filter = ("status",)
    actions = ("retry",)

    @admin.action(description=_("重新发送"))
    def retry(self, request: HttpRequest, chosen: QuerySet[Delivery]) -> None:
        unsent = chosen.exclude(status=Delivery.Status.SENT)
        unsent.update(status=Delivery.Status.WAITING, attempts=0, next_at=timezone.now())
