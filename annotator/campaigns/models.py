from enum import StrEnum
from functools import cached_property

from django.conf import settings
from django.db import models

from annotator.kbp import records
from annotator.kbp.rules import Rules, rules_for
from annotator.kbp.slots import Slot
from core.events import log_event
from core.faults import Forbidden
from core.people.models import User
from search.corpus.models import Corpus
from search.kb.models import KnowledgeBase

TWO_HOURS = 2 * 60 * 60


class Role(StrEnum):
    ANNOTATOR = "annotator"
    ASSESSOR = "assessor"
    COORDINATOR = "coordinator"


class Task(models.TextChoices):
    SLOT_FILLING = "slot_filling", "Slot filling"
    LINKING = "linking", "Entity linking"


class Campaign(models.Model):
    name = models.CharField(max_length=100, unique=True)
    task = models.CharField(max_length=20, choices=Task, default=Task.SLOT_FILLING)
    year = models.PositiveSmallIntegerField()
    corpus = models.ForeignKey(Corpus, models.PROTECT, related_name="+")
    kb = models.ForeignKey(KnowledgeBase, models.PROTECT, related_name="+")
    created = models.DateTimeField(auto_now_add=True)

    kit_seconds = models.PositiveIntegerField(default=TWO_HOURS)
    offers_help = models.BooleanField(default=True)
    hides_wiki_text = models.BooleanField(default=False)
    annotators_assess_own = models.BooleanField(default=False)

    # Every request needs these two, so they travel with the campaign's row.
    own_slots = models.JSONField(default=list)  # the fields of each added `Slot`
    guideline_versions = models.JSONField(default=dict)  # by slot; the built-in one is 0

    def __str__(self) -> str:
        return self.name

    @cached_property
    def rules(self) -> Rules:
        built_in = rules_for(self.year)
        added = [Slot(**fields) for fields in self.own_slots]
        return built_in.with_slots(added) if added else built_in

    def lock(self) -> "Campaign":
        """Hold the row until the transaction ends. Returns it as it now is."""
        return Campaign.objects.select_for_update(no_key=True).get(pk=self.pk)

    def guideline_version(self, slot: str) -> int:
        return self.guideline_versions.get(slot, 0)


class Member(models.Model):
    """A person in a campaign, and the `actor` of every action there.

    Administrators and the command line act through an unsaved one, with no user for the latter.
    """

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="members")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="memberships")
    site = models.CharField(max_length=100, blank=True)
    is_annotator = models.BooleanField(default=False)
    is_assessor = models.BooleanField(default=False)
    is_coordinator = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "campaign"], name="one_membership")]

    def __str__(self) -> str:
        return str(self.person or "command line")

    @property
    def person(self) -> User | None:
        return self.user if self.user_id else None

    @property
    def roles(self) -> list[Role]:
        return [role for role in Role if getattr(self, f"is_{role}")]

    def require(self, *roles: Role) -> None:
        """Refuse unless this member has one of the roles."""
        if not any(role in roles for role in self.roles):
            raise Forbidden(f"This is for the campaign's {'s and '.join(roles)}s.")

    def log(self, kind: str, /, **data: object) -> None:
        log_event(kind, self.person, self.campaign_id, **data)


class Query(models.Model):
    """An entity to find fills for or, in a linking campaign, a mention to link."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="queries")
    code = models.CharField(max_length=100)  # the id in the official files
    name = models.TextField()
    entity_type = models.CharField(max_length=3, blank=True)
    docid = models.TextField()
    start = models.PositiveIntegerField(null=True)
    end = models.PositiveIntegerField(null=True)
    node_id = models.TextField(blank=True)
    ignore = models.JSONField(default=list)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["campaign", "code"], name="one_query_code")]

    def __str__(self) -> str:
        return f"{self.code} {self.name}"

    @property
    def record(self) -> records.Query:
        return records.Query(
            self.code,
            self.name,
            self.entity_type,
            self.docid,
            self.start,
            self.end,
            self.node_id,
            tuple(self.ignore),
        )


class KnownFiller(models.Model):
    """A fact that is already known, which makes a correct response Redundant."""

    class Source(models.TextChoices):
        KB = "kb"
        COORDINATOR = "coordinator"

    query = models.ForeignKey(Query, models.CASCADE, related_name="known_fillers")
    slot = models.CharField(max_length=100)
    text = models.TextField()
    source = models.CharField(max_length=20, choices=Source)

    def __str__(self) -> str:
        return self.text
