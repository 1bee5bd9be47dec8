from typing import Any

from django.db.models import QuerySet, Subquery
from django.db.models.signals import post_save
from django.dispatch import receiver

from annotator.campaigns.models import Campaign
from assessment.methods.ordering.plan import judgments_between_ranks
from assessment.ordering.jobs import latest_judgment, rank_all_again, request_ranking
from assessment.ordering.models import Ordering
from assessment.pool.signals import key_changed, runs_changed
from core.prepared import Given, Prepared


@receiver(post_save, sender=Campaign)
def choose_usual_order(instance: Campaign, created: bool, raw: bool, **_: object) -> None:
    if created and not raw:
        Ordering.objects.create(campaign=instance)


@receiver(runs_changed)
def rank_changed_pool(campaign: Campaign, **_: object) -> None:
    rank_all_again(campaign)


@Prepared
def _due() -> QuerySet[Any, Any]:
    latest = Subquery(latest_judgment())
    due = Ordering.objects.filter(pk=Given("campaign"), due_at_judgment__lte=latest)
    return due.values_list(latest)


@receiver(key_changed)
def rank_when_due(campaign: Campaign, **_: object) -> None:
    """Most judgments cost only the one reading."""
    for (latest,) in _due(campaign=campaign.pk):
        # The job sets the proper turn. This one tries again soon, should the job fail.
        retry = latest + judgments_between_ranks(0)
        Ordering.objects.filter(pk=campaign.pk).update(due_at_judgment=retry)
        request_ranking(campaign)
