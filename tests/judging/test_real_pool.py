from annotator.campaigns.models import Role
from annotator.kbp.keys import read_key
from assessment.methods.scoring.scorer import Scorer
from assessment.runs.actions import add_runs
from benchmarks.full_pool import narrowed
from benchmarks.ordering_data import read_year
from benchmarks.simulated_assessor import SimulatedAssessor
from tests.campaigns import ApiClient, join, new_campaign


def test_judging_real_runs_through_the_queue_gives_ldcs_scores(db, shared, tmp_path):
    year = narrowed(read_year(shared, 2013), 2).with_manual_run()
    *systems, manual = year.runs
    coordinator = new_campaign(year=2013, queries=year.queries)
    add_runs(systems, actor=coordinator)
    add_runs([manual], manual=True, actor=coordinator)
    client = ApiClient(join(coordinator, "asa", Role.ASSESSOR))

    assessor = SimulatedAssessor(
        year.key, lambda path, body: client.send("POST", path, body).json()
    )
    assert sorted(assessor.work()) == sorted(year.key)

    (tmp_path / "key.tsv").write_bytes(ApiClient(coordinator).get("key/").getvalue())
    exported, _ = read_key(tmp_path / "key.tsv", year.rules)
    ours, ldcs = (Scorer(year.rules, year.queries, key) for key in (exported, year.key))
    assert ldcs.reference.total > 10
    assert [ours.score(run.responses) for run in systems] == [
        ldcs.score(run.responses) for run in systems
    ]
