import json
from io import StringIO

import numpy as np
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from hypothesis import given
from hypothesis import strategies as st

from annotator.campaigns.models import Role, Task
from annotator.kbp.links import read_gold, read_link_queries
from annotator.kits.actions import assign_practice
from annotator.kits.clock import finish_kit, start_kit
from annotator.links.actions import Choice, link_query
from assessment.linking.agreement import disagreements, link_agreement
from assessment.linking.gold import gold_file, gold_links, linked_queries
from assessment.linking.scores import link_scores
from assessment.methods.link_gold import Verdict, Vote, standings
from assessment.methods.links import LinkScorer
from assessment.review.decisions import decide
from assessment.review.docket import docket_of
from core.faults import Refused
from tests.campaigns import ApiClient, join, new_campaign, run_jobs
from tests.linking.conftest import annotate

E1, E2, CLUB = Choice("E1", "GPE"), Choice("E2", "GPE"), Choice("E3", "ORG")


def nil(cluster):
    return Choice("NIL", "PER", cluster)


@pytest.fixture
def linked(lead):
    annotate(lead, "anna", A1=E1, A2=E2, A3=CLUB._replace(web_search=True))
    annotate(lead, "bob", A1=E1, A2=E2, A3=E1)
    annotate(lead, "cy", A1=E1, A2=E1, A3=nil("town"))
    annotate(lead, "anna", O1=nil("one"), O2=nil("one"))
    annotate(lead, "bob", O1=nil("one"), O2=nil("two"))
    return lead.campaign


def test_agreement_is_full_and_pairwise_with_and_without_web_search(linked):
    report = link_agreement(linked)
    figures = {w: (r.queries, r.full.value, r.pairwise.value) for w, r in report.by_web.items()}
    assert figures == {
        "with": pytest.approx((5, 3 / 5, (3 + 1 / 3) / 5)),
        "without": pytest.approx((4, 3 / 4, (3 + 1 / 3) / 4)),
        "only": (1, 0, 0),
    }
    groups = {row.group: (row.queries, row.disagreed) for row in report.groups}
    assert [groups[g] for g in ("NW", "WB", "KB", "NIL", "GPE, NW")] == [
        *((2, 1), (3, 1), (2, 1), (2, 0), (2, 1))
    ]
    first = report.pairs[0]
    assert (first.first, first.second, first.agreement.value) == ("anna", "bob", 4 / 5)
    assert first.nil_b3_f1 == pytest.approx(2 / 3)
    assert disagreements(linked, "with", "all", "All", ["anna", "bob"]) == ["A3"]


def test_unfinished_and_practice_kits_do_not_count(lead):
    model = annotate(lead, "anna", A1=E1)
    annotate(lead, "bob", finish=False, A1=E1)
    pupil = join(lead, "cy", Role.ANNOTATOR)
    [kit] = assign_practice(model.pk, [pupil.user], actor=lead)
    start_kit(kit.pk, actor=pupil)
    link_query(kit.pk, "A1", E2, actor=pupil)
    finish_kit(kit.pk, actor=pupil)
    report = link_agreement(lead.campaign)
    assert (report.single, report.by_web["with"].full.value) == (1, None)
    assert (report.gold.settled, report.gold.awaited) == (1, 1)
    assert "Differs" in ApiClient(pupil).get(f"/c/links/annotate/{kit.pk}/links/").text


def test_a_majority_stands_and_a_tie_waits_for_a_ruling(lead, linked):
    assert docket_of(linked).waiting() == {"A3": "tied", "A2": "link", "O1": "grouping"}
    assert gold_file(linked).filename == "links-gold-provisional.tab"
    assert list(gold_links(linked_queries(linked))) == ["A1", "A2", "O1", "O2"]
    before = link_agreement(linked).by_web
    decide("A3", {"link": "E3", "type": "ORG"}, "A goal.", actor=lead)
    decide("A2", {"link": "E2", "type": "GPE"}, "Brindle.", actor=lead)
    decide("O1", {"link": "NIL O2", "type": "PER"}, "One aunt.", actor=lead)
    assert docket_of(linked).waiting() == {}
    assert link_agreement(linked).by_web == before
    output = StringIO()
    call_command("export_key", "links", stdout=output)
    assert output.getvalue().splitlines() == [
        "A1\tE1\tGPE\tNW\tNO",
        "A2\tE2\tGPE\tNW\tNO",
        "A3\tE3\tORG\tWB\tYES",
        "O1\tNIL0001\tPER\tWB\tNO",
        "O2\tNIL0001\tPER\tWB\tNO",
    ]


