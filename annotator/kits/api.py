from annotator.campaigns.views import ANNOTATORS, CampaignApi
from annotator.kits import clock
from annotator.kits.listings import KitRow, kit_row, own_kit_rows
from annotator.kits.models import Kit
from core.paging import Paged
from core.web.inputs import Paging


class AnnotatorApi(CampaignApi):
    roles = ANNOTATORS


class RunningKitApi(AnnotatorApi):
    """The base for reading under `kits/<int:kit>/`. Each request is a heartbeat."""

    kit: Kit

    def admit(self) -> None:
        super().admit()
        self.kit = clock.running_kit(self.kwargs["kit"], actor=self.member)


class KitsApi(AnnotatorApi):
    def get(self, params: Paging) -> Paged[KitRow]:
        """Your kits."""
        return own_kit_rows(self.member, params.page)


class StartApi(AnnotatorApi):
    def post(self, kit: int) -> KitRow:
        """Start or resume a kit's clock. Your other kits pause."""
        return kit_row(clock.start_kit(kit, actor=self.member))


class HeartbeatApi(AnnotatorApi):
    def post(self, kit: int) -> KitRow:
        """Read the clock and keep it going. It stops 30 seconds after the last request."""
        return kit_row(clock.heartbeat(kit, actor=self.member))


class PauseApi(AnnotatorApi):
    def post(self, kit: int) -> KitRow:
        """Stop the clock. A paused kit shows no documents."""
        return kit_row(clock.pause_kit(kit, actor=self.member))


class FinishApi(AnnotatorApi):
    def post(self, kit: int) -> KitRow:
        """Hand a kit in. Only a coordinator can reopen it."""
        return kit_row(clock.finish_kit(kit, actor=self.member))
