"""Finding responses by their words.

Items never change and judgments are only added, so each process keeps what it has read of them and
asks only for newer rows. That is several times as fast as LIKE, and folds case and accents alike on
both databases.
"""

from array import array
from collections.abc import Sequence
from datetime import datetime
from functools import lru_cache
from threading import Lock
from typing import NamedTuple

from annotator.campaigns.models import Campaign, Member
from assessment.pool.items import items_after
from assessment.pool.models import Judgment, Purpose
from core.database import in_batches
from search.engine.words import fold, words_of

# Judgments that are no part of a person's history: the test has its own page, as has review.
APART = (Purpose.QUALIFICATION, Purpose.ADJUDICATION)
ITEMS_A_SHEET = 200


class Latest(NamedTuple):
    judgment: int
    verdict: str
    flagged: bool


class Words:
    """The filler, entity and slot of each item of a campaign, folded.

    A sheet has the ids of many items and a line for each, so that one search can rule them all out.
    """

    def __init__(self, campaign_id: int) -> None:
        self.campaign_id = campaign_id
        self.sheets: list[tuple[Sequence[int], str]] = []
        self.last = 0
        self.lock = Lock()

    def read(self) -> list[tuple[Sequence[int], str]]:
        with self.lock:
            added = items_after(self.campaign_id, self.last).order_by("pk")
            rows = added.values_list("pk", "filler", "query__name", "slot")
            for batch in in_batches(rows.iterator(), ITEMS_A_SHEET):
                lines = "\n".join(
                    fold(f"{filler} {name} {slot}") for _, filler, name, slot in batch
                )
                self.sheets.append((array("q", [row[0] for row in batch]), lines))
                self.last = batch[-1][0]
            return self.sheets.copy()


class History:
    """What one person now says of each item, oldest first."""

    def __init__(self, campaign_id: int, user_id: int) -> None:
        self.rows = Judgment.objects.filter(campaign=campaign_id).exclude(purpose__in=APART)
        self.user_id = user_id
        self.said: dict[int, Latest] = {}
        self.last = 0
        self.lock = Lock()

    def read(self) -> dict[int, Latest]:
        with self.lock:
            added = self.rows.filter(assessor=self.user_id, pk__gt=self.last).order_by("pk")
            for item, pk, verdict, flagged in added.values_list("item", "pk", "verdict", "flagged"):
                self.said.pop(item, None)
                if verdict:
                    self.said[item] = Latest(pk, verdict, flagged)
                self.last = pk
            return self.said.copy()


# `created` tells a campaign from one with the same id in another database.
@lru_cache(maxsize=4)
def _words(campaign_id: int, created: datetime) -> Words:
    return Words(campaign_id)


@lru_cache(maxsize=32)
def _history(campaign_id: int, created: datetime, user_id: int) -> History:
    return History(campaign_id, user_id)


def find_items(campaign: Campaign, text: str) -> list[int]:
    """The ids of the items whose filler, entity and slot hold each word of the text."""
    words = set(words_of(text))
    found: list[int] = []
    for ids, lines in _words(campaign.pk, campaign.created).read():
        if not words:
            found += ids
        elif all(word in lines for word in words):
            fitting = list(zip(ids, lines.split("\n"), strict=True))
            for word in words:
                fitting = [one for one in fitting if word in one[1]]
            found += [pk for pk, _ in fitting]
    return found


def find_judgments(member: Member, text: str, verdict: str, flagged: bool) -> list[int]:
    """The ids of a person's current judgments that fit, newest first."""
    said = _history(member.campaign_id, member.campaign.created, member.user_id).read()
    if text:
        found = [said[pk] for pk in find_items(member.campaign, text) if pk in said]
    else:
        found = list(said.values())
    if verdict or flagged:
        found = [one for one in found if verdict in ("", one.verdict) and one.flagged >= flagged]
    return sorted([one[0] for one in found], reverse=True)
