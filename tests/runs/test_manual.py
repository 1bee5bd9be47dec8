from annotator.kbp.records import KeyRow
from annotator.kits.actions import reopen_kit
from annotator.kits.clock import finish_kit, start_kit
from assessment.pool.key import key_rows
from assessment.runs.actions import add_runs, stored_run
from assessment.runs.keys import add_key_rows
from tests.annotate.kits import mark, started_kit
from tests.runs.pool import PIM, queued, run


def test_a_reopened_kit_makes_a_new_version_of_its_run(coordinator, annotator, campaign, documents):
    kit = started_kit(coordinator, annotator)
    mark(kit, annotator, "per:children", "Pim Varnhagen")
    assert not campaign.runs.exists()
    finish_kit(kit.pk, actor=annotator)
    (response,) = stored_run(campaign.runs.get(name="manual-anna", is_manual=True)).responses
    add_key_rows([KeyRow(response.answer, "C", 1)], coordinator.user, actor=coordinator)

    reopen_kit(kit.pk, actor=coordinator)
    start_kit(kit.pk, actor=annotator)
    mark(kit, annotator, "per:children", "Odo Varnhagen")
    finish_kit(kit.pk, actor=annotator)
    assert (campaign.runs.get().version, queued(campaign)) == (2, {"Odo Varnhagen"})
    assert key_rows(campaign) == [KeyRow(response.answer, "C", 1)]


def test_a_kit_can_be_finished_when_a_file_has_its_runs_name(coordinator, annotator, documents):
    add_runs([run("manual-anna", PIM)], actor=coordinator)
    kit = started_kit(coordinator, annotator)
    mark(kit, annotator, "per:children", "Odo Varnhagen")
    finish_kit(kit.pk, actor=annotator)
    assert coordinator.campaign.runs.get(annotator=annotator.user).name == "manual-anna-2"
