"""Real servers, on ports and in folders of their own."""

import atexit
import os
import socket
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path
from unittest.mock import patch

import pytest

from deploy.stack import Ports, Stack, erase


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def scratch_stack(env):
    """With PostgreSQL and Redis started, and the rest ready to be."""
    ports = Ports(free_port(), free_port(), free_port(), None)
    with ExitStack() as running:
        home = running.enter_context(tempfile.TemporaryDirectory(prefix="xunjian-"))
        try:
            with patch.dict(os.environ, env):
                stack = Stack(Path(home), ports)
        except SystemExit as missing:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(str(missing))
        running.callback(erase, stack.home)
        stack["postgresql"].command += ("-F",)  # no waiting for the disk
        running.enter_context(stack).start_servers()
        yield stack


def own_postgresql():
    """The URL of a server that lasts as long as this process."""
    running = ExitStack()
    atexit.register(running.close)
    return running.enter_context(scratch_stack({})).env["DATABASE_URL"]
