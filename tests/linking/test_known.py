import pytest

from annotator.campaigns.models import KnownFiller
from annotator.kbp.records import Query
from annotator.kbp.rules import YEARS, rules_for
from annotator.known.infobox import built_in_fields, fillers_from
from search.kb.importing import add_entries
from search.kb.records import Entry, Fact
from tests.campaigns import ApiClient, new_campaign

FACTS = [
    Fact("Date of birth", "May 4, 1958 (1958-05-04) (age 50)"),
    Fact("birthplace", "Tessaly, Ostmark", [("Ostmark", "E2")]),
    Fact("clubs", "Vell Rovers Orm Town (loan)", [("Vell Rovers", ""), ("Orm Town", "")]),
    Fact("boat", "Kelp"),
]


@pytest.fixture
def client(db):
    lead = new_campaign(year=2013, queries=[Query("Q1", "Ilsa", "PER", "D1", node_id="E1")])
    country = Entry("E2", "Ostmark", "GPE", "Infobox Country")
    add_entries(lead.campaign.kb, [Entry("E1", "Ilsa", "PER", facts=FACTS), country])
    return ApiClient(lead)


def known():
    return set(KnownFiller.objects.values_list("slot", "text"))


def test_a_later_import_supplies_the_known_fillers(client):
    assert known() == {
        ("per:date_of_birth", "May 4, 1958"),
        ("per:city_of_birth", "Tessaly"),
        ("per:country_of_birth", "Ostmark"),
        ("per:employee_or_member_of", "Vell Rovers"),
        ("per:employee_or_member_of", "Orm Town"),
    }


@pytest.mark.parametrize("year", YEARS)
@pytest.mark.parametrize(
    ("place", "parts"),
    [("Vell, Orm", ["Vell, Orm"]), ("Vell,\nOrm, Ostmark", ["Ostmark", "Orm", "Vell"])],
)
def test_a_place_is_divided_only_where_its_levels_are_clear(year, place, parts):
    fields = {slot: built_in_fields(slot) for slot in rules_for(year).slots.values()}
    assert [text for _, text in fillers_from([Fact("residence", place)], fields, {})] == parts


def test_editing_the_mapping_keeps_what_a_coordinator_entered(client):
    fact = {"query": "Q1", "slot": "per:title", "text": "pilot"}
    assert [client.send("POST", "kb/known/", fact).status_code for _ in range(2)] == [200, 409]
    assert client.send("POST", "kb/known/", fact | {"slot": "org:website"}).status_code == 400
    assert client.get("kb/mapping/").json()["unmapped"] == [{"field": "boat", "example": "Kelp"}]
    client.send("PUT", "kb/mapping/", {"slot": "per:date_of_birth", "fields": ""})
    client.send("PUT", "kb/mapping/", {"slot": "per:title", "fields": "rank, BOAT"})
    assert {("per:title", "pilot"), ("per:title", "Kelp")} < known()
    assert "per:date_of_birth" not in dict(known())


def test_only_an_entered_fact_can_be_removed(client):
    entered = client.send("POST", "kb/known/", {"query": "Q1", "slot": "per:age", "text": "50"})
    from_kb = KnownFiller.objects.filter(source="kb").first()
    assert client.delete(f"kb/known/{from_kb.pk}/").status_code == 400
    assert client.delete(f"kb/known/{entered.json()['id']}/").status_code == 204
    assert len(known()) == 5
