"""The demo's entity linking campaign. Its people, places and news are made up."""

import random
from collections.abc import Iterator, Sequence
from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone

from annotator.campaigns.actions import set_roles
from annotator.campaigns.models import Campaign, Member, Role, Task
from annotator.kbp.links import NIL
from annotator.kits.actions import assign_kits
from annotator.kits.clock import finish_kit, start_kit
from annotator.kits.models import Kit
from annotator.links.actions import Choice, link_query
from annotator.links.groups import kit_queries, namesakes
from annotator.selection.actions import create_queries, describe_name, sample_name
from annotator.selection.tagging import tag_names
from assessment.linking.runs import add_link_runs
from assessment.review.decisions import decide
from assessment.review.docket import docket_of
from core.people.models import User
from keywright.demo.setup import open_campaign
from search.corpus.importing import add_documents
from search.kb.importing import add_entries
from search.kb.records import Entry, Fact


class Bearer(NamedTuple):
    """One of the entities that go by a name. One with no `title` is not in the knowledge base."""

    name: str
    entity_type: str
    title: str
    role: str
    place: str

    @property
    def link(self) -> str:
        return f"{'E' if self.title else NIL}{BEARERS.index(self) + 1:07}"


TRADES = ("cyclist", "painter", "judge", "cellist", "geologist", "novelist", "architect")
REGIONS = ("Ostmark", "Lower Vell", "Drossary", "Skerrow", "Tamsland", "Upper Orm", "Brindle")
BEARERS = [
    *(
        Bearer("Jon Tolliver", "PER", f"Jon Tolliver ({trade})", trade, region)
        for trade, region in zip(TRADES, REGIONS, strict=True)
    ),
    Bearer("Jon Tolliver", "PER", "", "baker", "Skerrow"),
    *(Bearer("Ashwick", "GPE", f"Ashwick, {region}", "town", region) for region in REGIONS),
    Bearer("Ashwick", "ORG", "Ashwick Rovers", "football club", "Ostmark"),
    Bearer("CTR", "ORG", "Centre for Tidal Research", "research centre", "Skerrow"),
    Bearer("CTR", "ORG", "Coastal Tram and Rail", "tram operator", "Brindle"),
    Bearer("CTR", "ORG", "", "tenants' group", "Tamsland"),
    Bearer("Mirela Vantongren", "PER", "Mirela Vantongeren", "astronomer", "Drossary"),
    Bearer("Edda Quillfeather", "PER", "", "beekeeper", "Lower Vell"),
    Bearer("Edda Quillfeather", "PER", "", "harbour pilot", "Skerrow"),
    Bearer("Port Sallow", "GPE", "Port Sallow", "fishing port", "Upper Orm"),
    Bearer("Port Sallow", "GPE", "", "holiday village", "Tamsland"),
]
OPENINGS = {
    "PER": (
        "A crowd in {place} waited two hours to hear {name}, the {role}, speak on {topic}.",
        "This year's civic medal of {place} goes to the {role} {name}, for work on {topic}.",
        "Has anyone in {place} met {name}? I am told that the {role} has views on {topic}.",
    ),
    "ORG": (
        "Talks on {topic} broke down after {name}, a {role} in {place}, walked out.",
        "Supporters of {name} want the {place} {role} to say more about {topic}.",
        "The best-known {role} of {place}, {name}, has published a report on {topic}.",
    ),
    "GPE": (
        "Residents of {name}, a {role} in {place}, will vote next month on {topic}.",
        "The road from {place} to {name} was shut while the {role} argued over {topic}.",
        "We spent a wet week in {name}, where the whole {role} talks of {topic}. Visit {place}!",
    ),
}
TOPICS = ("flood defences", "the new ferry", "school meals", "night buses", "the old lighthouse")
CLOSINGS = (
    "No date has been set for a decision.",
    "The meeting ran late, and the hall had to be cleared for a dance.",
    "Few of those present expect the matter to rest there.",
    "A second hearing is planned for the spring.",
)
SLIP_RATES = (0.06, 0.1, 0.16)
# Each made-up system's chance of the right answer.
SYSTEMS = {"context-ranker": 0.88, "infobox-only": 0.72, "first-match": 0.45}
KITS_LEFT_OPEN = 2


