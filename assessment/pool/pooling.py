"""Putting runs into the pool. Callers hold `lock_pool`."""

from collections.abc import Iterable, Sequence

from django.db.models import Exists, Max, OuterRef, QuerySet

from annotator.campaigns.models import Campaign
from annotator.kbp import records
from assessment.pool.digests import digest_of
from assessment.pool.models import UNJUDGED, Item, Judgment, Purpose, Response, Run, Seat
from assessment.pool.signals import runs_changed
from core.database import in_batches, insert_rows


def pool_answers(
    campaign: Campaign, answers: Iterable[records.Answer]
) -> dict[records.Answer, int]:
    """The item id of each answer, adding the items that are new."""
    by_digest = {digest_of(answer): answer for answer in dict.fromkeys(answers)}
    ids: dict[str, int] = {}
    for batch in in_batches(by_digest):
        ids.update(campaign.items.filter(digest__in=batch).values_list("digest", "pk"))
    query_ids = dict(campaign.queries.values_list("code", "pk"))
    last_id = Item.objects.aggregate(last=Max("pk"))["last"] or 0
    # Sorted, so that the queue is in a sensible order, and hides runs, even before it is ranked.
    new = sorted((answer, digest) for digest, answer in by_digest.items() if digest not in ids)
    insert_rows(
        Item,
        ("campaign_id", "digest", "query_id", *records.Answer._fields[1:]),
        ((campaign.pk, digest, query_ids[answer.query], *answer[1:]) for answer, digest in new),
    )
    added = Item.objects.filter(pk__gt=last_id).values_list("campaign", "digest", "pk")
    ids.update((digest, pk) for campaign_id, digest, pk in added if campaign_id == campaign.pk)
    return {answer: ids[digest] for digest, answer in by_digest.items()}


def set_responses(campaign: Campaign, runs: dict[Run, Sequence[records.Response]]) -> None:
    """Make these the responses of the saved runs, in place of any that they had."""
    answers = (response.answer for responses in runs.values() for response in responses)
    item_ids = pool_answers(campaign, answers)
    Response.objects.filter(run__in=runs).delete()
    insert_rows(
        Response,
        ("run_id", "item_id", "line", "confidence"),
        (
            (run.pk, item_ids[answer], line, confidence)
            for run, responses in runs.items()
            for answer, confidence, line in responses
        ),
    )
    seat_items(campaign)


def seat_items(campaign: Campaign) -> None:
    """Queue each unjudged item that a run gives, and unseat those that none does."""
    given = Response.objects.filter(run__withdrawn=False)
    judged = Judgment.objects.filter(item=OuterRef("item"))
    campaign.seats.filter(
        ~Exists(given.filter(item=OuterRef("item"))), ~Exists(judged), done=False
    ).delete()
    seat_unjudged(campaign, campaign.items.given())
    runs_changed.send(Run, campaign=campaign)


def seat_unjudged(campaign: Campaign, items: QuerySet[Item]) -> None:
    """Open a production seat on each of these that is unjudged and has none."""
    seated = Seat.objects.filter(item=OuterRef("pk"), purpose=Purpose.PRODUCTION, done=False)
    item_ids = sorted(items.filter(~Exists(seated), verdict=UNJUDGED).values_list("pk", flat=True))
    insert_rows(Seat, ("campaign_id", "item_id"), ((campaign.pk, pk) for pk in item_ids))
