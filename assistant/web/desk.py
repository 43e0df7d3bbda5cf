"""The sockets' way to the database: in batches, and each time as whoever is then signed in."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.contrib.auth.models import User
from django.utils import translation

from assistant import tasks
from assistant.batching import OUTAGE, Batcher
from assistant.conversations import records
from assistant.errors import Refusal
from assistant.models import Message
from assistant.people.sessions import users_of


class SignedOut(Exception):
    """The session has ended, or the socket is not this user's."""


class Errand(NamedTuple):
    session: str
    language: str
    do: Callable[[User], Any]


def _run_errands(errands: list[Errand]) -> list[Any]:
    users = users_of([errand.session for errand in errands])
    return [_outcome(*each) for each in zip(errands, users, strict=True)]


def _outcome(errand: Errand, user: User | None) -> Any:
    try:
        with translation.override(errand.language):
            return errand.do(user) if user else SignedOut()
    except OUTAGE:
        raise
    except Exception as error:  # for its own socket alone
        return error


def _file(sent: list[tuple[str, Message]]) -> list[records.Frame | Exception]:
    """For each session's message, the frame that acknowledges it."""
    users = users_of([session for session, _message in sent])
    signed = [(user, message) for user, (_, message) in zip(users, sent, strict=True) if user]
    filed = records.file_messages(signed)
    frames = iter([each if isinstance(each, Refusal) else records.frame(each) for each in filed])
    tasks.request_answers(each.conversation_id for each in filed if isinstance(each, Message))
    return [next(frames) if user else SignedOut() for user in users]


read = Batcher(_run_errands, most=256)
file = Batcher(_file, most=256)  # apart, so that no read waits for the write lock
