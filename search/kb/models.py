from django.db import models

DEFAULT_KB = "main"


class KnowledgeBase(models.Model):
    name = models.CharField(max_length=100, unique=True)

    def __str__(self) -> str:
        return self.name
