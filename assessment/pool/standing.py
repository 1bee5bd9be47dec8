"""The one rule by which judgments and placements become the key."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from django.db.models import QuerySet

from annotator.campaigns.models import Campaign
from annotator.kbp.records import ACCEPTED, NOT_ASSESSED
from assessment.pool.models import (
    DISPUTED,
    KEY_PURPOSES,
    UNJUDGED,
    UNSURE,
    Item,
    Judgment,
    Placement,
    Purpose,
)
from assessment.pool.signals import key_changed
from core.database import in_batches, update_rows
from core.prepared import Given, Prepared


class Vote(NamedTuple):
    id: int
    assessor: int
    purpose: str
    verdict: str


class Placed(NamedTuple):
    assessor: int
    answer_class: int | None
    settles: bool


def standing_verdict(votes: Sequence[Vote]) -> tuple[str, Vote | None]:
    """From an item's current judgments, oldest first: its verdict, and the row that bears it.

    The last adjudication stands. Otherwise the commonest verdict does; a tie stays disputed, and
    so does an item of which everyone is unsure. A row that was not assessed yields to any other.
    """
    votes = [vote for vote in votes if vote.verdict != NOT_ASSESSED] or votes
    decided = [vote for vote in votes if vote.verdict != UNSURE]
    for vote in reversed(decided):
        if vote.purpose == Purpose.ADJUDICATION:
            return vote.verdict, vote
    leaders = Counter(vote.verdict for vote in decided).most_common(2)
    if not leaders or (len(leaders) == 2 and leaders[0][1] == leaders[1][1]):
        return DISPUTED if votes else UNJUDGED, None
    agreeing = [vote for vote in decided if vote.verdict == leaders[0][0]]
    return leaders[0][0], min(agreeing, key=_is_second)


def standing_class(
    standing: Vote, votes: Sequence[Vote], placements: Sequence[Placed]
) -> int | None:
    """Of an accepted item: the last word of the board or of the standing judgment's author.

    If they gave no class, the first assessor to accept the item speaks for them; else, anyone.
    """
    classed = [one for one in placements if one.answer_class]
    placers = {one.assessor for one in classed if not one.settles}
    accepting = sorted((vote for vote in votes if vote.verdict in ACCEPTED), key=_is_second)
    author = next((v.assessor for v in (standing, *accepting) if v.assessor in placers), None)
    chosen = [one for one in placements if one.settles or one.assessor == author] or classed
    return chosen[-1].answer_class if chosen else None


def _is_second(vote: Vote) -> bool:
    return vote.purpose != Purpose.PRODUCTION


@Prepared
def _votes() -> QuerySet[Any, Any]:
    judgments = Judgment.objects.current().filter(item__in=Given("items"), purpose__in=KEY_PURPOSES)
    return judgments.order_by("pk").values_list("item", *Vote._fields)


@Prepared
def _placements() -> QuerySet[Any, Any]:
    placements = Placement.objects.filter(item__in=Given("items"), on_gold=False)
    return placements.order_by("pk").values_list("item", *Placed._fields)


def refresh_standing(campaign: Campaign, item_ids: Iterable[int]) -> None:
    """Call after adding judgments or placements to these items, holding `lock_pool`."""
    update_rows(Item, ("verdict", "standing_id", "answer_class_id"), _standings(item_ids))
    key_changed.send(Item, campaign=campaign)


def _standings(item_ids: Iterable[int]) -> Iterator[tuple[str, int | None, int | None, int]]:
    """Each item's verdict, standing judgment and class, and then its id."""
    for batch in in_batches(item_ids):
        votes: defaultdict[int, list[Vote]] = defaultdict(list)
        for item_id, *vote in _votes(items=batch):
            votes[item_id].append(Vote(*vote))
        verdicts = {item_id: standing_verdict(votes[item_id]) for item_id in batch}

        placed: defaultdict[int, list[Placed]] = defaultdict(list)
        accepted = {
            pk: vote for pk, (_, vote) in verdicts.items() if vote and vote.verdict in ACCEPTED
        }
        for item_id, *placement in _placements(items=list(accepted)):
            placed[item_id].append(Placed(*placement))

        classes = {pk: standing_class(vote, votes[pk], placed[pk]) for pk, vote in accepted.items()}
        for item_id, (verdict, standing) in verdicts.items():
            yield verdict, standing.id if standing else None, classes.get(item_id), item_id
