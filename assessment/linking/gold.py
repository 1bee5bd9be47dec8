"""A linking campaign's votes, and the gold standard that follows from them."""

from collections import defaultdict
from dataclasses import dataclass

from annotator.campaigns.models import Campaign
from annotator.kbp.links import GENRE_CODES, GoldLink, write_gold
from annotator.links.groups import with_genres
from annotator.links.models import Link
from assessment.linking.models import Ruling
from assessment.methods.link_gold import Standing, Verdict, Vote, standings
from core.downloads import Download

NOT_LINKED = Standing("", "", "")


@dataclass(frozen=True)
class Linked:
    """A query, what its annotators said, and what stands. `genre` is a code such as NW."""

    code: str
    name: str
    genre: str
    votes: list[Vote]
    link: str
    entity_type: str
    dispute: str
    web_search: bool
    awaited: bool  # someone's kit for it has yet to be finished


def linked_queries(campaign: Campaign) -> dict[str, Linked]:
    """Links count once their kit has been finished. Practice never does."""
    links = Link.objects.filter(
        kit__campaign=campaign, kit__practice=False, kit__finished__isnull=False, current=True
    ).exclude(link="")
    by_person: dict[str, dict[int, Vote]] = defaultdict(dict)
    for code, *said in links.values_list("query__code", "kit__annotator", *Vote._fields[1:]):
        by_person[code][said[0]] = Vote(*said)
    votes = {code: list(own.values()) for code, own in by_person.items()}
    genres: dict[str, str] = {}
    verdicts, searched = {}, set()
    for code, genre, web_search, link, kind, same_as, cluster in Ruling.objects.filter(
        query__campaign=campaign
    ).values_list(
        "query__code", "genre", "web_search", "link", "entity_type", "same_as__code", "cluster"
    ):
        verdicts[code] = Verdict(link, kind, same_as or "", cluster)
        genres[code] = genre or genres.get(code, "")
        if web_search:
            searched.add(code)
    standing = standings(votes, verdicts)
    queries = with_genres(campaign).values_list("code", "name", "genre", "entity_type")
    unfinished = campaign.kits.filter(practice=False, finished=None)
    awaited = {name.lower() for name in unfinished.values_list("query__name", flat=True)}
    linked = {}
    for code, name, genre, chosen_as in queries:
        own = votes.get(code, [])
        link, kind, dispute = standing.get(code, NOT_LINKED)
        linked[code] = Linked(
            code,
            name,
            genres.get(code) or GENRE_CODES.get(genre) or (genre or "").upper(),
            own,
            link,
            kind or chosen_as,
            dispute,
            code in searched or any(vote.web_search for vote in own),
            name.lower() in awaited and code not in verdicts,
        )
    return linked


def gold_links(linked: dict[str, Linked]) -> dict[str, GoldLink]:
    return {
        code: GoldLink(code, query.link, query.entity_type, query.genre, query.web_search)
        for code, query in linked.items()
        if query.link
    }


@dataclass(frozen=True)
class GoldState:
    """The gold file holds the `outvoted`, which await a ruling, and those that await a kit."""

    queries: int
    settled: int
    unlinked: int
    tied: int
    outvoted: int
    awaited: int
    provisional: bool


def gold_state(linked: dict[str, Linked]) -> GoldState:
    settled = sum(bool(query.link) for query in linked.values())
    tied = sum(bool(query.dispute and not query.link) for query in linked.values())
    outvoted = sum(bool(query.dispute and query.link) for query in linked.values())
    missing = len(linked) - settled
    awaited = sum(query.awaited for query in linked.values() if query.link)
    provisional = missing + outvoted + awaited > 0
    return GoldState(len(linked), settled, missing - tied, tied, outvoted, awaited, provisional)


def gold_file(campaign: Campaign) -> Download:
    linked = linked_queries(campaign)
    state = "-provisional" if gold_state(linked).provisional else ""
    return Download(f"{campaign.name}-gold{state}.tab", write_gold(gold_links(linked).values()))
