from django.http import HttpResponse
from django.shortcuts import redirect

from annotator.campaigns.models import Task
from annotator.campaigns.views import SLOT_FILLING, CampaignPage, Menu
from assessment.reports import figures
from assessment.reports.errors import category_rows
from assessment.reports.genres import genre_table
from assessment.reports.slots import key_fills, slot_tables
from assessment.review.tags import tag_rows
from core.paging import paged
from core.web.inputs import Paging
from core.web.pages import Context


class TagFilter(Paging):
    category: str = ""


class SlotsPage(CampaignPage):
    template = "reports/slots.html"
    menu = Menu("Results", 30, "Reports")

    def context(self) -> Context | HttpResponse:
        if self.campaign.task == Task.LINKING:
            return redirect("report-errors", self.campaign.name)
        fills = key_fills(self.campaign)
        tables = slot_tables(self.campaign, fills) if fills else []
        return {"tables": [(table, figures.slots_chart(table)) for table in tables]}


class GenresPage(CampaignPage):
    template = "reports/genres.html"
    tasks = SLOT_FILLING

    def context(self) -> Context:
        table = genre_table(self.campaign, key_fills(self.campaign))
        return {"genres": table, "chart": table.rows and figures.genres_chart(table)}


class ErrorsPage(CampaignPage):
    template = "reports/errors.html"

    def context(self, params: TagFilter) -> Context:
        tags = tag_rows(self.campaign)
        rows = category_rows(tags)
        chosen = [tag for tag in tags if params.category in ("", tag.category)]
        return {
            "categories": rows,
            "chart": rows and figures.errors_chart(rows),
            "cases": paged(chosen, params.page),
        }