@pytest.mark.parametrize("link", ["", "E9", "NIL A1", "NIL A3", "NIL nobody"])
def test_a_ruling_must_name_an_entry_or_another_nil(lead, linked, link):
    with pytest.raises(Refused):
        decide("A3", {"link": link, "type": "ORG"}, "Because.", actor=lead)
    assert "A3" in docket_of(linked).waiting()


@given(st.lists(st.integers(0, 3), min_size=1, max_size=12), st.data())
def test_one_dissenter_never_changes_two_peoples_clusters(clusters, data):
    votes = {
        f"Q{number}": [
            Vote(1, "NIL", "PER", f"a{cluster}"),
            Vote(2, "NIL", "PER", f"b{cluster}"),
            Vote(3, "NIL", "PER", str(data.draw(st.integers(0, 2)))),
        ]
        for number, cluster in enumerate(clusters)
    }
    links = [standing.link for standing in standings(votes, {}).values()]
    assert len(set(links)) == len(set(clusters)) == len(set(zip(links, clusters, strict=True)))


def test_a_ruling_takes_a_query_out_of_its_cluster():
    votes = {code: [Vote(1, "NIL", "PER", "x")] for code in "ABC"}
    found = standings(votes, {"B": Verdict("NIL", "PER")})
    assert [found[code].link for code in "ABC"] == ["NIL0001", "NIL0002", "NIL0001"]


def test_a_run_is_replaced_only_when_asked_and_a_bad_one_stops_all(lead, linked):
    client = ApiClient(lead)

    def upload(*texts, **options):
        files = [SimpleUploadedFile(f"run{n}.tab", text) for n, text in enumerate(texts)]
        client.post("links/runs/", {"files": files, **options})
        return run_jobs().state, [run.links for run in linked.link_runs.all()]

    assert upload(b"A1\tE1", b"A1") == ("failed", [])
    assert upload(b"A1\tE1") == ("done", [{"A1": "E1"}])
    assert upload(b"A1\tE2") == ("failed", [{"A1": "E1"}])
    assert upload(b"A1\tE2", replace=True) == ("done", [{"A1": "E2"}])
    assert "run0,all,4,0,4,0.0,0.0" in client.get("links/scores/csv/").text


def test_a_campaign_scores_the_real_runs_as_the_command_does(db, shared):
    from scipy.stats import wilcoxon

    folder = shared / "kbp/el2013"
    queries = read_link_queries(folder / "queries.xml.gz")
    lead = new_campaign("real", 2013, queries, task=Task.LINKING)
    runs, output = sorted((folder / "runs").iterdir(), reverse=True), StringIO()
    call_command("import_key", "real", folder / "gold.tab")
    call_command("import_runs", "real", *runs)
    call_command("score_links", *runs, "--json", gold=folder / "gold.tab", stdout=output)
    scores = link_scores(lead.campaign)
    for run, expected in zip(scores.runs, json.loads(output.getvalue()), strict=True):
        assert run.score.b3_plus.f1 == pytest.approx(expected["b3_plus_f1"])
        assert run.score.by_genre["DF"].micro == expected["by_genre"]["DF"]["micro"]
    links = dict(lead.campaign.link_runs.values_list("name", "links"))
    gold = read_gold(folder / "gold.tab")
    by_entity = LinkScorer(gold).by_entity
    differences = np.subtract(by_entity(links["polymtl1"]), by_entity(links[scores.baseline]))
    expected = wilcoxon([round(d, 12) for d in differences], method="approx").pvalue
    assert scores.runs[-1].comparison.p == pytest.approx(expected, abs=1e-3)
