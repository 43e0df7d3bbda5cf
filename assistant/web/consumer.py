"""The sockets: relays between a browser and what is stored."""

import asyncio
import json
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar
from urllib.parse import parse_qs, urlsplit
from uuid import uuid4

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.routing import URLRouter
from channels.sessions import CookieMiddleware
from django.conf import settings
from django.contrib.auth.models import User
from django.http import HttpRequest
from django.urls import path, re_path
from django.utils import translation

from assistant import tasks
from assistant.batching import OUTAGE
from assistant.conversations import records
from assistant.conversations.pushes import QUEUE, group_of
from assistant.errors import Refusal, broken_json
from assistant.escalations import showing
from assistant.models import Message
from assistant.people import access
from assistant.people.roles import teams_of
from assistant.web import desk

SIGNED_OUT, TRY_AGAIN = 4401, 1013
WATCH_SECONDS = 5

Result = TypeVar("Result")


class SignedInConsumer(AsyncWebsocketConsumer):
    _watch: asyncio.Task[None] | None = None
    _is_closed = False

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.session = scope["cookies"].get(settings.SESSION_COOKIE_NAME, "")
        self.language = _language(scope)
        try:
            await super().__call__(scope, receive, send)
        finally:
            if self._watch:
                self._watch.cancel()

    async def dispatch(self, message: dict[str, Any]) -> None:
        """Channels' own first waits for a thread that all sockets share, to tidy its database."""
        if self._is_closed and message["type"] != "websocket.disconnect":
            return
        try:
            await getattr(self, get_handler_name(message))(message)
        except desk.SignedOut:
            await self.close(SIGNED_OUT)
        except OUTAGE:
            await self.close(TRY_AGAIN)

    async def close(self, code: int | None = None, reason: str | None = None) -> None:
        if not self._is_closed:
            self._is_closed = True
            with suppress(RuntimeError, OSError):  # the client has gone first
                await super().close(code, reason)

    async def _join(self, group: str) -> bool:
        """Subscribe before reading, so that nothing falls between the history and the pushes."""
        if not self._is_same_origin():
            await self.close()
            return False
        self.groups = [group]
        await self.channel_layer.group_add(group, self.channel_name)
        await self.accept()
        self._watch = asyncio.create_task(self._close_when_signed_out())
        return True

    async def _close_when_signed_out(self) -> None:
        with suppress(desk.SignedOut):
            while True:
                await asyncio.sleep(WATCH_SECONDS - time.time() % WATCH_SECONDS)  # all in one batch
                with suppress(*OUTAGE):
                    await self._as_user(bool)
        await self.close(SIGNED_OUT)

    async def _as_user(self, do: Callable[[User], Result]) -> Result:
        return await desk.read(desk.Errand(self.session, self.language, do))

    async def _send(self, event: dict[str, Any]) -> None:
        await self.send(json.dumps(event))

    def _is_same_origin(self) -> bool:
        """Browsers always send an Origin; a program without one has no cookie to be tricked of."""
        headers = dict(self.scope["headers"])
        return b"origin" not in headers or urlsplit(headers[b"origin"]).netloc == headers.get(
            b"host"
        )


class ChatConsumer(SignedInConsumer):
    async def connect(self) -> None:
        self.conversation = self.scope["url_route"]["kwargs"]["conversation"]
        self._dues: dict[int, str] = {}  # by seq, as last shown
        if await self._join(group_of(self.conversation)):
            query = parse_qs(self.scope["query_string"].decode())
            await self._catch_up(query.get("after", [""])[0])

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        sent: dict[str, Any] = {}
        try:
            with translation.override(self.language):
                sent = _parsed(text_data)
                message = None if sent.get("type") == "ping" else self._composed(sent)
            if message:
                await self._show(await desk.file((self.session, message)))
            else:
                await self._catch_up(str(sent.get("after")))
        except Refusal as refusal:
            await self._send({"type": "error", "client_id": sent.get("client_id"), **refusal.body})

    async def changed(self, event: dict[str, Any]) -> None:
        if await self._as_user(lambda user: user.pk) != event["user"]:
            raise desk.SignedOut
        await self._show(event["frame"])

    async def supervised(self, event: dict[str, Any]) -> None:
        told = await self._as_user(lambda user: showing.supervision(user, self.conversation))
        if told["escalations"] or told["report_words"]:
            await self._send({"type": "supervision", **told})

    async def missed(self, event: dict[str, Any]) -> None:
        """Pushes are not getting through."""
        if awaited := [seq for seq, due in self._dues.items() if due]:
            frames = await self._as_user(lambda user: self._stored(user, seq__in=awaited))
            if news := [frame for frame in frames if frame["due"] != self._dues[frame["seq"]]]:
                await self._show(*news)
                await self.supervised({})

    def _composed(self, sent: dict[str, Any]) -> Message:
        text, client_id = sent.get("text"), sent.get("client_id", uuid4().hex)
        return records.compose(self.conversation, text, client_id, in_chat=True)

    async def _catch_up(self, after: str) -> None:
        seq = int(after[:9]) if after.isdecimal() else 0
        frames = await self._as_user(lambda user: self._stored(user, seq__gt=seq))
        if any(frame["due"] == Message.Due.CARD for frame in frames):
            tasks.request_answers([self.conversation])
        await self._show(*frames)
        if seq or self._dues:
            await self.supervised({})
        await self._send({"type": "ready"})

    async def _show(self, *frames: records.Frame) -> None:
        for frame in frames:
            self._dues[frame["seq"]] = frame["due"]
            await self.send(frame["text"])

    def _stored(self, user: User, **which: object) -> list[records.Frame]:
        if not access.may_open(user, self.conversation):
            raise desk.SignedOut
        messages = records.messages_of(user).filter(conversation=self.conversation, **which)
        return [records.frame(message) for message in messages.order_by("seq")]


class QueueConsumer(SignedInConsumer):
    """Says how long the user's queue is, whenever it may have changed and at each ping."""

    async def connect(self) -> None:
        if await self._join(QUEUE):
            await self.changed({})

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        await self.changed({})

    async def changed(self, event: dict[str, Any]) -> None:
        if tally := await self._as_user(lambda user: _tally(user, event)):
            await self._send({"type": "queue", **tally})

    missed = changed


class NoSuchSocket(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        await self.close()


def _tally(user: User, event: dict[str, Any]) -> dict[str, int]:
    if not access.has_queue(user):
        raise desk.SignedOut
    is_theirs = user.is_staff or "team" not in event or event["team"] in teams_of(user)
    return showing.tally(user) if is_theirs else {}


def _language(scope: dict[str, Any]) -> str:
    handshake = HttpRequest()
    handshake.COOKIES = scope["cookies"]
    accepted = dict(scope["headers"]).get(b"accept-language", b"")
    handshake.META["HTTP_ACCEPT_LANGUAGE"] = accepted.decode("latin-1")
    return translation.get_language_from_request(handshake)


def _parsed(text: str | None) -> dict[str, Any]:
    try:
        sent = json.loads(text or "")
    except (ValueError, RecursionError) as error:
        raise broken_json() from error
    if not isinstance(sent, dict):
        raise broken_json()
    return sent


sockets = CookieMiddleware(
    URLRouter(
        [
            path("ws/conversations/<uuid:conversation>/", ChatConsumer.as_asgi()),
            path("ws/queue/", QueueConsumer.as_asgi()),
            re_path("", NoSuchSocket.as_asgi()),
        ]
    )
)
