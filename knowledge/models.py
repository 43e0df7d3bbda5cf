from django.db import models


class KnowledgeVersion(models.Model):
    """A pack as it was loaded. Never changed, so an assessment can name what it rested on."""

    name = models.CharField(max_length=100, unique=True)
    # JSON as text: PostgreSQL's jsonb would reorder the keys, and their order has meaning.
    content = models.TextField()
    loaded_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name
