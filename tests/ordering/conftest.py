import pytest

from annotator.campaigns.models import Role
from tests.campaigns import join, new_campaign, run_jobs
from tests.ordering.world import invent
from tests.pools import add_run, judge_queue

WORLD = invent(queries=6, year=2014)
VERDICTS = {row.answer[1:4]: row.verdict for row in WORLD.key}


def pooled(name):
    coordinator = new_campaign(name, queries=WORLD.queries)
    for run in WORLD.runs:
        add_run(coordinator.campaign, run.name, [response.answer for response in run.responses])
    return coordinator


@pytest.fixture
def boss(db):
    """The coordinator of a campaign whose pool has been ordered."""
    coordinator = pooled("trial")
    run_jobs()
    return coordinator


def work(coordinator, limit=None):
    assessor = join(coordinator, "asa", Role.ASSESSOR)
    return judge_queue(assessor, lambda item: VERDICTS[item.slot, item.filler, item.docid], limit)
