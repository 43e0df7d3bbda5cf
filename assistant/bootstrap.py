"""Bringing a site up to date, from an empty folder or an earlier release."""

import secrets
import sys

from django.conf import settings
from django.contrib.auth.models import User
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Q

from knowledge.store import load_starter
from training import locks

ADMIN = "admin"


def prepare_site() -> None:
    with locks.held("setup"):
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            sys.stderr.write(f"Setting up the site in {settings.XUNJIAN_HOME}\n")
            call_command("migrate", verbosity=0)
        load_starter()


def create_first_admin() -> str | None:
    """The new admin's password, or None where the site has an admin already."""
    with locks.held("setup"):
        if User.objects.filter(Q(is_superuser=True) | Q(username=ADMIN)).exists():
            return None
        password = secrets.token_urlsafe(12)
        User.objects.create_superuser(ADMIN, password=password)
    return password
