from django.db.models.signals import post_save
from django.dispatch import receiver

from annotator.campaigns.models import Campaign
from assessment.pool.models import Pool


@receiver(post_save, sender=Campaign)
def open_pool(instance: Campaign, created: bool, raw: bool, **_: object) -> None:
    if created and not raw:
        Pool.objects.create(campaign=instance)
