"""The product's settings on a scratch folder, whatever the developer's environment says."""

import os
import tempfile

from tests.servers import own_postgresql

_scratch = tempfile.TemporaryDirectory(prefix="xunjian-")
os.environ["XUNJIAN_HOME"] = _scratch.name
os.environ["OMP_NUM_THREADS"] = "1"  # tiny models gain nothing from threads
for _name in (
    "REDIS_URL",
    "NEO4J_URL",
    "XUNJIAN_ENCODER",
    "XUNJIAN_HOSTS",
    "XUNJIAN_URL",
    "XUNJIAN_STORAGE",
):
    os.environ.pop(_name, None)
os.environ["DATABASE_URL"] = own_postgresql() if os.environ.get("TEST_POSTGRESQL") else ""

from assistant.settings import *  # noqa: E402, F403
from assistant.settings import DATABASES, XUNJIAN_HOME  # noqa: E402

if not os.environ.pop("DATABASE_URL"):  # threads cannot share an in-memory database
    DATABASES["default"]["TEST"] = {"NAME": XUNJIAN_HOME / "test.sqlite3"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
