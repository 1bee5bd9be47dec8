from django.db import models

DEFAULT_CORPUS = "main"


class Corpus(models.Model):
    name = models.CharField(max_length=100, unique=True)

    def __str__(self) -> str:
        return self.name
