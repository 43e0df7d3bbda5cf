import pytest
from rest_framework.test import APIClient

from assistant.audits import uploads
from assistant.models import Team


@pytest.fixture(autouse=True)
def audits_in_this_process(monkeypatch):
    """A child process would not find the test's database."""
    monkeypatch.setattr(uploads, "run_apart", uploads.run)


@pytest.fixture
def member(small_site, django_user_model):
    """Makes a user who has a role in a team."""

    def make(name, role="inspector", team="north", **fields):
        user = django_user_model.objects.create_user(name, **fields)
        user.memberships.create(team=Team.objects.get_or_create(name=team)[0], role=role)
        return user

    return make


@pytest.fixture
def inspector(member):
    return member("inspector", password="a long password")


@pytest.fixture
def stranger(member):
    return member("stranger", team="south")


@pytest.fixture
def supervisor(member):
    return member("supervisor", "supervisor")


@pytest.fixture
def as_user():
    """A client for pages and REST alike."""

    def log_in(user):
        client = APIClient()
        client.force_login(user)
        return client

    return log_in


@pytest.fixture
def me(as_user, inspector):
    return as_user(inspector)


@pytest.fixture
def boss(as_user, supervisor):
    return as_user(supervisor)
