import pytest

from annotator.campaigns.actions import change_settings
from annotator.campaigns.queries import add_queries
from annotator.kbp.records import Query
from annotator.reading.leads import help_for
from annotator.slots.actions import edit_guideline
from annotator.slots.guidelines import Wording
from search.corpus.importing import add_documents
from tests.annotate.kits import mark, started_kit
from tests.campaigns import DOCUMENTS, FIRST, SECOND, ApiClient, newswire


@pytest.fixture
def kit(coordinator, annotator, documents):
    return started_kit(coordinator, annotator)


@pytest.fixture
def get(kit, annotator):
    client = ApiClient(annotator)
    return lambda path, **params: client.get(f"kits/{kit.pk}/{path}/", params).json()


def leads(get, slot):
    return [lead["docid"] for lead in get("help", slot=slot)["leads"]]


def test_a_slot_offers_passages_until_they_are_read(get):
    assert leads(get, "per:city_of_birth") == leads(get, "per:age") == [FIRST]
    get("document", docid=FIRST)
    assert leads(get, "per:city_of_birth") == []


def test_passages_that_repeat_a_found_answer_come_last(kit, annotator, get):
    other = newswire("NW_3", "Ilsa Varnhagen was once the president of a choir.")
    again = newswire("NW_4", "Chairman Ilsa Varnhagen spoke.")
    add_documents(kit.campaign.corpus, {"NW_3": other, "NW_4": again})
    assert leads(get, "per:title")[0] == "NW_4"
    mark(kit, annotator, "per:title", "chairman")
    assert leads(get, "per:title")[0] == "NW_3"


def test_an_alias_is_highlighted_and_searched_once_found(kit, annotator, get):
    mark(kit, annotator, "per:alternate_names", "Pim")
    mentions = get("document", docid=SECOND)["mentions"]
    assert [DOCUMENTS[SECOND][a : b + 1] for a, b in mentions] == ["Ilsa Varnhagen", "Pim"]
    assert get("help")["query"] == '("Ilsa Varnhagen" OR "Pim")'


def test_odd_aliases_and_cues_still_make_a_readable_search(kit, coordinator, annotator, get):
    mark(kit, annotator, "per:alternate_names", "Pim", filler='"Ils*" (AND')
    cues = ["a*", "OR", "(", '"born', "date:x", "born in*"]
    edit_guideline("per:origin", Wording("Any.", cues=cues), actor=coordinator)
    assert get("search", query=get("help", slot="per:origin")["query"])["total"] >= 1


def test_results_say_what_was_read_or_cited_and_searches_are_kept(kit, annotator, get):
    get("document", docid=SECOND)
    mark(kit, annotator, "per:age", "52")
    hits = get("search", query="Varnhagen", exact=True)["hits"]
    marks = {hit["docid"]: (hit["read"], hit["cited"]) for hit in hits}
    assert marks == {FIRST: (False, True), SECOND: (True, False)}
    get("search", query="Varnhagen", offset=1)
    assert [(row["query"], row["exact"]) for row in get("searches")["rows"]] == [
        ("Varnhagen", True)
    ]


def test_help_can_be_turned_off(kit, coordinator, annotator, get):
    change_settings(offers_help=False, actor=coordinator)
    assert get("help")["detail"] == "This campaign offers no help."
    assert get("document", docid=FIRST)["mentions"] == []
    assert not mark(kit, annotator, "per:age", "52", from_help=True).from_help


def test_a_long_name_still_gets_help(coordinator, annotator, documents):
    name = "Ravi Venkatanarasimharajan"
    add_queries([Query("SF_3", name, "PER", "NW_9")], actor=coordinator)
    add_documents(coordinator.campaign.corpus, {"NW_9": newswire("NW_9", f"{name}, 58, spoke.")})
    kit = started_kit(coordinator, annotator, "SF_3")
    assert [lead.docid for lead in help_for(kit, "per:age").leads] == ["NW_9"]
