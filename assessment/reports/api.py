from annotator.campaigns.views import SLOT_FILLING, CampaignApi
from assessment.reports import figures
from assessment.reports.errors import CategoryRow, category_rows
from assessment.reports.genres import GenreTable, genre_table
from assessment.reports.slots import SlotTable, key_fills, slot_tables
from assessment.review.tags import tag_rows
from core.downloads import Download


class SlotsReportApi(CampaignApi):
    tasks = SLOT_FILLING

    def get(self) -> list[SlotTable]:
        """The key's entities, classes and strings for each slot."""
        return slot_tables(self.campaign, key_fills(self.campaign))


class SlotsCsvApi(CampaignApi):
    tasks = SLOT_FILLING

    def get(self) -> Download:
        """The slot statistics as CSV."""
        tables = slot_tables(self.campaign, key_fills(self.campaign))
        return figures.slots_csv(f"{self.campaign.name}-slots.csv", tables)


class GenresReportApi(CampaignApi):
    tasks = SLOT_FILLING

    def get(self) -> GenreTable:
        """Each slot's correct answers by the genre of their documents."""
        return genre_table(self.campaign, key_fills(self.campaign))


class GenresCsvApi(CampaignApi):
    tasks = SLOT_FILLING

    def get(self) -> Download:
        """The genre shares as CSV."""
        table = genre_table(self.campaign, key_fills(self.campaign))
        return figures.genres_csv(f"{self.campaign.name}-genres.csv", table)


class ErrorsReportApi(CampaignApi):
    def get(self) -> list[CategoryRow]:
        """How many cases reviewers have tagged with each category of error."""
        return category_rows(tag_rows(self.campaign))


class ErrorCategoriesCsvApi(CampaignApi):
    def get(self) -> Download:
        """The error categories as CSV."""
        rows = category_rows(tag_rows(self.campaign))
        return figures.errors_csv(f"{self.campaign.name}-errors.csv", rows)
