"""The channel layer, which reaches the sockets of this process."""

import asyncio
from collections import defaultdict
from contextlib import suppress
from typing import Any
from uuid import uuid4

from channels.layers import BaseChannelLayer

Event = dict[str, Any]


class LocalLayer(BaseChannelLayer):
    """Channels' own is not thread-safe, and looks through every socket at each message."""

    def __init__(self) -> None:
        super().__init__(capacity=1000)
        self._loop: asyncio.AbstractEventLoop | None = None
        self._groups: dict[str, set[str]] = defaultdict(set)
        self._queues: dict[str, asyncio.Queue[Event]] = defaultdict(
            lambda: asyncio.Queue(self.capacity)
        )

    async def new_channel(self) -> str:
        return uuid4().hex

    async def receive(self, channel: str) -> Event:
        try:
            return await self._queues[channel].get()
        except asyncio.CancelledError:  # its socket has closed
            self._queues.pop(channel, None)
            raise

    async def group_add(self, group: str, channel: str) -> None:
        self._loop = asyncio.get_running_loop()
        self._groups[group].add(channel)

    async def group_discard(self, group: str, channel: str) -> None:
        self._groups[group].discard(channel)
        if not self._groups[group]:
            del self._groups[group]

    def post(self, group: str, event: Event) -> None:
        """From any thread."""
        if self._loop and group in self._groups:
            with suppress(RuntimeError):  # the server has stopped
                self._loop.call_soon_threadsafe(self._deliver, group, event)

    def post_to_all(self, event: Event) -> None:
        for group in list(self._groups):
            self.post(group, event)

    def _deliver(self, group: str, event: Event) -> None:
        for channel in self._groups.get(group, ()):
            with suppress(asyncio.QueueFull):
                self._queues[channel].put_nowait(event)
