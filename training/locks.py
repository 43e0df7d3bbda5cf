"""Locks that hold across all of a site's hosts, and that die with the process that holds them."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db import connection
from filelock import FileLock, Timeout


@contextmanager
def held(name: str, wait: bool = True) -> Iterator[None]:
    """Without `wait`, raises Timeout if another has it."""
    if connection.vendor == "sqlite":
        with FileLock(settings.XUNJIAN_HOME / "locks" / name, blocking=wait):
            yield
        return
    import psycopg

    key = [zlib.crc32(name.encode())]
    # The lock belongs to a session, so it needs one that the pool will not hand on.
    with connection.wrap_database_errors:
        session = psycopg.connect(**connection.get_connection_params(), autocommit=True)
    with session:
        with connection.wrap_database_errors:
            session.execute("SET tcp_keepalives_idle = 30; SET tcp_keepalives_interval = 10")
            if wait:
                session.execute("SELECT pg_advisory_lock(%s)", key)
            elif session.execute("SELECT pg_try_advisory_lock(%s)", key).fetchone() != (True,):
                raise Timeout(name)
        yield
