from annotator.fills.responses import finished_responses
from annotator.kits.actions import assign_practice, reopen_kit
from annotator.kits.clock import finish_kit, start_kit
from tests.annotate.kits import mark, started_kit
from tests.campaigns import join


def test_only_finished_work_that_is_not_practice_makes_a_run(coordinator, annotator, documents):
    campaign, kit = coordinator.campaign, started_kit(coordinator, annotator)
    mark(kit, annotator, "per:title", "chairman")
    assert finished_responses(campaign, annotator.user) == []

    finish_kit(kit.pk, actor=annotator)
    [response] = finished_responses(campaign, annotator.user)
    assert response.answer[:3] == ("SF_1", "per:title", "chairman")

    learner = join(coordinator, "lee", "annotator")
    [practice] = assign_practice(kit.pk, [learner.user], actor=coordinator)
    mark(start_kit(practice.pk, actor=learner), learner, "per:age", "52")
    finish_kit(practice.pk, actor=learner)
    assert finished_responses(campaign, learner.user) == []

    reopen_kit(kit.pk, actor=coordinator)
    assert finished_responses(campaign, annotator.user) == [response]
