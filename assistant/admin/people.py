from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin as DjangoUserAdmin
from django.contrib.auth.models import Group, User
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from unfold.admin import ModelAdmin, TabularInline
from unfold.forms import AdminPasswordChangeForm, UserChangeForm, UserCreationForm

from assistant.models import Membership, Team

admin.site.unregister([User, Group])


class Memberships(TabularInline):
    model = Membership
    extra = 1
    hide_title = True
    autocomplete_fields = ("user",)


class UserForm(UserChangeForm):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["is_staff"].label = _("管理员")
        self.fields["is_staff"].help_text = _("可以使用整个管理后台，并处理所有班组的事项。")


@admin.register(User)
class UserAdmin(DjangoUserAdmin, ModelAdmin):
    form = UserForm
    add_form = UserCreationForm
    change_password_form = AdminPasswordChangeForm
    fieldsets = ((None, {"fields": ("username", "password", "email", "is_active", "is_staff")}),)
    add_fieldsets = ((None, {"fields": ("username", "password1", "password2", "email")}),)
    inlines = (Memberships,)
    list_display = ("username", "email", "roles", "is_active")
    list_filter = ("memberships__team", "memberships__role", "is_active")

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return super().get_queryset(request).prefetch_related("memberships__team")

    @admin.display(description=_("角色"))
    def roles(self, user: User) -> str:
        held = [f"{each.get_role_display()} ({each.team})" for each in user.memberships.all()]
        return ", ".join([str(_("管理员"))] * user.is_staff + held)


@admin.register(Team)
class TeamAdmin(ModelAdmin):
    inlines = (Memberships,)
    list_display = ("name", "members", "dispatch_phone")
    search_fields = ("name",)
    autocomplete_fields = ("stations",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Team]:
        return super().get_queryset(request).prefetch_related("memberships__user")

    @admin.display(description=_("班组成员"))
    def members(self, team: Team) -> str:
        return ", ".join(f"{m.user} ({m.get_role_display()})" for m in team.memberships.all())
