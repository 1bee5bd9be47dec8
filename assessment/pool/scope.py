from collections.abc import Collection

from django.db.models import Q

from annotator.campaigns.models import Campaign

MOST_LISTED = 10_000


def within(campaign: Campaign, items: Collection[int] | None, field: str = "item") -> Q:
    """The rows of these items of the campaign or, if they are many or unknown, of all its items.

    A list is not joined by the campaign, by whose index SQLite would read the whole pool.
    """
    if items is None or len(items) > MOST_LISTED:
        return Q(campaign=campaign)
    return Q(**{f"{field}__in": items})
