"""A release as one file, the same at every download."""

import io
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from django.utils.text import slugify

from assessment.releases.models import Release
from core.downloads import Download


def archive_of(release: Release) -> Download:
    folder = slugify(
        f"{release.campaign.name} {release.name}".replace(".", "-"), allow_unicode=True
    )
    files = list(release.files.all())
    texts = {file.name: file.content for file in files}
    # In the form that `sha256sum --check` reads.
    texts["SHA256SUMS"] = "".join(f"{file.sha256}  {file.name}\n" for file in files)
    content = io.BytesIO()
    with ZipFile(content, "w") as archive:
        for name, text in texts.items():
            member = ZipInfo(f"{folder}/{name}", release.created.timetuple()[:6])
            member.external_attr = 0o644 << 16
            archive.writestr(member, text, ZIP_DEFLATED, compresslevel=3)
    return Download(f"{folder}.zip", content.getvalue(), "application/zip")
