import asyncio
import os
from contextlib import ExitStack
from typing import Any

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "assistant.settings")
http = get_asgi_application()

from channels.routing import ProtocolTypeRouter  # noqa: E402

from assistant import timers  # noqa: E402
from assistant.security.bodies import bounded  # noqa: E402
from assistant.web.consumer import sockets  # noqa: E402


async def lifespan(scope: dict[str, Any], receive: Any, send: Any) -> None:
    """Every web process runs the timers, so that none of them is the one that must not die."""
    with ExitStack() as running:
        await receive()
        await asyncio.to_thread(running.enter_context, timers.of_the_server())
        await send({"type": "lifespan.startup.complete"})
        await receive()
    await send({"type": "lifespan.shutdown.complete"})


application = ProtocolTypeRouter(
    {"http": bounded(http), "websocket": sockets, "lifespan": lifespan}
)
