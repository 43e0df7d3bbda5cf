"""The settings of the database and the storage, from their URLs."""

import os
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ

from assistant.home import private_file

PATIENCE = 5  # seconds that a service has to answer


def database(url: str, home: Path, pool_size: int) -> dict[str, Any]:
    if not url:
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": private_file(home / "xunjian.sqlite3"),
            # A deferred transaction that reads and then writes fails at once under contention.
            "OPTIONS": {
                "transaction_mode": "IMMEDIATE",
                "init_command": "PRAGMA journal_mode=WAL",
                "timeout": 30,
            },
        }
    if urlsplit(url).scheme not in ("postgres", "postgresql"):
        raise SystemExit("DATABASE_URL must be like postgres://user:password@host:5432/name.")
    given = environ.Env.db_url_config(url)
    # A short `reconnect_timeout` ends the pool's ever longer pauses: the next query tries afresh.
    pool = {
        "min_size": 1,
        "max_size": pool_size,
        "timeout": PATIENCE,
        "reconnect_timeout": 2,
    }
    # Without keepalives, a query to a host that has vanished would wait for a quarter of an hour.
    options = {"connect_timeout": PATIENCE, "keepalives_idle": 10, "tcp_user_timeout": 30_000}
    return given | {
        "ENGINE": "assistant.operations.postgresql",
        "OPTIONS": options | given.get("OPTIONS", {}) | {"pool": pool},
    }


def storage(place: str) -> dict[str, Any]:
    """Names are the site's own and never clash, so saving under a used one replaces the file."""
    if "://" not in place:
        return {
            "BACKEND": "assistant.operations.storage.WholeFiles",
            "OPTIONS": {"allow_overwrite": True},
        }
    url = urlsplit(place)
    if url.scheme != "s3" or not url.netloc:
        raise SystemExit("XUNJIAN_STORAGE must be a folder, or like s3://bucket/prefix.")
    if not {"AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"} <= os.environ.keys():
        raise SystemExit("An S3 storage needs AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY.")
    from botocore.config import Config

    return {
        "BACKEND": "storages.backends.s3.S3Storage",
        "OPTIONS": {
            "bucket_name": url.netloc,
            "location": url.path.strip("/"),
            "max_memory_size": 2**24,  # a larger download goes through a temporary file
            "client_config": Config(connect_timeout=PATIENCE, retries={"total_max_attempts": 2}),
        },
    }
