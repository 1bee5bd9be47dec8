from collections import Counter, defaultdict
from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from annotator.assignments.spread import MAX_OVERLAP, spread


def teams_of(pairs):
    teams = defaultdict(list)
    for entity, person in pairs:
        teams[entity].append(person)
    return teams


@given(
    st.integers(1, 15),
    st.lists(st.sampled_from(["", "north", "south", "east"]), min_size=1, max_size=8),
    st.integers(1, MAX_OVERLAP),
)
def test_each_entity_gets_the_overlap_and_loads_differ_by_one_at_most(entities, places, overlap):
    sites = dict(enumerate(places))
    overlap = min(overlap, len(sites))
    pairs = spread(dict.fromkeys(range(entities), ()), list(sites), sites, overlap)

    assert len(set(pairs)) == len(pairs)
    assert [len(team) for team in teams_of(pairs).values()] == [overlap] * entities
    load = Counter(person for _, person in pairs)
    assert max(load.values()) - min(load[person] for person in sites) <= 1


@given(st.lists(st.sets(st.integers(0, 5), max_size=4), max_size=10), st.integers(1, 4))
def test_kits_that_exist_stay_and_count(held, overlap):
    holders = dict(enumerate(held))
    teams = teams_of(spread(holders, [0, 1, 2, 3], {}, overlap))
    for entity, before in holders.items():
        assert not before & set(teams[entity])
        assert len(before) + len(teams[entity]) == max(overlap, len(before))


@given(st.integers(3, 5), st.integers(1, 3), st.integers(4, 24))
def test_sites_take_turns_with_each_other(site_count, site_size, entities):
    sites = {person: f"site {person % site_count}" for person in range(site_count * site_size)}
    teams = teams_of(spread(dict.fromkeys(range(entities), ()), list(sites), sites, 2))

    met = Counter(frozenset(sites[person] for person in team) for team in teams.values())
    possible = [frozenset(pair) for pair in combinations(set(sites.values()), 2)]
    assert set(met) <= set(possible)
    assert max(met.values()) - min(met[pair] for pair in possible) <= 2


def test_a_newcomer_gets_the_new_work():
    holders = {1: [7], 2: [7], 3: [], 4: []}
    assert spread(holders, [7, 8], {}, 1) == [(3, 8), (4, 8)]
