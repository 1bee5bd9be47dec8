"""Putting runs into the pool. Callers hold `lock_pool`."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet

from annotator.campaigns.models import Campaign
from annotator.kbp import records
from assessment.pool.digests import digest_of
from assessment.pool.items import items_after, last_item_id
from assessment.pool.models import UNJUDGED, Item, Judgment, Purpose, Response, Run, Seat
from assessment.pool.scope import MOST_LISTED, within
from assessment.pool.signals import runs_changed
from core.database import in_batches, insert_rows
from core.prepared import Given, Prepared


@Prepared
def _ids() -> QuerySet[Any, Any]:
    items = Item.objects.filter(campaign=Given("campaign"), digest__in=Given("digests"))
    return items.values_list("digest", "pk")


def pool_answers(
    campaign: Campaign, answers: Iterable[records.Answer]
) -> dict[records.Answer, int]:
    """The item id of each answer, adding the items that are new."""
    ids, new = {}, []
    for batch in in_batches(dict.fromkeys(answers)):
        by_digest = {digest_of(answer): answer for answer in batch}
        for digest, pk in _ids(campaign=campaign.pk, digests=list(by_digest)):
            ids[by_digest.pop(digest)] = pk
        new += [(answer, digest) for digest, answer in by_digest.items()]
    query_ids = dict(campaign.queries.values_list("code", "pk"))
    last_id = last_item_id()
    # Sorted, so that the queue is in a sensible order, and hides runs, even before it is ranked.
    new.sort()
    insert_rows(
        Item,
        ("campaign_id", "digest", "query_id", *records.Answer._fields[1:]),
        ((campaign.pk, digest, query_ids[answer.query], *answer[1:]) for answer, digest in new),
    )
    added = items_after(campaign.pk, last_id).order_by("pk").values_list("pk", flat=True)
    ids.update(zip((answer for answer, _ in new), added, strict=True))
    return ids


def set_responses(campaign: Campaign, runs: dict[Run, Sequence[records.Response]]) -> None:
    """Make these the responses of the saved runs, in place of any that they had."""
    answers = (response.answer for responses in runs.values() for response in responses)
    item_ids = pool_answers(campaign, answers)
    earlier = Response.objects.filter(run__in=runs)
    changed = None
    if sum(map(len, runs.values())) <= MOST_LISTED:
        lines = {(run.pk, item_ids[one.answer]) for run in runs for one in runs[run]}
        changed = {item for _, item in lines ^ set(earlier.values_list("run", "item"))}
    earlier.delete()
    insert_rows(
        Response,
        ("run_id", "item_id", "line", "confidence"),
        (
            (run.pk, item_ids[answer], line, confidence)
            for run, responses in runs.items()
            for answer, confidence, line in responses
        ),
    )
    seat_items(campaign, changed)


def seat_items(campaign: Campaign, changed: Collection[int] | None = None) -> None:
    """Queue each unjudged item that a run gives, and unseat those that none does.

    `changed` are the ids of the only items that may need it.
    """
    given = Response.objects.filter(run__withdrawn=False)
    judged = Judgment.objects.filter(item=OuterRef("item"))
    Seat.objects.filter(
        within(campaign, changed),
        ~Exists(given.filter(item=OuterRef("item"))),
        ~Exists(judged),
        done=False,
    ).delete()
    seat_unjudged(campaign, Item.objects.filter(within(campaign, changed, "pk")).given())
    runs_changed.send(Run, campaign=campaign, changed=changed)


def seat_unjudged(campaign: Campaign, items: QuerySet[Item]) -> None:
    """Open a production seat on each of these that is unjudged and has none."""
    seated = Seat.objects.filter(item=OuterRef("pk"), purpose=Purpose.PRODUCTION, done=False)
    item_ids = sorted(items.filter(~Exists(seated), verdict=UNJUDGED).values_list("pk", flat=True))
    insert_rows(Seat, ("campaign_id", "item_id"), ((campaign.pk, pk) for pk in item_ids))
