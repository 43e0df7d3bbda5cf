from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from unfold.admin import ModelAdmin

from training.models import Example, Run


class ReadOnlyAdmin(ModelAdmin):
    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_change_permission = has_delete_permission = has_add_permission


@admin.register(Example)
class ExampleAdmin(ReadOnlyAdmin):
    list_display = ("text", "label", "origin", "task", "part", "criterion")
    list_filter = ("task", "part", "origin")
    search_fields = ("text", "criterion")


@admin.register(Run)
class RunAdmin(ReadOnlyAdmin):
    list_display = ("task", "model", "encoder", "status", "percent", "created_at")
