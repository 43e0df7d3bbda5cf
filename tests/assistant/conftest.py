import pytest


@pytest.fixture
def inspector(small_site, django_user_model):
    return django_user_model.objects.create_user("inspector", password="a long password")


@pytest.fixture
def stranger(small_site, django_user_model):
    return django_user_model.objects.create_user("stranger")
