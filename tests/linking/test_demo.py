from annotator.campaigns.access import member_of
from assessment.linking.scores import link_scores
from core.people.actions import create_user
from keywright.demo.linking import load_linking
from tests.campaigns import ApiClient


def test_the_demo_has_work_left_disputes_and_ranked_runs(db):
    lead, *annotators = (create_user(name, password=None, actor=None) for name in "abcd")
    campaign = load_linking(lead, annotators)
    scores = link_scores(campaign)
    assert [run.name for run in scores.runs] == ["context-ranker", "infobox-only", "first-match"]
    assert scores.gold.outvoted + scores.gold.tied > 0
    assert campaign.kits.filter(annotator=annotators[0], state="new").count() == 2
    client = ApiClient(member_of(campaign.name, lead))
    for case in client.get("review/cases/").json()["rows"]:
        assert client.get(f"review/cases/{case['case']['key']}/").json()["passages"][0]["reading"]
