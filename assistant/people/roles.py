"""Everyone inspects. A membership makes a supervisor or a deputy, and staff status an admin."""

from typing import Any

from django.contrib.auth.backends import BaseBackend
from django.contrib.auth.models import User
from django.db.models import prefetch_related_objects

from assistant.models import Membership, Team

Role = Membership.Role


class AdminBackend(BaseBackend):
    """An admin may use all of the admin site, so there are no permissions to hand out."""

    def has_perm(self, user_obj: Any, perm: str, obj: Any = None) -> bool:
        return user_obj.is_active and user_obj.is_staff

    def has_module_perms(self, user_obj: Any, app_label: str) -> bool:
        return self.has_perm(user_obj, app_label)


def teams_of(user: User, *roles: str) -> list[int]:
    """The ids of the teams in which the user has one of these roles, or any role."""
    prefetch_related_objects([user], "memberships")  # once a request, however long its list
    return [each.team_id for each in user.memberships.all() if not roles or each.role in roles]


def home_team(user: User) -> Team | None:
    """The team that gets the user's findings: the first in which they inspect, or else any."""
    own = Membership.objects.filter(user=user).select_related("team")
    first = min(own, key=lambda each: (each.role != Role.INSPECTOR, each.pk), default=None)
    return first.team if first else None


def stations_of(user_id: int) -> list[int]:
    """The ids of the stations that the user's teams look after."""
    served = Team.stations.through.objects.filter(team__memberships__user=user_id)
    return list(served.values_list("station", flat=True))
