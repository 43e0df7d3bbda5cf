"""The site's Redis, for whatever does not go through Celery."""

from functools import cache
from typing import Any

from django.conf import settings


def client(patience: float) -> Any:
    """It gives up after that many seconds."""
    return _client(settings.REDIS_URL, patience)


@cache
def _client(url: str, patience: float) -> Any:
    from redis import Redis

    return Redis.from_url(
        url,
        socket_timeout=patience,
        socket_connect_timeout=patience,
        health_check_interval=30,
    )