def load_linking(coordinator: User, annotators: Sequence[User]) -> Campaign:
    """The first annotator is left with kits to work on, and the coordinator with disputes."""
    chance = random.Random(7)
    operator = open_campaign("demo-linking", 2012, Task.LINKING)
    lead = set_roles(coordinator, [Role.COORDINATOR], actor=operator)
    members = [set_roles(user, [Role.ANNOTATOR], actor=lead) for user in annotators]
    campaign = lead.campaign
    stories = list(_stories(chance))
    add_documents(campaign.corpus, {docid: raw for docid, raw, _ in stories})
    add_entries(campaign.kb, [_entry(bearer) for bearer in BEARERS if bearer.title])
    tag_names(actor=lead)
    for text, entity_type in {b.name: b.entity_type for b in reversed(BEARERS)}.items():
        sample_name(text, actor=lead)
        describe_name(text, entity_type, actor=lead)
    about = {docid: bearer for docid, _, bearer in stories}
    truth = {query.code: about[query.docid] for query in create_queries(actor=lead)}
    for member, slips in zip(members, SLIP_RATES, strict=False):
        pairs = [(query, member.user) for query in kit_queries(campaign)]
        kits = assign_kits(pairs, actor=lead)
        for kit in kits[KITS_LEFT_OPEN if member is members[0] else 0 :]:
            _work(kit, member, truth, slips, chance)
    _adjudicate(truth, lead)
    runs = {
        system: {code: _guess(bearer, 1 - skill, chance).link for code, bearer in truth.items()}
        for system, skill in SYSTEMS.items()
    }
    add_link_runs(runs, actor=lead)
    return campaign


def _stories(chance: random.Random) -> Iterator[tuple[str, str, Bearer]]:
    for number, bearer in enumerate(BEARERS, 1):
        for kind, opening in enumerate(OPENINGS[bearer.entity_type]):
            source = "eng-WL-11-demo" if kind == 2 else "DEMO_ENG_20120301"
            docid, topic = f"{source}.{number:03}{kind}", chance.choice(TOPICS)
            paragraphs = [opening.format(topic=topic, **bearer._asdict())]
            paragraphs += chance.sample(CLOSINGS, 2)
            text = "".join(f"<P>\n{paragraph}\n</P>\n" for paragraph in paragraphs)
            headline = f"<HEADLINE>\nMore talk of {topic}\n</HEADLINE>"
            yield docid, f'<DOC id="{docid}">\n{headline}\n<TEXT>\n{text}</TEXT>\n</DOC>', bearer


def _entry(bearer: Bearer) -> Entry:
    facts = [Fact("kind", bearer.role), Fact("region", bearer.place)]
    text = f"{bearer.title}\n\nA made-up {bearer.role} of {bearer.place}."
    return Entry(bearer.link, bearer.title, bearer.entity_type, facts=facts, wiki_text=text)


def _guess(bearer: Bearer, slips: float, chance: random.Random) -> Bearer:
    others = [other for other in BEARERS if other.name == bearer.name and other != bearer]
    return chance.choice(others) if others and chance.random() < slips else bearer


def _work(
    kit: Kit, member: Member, truth: dict[str, Bearer], slips: float, chance: random.Random
) -> None:
    now = timezone.now() - timedelta(hours=1)
    start_kit(kit.pk, actor=member, now=now)
    for query in namesakes(kit.query):
        now += timedelta(seconds=chance.randint(8, 28))
        searched = query.name.isupper() and chance.random() < 0.3
        bearer = _guess(truth[query.code], slips * (1 + searched), chance)
        link, cluster = (bearer.link, "") if bearer.title else (NIL, bearer.link)
        choice = Choice(link, bearer.entity_type, cluster, searched)
        link_query(kit.pk, query.code, choice, actor=member, now=now)
    finish_kit(kit.pk, actor=member, now=now)


def _adjudicate(truth: dict[str, Bearer], lead: Member) -> None:
    in_kb = [code for code in docket_of(lead.campaign).waiting() if truth[code].title]
    for code in in_kb[::2]:
        bearer = truth[code]
        answers = {"link": bearer.link, "type": bearer.entity_type}
        reason = f"The document speaks of a {bearer.role} in {bearer.place}."
        decide(code, answers, reason, category="namesake", actor=lead)
