"""Handing long work to another process, so that chat stays quick."""

from functools import partial

from django.conf import settings
from django.db import transaction
from django.utils.module_loading import import_string


def start(*command: str) -> None:
    """Run a management command elsewhere, once the present transaction has committed."""
    transaction.on_commit(partial(import_string(settings.XUNJIAN_COMMAND_RUNNER), *command))
