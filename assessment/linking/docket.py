"""Disputed links, as cases of the review queue. A case's key is its query's id."""

from collections.abc import Sequence
from functools import cached_property

from annotator.campaigns.models import Member, Query
from annotator.kbp.links import NIL, is_nil
from annotator.known.entries import EntryRow, entry_row, find_entries
from annotator.links.groups import mention_spans
from assessment.linking.gold import Linked, linked_queries
from assessment.linking.models import Ruling
from assessment.methods.link_gold import GROUPING, LINK, TIED, TYPE, Vote
from assessment.review.docket import Brief, Case, Choice, Docket, Evidence, Opinion, Question
from core.faults import Refused
from core.people.models import User
from search.corpus.documents import raw_texts
from search.kb.finding import entities_by_id, get_entity
from search.kb.records import ENTITY_TYPES

# An answer of the form "NIL EL_0007" means the same NIL entity as that query.
SAME_AS = f"{NIL} "
MAX_GROUPS_SHOWN = 5
MAX_MATES_NAMED = 4
UNCHOSEN_CANDIDATES = 3
DESCRIPTION_LENGTH = 500


class LinkDocket(Docket):
    causes = {
        TIED: "No majority",
        LINK: "Links differ",
        TYPE: "Type unsettled",
        GROUPING: "NIL groups differ",
    }
    categories = {
        "namesake": "Confused with a namesake",
        "missed": "KB entry not found",
        "granularity": "Part taken for the whole",
        "metonymy": "Place taken for its team or government",
        "vague": "The document does not say",
        "slip": "Slip of the hand",
    }

    @cached_property
    def linked(self) -> dict[str, Linked]:
        return linked_queries(self.campaign)

    @cached_property
    def grouped(self) -> dict[tuple[int, str], list[str]]:
        """The queries in each person's NIL clusters."""
        clusters: dict[tuple[int, str], list[str]] = {}
        for query in self.linked.values():
            for vote in query.votes:
                if vote.cluster:
                    clusters.setdefault((vote.person, vote.cluster), []).append(query.code)
        return clusters

    def waiting(self) -> dict[str, str]:
        return {
            query.code: cause
            for cause in self.causes
            for query in self.linked.values()
            if query.dispute == cause
        }

    def cases(self, keys: Sequence[str]) -> list[Case]:
        queries = [self.linked[key] for key in keys if key in self.linked]
        votes = [vote for query in queries for vote in query.votes]
        people = User.objects.in_bulk({vote.person for vote in votes})
        links = {vote.link for vote in votes} | {query.link for query in queries}
        entries = entities_by_id(self.campaign.kb_id, links)

        def worded(link: str, entity_type: str) -> str:
            name = entries[link].name if link in entries else link
            return f"{name}, {entity_type or 'no type'}" if link else "Undecided"

        def opinion(query: Linked, vote: Vote) -> Opinion:
            notes = ["Used a web search"] * vote.web_search
            if mates := self._mates(query, vote):
                notes.append(f"The same entity as {_listed(mates)}")
            answer, tone = worded(vote.link, vote.entity_type), "warn" if vote.cluster else "info"
            return Opinion(vote.person, str(people[vote.person]), answer, tone, notes)

        return [
            Case(
                query.code,
                query.name,
                query.code,
                worded(query.link, query.entity_type),
                [opinion(query, vote) for vote in query.votes],
            )
            for query in queries
        ]

    def _mates(self, query: Linked, vote: Vote) -> list[str]:
        cluster = self.grouped.get((vote.person, vote.cluster), [])
        return [code for code in cluster if code != query.code]

    def _nil_groups(self, query: Linked) -> list[list[str]]:
        """The standing NIL clusters that it may join: its mates' first, then its namesakes'."""
        mates = [code for vote in query.votes for code in self._mates(query, vote)]
        name = query.name.casefold()
        namesakes = [code for code, other in self.linked.items() if other.name.casefold() == name]
        links = dict.fromkeys(self.linked[code].link for code in (query.code, *mates, *namesakes))
        groups: dict[str, list[str]] = {link: [] for link in links if is_nil(link)}
        for code, other in self.linked.items():
            if other.link in groups and code != query.code:
                groups[other.link].append(code)
        return [codes for codes in groups.values() if codes][:MAX_GROUPS_SHOWN]

    def brief(self, key: str) -> Brief:
        query, groups = self.linked[key], self._nil_groups(self.linked[key])
        chosen = entities_by_id(self.campaign.kb_id, [query.link, *(v.link for v in query.votes)])
        entries = [entry_row(self.campaign, entity) for entity in chosen.values()]
        others = [e for e in find_entries(self.campaign, query.name) if e.id not in chosen]
        entries += others[:UNCHOSEN_CANDIDATES]
        evidence = self._evidence([key, *(codes[0] for codes in groups)])
        links = [
            *(Choice(entry.id, entry.name) for entry in entries),
            *(
                Choice(SAME_AS + codes[0], f"NIL, the same as {_listed(codes)} (see {shown.docid})")
                for codes, shown in zip(groups, evidence[1:], strict=True)
            ),
            Choice(NIL, "NIL, an entity of its own"),
        ]
        standing = NIL if is_nil(query.link) else query.link
        if groups and self.linked[groups[0][0]].link == query.link:
            standing = SAME_AS + groups[0][0]
        types = [Choice(kind, kind) for kind in ENTITY_TYPES]
        return Brief(
            evidence,
            [
                Question("link", "Link", links, typed="Another KB id", chosen=standing),
                Question("type", "Type", types, chosen=query.entity_type),
            ],
            {f"{entry.name} ({entry.id})": _described(entry) for entry in entries},
        )

    def _evidence(self, codes: list[str]) -> list[Evidence]:
        found = self.campaign.queries.filter(code__in=codes)
        queries = sorted(found, key=lambda query: codes.index(query.code))
        texts = raw_texts(self.campaign.corpus_id, [query.docid for query in queries])
        return [
            Evidence(query.docid, {"hit": mention_spans(query, texts.get(query.docid, ""))})
            for query in queries
        ]

    def settle(self, key: str, answers: dict[str, str], reason: str, *, actor: Member) -> str:
        link, entity_type = answers.get("link", "").strip(), answers.get("type", "")
        if not link or entity_type not in ENTITY_TYPES:
            raise Refused("Choose a link, and the type PER, ORG or GPE.")
        same_as: Query | None = None
        if link.startswith(SAME_AS):
            other = self.linked.get(link.removeprefix(SAME_AS))
            if not other or other.code == key or not is_nil(other.link):
                raise Refused("A NIL can only be the same entity as another NIL query.")
            same_as = self.campaign.queries.get(code=other.code)
            link, outcome = NIL, f"NIL, the same as {other.code}"
        else:
            outcome = NIL if link == NIL else get_entity(self.campaign.kb_id, link).name
        query = self.campaign.queries.get(code=key)
        Ruling.objects.create(query=query, link=link, entity_type=entity_type, same_as=same_as)
        return f"{outcome}, {entity_type}"


def _described(entry: EntryRow) -> list[str]:
    facts = " · ".join(f"{field}: {value}" for field, value in entry.facts)
    return [text[:DESCRIPTION_LENGTH] for text in (entry.wiki_text, facts) if text]


def _listed(codes: list[str]) -> str:
    more = len(codes) - MAX_MATES_NAMED
    return ", ".join(codes[:MAX_MATES_NAMED]) + (f" and {more} more" if more > 0 else "")
