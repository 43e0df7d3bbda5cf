from django.db import models


class KnowledgeVersion(models.Model):
    """A pack as it was loaded. Never changed, so an assessment can name what it rested on."""

    name = models.CharField(max_length=100, unique=True)
    # JSON as text: PostgreSQL's jsonb would reorder the keys, and their order has meaning.
    content = models.TextField()
    loaded_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name


class Edge(models.Model):
    version = models.ForeignKey(KnowledgeVersion, models.CASCADE, related_name="edges")
    source_kind = models.CharField(max_length=20)
    source = models.TextField()
    relation = models.CharField(max_length=20)
    target_kind = models.CharField(max_length=20)
    target = models.TextField()
    criterion = models.CharField(max_length=20, blank=True, db_index=True)

    def __str__(self) -> str:
        return f"{self.source} {self.relation} {self.target}"
