from annotator.campaigns.access import campaign_named
from annotator.campaigns.models import Campaign, Task
from core.faults import Refused


def slot_filling_campaign(name: str) -> Campaign:
    campaign = campaign_named(name)
    if campaign.task != Task.SLOT_FILLING:
        raise Refused(f"{name} is not a slot filling campaign. Use its Runs and Scores pages.")
    return campaign
