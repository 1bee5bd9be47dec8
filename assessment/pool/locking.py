from django.db.models import F

from annotator.campaigns.models import Campaign
from assessment.pool.models import Pool


def lock_pool(campaign: Campaign) -> None:
    """Call first in any transaction that changes runs, judgments or classes.

    Such transactions then run one at a time, and `Pool.revision` tells caches of each.
    """
    Pool.objects.filter(pk=campaign.pk).update(revision=F("revision") + 1)


def pool_revision(campaign: Campaign) -> int:
    return Pool.objects.values_list("revision", flat=True).get(pk=campaign.pk)
