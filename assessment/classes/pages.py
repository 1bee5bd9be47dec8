from annotator.campaigns.views import Menu
from assessment.classes import boards
from assessment.classes.api import CLASS_MAKERS, BoardName
from assessment.judging.pages import PoolPage
from core.web.inputs import Paging
from core.web.pages import Context


class ClassesPage(PoolPage):
    template = "classes/list.html"
    roles = CLASS_MAKERS
    menu = Menu("My work", 40, "Classes")

    def context(self, params: Paging) -> Context:
        return {"slots": boards.slot_page(self.member, params.page)}


class BoardPage(PoolPage):
    template = "classes/board.html"
    roles = CLASS_MAKERS

    def context(self, params: BoardName) -> Context:
        return {"board": boards.board_of(params.query, params.slot, self.member)}
