import csv
import io
import json
import random
from datetime import UTC, datetime

import pytest
from django.core.management import CommandError, call_command

from annotator.kbp.keys import write_key
from annotator.kbp.records import KeyRow
from assessment.agreement.assessors import assessor_report
from assessment.agreement.overlap import set_overlap
from assessment.judging.queue import lease_items
from assessment.review.decisions import decide
from tests.agreement.panels import assessors, judge_all, numbered_items
from tests.campaigns import ApiClient
from tests.pools import answer, judge


def printed(*arguments):
    output = io.StringIO()
    call_command(*arguments, stdout=output, stderr=io.StringIO())
    return output.getvalue()


def test_the_command_compares_imported_keys(campaign, tmp_path):
    def figures():
        found = json.loads(printed("agreement", "trial", "--json"))
        return found["items"], found["raw"], found["alpha"]

    def load(site, verdicts):
        rows = [
            KeyRow(
                answer(campaign, "per:children", f"Child {n}"),
                verdict,
                n + 1 if verdict == "C" else 0,
            )
            for n, verdict in enumerate(verdicts)
        ]
        (tmp_path / site).write_text(write_key(rows, campaign.rules))
        printed("import_key", "trial", tmp_path / site, "--assessor", site)

    load("north", "CCWWCW")
    assert figures() == (0, None, None)
    load("south", "CWWWI")
    assert figures() == (4, 0.75, pytest.approx(1 - 7 * 2 / 30))
    assert "one judgment: 2\nLeft out, rows marked not assessed: 1" in printed("agreement", "trial")
    with pytest.raises(CommandError, match="no campaign named other"):
        printed("agreement", "other")


def test_a_simulated_campaign_gives_back_its_error_rates(coordinator, campaign):
    rates = {"ada": 0.02, "ben": 0.06, "cy": 0.1, "careless": 0.35}
    rng = random.Random(3)
    truth = {d: rng.choice("WWWCCX") for d in numbered_items(campaign, 240)}
    set_overlap(1, 3, actor=coordinator)
    working, errors = assessors(coordinator, *rates), {name: [] for name in rates}
    while working:
        member = rng.choice(working)
        name = member.user.username
        if not (items := lease_items(5, actor=member).items):
            working.remove(member)
        for item in items:
            errors[name].append(rng.random() < rates[name])
            right = truth[item.digest]
            said = rng.choice("CXRW".replace(right, "")) if errors[name][-1] else right
            judge(member, item.digest, said)

    report = assessor_report(campaign)
    assert report.overall.fleiss.items == 240
    assert [row.username for row in report.assessors if row.stands_out] == ["careless"]
    for row in report.assessors:
        made = errors[row.username]
        assert row.error_rate.low <= rates[row.username] <= row.error_rate.high
        assert row.error_rate.value == pytest.approx(sum(made) / len(made), abs=0.03)


@pytest.fixture
def panel(coordinator, campaign):
    """Three people on four children in one week, and two of them on two titles in the next."""
    set_overlap(0, allows_unsure=True, actor=coordinator)
    children = numbered_items(campaign, 4)
    titles = numbered_items(campaign, 2, "beta_1", start=4, slot="per:title")
    ada, ben, cy = assessors(coordinator, "ada", "ben", "cy")
    sunday, monday = (datetime(2027, 1, day, 12, tzinfo=UTC) for day in (10, 11))
    for member, verdicts in [(ada, "CCWW"), (ben, "CWWX"), (cy, "CU..")]:
        judge_all(member, children, verdicts, now=sunday)
    for member, verdicts in [(ada, "WX"), (ben, "CX")]:
        judge_all(member, titles, verdicts, now=monday)
    return children


def test_figures_by_pair_slot_and_week(coordinator, panel):
    api = ApiClient(coordinator)
    report = api.get("agreement/assessors/").json()
    assert report["overall"]["raw"]["value"] == 0.5
    assert report["patterns"] == {"CCC": 1, "CWU": 1, "WW": 1, "XW": 1, "CW": 1, "XX": 1}
    assert [(row["name"], row["agreement"]["items"]) for row in report["weeks"]] == [
        ("2027-01-04", 4),
        ("2027-01-11", 2),
    ]
    assert {row["name"]: row["agreement"]["disagreements"] for row in report["slots"]} == {
        "per:children": 2,
        "per:title": 1,
    }
    pair = api.get("agreement/assessors/?first=ben&second=ada&slot=per:children").json()
    assert pair["cohen"]["value"] == pytest.approx((0.5 - 6 / 16) / (1 - 6 / 16))
    cells = pair["confusion"]["cells"]
    assert (cells["W"]["C"], cells["C"]["W"]) == (1, 0)

    table = csv.DictReader(
        io.StringIO(api.get("agreement/assessors.csv").content.decode("utf-8-sig"))
    )
    assert {row["figure"]: row["value"] for row in table if row["table"] == "overall"}[
        "raw"
    ] == "0.5"


@pytest.mark.parametrize(
    ("query", "children"),
    [
        ("", [1, 3, 4]),
        ("first=cy", [1]),
        ("slot=per:title", [4]),
        ("week=2027-01-06", [1, 3]),
        ("said=W&replied=C", [1, 4]),
        ("said=W&replied=C&first=ben&second=ada", [1]),
        ("said=X&replied=X", [5]),
        ("pattern=CCC", [0]),
    ],
)
def test_each_figure_opens_onto_its_items(coordinator, panel, query, children):
    rows = ApiClient(coordinator).get(f"agreement/disagreements/?{query}").json()["rows"]
    assert [row["case"]["title"] for row in rows] == [f"Child {n}" for n in children]


def test_a_decision_leaves_agreement_as_it_was(coordinator, campaign, panel):
    before = assessor_report(campaign)
    decide(panel[1], {"verdict": "C"}, "It says so.", actor=coordinator)
    after = assessor_report(campaign)
    assert (after.overall, after.pairs) == (before.overall, before.pairs)
    overruled = {row.username: row.overruled.value for row in after.assessors}
    assert overruled == {"ada": 0, "ben": 1, "cy": None}
    listed = ApiClient(coordinator).get("agreement/disagreements/?about=overruled&first=ben")
    assert listed.json()["total"] == 1


def test_classes_are_compared_by_b_cubed(coordinator, campaign):
    digests = numbered_items(campaign, 3)
    ada, ben = assessors(coordinator, "ada", "ben")
    judge_all(ada, digests, "CCC", apart=True)
    judge_all(ben, digests, "C.C", apart=True)
    judge(ben, digests[1], "C", same_as=digests[0])
    classes = assessor_report(campaign).classes
    assert (classes.value, classes.items) == (pytest.approx(0.8), 3)
    rows = ApiClient(coordinator).get("agreement/disagreements/?about=classes").json()["rows"]
    assert [row["case"]["key"] for row in rows] == digests[:2]
    assert [one["answer_class"] for one in rows[1]["case"]["opinions"]] == ["Child 1", "Child 0"]


def test_assessors_see_none_of_it(coordinator, assessor, panel):
    for path in ("agreement/assessors/", "agreement/disagreements.csv", "review/cases/"):
        assert ApiClient(assessor).get(path).status_code == 403
    assert ApiClient(coordinator).get("agreement/assessors/?first=nobody").status_code == 404
