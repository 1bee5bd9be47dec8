"""What the pages and the API show of releases."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import QuerySet

from annotator.campaigns.models import Campaign
from assessment.releases.contents import Check, RunScore
from assessment.releases.models import Release


@dataclass(frozen=True)
class ReleaseRow:
    id: int
    name: str
    note: str
    creator: str
    created: datetime
    check: Check


@dataclass(frozen=True)
class FileRow:
    name: str
    size: int
    sha256: str


@dataclass(frozen=True)
class ReleaseDetail:
    release: ReleaseRow
    scores: list[RunScore]
    files: list[FileRow]


def releases_of(campaign: Campaign) -> QuerySet[Release]:
    return campaign.releases.defer("entries").select_related("creator").order_by("-pk")


def release_row(release: Release) -> ReleaseRow:
    creator = str(release.creator or "the command line")
    check = Check(**release.checked)
    return ReleaseRow(release.pk, release.name, release.note, creator, release.created, check)


def release_rows(campaign: Campaign) -> list[ReleaseRow]:
    return list(map(release_row, releases_of(campaign).defer("scores")))


def scores_of(release: Release) -> list[RunScore]:
    """PostgreSQL reorders the keys of a JSON object, so figures are stored as pairs."""
    return [RunScore(name, dict(counts), dict(ratios)) for name, counts, ratios in release.scores]


def release_detail(campaign: Campaign, release_id: int) -> ReleaseDetail:
    release = releases_of(campaign).get(pk=release_id)
    files = [FileRow(*row) for row in release.files.values_list("name", "size", "sha256")]
    return ReleaseDetail(release_row(release), scores_of(release), files)
