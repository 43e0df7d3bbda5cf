from uuid import uuid4

from django.db import models


def stored_name(instance: models.Model, name: str) -> str:
    """A name of our own, since the user's may not suit the storage."""
    return f"{instance._meta.model_name}s/{uuid4().hex}"
