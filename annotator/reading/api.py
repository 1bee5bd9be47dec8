from annotator.campaigns.views import SLOT_FILLING
from annotator.kits.api import RunningKitApi
from annotator.reading import trail
from annotator.reading.leads import Help, help_for
from core.paging import Paged, paged
from core.web.inputs import Input, Paging
from search.api import SearchParams
from search.corpus.finding import Results


class KitSearch(SearchParams):
    from_help: bool = False


class WhichDocument(Input):
    docid: str


class WhichSlot(Input):
    slot: str = ""


class SearchApi(RunningKitApi):
    def get(self, params: KitSearch) -> Results:
        """Search the campaign's corpus. Hits say whether this kit has read or cited them."""
        return trail.search_in_kit(self.kit, params.search(), params.from_help)


class SearchesApi(RunningKitApi):
    def get(self, params: Paging) -> Paged[trail.SearchRow]:
        """The kit's searches, the latest first."""
        return paged(self.kit.searches.order_by("-pk"), params.page, trail.search_row, size=200)


class DocumentApi(RunningKitApi):
    def get(self, params: WhichDocument) -> trail.KitDocument:
        """A document's reading view. It counts as read from now on."""
        return trail.open_document(self.kit, params.docid)


class HelpApi(RunningKitApi):
    tasks = SLOT_FILLING

    def get(self, params: WhichSlot) -> Help:
        """A slot's ready search and best unread passages. With no slot, a search for the names."""
        return help_for(self.kit, params.slot)
