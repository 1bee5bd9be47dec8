from annotator.campaigns.views import SLOT_FILLING, CampaignPage, Menu
from annotator.slots.actions import SURPRISE_SLOTS_2010
from annotator.slots.guidelines import current_guidelines, guide_for, versions_of
from core.web.pages import Context


class SlotsPage(CampaignPage):
    template = "slots/list.html"
    tasks = SLOT_FILLING
    menu = Menu("Set up", 40, "Slots")

    def context(self) -> Context:
        guides = current_guidelines(self.campaign)
        surprise_first = sorted(guides.values(), key=lambda guide: not guide.surprise)
        return {
            "groups": [
                (title, [guide for guide in surprise_first if guide.entity_type == entity_type])
                for entity_type, title in (("PER", "People"), ("ORG", "Organisations"))
            ],
            "lacks_examples": any(slot.name not in guides for slot in SURPRISE_SLOTS_2010),
        }


class NewSlotPage(CampaignPage):
    template = "slots/new.html"
    tasks = SLOT_FILLING


class GuidelinePage(CampaignPage):
    template = "slots/guideline.html"
    tasks = SLOT_FILLING

    def context(self, slot: str) -> Context:
        return {
            "guide": guide_for(self.campaign, slot),
            "versions": versions_of(self.campaign, slot),
        }
