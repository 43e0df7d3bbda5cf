from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from unfold.admin import ModelAdmin

from training.models import Example, Run, WordWeight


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


@admin.register(WordWeight)
class WordWeightAdmin(ModelAdmin):
    list_display = ("word", "label", "weight", "edited")
    list_editable = ("weight",)
    list_filter = ("label", "edited")
    search_fields = ("word", "label")

    def save_model(self, request: HttpRequest, obj: WordWeight, form: Any, change: bool) -> None:
        obj.edited = True
        super().save_model(request, obj, form, change)
