"""Taking back judgments for their authors. Callers hold `lock_pool`."""

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from annotator.campaigns.models import Campaign
from assessment.pool.models import KEY_PURPOSES, UNJUDGED, Judgment, Purpose
from assessment.qualification.models import Attempt, Question
from core.database import insert_rows
from core.prepared import stored


def retract(campaign: Campaign, judgments: QuerySet[Judgment]) -> list[int]:
    """Add an undo to each. Returns the item of each."""
    rows = list(judgments.values_list("item", "assessor", "purpose", "pk", "item__slot"))
    same = (campaign.pk, UNJUDGED, stored(timezone.now()))
    insert_rows(
        Judgment,
        (
            *("item_id", "assessor_id", "purpose", "replaces_id", "guideline_version"),
            *("campaign_id", "verdict", "at"),
        ),
        ((*row, campaign.guideline_version(slot), *same) for *row, slot in rows),
    )
    return [row[0] for row in rows]


def retract_measures(campaign: Campaign, items: Q, person: int | None = None) -> None:
    """Clear gold and test turns, which would keep people from judging these items for the key.

    A test that is under way keeps its turns.
    """

    def turns(who: str) -> Q:
        asked = Question.objects.filter(
            item=OuterRef("item"),
            attempt__assessor=OuterRef(who),
            attempt__state=Attempt.State.OPEN,
        )
        under_way = Q(Exists(asked), purpose=Purpose.QUALIFICATION)
        whose = Q(**{who: person}) if person else Q()
        return items & whose & ~Q(purpose__in=KEY_PURPOSES) & ~under_way

    retract(campaign, Judgment.objects.current().filter(turns("assessor"), campaign=campaign))
    campaign.seats.filter(turns("holder")).delete()
