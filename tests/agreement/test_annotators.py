import pytest

from assessment.agreement.annotators import annotator_report
from tests.agreement.panels import annotate
from tests.campaigns import SECOND, ApiClient
from tests.pools import add_run, answer, judge


@pytest.fixture
def rivals(coordinator, documents):
    both = [("per:age", "52"), ("per:children", "Odo Varnhagen")]
    annotate(coordinator, "ann", *both, ("per:children", "Pim Varnhagen"))
    annotate(coordinator, "bo", *both, ("per:children", "Pim", SECOND), ("per:spouse", "Tessaly"))


@pytest.fixture
def assessed(campaign, assessor, rivals):
    add_run(campaign, "alpha_1", [answer(campaign, "per:title", "chairman")])
    digests = dict(campaign.items.values_list("filler", "digest"))
    for filler in ("52", "Odo Varnhagen", "Pim Varnhagen", "chairman"):
        judge(assessor, digests[filler], "C", apart=True)
    judge(assessor, digests["Pim"], "C", same_as=digests["Pim Varnhagen"])
    judge(assessor, digests["Tessaly"], "W")


def test_before_assessment_only_strings_and_spans_compare(campaign, rivals):
    report = annotator_report(campaign)
    assert report.overall["string"].f1.value == pytest.approx(4 / 7)
    assert report.overall["span"].both == 2
    assert report.overall["class"].f1.value is None
    assert report.left_out.unjudged == 7
    assert [row.precision.value for row in report.annotators] == [None, None]
    assert report.curves["string"][0].saturation.found == [3.5, 5]
    assert (report.time[-1].fills_per_kit, report.time[-1].share) == (3.5, 1)


def test_the_key_shows_that_two_strings_are_one_answer(campaign, assessed):
    report = annotator_report(campaign)
    assert report.overall["class"].f1.value == 1
    assert report.left_out.rejected == 1
    scores = {row.name: (row.precision.value, row.recall.value) for row in report.annotators}
    assert scores == {"ann": (1, 0.75), "bo": (0.75, 0.75)}


@pytest.mark.parametrize(
    ("query", "fillers"),
    [
        ("by=string&first=bo&second=ann", ["Pim", "Pim Varnhagen", "Tessaly"]),
        ("by=class", []),
        ("about=failed&first=bo", ["Tessaly"]),
        ("about=missed&first=ann", ["chairman"]),
    ],
)
def test_each_figure_opens_onto_its_fills(coordinator, assessed, query, fillers):
    api = ApiClient(coordinator)
    rows = api.get(f"agreement/differences/?{query}").json()["rows"]
    assert [row["filler"] for row in rows] == fillers
    assert all(api.get(f"review/cases/{row['key']}/").status_code == 200 for row in rows)
    assert len(api.get(f"agreement/differences.csv?{query}").text.splitlines()) == len(rows) + 1


def test_the_report_shows_as_a_page_and_a_table(coordinator, assessed):
    api = ApiClient(coordinator)
    assert "pair,ann and bo,f1_class,1.0," in api.get("agreement/annotators.csv").text
    assert "Answers found as annotators are added" in api.get("/c/trial/agreement/annotators/").text
    assert "3 fills that not everyone gave" in api.get("/c/trial/agreement/differences/").text


@pytest.mark.parametrize("page", ["", "annotators/", "disagreements/", "differences/", "overlap/"])
def test_an_empty_campaign_claims_no_agreement(coordinator, page):
    response = ApiClient(coordinator).get(f"/c/trial/agreement/{page}")
    assert response.status_code == 200
    assert "1.000" not in response.text
