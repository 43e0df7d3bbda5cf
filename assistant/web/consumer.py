"""The sockets: relays between a browser and what is stored."""

import asyncio
import json
from importlib import import_module
from typing import Any
from urllib.parse import parse_qs, urlsplit
from uuid import uuid4

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.routing import URLRouter
from channels.sessions import CookieMiddleware
from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.auth.models import User
from django.http import HttpRequest
from django.urls import path, re_path
from django.utils import translation

from assistant import tasks
from assistant.conversations import records
from assistant.conversations.pushes import QUEUE, group_of
from assistant.errors import Refusal, broken_json
from assistant.escalations import showing
from assistant.people import access
from assistant.people.roles import teams_of

SIGNED_OUT = 4401


class SignedInConsumer(AsyncWebsocketConsumer):
    async def _join(self, group: str) -> bool:
        """Subscribe before reading, so that nothing falls between the history and the pushes."""
        if not self._is_same_origin():
            await self.close()
            return False
        self.groups = [group]
        await self.channel_layer.group_add(group, self.channel_name)
        await self.accept()
        return True

    async def _send(self, event: dict[str, Any]) -> None:
        await self.send(json.dumps(event))

    def _admits(self, user: User) -> bool:
        raise NotImplementedError

    def _user(self) -> User | None:
        """Read from storage each time, so that logging out or losing a role ends the socket."""
        request = self._request()
        key = request.COOKIES.get(settings.SESSION_COOKIE_NAME)
        request.session = import_module(settings.SESSION_ENGINE).SessionStore(key)
        user = get_user(request)
        return user if isinstance(user, User) and self._admits(user) else None

    def _request(self) -> HttpRequest:
        """The handshake, in the form that Django's sessions and languages read."""
        request = HttpRequest()
        request.COOKIES = self.scope["cookies"]
        accepted = dict(self.scope["headers"]).get(b"accept-language", b"")
        request.META["HTTP_ACCEPT_LANGUAGE"] = accepted.decode("latin-1")
        return request

    def _is_same_origin(self) -> bool:
        """Browsers always send an Origin; a program without one has no cookie to be tricked of."""
        headers = dict(self.scope["headers"])
        return b"origin" not in headers or urlsplit(headers[b"origin"]).netloc == headers.get(
            b"host"
        )


class ChatConsumer(SignedInConsumer):
    async def connect(self) -> None:
        self.conversation = self.scope["url_route"]["kwargs"]["conversation"]
        if await self._join(group_of(self.conversation)):
            query = parse_qs(self.scope["query_string"].decode())
            await self._catch_up(query.get("after", [""])[0])

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        with translation.override(translation.get_language_from_request(self._request())):
            await self._receive(text_data)

    async def _receive(self, text: str | None) -> None:
        sent: dict[str, Any] = {}
        try:
            sent = _parsed(text)
            if sent.get("type") == "ping":
                await self._catch_up(str(sent.get("after")))
            elif seq := await database_sync_to_async(self._file)(sent):
                await self._request_answers()
                await self._send_entries(seq=seq)
            else:
                await self.close(SIGNED_OUT)
        except Refusal as refusal:
            await self._send({"type": "error", "client_id": sent.get("client_id"), **refusal.body})

    async def changed(self, event: dict[str, Any]) -> None:
        await self._send_entries(seq=event["seq"])

    async def supervised(self, event: dict[str, Any]) -> None:
        with translation.override(translation.get_language_from_request(self._request())):
            told = await database_sync_to_async(self._supervision)()
        if told and (told["escalations"] or told["report_words"]):
            await self._send({"type": "supervision", **told})

    async def _catch_up(self, after: str) -> None:
        entries = await self._send_entries(seq__gt=int(after[:9]) if after.isdecimal() else 0)
        if entries is not None:
            await self.supervised({})
            await self._send({"type": "ready"})
            if not all(entry["complete"] for entry in entries):
                await self._request_answers()

    async def _request_answers(self) -> None:
        # A slow broker must not hold the one thread that all sockets share.
        await asyncio.to_thread(tasks.dispatch, tasks.answer, self.conversation)

    async def _send_entries(self, **which: int) -> list[records.Entry] | None:
        entries = await database_sync_to_async(self._read)(which)
        if entries is None:
            await self.close(SIGNED_OUT)
        for entry in entries or []:
            await self._send({"type": "entry", **entry})
        return entries

    def _file(self, sent: dict[str, Any]) -> int | None:
        if not (user := self._user()):
            return None
        text, client_id = sent.get("text"), sent.get("client_id", uuid4().hex)
        return records.file_message(
            user, self.conversation, text=text, client_id=client_id, in_chat=True
        ).seq

    def _read(self, which: dict[str, int]) -> list[records.Entry] | None:
        if not (user := self._user()):
            return None
        messages = records.messages_of(user).filter(conversation=self.conversation, **which)
        return [records.entry(message) for message in messages.order_by("seq")]

    def _supervision(self) -> showing.Supervision | None:
        user = self._user()
        return showing.supervision(user, self.conversation) if user else None

    def _admits(self, user: User) -> bool:
        return access.may_open(user, self.conversation)


class QueueConsumer(SignedInConsumer):
    """Says how long the user's queue is, whenever it may have changed and at each ping."""

    async def connect(self) -> None:
        if await self._join(QUEUE):
            await self.changed({})

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        await self.changed({})

    async def changed(self, event: dict[str, Any]) -> None:
        tally = await database_sync_to_async(self._tally)(event)
        if tally is None:
            await self.close(SIGNED_OUT)
        elif tally:
            await self._send({"type": "queue", **tally})

    def _tally(self, event: dict[str, Any]) -> dict[str, int] | None:
        if not (user := self._user()):
            return None
        is_theirs = user.is_staff or "team" not in event or event["team"] in teams_of(user)
        return showing.tally(user) if is_theirs else {}

    def _admits(self, user: User) -> bool:
        return access.has_queue(user)


class NoSuchSocket(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        await self.close()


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
