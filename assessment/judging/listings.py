"""A person's own judgments, and the coordinator's view of the whole pool."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from django.db.models import QuerySet

from annotator.campaigns.models import Campaign, Member
from assessment.judging.actions import version_of
from assessment.judging.cards import Card, cards_of
from assessment.judging.finding import APART, find_items, find_judgments
from assessment.pool.items import find_item, no_such_item
from assessment.pool.models import Item, Judgment, Pool
from core.paging import Paged, paged
from core.prepared import Given, Prepared


@dataclass(frozen=True)
class OwnJudgment:
    """`outdated` is true if the slot's guideline has changed since."""

    item: str
    query: str
    entity: str
    slot: str
    filler: str
    verdict: str
    justification: str
    comment: str
    flagged: bool
    at: datetime
    version: str
    outdated: bool


@dataclass(frozen=True)
class Revision:
    card: Card
    judgment: OwnJudgment


@dataclass(frozen=True)
class ItemRow:
    item: str
    query: str
    entity: str
    slot: str
    filler: str
    docid: str
    verdict: str
    class_label: str | None


def _own_judgments(judgments: QuerySet[Judgment], campaign: Campaign) -> list[OwnJudgment]:
    rows = judgments.order_by("-pk").values_list(
        *("item__digest", "item__query__code", "item__query__name", "item__slot", "item__filler"),
        *("verdict", "justification", "comment", "flagged", "at", "pk", "key", "guideline_version"),
    )
    return [
        OwnJudgment(  # type: ignore[call-arg]
            *row[:10], version_of(*row[10:12]), row[12] < campaign.guideline_version(row[3])
        )
        for row in rows
    ]


def history_rows(
    member: Member, page: int, text: str = "", verdict: str = "", flagged: bool = False
) -> Paged[OwnJudgment]:
    ids: Paged[Any] = paged(find_judgments(member, text, verdict, flagged), page)
    rows = _own_judgments(Judgment.objects.filter(pk__in=ids.rows), member.campaign)
    return replace(ids, rows=rows)


def revision_of(digest: str, member: Member) -> Revision:
    item = find_item(member.campaign, digest)
    own = Judgment.objects.current().filter(item=item.id, assessor=member.user)
    for judgment in _own_judgments(own.exclude(purpose__in=APART), member.campaign):
        return Revision(cards_of([item], member)[0], judgment)
    raise no_such_item()


@Prepared
def _item_rows() -> QuerySet[Any, Any]:
    items = Item.objects.filter(pk__in=Given("ids")).order_by("pk")
    return items.values_list(
        *("digest", "query__code", "query__name", "slot", "filler", "docid", "verdict"),
        "answer_class__label",
    )


def item_rows(campaign: Campaign, page: int, text: str) -> Paged[ItemRow]:
    ids: Paged[Any] = paged(find_items(campaign, text), page)
    return replace(ids, rows=[ItemRow(*row) for row in _item_rows(ids=ids.rows)])


@dataclass(frozen=True)
class DeskFacts:
    """What holds for every item of the campaign, and the person's own count."""

    judges_justification: bool
    allows_unsure: bool
    judged: int


def desk_facts(member: Member) -> DeskFacts:
    return DeskFacts(
        member.campaign.rules.judges_justification,
        Pool.objects.get(pk=member.campaign_id).allows_unsure,
        len(find_judgments(member, "", "", False)),
    )
