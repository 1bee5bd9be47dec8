"""One campaign, from real news to key and scores, with nothing done outside the browser."""

import csv
import gzip
import re

from playwright.sync_api import expect

from annotator.kbp.records import parse_spans
from core.people.actions import create_user
from tests.annotate.desk import drag_over, press, ready, saved
from tests.campaigns import PASSWORD

REFERENCE = "REU_ENG_19870602.0385"
EMPLOYER = "per:employee_or_member_of"
IMPORT_MS = 240_000


def go_to(page, entry):
    page.get_by_role("navigation").get_by_role("link", name=entry, exact=True).click()


def upload(page, entry, path):
    go_to(page, entry)
    page.locator("[type=file]").set_input_files(path)
    page.get_by_role("button", name="Upload").click()
    expect(page.locator(".job .badge").first).to_have_text("Done", timeout=IMPORT_MS)


def invited(browse, coordinator, name, role):
    go_to(coordinator, "People")
    coordinator.get_by_label("Paste the cells").fill(f"{name}\t{name}@example.org\t{role}")
    coordinator.get_by_role("button", name="Make the invitations").click()
    link = coordinator.get_by_label(f"Link for {name}").input_value()
    coordinator.reload()
    page = browse(None, link[link.index("/join/") :])
    page.get_by_label("Choose a user name").fill(name)
    page.get_by_label("Choose a password").fill(PASSWORD)
    page.get_by_role("button", name="Create the account and join").click()
    page.wait_for_url("**/c/**")
    return page


def mark(page, text, slot):
    drag_over(page, text)
    page.locator(f'[data-slot="{slot}"] button').first.click()
    saved(page)


def download(page, link):
    with page.expect_download() as event:
        page.get_by_role("link", name=link).click()
    return event.value.path().read_text(encoding="utf-8-sig")


def test_a_campaign_goes_from_corpus_to_scores(browse, worker, shared, tmp_path):
    corpus = shared / "corpus" / "reuters.sgm.gz"
    with gzip.open(corpus, "rt", encoding="utf-8", newline="") as file:
        raw = {m[1]: m[0] for m in re.finditer(r'<DOC id="(.+?)".*?</DOC>', file.read(), re.S)}

    create_user("cora", password=PASSWORD, administrator=True, actor=None)
    coordinator = browse(None, "/")
    coordinator.get_by_label("User name").fill("cora")
    coordinator.get_by_label("Password").fill(PASSWORD)
    press(coordinator, "Enter")
    coordinator.get_by_label("Name").fill("News 1987")
    coordinator.get_by_role("button", name="Create the campaign").click()
    upload(coordinator, "Corpus", corpus)
    expect(coordinator.get_by_text(f"holds {len(raw):,} documents")).to_be_visible()
    upload(coordinator, "Queries", shared / "corpus" / "entities.xml")
    annotator = invited(browse, coordinator, "anna", "annotator")
    assessor = invited(browse, coordinator, "asa", "assessor")
    go_to(coordinator, "Assignments")
    coordinator.get_by_role("button", name="Spread").click()
    expect(coordinator.get_by_role("link", name="Manage Paul Volcker")).to_be_visible()

    annotator.reload()
    annotator.get_by_role("row", name="Paul Volcker").get_by_role("button").click()
    mark(ready(annotator), "Federal Reserve Board", EMPLOYER)  # it spans a line break
    mark(annotator, "chairman", "per:title")
    annotator.get_by_role("searchbox").or_(annotator.get_by_role("combobox")).first.fill(
        '"Fed chairman Paul Volcker"'
    )
    with annotator.expect_response("**/search/*chairman*"):
        press(annotator, "Enter")
    expect(
        annotator.locator("mark", has_text=re.compile("Fed chairman", re.I)).first
    ).to_be_visible()
    press(annotator, "j")
    expect(annotator.locator("#document-id")).not_to_contain_text(REFERENCE)
    annotator.locator("#reader mark.hit", has_text="Fed").first.dblclick(position={"x": 5, "y": 8})
    annotator.locator(f'[data-slot="{EMPLOYER}"] button').first.click()
    saved(annotator)
    annotator.get_by_role("button", name="Finish").click()
    annotator.get_by_role("dialog").get_by_role("button", name="Finish").click()
    expect(annotator.get_by_text("These fills go to the assessors")).to_be_visible()

    start = raw[REFERENCE].index("James Baker")
    cited = f"{REFERENCE}:{start}-{start + 10}"
    (tmp_path / "rival_1").write_text(
        f"SF_001\tper:spouse\tr\t{cited}\tJames Baker\t{cited}\t0.4\n"
    )
    upload(coordinator, "Runs", tmp_path / "rival_1")

    assessor.reload()
    employers = 0
    for _ in range(4):
        expect(assessor.locator("#evidence mark.filler").first).to_be_visible()
        filler = assessor.locator("#filler").inner_text()
        press(assessor, "w" if filler == "James Baker" else "c")
        employers += filler.startswith("Fed")
        if filler.startswith("Fed") and employers == 2:
            assessor.locator(".choice", has_text="Fed").click()
        expect(
            assessor.locator("#filler:visible", has_text=re.compile(f"^{filler}$"))
        ).to_have_count(0)
        saved(assessor)
    expect(assessor.get_by_text("Nothing to judge")).to_be_visible()

    go_to(coordinator, "Scores")
    key = {
        row[3]: row
        for row in csv.reader(
            download(coordinator, "Download the key").splitlines(), delimiter="\t"
        )
    }
    assert {filler: row[5] for filler, row in key.items()} == {
        "Federal Reserve Board": "C",
        "Fed": "C",
        "chairman": "C",
        "James Baker": "W",
    }
    assert key["Fed"][7] == key["Federal Reserve Board"][7] != "0"
    for filler, row in key.items():
        [(docid, start, end)] = parse_spans(row[4], "")
        assert raw[docid][start : end + 1].replace("\n", " ") == filler
        justification = [raw[docid][at : to + 1] for docid, at, to in parse_spans(row[2], "")]
        assert any(filler in text.replace("\n", " ") for text in justification)

    scores = {
        row["name"]: row
        for row in csv.DictReader(download(coordinator, "Download CSV").splitlines())
    }
    # Two classes, both found, in three responses.
    assert float(scores["manual-anna"]["f1"]) == 0.8
    assert float(scores["rival_1"]["f1"]) == 0
