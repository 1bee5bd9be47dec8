import pytest

from annotator.campaigns.models import Task
from annotator.kbp.records import Span
from annotator.selection import actions
from annotator.selection.listings import balance_of, name_rows
from annotator.selection.tagging import tag_names
from core.faults import Conflict, Refused
from search.corpus.importing import add_documents
from search.kb.importing import add_entries
from search.kb.records import Entry, Fact
from tests.campaigns import new_campaign, newswire

TEXTS = {
    **{f"NW_ENG_20100301.{n:04}": f"Bus {n} ran from Skerrow to Ashwick." for n in range(30)},
    "NW_ENG_20100302.0001": "The mills of Ashwick supply Brindle.",
    "eng-WL-11-0001": "I like Ashwick, and so does the CTR.",
    "eng-WL-11-0002": "Ilsa Varnhagen was born in Vell and married at Kelp &amp; Keel.",
    "eng-WL-11-0003": "We met Ilsa Varnhagen, or was it Mirela Vantongren?",
}
DOCUMENTS = {docid: newswire(docid, text) for docid, text in TEXTS.items()}


def prepared(year, task):
    lead = new_campaign(year=year, queries=[], task=task)
    add_documents(lead.campaign.corpus, DOCUMENTS)
    facts = [Fact("birth_date", "1958"), Fact("spouse", "Odo"), Fact("birthplace", "Vell")]
    entries = [Entry(f"E{n}", f"Ashwick, Shire {n}", "GPE") for n in range(7)]
    entries += [
        Entry("E7", "Ilsa Varnhagen", "PER", facts=facts),
        Entry("E8", "Mirela Vantongeren"),
    ]
    add_entries(lead.campaign.kb, entries)
    assert "with KB names and capitalised phrases" in tag_names(min_documents=1, actor=lead)
    return lead


@pytest.fixture
def lead(db):
    return prepared(2012, Task.LINKING)


def listed(lead, kind, mark=""):
    rows = name_rows(lead.campaign, kind, mark, "", "", 1).rows
    return [(row.text, row.documents, row.kb_matches) for row in rows]


def test_names_are_filtered_as_in_the_paper(lead):
    assert listed(lead, "ambiguous") == [("Ashwick", 32, 7)]
    assert listed(lead, "confusable")[:2] == [("Ashwick", 32, 7), ("Skerrow", 30, 0)]
    assert listed(lead, "informative") == [("Ilsa Varnhagen", 2, 1)]
    assert listed(lead, "all", "variant") == [("Mirela Vantongren", 1, 0)]
    assert listed(lead, "all", "acronym") == [("CTR", 1, 0)]


def test_a_rejection_drops_the_sample_and_outlives_tagging(lead):
    actions.sample_name("Ashwick", actor=lead)
    actions.reject_name("Ashwick", True, actor=lead)
    assert "in 17 documents" in tag_names(max_documents=17, actor=lead)
    assert [name for name, *_ in listed(lead, "rejected")] == ["Ashwick"]
    assert listed(lead, "ambiguous") == []
    assert balance_of(lead.campaign).waiting == 0


def test_a_small_sample_reaches_the_rare_genre_and_the_rare_bearer(lead):
    docids = {pick.docid for pick in actions.sample_name("Ashwick", 3, actor=lead)}
    assert {"eng-WL-11-0001", "NW_ENG_20100302.0001"} < docids


def test_twenty_documents_a_name_become_queries_with_raw_offsets(lead):
    actions.sample_name("Ashwick", actor=lead)
    with pytest.raises(Conflict, match="20 documents already"):
        actions.sample_name("Ashwick", actor=lead)
    dropped = actions.change_pick(lead.campaign.picks.last().pk, kept=False, actor=lead)
    assert len(actions.sample_name("Ashwick", actor=lead)) == 1
    waiting = balance_of(lead.campaign)
    queries = actions.create_queries(actor=lead)
    assert [query.code for query in queries] == [f"EL_ENG_{n:05}" for n in range(1, 21)]
    assert {DOCUMENTS[q.docid][q.start : q.end + 1] for q in queries} == {"Ashwick"}
    assert dropped.docid not in {query.docid for query in queries}
    assert waiting.rows == balance_of(lead.campaign).rows
    assert (waiting.genres, waiting.rows[2].by_genre) == (["newswire", "web"], [19, 1])


def test_a_query_is_made_once_from_any_selection(lead):
    raw = DOCUMENTS["eng-WL-11-0002"]
    span = Span("eng-WL-11-0002", raw.index("Kelp"), raw.index("Keel") + 3)
    assert actions.query_from_selection(span, "ORG", actor=lead).name == "Kelp & Keel"
    for bad in (span, span._replace(end=9_999), span._replace(start=0, end=3)):
        with pytest.raises(Refused):
            actions.query_from_selection(bad, "ORG", actor=lead)
    assert lead.campaign.queries.count() == 1


def test_a_slot_filling_query_has_one_document_and_closes_what_the_kb_fills(db):
    lead = prepared(2013, Task.SLOT_FILLING)
    actions.sample_name("Ilsa Varnhagen", actor=lead)
    second = actions.change_pick(lead.campaign.picks.last().pk, kept=True, actor=lead)
    actions.describe_name("Ilsa Varnhagen", "", actor=lead)
    with pytest.raises(Refused, match="PER or ORG"):
        actions.create_queries(actor=lead)
    actions.describe_name("Ilsa Varnhagen", "PER", "E7", actor=lead)
    [query] = actions.create_queries(actor=lead)
    assert (query.docid, query.ignore) == (second.docid, ["per:date_of_birth"])
    assert {fact.text for fact in query.known_fillers.all()} == {"1958", "Odo", "Vell"}
