"""The classes that assessors chose blind, pair by pair."""

from collections import defaultdict
from collections.abc import Hashable, Mapping
from itertools import combinations

from annotator.campaigns.models import Campaign
from annotator.kbp.records import ACCEPTED
from assessment.agreement.judged import Judged
from assessment.pool.models import Placement

Pair = tuple[int, int]
Grouping = dict[int, tuple[Hashable, Hashable]]


def groupings_by_pair(
    campaign: Campaign, judged: Mapping[int, Judged]
) -> dict[Pair, list[Grouping]]:
    """For each query and slot, the items that both accepted and placed.

    A slot with one such item is left out, since there the two could not differ.
    """
    if not judged:
        return {}
    placements = Placement.objects.filter(item__campaign=campaign, settles=False, on_gold=False)
    placed: defaultdict[int, dict[int, int | None]] = defaultdict(dict)
    queries = {}
    for item, query, person, chosen in placements.order_by("pk").values_list(
        "item", "item__query", "assessor", "answer_class"
    ):
        if item in judged:
            placed[item][person] = chosen
            queries[item] = query

    found: defaultdict[tuple[Pair, int, str], Grouping] = defaultdict(dict)
    for item, classes in placed.items():
        slot, _, votes = judged[item]
        people = [who for who, verdict in votes if verdict in ACCEPTED and classes.get(who)]
        for first, second in combinations(people, 2):
            found[(first, second), queries[item], slot][item] = classes[first], classes[second]
    by_pair = defaultdict(list)
    for (pair, _, _), grouping in found.items():
        if len(grouping) > 1:
            by_pair[pair].append(grouping)
    return by_pair
