"""The `xunjian` command, which is Django's with the site set up first."""

import gc
import io
import os
import subprocess
import sys

import django
from django.core.management import execute_from_command_line, get_commands
from django.db import OperationalError

GC_EVERY = 50_000  # objects. At the usual 700, a fifth of the time goes on scanning the pack.
NEED_NO_SITE = {
    "check",
    "compilemessages",
    "makemessages",
    "makemigrations",
    "migrate",
    "restore",
    "showmigrations",
}


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "assistant.settings")
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):  # one undecodable line is then one refusal
            stream.reconfigure(encoding="utf-8", errors="surrogateescape")
    gc.set_threshold(GC_EVERY)
    django.setup()
    command = next(iter(sys.argv[1:]), "")
    wants_help = not {"-h", "--help"}.isdisjoint(sys.argv)
    try:
        if command in get_commands().keys() - NEED_NO_SITE and not wants_help:
            from assistant.bootstrap import prepare_site

            prepare_site()
        execute_from_command_line(["xunjian", *sys.argv[1:]])
    except KeyboardInterrupt:
        sys.exit(130)
    except OperationalError as error:
        if "--traceback" in sys.argv:
            raise
        sys.exit(f"The database cannot be used: {error}")
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def spawn(*command: str) -> subprocess.Popen[bytes]:
    return subprocess.Popen([sys.executable, "-m", "assistant.cli", *command])


if __name__ == "__main__":
    main()
