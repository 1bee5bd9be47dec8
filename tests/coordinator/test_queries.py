import pytest

from annotator.campaigns.models import Task
from annotator.campaigns.queries import add_queries, import_queries, queries_file, query_records
from annotator.kbp.rules import YEARS
from core.faults import BadInput
from tests.campaigns import QUERIES, new_campaign

KNOWN = [QUERIES[0]._replace(node_id="E0001", ignore=("per:age",)), QUERIES[1]]


@pytest.mark.parametrize("year", YEARS)
@pytest.mark.parametrize("task", Task)
def test_the_campaigns_own_file_can_be_added_to_and_imported(db, tmp_path, year, task):
    known = [query._replace(ignore=()) for query in KNOWN] if task == Task.LINKING else KNOWN
    coordinator = new_campaign(year=year, task=task, queries=known)
    more = '<query id="X"><name>Pim</name><docid>D</docid><enttype>PER</enttype></query></kbp'
    path = tmp_path / "queries.xml"
    path.write_text(queries_file(coordinator.campaign).content.replace("</kbp", more))

    assert [query.code for query in import_queries([path], actor=coordinator)] == ["X"]
    assert query_records(coordinator.campaign)[:2] == known


@pytest.mark.parametrize(
    "change",
    [{"name": "Odo"}, {"entity_type": "ORG"}, {"start": 0}, {"node_id": "NIL"}, {"ignore": ()}],
)
def test_a_known_query_may_not_change(db, change):
    coordinator = new_campaign(queries=KNOWN)
    with pytest.raises(BadInput, match="a different query with the id SF_1"):
        add_queries([KNOWN[0]._replace(**change)], actor=coordinator)
