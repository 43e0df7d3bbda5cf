"""Many chat sockets on one event loop, as a crowd of inspectors would use them."""

import asyncio
import json
import time
from collections.abc import Iterator, Sequence
from contextlib import AsyncExitStack
from uuid import uuid4

from websockets.asyncio.client import ClientConnection, connect


async def _opened(address: str, cookie: str) -> ClientConnection:
    url = f"ws://{address}/ws/conversations/{uuid4()}/"
    socket = await connect(url, additional_headers={"Cookie": cookie}, open_timeout=120)
    while json.loads(await socket.recv())["type"] != "ready":
        pass
    return socket


async def _seconds_to(socket: ClientConnection, text: str, field: str = "reply") -> float:
    """From sending a text until its entry has a `reply`, or is `complete`."""
    client_id, start = uuid4().hex, time.perf_counter()
    await socket.send(json.dumps({"text": text, "client_id": client_id}))
    while True:
        event = json.loads(await socket.recv())
        if failure := event.get("error") or (event.get("reply") or {}).get("error"):
            raise RuntimeError(failure["message"])
        if event.get("client_id") == client_id and event[field]:
            return time.perf_counter() - start


def one_at_a_time(address: str, cookie: str, texts: Sequence[str], field: str) -> list[float]:
    async def each(text: str) -> float:
        async with await _opened(address, cookie) as socket:
            return await _seconds_to(socket, text, field)

    async def in_turn() -> list[float]:
        return [await each(text) for text in texts]

    return asyncio.run(in_turn())


def cards_a_second(address: str, cookies: Sequence[str], texts: Sequence[str]) -> float:
    """Each user keeps one socket open, and sends again as soon as the last card has come."""

    async def talk(socket: ClientConnection, unsent: Iterator[str]) -> None:
        for text in unsent:
            await _seconds_to(socket, text)

    async def together() -> float:
        async with AsyncExitStack() as stack:
            sockets = await asyncio.gather(*(_opened(address, cookie) for cookie in cookies))
            stack.push_async_callback(lambda: asyncio.gather(*(s.close() for s in sockets)))
            unsent, start = iter(texts), time.perf_counter()
            await asyncio.gather(*(talk(socket, unsent) for socket in sockets))
            return len(texts) / (time.perf_counter() - start)

    return asyncio.run(together())
