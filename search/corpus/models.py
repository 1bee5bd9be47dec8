import uuid

from django.db import models

from search.corpus.records import MAX_DOCID, MAX_GENRE
from search.holdings import MAX_NAME

DEFAULT_CORPUS = "main"


class Corpus(models.Model):
    name = models.CharField(max_length=MAX_NAME, unique=True)
    # Unlike the primary key, this cannot point a new database at another's leftover index.
    index_key = models.UUIDField(default=uuid.uuid4, editable=False, unique=True)

    def __str__(self) -> str:
        return self.name


class Document(models.Model):
    """Never changed once stored, since every offset counts into `raw`."""

    corpus = models.ForeignKey(Corpus, models.PROTECT, related_name="documents")
    docid = models.CharField(max_length=MAX_DOCID)
    genre = models.CharField(max_length=MAX_GENRE, blank=True, default="")
    date = models.DateField(null=True, blank=True)
    # A title given beside the text, as in JSON Lines. A headline in markup is part of `raw`.
    title = models.TextField(blank=True, default="")
    raw = models.TextField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["corpus", "docid"], name="one_document_per_id")
        ]
        indexes = [models.Index(fields=["corpus", "genre"], name="documents_by_genre")]

    def __str__(self) -> str:
        return self.docid
