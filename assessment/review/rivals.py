"""Annotators who searched for the same entity, and the fills on which they differ."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from django.db.models import Exists, OuterRef, QuerySet

from annotator.campaigns.models import Campaign
from annotator.fills.checks import fold
from annotator.kbp.records import ACCEPTED
from annotator.kits.models import Ending, Kit
from assessment.pool.models import UNJUDGED, Item, Response
from assessment.review.docket import Opinion
from core.people.models import User


class Offer(NamedTuple):
    """A pool item that an annotator gave."""

    person: int
    digest: str
    filler: str
    verdict: str
    answer_class: int | None


def complete_kits(campaign: Campaign) -> QuerySet[Kit]:
    """A kit that was handed on half done says nothing of what its annotator would have found."""
    kits = campaign.kits.filter(practice=False, finished__isnull=False)
    return kits.exclude(ending=Ending.REASSIGNED)


class Rivals:
    def __init__(self, campaign: Campaign, items: Collection[Item] | None = None) -> None:
        """With `items`, only their queries and slots are read."""
        self.campaign = campaign
        kits = complete_kits(campaign)
        runs = campaign.runs.filter(annotator__isnull=False, withdrawn=False)
        responses = Response.objects.order_by("item")
        if items is None:
            responses = responses.filter(run__in=list(runs))
        else:
            queries, slots = {item.query_id for item in items}, {item.slot for item in items}
            kits = kits.filter(query__in=queries)
            # Given a list of runs, SQLite would read all their responses.
            is_manual = Exists(runs.filter(pk=OuterRef("run")))
            responses = responses.filter(is_manual, item__query__in=queries, item__slot__in=slots)
        self.searchers: defaultdict[int, set[int]] = defaultdict(set)
        for query, person in kits.values_list("query", "annotator"):
            self.searchers[query].add(person)
        self.offers: defaultdict[tuple[int, str], list[Offer]] = defaultdict(list)
        columns = (f"item__{name}" for name in Offer._fields[1:])
        for query, slot, *offer in responses.values_list(
            "item__query", "item__slot", "run__annotator", *columns
        ):
            self.offers[query, slot].append(Offer(*offer))

    def competing(self) -> list[str]:
        """Unjudged fills that another annotator lacks, and accepted rivals in a one-answer slot."""
        found = []
        for (query, name), offers in sorted(self.offers.items()):
            givers = defaultdict(set)
            for offer in offers:
                givers[fold(offer.filler)].add(offer.person)
            slot = self.campaign.rules.slots.get(name)
            classes = {offer.answer_class for offer in offers} - {None}
            clash = slot and slot.single and len(classes) > 1 and len(givers) > 1
            found += [
                offer.digest
                for offer in offers
                if (
                    offer.verdict == UNJUDGED and self.searchers[query] - givers[fold(offer.filler)]
                )
                or (offer.verdict in ACCEPTED and clash)
            ]
        return list(dict.fromkeys(found))

    def people(self) -> dict[int, User]:
        givers = {offer.person for offers in self.offers.values() for offer in offers}
        return User.objects.in_bulk(givers.union(*self.searchers.values()))

    def opinions(
        self, query: int, slot: str, digest: str, people: dict[int, User]
    ) -> list[Opinion]:
        """What each annotator of the entity put in the slot, if one of them gave this item."""
        offers = self.offers.get((query, slot), [])
        words = next((fold(offer.filler) for offer in offers if offer.digest == digest), None)
        if words is None:
            return []
        opinions = []
        for person in sorted(self.searchers[query] | {offer.person for offer in offers}):
            theirs = [offer for offer in offers if offer.person == person]
            others = [f"“{offer.filler}”" for offer in theirs if fold(offer.filler) != words]
            if any(offer.digest == digest for offer in theirs):
                answer, tone = "Gave it", "good"
            elif len(others) < len(theirs):
                answer, tone = "Gave it, other evidence", "good"
            else:
                answer, tone = "Gave another" if others else "Gave none", ""
            notes = ["Annotator", *([f"Other fills: {', '.join(others)}"] if others else [])]
            opinions.append(Opinion(person, str(people[person]), answer, tone, notes))
        return opinions
