from typing import Annotated, Literal

from pydantic import Field

from annotator.campaigns.views import CampaignApi
from assessment.releases import comparison, listings
from assessment.releases.actions import create_release
from assessment.releases.archive import archive_of
from assessment.releases.contents import Check, Gap, source_of
from assessment.scores.tables import rows_csv
from core.downloads import Download
from core.paging import Paged
from core.web.inputs import Id, Input, Name, Paging


class NewRelease(Input):
    """A key with gaps is released only with `accept_gaps`."""

    name: Name
    note: Annotated[str, Field(max_length=2000)] = ""
    accept_gaps: bool = False


class GapKind(Paging):
    kind: Literal["unjudged", "disputed", "unclassed"] = "unjudged"


class TwoReleases(Input):
    before: Id
    after: Id


class Comparing(TwoReleases, Paging):
    change: Literal["", "verdict", "class", "removed", "added"] = ""


class ReleasesApi(CampaignApi):
    def get(self) -> list[listings.ReleaseRow]:
        """The campaign's releases, the latest first."""
        return listings.release_rows(self.campaign)

    def post(self, body: NewRelease) -> listings.ReleaseRow:
        """Freeze the key and its scores under a name."""
        return listings.release_row(create_release(**body.model_dump(), actor=self.member))


class CheckApi(CampaignApi):
    def get(self) -> Check:
        """What the key would lack if it were released now."""
        return source_of(self.campaign).check()


class GapsApi(CampaignApi):
    def get(self, params: GapKind) -> Paged[Gap]:
        """The items that are unjudged, disputed or without a class."""
        return source_of(self.campaign).gaps(params.kind, params.page)


class ReleaseApi(CampaignApi):
    def get(self, release: int) -> listings.ReleaseDetail:
        """A release's scores and checksums."""
        return listings.release_detail(self.campaign, release)


class ArchiveApi(CampaignApi):
    def get(self, release: int) -> Download:
        """A release as a zip archive."""
        return archive_of(listings.releases_of(self.campaign).get(pk=release))


class ReleaseFileApi(CampaignApi):
    def get(self, release: int, name: str) -> Download:
        """One file of a release."""
        file = listings.releases_of(self.campaign).get(pk=release).files.get(name=name)
        return Download(file.name, file.content)


class ComparisonApi(CampaignApi):
    def get(self, params: Comparing) -> comparison.Comparison:
        """The rows and scores that differ between two releases."""
        pair = comparison.pair_of(self.campaign, params.before, params.after)
        return comparison.compare(*pair, params.change, params.page)


class ComparisonCsvApi(CampaignApi):
    def get(self, params: TwoReleases) -> Download:
        """Every row that differs between two releases, as CSV."""
        before, after = comparison.pair_of(self.campaign, params.before, params.after)
        rows = comparison.row_changes(before, after)
        return rows_csv(f"{before.name}-to-{after.name}.csv", comparison.RowChange, rows)
