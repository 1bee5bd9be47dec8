import hashlib
import io
import json
from zipfile import ZipFile

import pytest
from django.core.management import call_command
from django.urls import reverse
from playwright.sync_api import expect

from assessment.judging.actions import version_of
from assessment.pool.models import Judgment
from assessment.releases.actions import create_release
from assessment.releases.comparison import renumbered
from core.faults import Conflict, Refused
from tests.campaigns import ApiClient, new_campaign
from tests.pools import FILLERS, fill_pool, judge, judge_queue


def unpacked(client, release):
    archive = ZipFile(io.BytesIO(client.get(f"releases/{release.pk}/archive/").content))
    return {name.partition("/")[2]: archive.read(name) for name in archive.namelist()}


def revise(assessor, digest, verdict):
    last = Judgment.objects.current().get(item__digest=digest)
    judge(assessor, digest, verdict, replaces=version_of(last.pk, last.key))


def test_a_key_with_gaps_is_released_only_on_purpose_and_is_marked(coordinator, assessor):
    fill_pool(coordinator.campaign)
    with pytest.raises(Refused, match="empty"):
        create_release("v0", accept_gaps=True, actor=coordinator)
    judged = {item.filler for item in judge_queue(assessor, limit=3)}
    client = ApiClient(coordinator)

    gaps = client.get("releases/gaps/?kind=unjudged").json()["rows"]
    assert {gap["text"] for gap in gaps} == set(FILLERS) - judged
    with pytest.raises(Conflict, match="Unjudged: 5"):
        create_release("v1", actor=coordinator)

    release = create_release("v1", accept_gaps=True, actor=coordinator)
    assert "This key is partial" in unpacked(client, release)["report.html"].decode()
    with pytest.raises(Conflict, match="already a release"):
        create_release("V1", accept_gaps=True, actor=coordinator)


def test_an_archive_is_frozen_verifiable_and_scores_as_it_says(
    coordinator, assessor, tmp_path, capsys
):
    campaign, client = coordinator.campaign, ApiClient(coordinator)
    digests = fill_pool(campaign)
    judge_queue(assessor)
    release = create_release("v1", note="<script>x</script>", actor=coordinator)
    before = client.get(f"releases/{release.pk}/archive/").content
    revise(assessor, digests["52"], "W")

    assert client.get(f"releases/{release.pk}/archive/").content == before
    files = unpacked(client, release)
    sums = [line.split("  ")[::-1] for line in files.pop("SHA256SUMS").decode().splitlines()]
    assert dict(sums) == {name: hashlib.sha256(data).hexdigest() for name, data in files.items()}
    assert b"<script" not in files["report.html"]

    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    beta = campaign.runs.get(name="beta_1")
    (tmp_path / "beta").write_bytes(client.get(reverse("api-run", args=["trial", beta.pk])).content)
    task = ["--rules", "2014", "--queries", tmp_path / "queries.xml", "--key", tmp_path / "key.tsv"]
    call_command("score", *task, tmp_path / "beta", "--json")
    (again,) = json.loads(capsys.readouterr().out)
    kept = client.get(f"releases/{release.pk}/").json()["scores"][1]
    assert (kept["counts"]["correct"], kept["ratios"]["f1"]) == (again["correct"], again["f1"])


def test_two_releases_compare_by_row_and_by_run(coordinator, assessor):
    campaign = coordinator.campaign
    digests = fill_pool(campaign)
    for filler in ("52", "Marrowgate", "Pim"):
        judge(assessor, digests[filler], "C")
    first = create_release("v1", accept_gaps=True, actor=coordinator)
    revise(assessor, digests["Marrowgate"], "W")
    revise(assessor, digests["Pim"], "")
    judge(assessor, digests["chairman of"], "X")
    second = create_release("v2", accept_gaps=True, actor=coordinator)

    path = f"releases/compare/?before={first.pk}&after={second.pk}"
    compared = ApiClient(coordinator).get(path).json()
    changes = [(row["change"], row["text"], row["after"]) for row in compared["rows"]["rows"]]
    assert changes == [
        ("verdict", "Marrowgate", "W"),
        ("removed", "Pim", ""),
        ("added", "chairman of", "X"),
    ]
    beta = next(run for run in compared["runs"] if run["name"] == "beta_1")
    assert (beta["before"], beta["after"]) == pytest.approx((6 / 7, 2 / 5))


def test_a_class_with_a_new_number_and_the_same_members_is_no_change():
    def key(**classes):
        return {(filler,): ("C", number) for filler, number in classes.items()}

    old = key(pim=1, varnhagen=1, ada=2, quill=2, ben=3, reed=4)
    new = key(pim=7, varnhagen=7, ada=2, quill=8, ben=3, reed=3)
    assert renumbered(old, new) == {("pim",), ("varnhagen",)}


def test_a_release_is_for_its_own_campaigns_coordinators(coordinator, assessor):
    fill_pool(coordinator.campaign)
    judge_queue(assessor)
    path = f"releases/{create_release('v1', actor=coordinator).pk}/files/key.tsv"
    assert ApiClient(assessor).get(path).status_code == 403
    assert ApiClient(new_campaign("other")).get(path).status_code == 404


def test_a_coordinator_releases_in_the_browser(browse, coordinator, assessor):
    fill_pool(coordinator.campaign)
    judge_queue(assessor, limit=7)
    page = browse(coordinator, "releases/")
    page.get_by_label("Name").fill("v1.0")
    page.get_by_label("Release it with these gaps").check()
    page.get_by_role("button", name="Release").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the archive").click()
    assert download.value.suggested_filename == "trial-v1-0.zip"
    page.get_by_role("link", name="Printable report").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("trial, release v1.0 (partial)")
    page.emulate_media(media="print")
    expect(page.locator(".chart .rect").first).to_be_visible()
