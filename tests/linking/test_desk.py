import pytest

from annotator.campaigns.actions import change_settings
from annotator.campaigns.queries import add_queries
from annotator.kbp.records import Query
from annotator.kits.clock import pause_kit
from annotator.links.actions import Choice
from annotator.links.groups import kit_queries, namesakes
from tests.campaigns import ApiClient
from tests.linking.conftest import annotate, open_kit

FIRST = {"query": "A1", "link": "E1", "entity_type": "GPE", "key": "first-key"}


@pytest.fixture
def desk(lead):
    member, kit = open_kit(lead, "anna", "A1")
    client = ApiClient(member)
    client.root += f"kits/{kit.pk}/"
    client.member, client.kit = member, kit
    return client


def test_a_kit_holds_every_query_with_its_name_whatever_the_case(lead, desk):
    assert [query.code for query in kit_queries(lead.campaign)] == ["A1", "O1"]
    rows = desk.get("mentions/").json()
    assert [row["query"] for row in rows] == ["A1", "A2", "A3"]
    assert rows[0]["snippet"] == ["Ferries 😀 from Skerrow reach ", "Ashwick", " at noon."]


@pytest.mark.parametrize(("code", "best"), [("A1", "E1"), ("A2", "E2")])
def test_candidates_are_ranked_by_the_mentions_document(desk, code, best):
    entries = desk.get("mention/", {"query": code}).json()["candidates"]["entries"]
    assert (entries[0]["id"], len(entries)) == (best, 3)


def test_hidden_wiki_text_never_leaves_the_server(lead, desk):
    assert b"secret" in desk.get("mention/", {"query": "A1"}).content
    change_settings(hides_wiki_text=True, actor=lead)
    content = desk.get("mention/", {"query": "A1"}).content
    assert b"secret" not in content
    assert b"mills" in content


def test_a_retry_is_harmless_and_a_stale_tab_is_told(desk):
    assert [desk.send("POST", "links/", FIRST).status_code for _ in range(2)] == [204, 204]
    change = FIRST | {"link": "NIL", "key": "second-key"}
    assert desk.send("POST", "links/", change).status_code == 409
    assert desk.send("POST", "links/", change | {"replaces": "first-key"}).status_code == 204
    assert list(desk.kit.links.values_list("link", "current")) == [("E1", False), ("NIL", True)]


@pytest.mark.parametrize(
    ("change", "status"),
    [
        ({"link": "E9"}, 404),
        ({"query": "O1"}, 404),
        ({"cluster": "x"}, 400),
        ({"entity_type": "UKN"}, 400),
    ],
)
def test_a_bad_link_changes_nothing(desk, change, status):
    assert desk.send("POST", "links/", FIRST | change).status_code == status
    assert not desk.kit.links.exists()


def test_a_paused_kit_shows_and_takes_nothing(desk):
    pause_kit(desk.kit.pk, actor=desk.member)
    answers = [desk.get("mentions/"), desk.get("mention/", {"query": "A1"})]
    assert {a.status_code for a in [*answers, desk.send("POST", "links/", FIRST)]} == {409}


def test_only_ones_own_nil_groups_are_offered_from_other_kits(lead):
    annotate(lead, "bob", O1=Choice("NIL", "PER", "his"))
    annotate(lead, "anna", O2=Choice("NIL", "PER", "hers"))
    member, kit = open_kit(lead, "anna", "A1")
    path = f"kits/{kit.pk}/mention/"

    def groups(**search):
        view = ApiClient(member).get(path, {"query": "A1", **search}).json()
        return [(group["cluster"], group["snippet"][0]) for group in view["candidates"]["groups"]]

    assert groups() == []
    assert groups(name="Orm") == [("hers", "We bought honey from ")]


def test_namesakes_come_together_in_any_alphabet(lead):
    queries = [Query("Z1", "ÉLAN", "", "missing"), Query("Z2", "élan", "", "missing")]
    added = add_queries(queries, actor=lead)
    assert list(namesakes(added[0])) == added
    assert [query.code for query in kit_queries(lead.campaign)] == ["A1", "O1", "Z1"]
