"""Who is signed in, for many sockets in two queries."""

from collections.abc import Sequence

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.utils import timezone
from django.utils.crypto import constant_time_compare


def users_of(session_keys: Sequence[str]) -> list[User | None]:
    """None after a logout, expiry, deactivation or change of password, like `get_user`."""
    live = Session.objects.filter(pk__in=set(session_keys), expire_date__gt=timezone.now())
    sessions = {session.pk: session.get_decoded() for session in live}
    ids = {key: int(session.get(SESSION_KEY, 0)) for key, session in sessions.items()}
    active = User.objects.filter(is_active=True).in_bulk(set(ids.values()))
    users = {
        key: user
        for key, session in sessions.items()
        if (user := active.get(ids[key]))
        and constant_time_compare(session.get(HASH_SESSION_KEY, ""), user.get_session_auth_hash())
    }
    return [users.get(key) for key in session_keys]
