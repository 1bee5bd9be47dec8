import pytest

from annotator.campaigns.models import Role, Task
from annotator.kbp.records import Query
from annotator.kits.actions import assign_kits
from annotator.kits.clock import finish_kit, start_kit
from annotator.links.actions import link_query
from search.corpus.importing import add_documents
from search.kb.importing import add_entries
from search.kb.records import Entry, Fact
from tests.campaigns import join, new_campaign, newswire

TEXTS = {
    "NW_ENG_20100301.0001": "Ferries 😀 from Skerrow reach Ashwick at noon.",
    "NW_ENG_20100301.0002": "The mills of Ashwick supply all of Brindle.",
    "eng-WL-11-0003": "My aunt Edda Orm says that ashwick was robbed of a goal.",
    "eng-WL-11-0004": "We bought honey from Edda Orm, who was born in Vell and married there.",
}
DOCUMENTS = {docid: newswire(docid, text) for docid, text in TEXTS.items()}
ENTRIES = [
    Entry("E1", "Ashwick, Skerrow", "GPE", wiki_text="A port with a secret."),
    Entry("E2", "Ashwick, Brindle", "GPE", facts=[Fact("industry", "mills")]),
    Entry("E3", "Ashwick Rovers", "ORG"),
]


def query(code, name, number):
    docid = list(DOCUMENTS)[number]
    start = DOCUMENTS[docid].index(name)
    return Query(code, name, "", docid, start, start + len(name) - 1)


QUERIES = [
    query("A1", "Ashwick", 0),
    query("A2", "Ashwick", 1),
    query("A3", "ashwick", 2),
    query("O1", "Edda Orm", 2),
    Query("O2", "Edda Orm", "", "eng-WL-11-0004"),
]


@pytest.fixture
def lead(db):
    """The coordinator of a small linking campaign."""
    lead = new_campaign("links", 2012, QUERIES, task=Task.LINKING)
    add_documents(lead.campaign.corpus, DOCUMENTS)
    add_entries(lead.campaign.kb, ENTRIES)
    return lead


def open_kit(lead, username, code):
    member = join(lead, username, Role.ANNOTATOR)
    [kit] = assign_kits([(lead.campaign.queries.get(code=code), member.user)], actor=lead)
    return member, start_kit(kit.pk, actor=member)


def annotate(lead, username, finish=True, **choices):
    """One kit's links, by query id."""
    member, kit = open_kit(lead, username, next(iter(choices)))
    for code, choice in choices.items():
        link_query(kit.pk, code, choice, actor=member)
    if finish:
        finish_kit(kit.pk, actor=member)
    return kit
