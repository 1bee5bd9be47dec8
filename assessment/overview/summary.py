"""All that the home page and its API show."""

from dataclasses import dataclass
from datetime import datetime

from annotator.campaigns.models import Campaign, Task
from annotator.kits.clock import finish_expired
from assessment.overview.alerts import Alert, alerts_of
from assessment.overview.pace import Pace
from assessment.overview.progress import Judging, annotation_pace, judging_progress
from assessment.overview.steps import Step, Steps, next_step
from assessment.releases.contents import Check, source_of


@dataclass(frozen=True)
class Overview:
    """`next` is null once the key is released. A linking campaign has no `judging`."""

    alerts: list[Alert]
    next: Step | None
    steps: list[Step]
    key: Check
    annotation: Pace
    judging: Judging | None


def overview_of(campaign: Campaign, now: datetime) -> Overview:
    finish_expired(campaign, now)
    check = source_of(campaign).check()
    judging = judging_progress(campaign, now) if campaign.task == Task.SLOT_FILLING else None
    steps = Steps(campaign, check, judging.pace if judging else None).all()
    annotation = annotation_pace(campaign, now)
    return Overview(alerts_of(campaign, now), next_step(steps), steps, check, annotation, judging)
