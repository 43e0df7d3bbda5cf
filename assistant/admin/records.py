from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from assistant.models import Assessment
from training.admin import ReadOnlyAdmin


@admin.register(Assessment)
class AssessmentAdmin(ReadOnlyAdmin):
    list_display = ("created_at", "inspector", "message", "conclusion", "escalate")
    list_filter = ("escalate",)
    list_select_related = ("message__conversation__user",)
    ordering = ("-created_at",)

    @admin.display(description=_("巡检员"))
    def inspector(self, assessment: Assessment) -> str:
        return assessment.message.conversation.user.username

    @admin.display(description=_("结论"))
    def conclusion(self, assessment: Assessment) -> str:
        return assessment.reply.get("error", assessment.reply)["message"]
