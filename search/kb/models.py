import uuid

from django.db import models

from search.holdings import MAX_NAME
from search.kb.records import MAX_ID_LENGTH, Fact, load_facts

DEFAULT_KB = "main"


class KnowledgeBase(models.Model):
    name = models.CharField(max_length=MAX_NAME, unique=True)
    index_key = models.UUIDField(default=uuid.uuid4, editable=False, unique=True)

    def __str__(self) -> str:
        return self.name


class Entity(models.Model):
    """An entry of a knowledge base. Other tables cite it by `node_id`, which outlives an import."""

    kb = models.ForeignKey(KnowledgeBase, models.CASCADE, related_name="entities", db_index=False)
    node_id = models.CharField(max_length=MAX_ID_LENGTH)
    name = models.TextField()
    entity_type = models.CharField(max_length=3)
    infobox = models.TextField(blank=True)
    # JSON held as text, so that an import hands it to either database as it is.
    aliases_json = models.TextField(default="[]")
    facts_json = models.TextField(default="[]")
    wiki_text = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["kb", "node_id"], name="one_entity_per_id")]

    def __str__(self) -> str:
        return f"{self.name} ({self.node_id})"

    @property
    def facts(self) -> list[Fact]:
        return load_facts(self.facts_json)
