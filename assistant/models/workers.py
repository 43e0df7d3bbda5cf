from django.db import models


class Worker(models.Model):
    """A process that runs models, as its last heartbeat described it."""

    name = models.CharField(max_length=255, primary_key=True)
    queues = models.JSONField()
    device = models.CharField(max_length=100)
    model_versions = models.JSONField(help_text="Those that it has loaded.")
    knowledge_version = models.CharField(max_length=100)
    seen_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name
