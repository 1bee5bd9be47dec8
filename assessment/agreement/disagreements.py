"""The items behind a figure of the assessors' agreement."""

from itertools import chain, permutations
from typing import Literal

from annotator.campaigns.models import Campaign
from assessment.agreement.assessors import pattern_of
from assessment.agreement.classes import groupings_by_pair
from assessment.agreement.judged import Judged, Scope, blind_judgments
from assessment.methods.agreement.classes import grouped_differently
from assessment.pool.models import UNSURE
from core.web.inputs import Paging

Verdict = Literal["", "C", "X", "R", "W", "U"]


class Behind(Scope, Paging):
    """`said` and `replied` are a cell of the confusion matrix, and `pattern` is like CCW."""

    about: Literal["verdicts", "classes", "overruled"] = "verdicts"
    said: Verdict = ""
    replied: Verdict = ""
    pattern: str = ""


def keys_behind(campaign: Campaign, behind: Behind) -> list[str]:
    """The items' keys in the review queue, by query and slot."""
    judgments = blind_judgments(campaign, behind.targeted)
    judged, chosen = judgments.within(behind), judgments.chosen(behind)
    if behind.about == "classes":
        groupings = chain(*groupings_by_pair(campaign, judged).values())
        found = {item for grouping in groupings for item in grouped_differently(grouping)}
    elif behind.about == "overruled":
        found = {
            item
            for item in judged.keys() & judgments.decided.keys()
            for person, verdict in judged[item].votes
            if verdict not in (UNSURE, judgments.decided[item]) and (not chosen or person in chosen)
        }
    else:
        matching = {one for one in set(judged.values()) if _matches(one, behind, chosen)}
        found = {item for item, one in judged.items() if one in matching}
    items = campaign.items.order_by("query", "slot", "pk").values_list("pk", "digest")
    return [digest for item, digest in items if item in found] if found else []


def _matches(one: Judged, behind: Behind, chosen: list[int]) -> bool:
    if behind.pattern:
        return pattern_of(one.verdicts) == behind.pattern
    if not (behind.said and behind.replied):
        return len(set(one.verdicts)) > 1
    if len(chosen) == 2:
        return dict(one.votes) == {chosen[0]: behind.said, chosen[1]: behind.replied}
    return (behind.said, behind.replied) in permutations(one.verdicts, 2)
