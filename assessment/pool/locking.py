from typing import Any, NamedTuple

from django.db import connection
from django.db.models import QuerySet

from annotator.campaigns.models import Campaign
from assessment.pool.models import Pool
from core.prepared import Given, Prepared


def lock_pool(campaign: Campaign) -> None:
    """Call in any transaction that changes runs or the key: first, or under `hold_pool`.

    Such transactions then run one at a time, and `Pool.revision` tells caches of each.
    """
    # Plain SQL, since every judgment passes here and the ORM takes ten times as long.
    with connection.cursor() as cursor:
        bump = f"UPDATE {Pool._meta.db_table} SET revision = revision + 1 WHERE campaign_id = %s"
        cursor.execute(bump, [campaign.pk])


def pool_revision(campaign: Campaign) -> int:
    return Pool.objects.values_list("revision", flat=True).get(pk=campaign.pk)


class Terms(NamedTuple):
    """The settings of a `Pool` that the queue follows."""

    budget: int | None
    allows_unsure: bool
    pass_mark: float | None
    gold_share: float


@Prepared
def _terms() -> QuerySet[Any, Any]:
    pools = Pool.objects.select_for_update(no_key=True).filter(pk=Given("campaign"))
    return pools.values_list(*Terms._fields)


def hold_pool(campaign: Campaign) -> Terms:
    """The lock of `lock_pool`, for a change that leaves runs and key alone, and so the caches."""
    return Terms(*_terms(campaign=campaign.pk)[0])
