"""Freezing a key."""

import hashlib
from dataclasses import asdict, replace
from datetime import datetime
from pathlib import Path

from django.contrib.staticfiles import finders
from django.db import transaction
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.safestring import mark_safe

from annotator.campaigns.actions import check_name
from annotator.campaigns.models import Campaign, Member, Role
from annotator.campaigns.queries import queries_file
from assessment.pool.locking import hold_pool, pool_revision
from assessment.releases.contents import Check, Contents, source_of
from assessment.releases.models import Release, ReleaseFile
from assessment.reports import figures
from assessment.reports.errors import category_rows
from assessment.review.tags import tag_rows
from core.database import one_moment
from core.downloads import Download
from core.faults import Conflict, Refused
from core.letter_case import in_any_case
from core.web.wire import to_json

REPORT = "report.html"


def create_release(
    name: str,
    *,
    note: str = "",
    accept_gaps: bool = False,
    actor: Member,
    now: datetime | None = None,
) -> Release:
    actor.require(Role.COORDINATOR)
    campaign = actor.campaign
    check_name(name, "release")
    refuse_taken(campaign, name)
    source = source_of(campaign)
    with one_moment():
        check, revision = source.check(), pool_revision(campaign)
        refuse_unready(check, accept_gaps)
        source.read()
    contents = source.contents()
    release = Release(
        campaign=campaign,
        name=name,
        note=note,
        creator=actor.person,
        created=now or timezone.now(),
        revision=revision,
        checked=asdict(check),
        scores=[
            (run.name, [*run.counts.items()], [*run.ratios.items()]) for run in contents.scores
        ],
        entries=to_json(contents.entries).decode(),
    )
    files = files_of(release, contents)
    with transaction.atomic():
        hold_pool(campaign)
        refuse_taken(campaign, name)
        release.save()
        ReleaseFile.objects.bulk_create(files)
        actor.log("release.created", name=name, rows=check.rows, partial=check.partial)
    return release


def refuse_taken(campaign: Campaign, name: str) -> None:
    if campaign.releases.filter(in_any_case("name", name)).exists():
        raise Conflict(f"There is already a release named {name}, and a release never changes.")


def refuse_unready(check: Check, accept_gaps: bool) -> None:
    if not check.rows:
        raise Refused("The key is empty, so there is nothing to release.")
    if check.has_gaps and not accept_gaps:
        raise Conflict(
            f"The key has gaps. Unjudged: {check.unjudged:,}. Disputed: {check.disputed:,}. "
            f"Without a class: {check.unclassed:,}. Slots with classes to compare: "
            f"{check.uncompared:,}. Unfinished kits: {check.open_kits:,}. "
            "Close them, or choose to release it with its gaps."
        )


def files_of(release: Release, contents: Contents) -> list[ReleaseFile]:
    def kept(download: Download) -> ReleaseFile:
        assert isinstance(download.content, str)
        data = download.content.encode()
        return ReleaseFile(
            release=release,
            name=download.filename,
            size=len(data),
            sha256=hashlib.sha256(data).hexdigest(),
            content=download.content,
        )

    campaign = release.campaign
    categories = category_rows(tag_rows(campaign))
    queries = replace(queries_file(campaign), filename="queries.xml")
    files = list(
        map(kept, [*contents.files, queries, figures.errors_csv("errors.csv", categories)])
    )
    stylesheet = Path(str(finders.find("css/keywright.css"))).read_text(encoding="utf-8")
    context = {
        "campaign": campaign,
        "release": release,
        "check": release.checked,
        "scores": contents.scores,
        "files": files,
        "categories": categories,
        "errors_chart": categories and figures.errors_chart(categories),
        "stylesheet": mark_safe(stylesheet),
    }
    report = render_to_string("releases/report.html", context | contents.report)
    return [*files, kept(Download(REPORT, report))]
