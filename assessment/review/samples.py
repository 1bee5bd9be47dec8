"""Quality control: a share of the judged items goes back, blind, to another assessor."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from math import ceil

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from annotator.campaigns.models import Campaign, Member, Role
from annotator.kbp.records import NOT_ASSESSED
from assessment.agreement.overlap import FRONT, SEATED, lot
from assessment.judging.barriers import tested_items
from assessment.methods.agreement.estimate import Estimate, proportion
from assessment.ordering.reports import doubted_items
from assessment.pool.locking import hold_pool
from assessment.pool.models import VERDICTS, Judgment, Purpose, Seat
from assessment.review.models import Sample, Sampled
from core.database import in_batches, insert_rows
from core.faults import Conflict, Refused
from core.people.models import User

DEFAULT_SHARE = 0.5


@dataclass(frozen=True)
class SampleRow:
    """`confirmed` is the share of the reviews that gave the verdict that stood."""

    id: int
    at: datetime
    target: str
    share: float
    items: int
    reviewed: int
    differing: int
    confirmed: Estimate


@transaction.atomic
def draw_sample(
    share: float = DEFAULT_SHARE,
    *,
    assessor: User | None = None,
    slot: str = "",
    verdict: str = "",
    doubted: bool = False,
    actor: Member,
    now: datetime | None = None,
) -> Sample:
    """Bring the sampled share of the targeted items up to `share`. No item is drawn twice."""
    actor.require(Role.COORDINATOR)
    campaign = actor.campaign
    if not 0 < share <= 1:
        raise Refused("A sample's share is above 0 and at most 1.")
    if slot and slot not in campaign.rules.slots:
        raise Refused(f"The campaign has no slot {slot}.")
    if verdict and verdict not in VERDICTS:
        raise Refused(f"A verdict is one of {', '.join(VERDICTS)}.")
    hold_pool(campaign)
    sample = Sample(
        campaign=campaign,
        share=share,
        assessor=assessor,
        slot=slot,
        verdict=verdict,
        doubted=doubted,
        at=now or timezone.now(),
    )
    drawn = _draw(sample)
    sample.save()
    insert_rows(Sampled, ("sample_id", "item_id", "verdict"), ((sample.pk, *row) for row in drawn))
    insert_rows(
        Seat,
        ("campaign_id", "item_id", "purpose", "rank"),
        ((campaign.pk, item, Purpose.REVIEW.value, FRONT) for item, _ in drawn),
    )
    actor.log("sample.drawn", target=_target(sample), share=share, items=len(drawn))
    return sample


def _draw(sample: Sample) -> list[tuple[int, str]]:
    """Each item with its standing verdict. What is disputed or decided needs no sample."""
    campaign = sample.campaign
    targets = {"assessor": sample.assessor, "item__slot": sample.slot, "verdict": sample.verdict}
    judgments = Judgment.objects.current().filter(
        campaign=campaign,
        purpose__in=SEATED,
        **{column: value for column, value in targets.items() if value},
    )
    rows = judgments.exclude(verdict=NOT_ASSESSED).values_list(
        "item", "item__digest", "item__verdict", "item__standing__purpose"
    )
    before = set(Sampled.objects.filter(sample__campaign=campaign).values_list("item", flat=True))
    tested = tested_items(campaign)
    items = {
        item: (digest, verdict)
        for item, digest, verdict, stands_by in rows
        if item in before
        or (verdict in VERDICTS and stands_by != Purpose.ADJUDICATION and item not in tested)
    }
    if sample.doubted:
        order = [item for item in doubted_items(campaign) if item in items]
        wanted = len(set(order[: ceil(sample.share * len(order))]) - before)
    else:
        order = sorted(items, key=lambda item: lot(f"{campaign.name} review", items[item][0]))
        wanted = ceil(round(sample.share * len(order), 6)) - len(before & items.keys())
    if not order:
        advice = " Update the Estimates to find the model's doubts." if sample.doubted else ""
        raise Refused(f"No judgment fits this sample.{advice}")
    if wanted <= 0:
        raise Conflict(f"Earlier samples already cover {sample.share:.0%} of these judgments.")
    chosen = [item for item in order if item not in before][:wanted]
    return [(item, items[item][1]) for item in sorted(chosen)]


@transaction.atomic
def stop_sample(sample_id: int, *, actor: Member) -> None:
    """Take back what nobody has reviewed or is reviewing. A later sample may draw it again."""
    actor.require(Role.COORDINATOR)
    hold_pool(actor.campaign)
    sample = actor.campaign.samples.get(pk=sample_id)
    open_seats = actor.campaign.seats.filter(purpose=Purpose.REVIEW, done=False)
    seats = open_seats.exclude(lease_ends__gt=timezone.now())
    taken_back = list(seats.filter(item__sampled__sample=sample).values_list("pk", "item"))
    for batch in in_batches(taken_back):
        seat_ids, item_ids = zip(*batch, strict=True)
        Seat.objects.filter(pk__in=seat_ids).delete()
        Sampled.objects.filter(item__in=item_ids).delete()
    actor.log("sample.stopped", target=_target(sample), items=len(taken_back))
    if not sample.drawn.exists():
        sample.delete()


def sample_rows(campaign: Campaign) -> list[SampleRow]:
    drawn = Sampled.objects.filter(sample__campaign=campaign)
    sizes = Counter(drawn.values_list("sample", flat=True))
    reviews = _reviews(campaign).values_list(
        "item__sampled__sample", "verdict", "item__sampled__verdict"
    )
    outcomes = Counter((sample, said == stood) for sample, said, stood in reviews)
    return [
        SampleRow(
            sample.pk,
            sample.at,
            _target(sample),
            sample.share,
            sizes[sample.pk],
            reviewed := outcomes[sample.pk, True] + outcomes[sample.pk, False],
            outcomes[sample.pk, False],
            proportion(outcomes[sample.pk, True], reviewed, "Nothing is reviewed yet."),
        )
        for sample in campaign.samples.select_related("assessor").order_by("-pk")
    ]


def differing_keys(campaign: Campaign, sample_id: int) -> list[str]:
    reviews = _reviews(campaign).filter(item__sampled__sample=campaign.samples.get(pk=sample_id))
    differing = reviews.exclude(verdict=F("item__sampled__verdict")).order_by("item")
    return list(differing.values_list("item__digest", flat=True))


def _reviews(campaign: Campaign) -> QuerySet[Judgment]:
    return Judgment.objects.current().filter(campaign=campaign, purpose=Purpose.REVIEW)


def _target(sample: Sample) -> str:
    parts = [
        sample.doubted and "most doubted by the model",
        sample.verdict and f"judged {VERDICTS[sample.verdict]}",
        sample.assessor and f"by {sample.assessor}",
        sample.slot and f"in {sample.slot}",
    ]
    target = ", ".join(part for part in parts if part) or "random"
    return target[0].upper() + target[1:]
