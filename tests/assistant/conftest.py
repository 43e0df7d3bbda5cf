import pytest
from rest_framework.test import APIClient


@pytest.fixture
def inspector(small_site, django_user_model):
    return django_user_model.objects.create_user("inspector", password="a long password")


@pytest.fixture
def stranger(small_site, django_user_model):
    return django_user_model.objects.create_user("stranger")


@pytest.fixture
def supervisor(small_site, django_user_model):
    return django_user_model.objects.create_user("supervisor", is_staff=True)


@pytest.fixture
def as_user():
    """A client for pages and REST alike."""

    def log_in(user):
        client = APIClient()
        client.force_login(user)
        return client

    return log_in
