"""Deciding who annotates what: a chosen overlap, an even load, and sites paired in turn."""

import random
from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Mapping
from itertools import combinations

MAX_OVERLAP = 6
SWAPS_FOR_EACH_KIT = 40
MAX_SWAPS = 40_000


class Pairings:
    """How often each two people, and each two sites, share an entity."""

    def __init__(self, sites: Mapping[int, str]) -> None:
        self.sites = sites
        self.counts: Counter[tuple[str, frozenset[Hashable]]] = Counter()

    def add(self, person: int, partners: Iterable[int], step: int = 1) -> tuple[int, int, int]:
        """Pair a person with these or, with a step of -1, part them. Returns the change in cost.

        Costs compare in order: pairs within a site, repeats of two sites, repeats of two people.
        """
        within = site_repeats = people_repeats = 0
        for partner in partners:
            # Someone with no site is a site of their own.
            sites = frozenset(self.sites.get(one) or one for one in (person, partner))
            within += step * (len(sites) == 1)
            site_repeats += self.count(("sites", sites), step)
            people_repeats += self.count(("people", frozenset((person, partner))), step)
        return within, site_repeats, people_repeats

    def count(self, pair: tuple[str, frozenset[Hashable]], step: int) -> int:
        before = self.counts[pair]
        self.counts[pair] += step
        return (before + step) ** 2 - before**2

    def cost(self, person: int, partners: Collection[int]) -> tuple[int, int, int]:
        cost = self.add(person, partners)
        self.add(person, partners, -1)
        return cost

    def replace(self, team: set[int], leaving: int, joining: int) -> list[tuple[int, int, int]]:
        team.remove(leaving)
        changes = [self.add(leaving, team, -1), self.add(joining, team)]
        team.add(joining)
        return changes


def spread(
    holders: Mapping[int, Collection[int]],
    people: Collection[int],
    sites: Mapping[int, str],
    overlap: int,
    barred: Collection[tuple[int, int]] = (),
) -> list[tuple[int, int]]:
    """The (entity, person) pairs that bring each entity up to `overlap` holders.

    `holders` is who has each entity already; that work stays, and counts towards their load.
    `barred` pairs are never made.
    """
    teams = {entity: set(held) for entity, held in holders.items()}
    load = Counter(person for team in teams.values() for person in team)
    pairings = Pairings(sites)
    for team in teams.values():
        for person, partner in combinations(team, 2):
            pairings.add(person, [partner])

    added = []
    # Entities with fewer people left to choose from go first.
    for entity, team in sorted(teams.items(), key=lambda entry: -len(entry[1])):
        allowed = [one for one in people if (entity, one) not in barred]
        while len(team) < overlap and (free := [one for one in allowed if one not in team]):
            least = min(load[one] for one in free)
            idle = [one for one in free if load[one] == least]
            _, person = min((pairings.cost(one, team), one) for one in idle)
            pairings.add(person, team)
            team.add(person)
            load[person] += 1
            added.append((entity, person))
    if overlap > 1:
        vary_pairs(added, teams, pairings, barred)
    return sorted(added)


def vary_pairs(
    added: list[tuple[int, int]],
    teams: dict[int, set[int]],
    pairings: Pairings,
    barred: Collection[tuple[int, int]],
) -> None:
    """Trading two kits leaves everyone's load as it is, so keep each trade that does no harm."""
    chance = random.Random(0)
    for _ in range(min(SWAPS_FOR_EACH_KIT * len(added), MAX_SWAPS)):
        first, second = chance.randrange(len(added)), chance.randrange(len(added))
        (here, one), (there, other) = added[first], added[second]
        if one in teams[there] or other in teams[here]:
            continue
        if (there, one) in barred or (here, other) in barred:
            continue
        changes = pairings.replace(teams[here], one, other)
        changes += pairings.replace(teams[there], other, one)
        if tuple(map(sum, zip(*changes, strict=True))) <= (0, 0, 0):
            added[first], added[second] = (here, other), (there, one)
        else:
            pairings.replace(teams[here], other, one)
            pairings.replace(teams[there], one, other)
