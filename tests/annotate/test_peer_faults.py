"""Faults that users of other annotation tools report."""

import random
import re
from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from annotator.kbp.records import Query
from annotator.kits.models import Kit
from core.progress import silent
from search.corpus.importing import add_documents, import_corpus
from tests.annotate.desk import chips, drag_over, fill_slot, open_desk, press, ready, saved
from tests.annotate.kits import mark, started_kit
from tests.campaigns import join, new_campaign

THREAD = (
    '<doc id="thread-1">\r\n<headline>\r\nWho is 𝕴lsa? 😀\r\n</headline>\r\n'
    '<post author="wren" datetime="2010-05-04T10:00:00" id="p1">\r\n'
    "👩‍👩‍👧 So 🎉🎉 pilot and 𠮷田 Café  owner,  then  judge.\r\nShe was harbour\r\n"
    'master, led Kelp &amp; Keel and was <a href="http://x.example/?a=1&b=2">deputy</a> mayor.\r\n'
    '<quote orig_author="finch">\r\nShe was a ship\r\n</quote>\r\nbroker too, and 3 < 4.\r\n'
    "</post>\r\n</doc>"
)


def desk_on(browse, coordinator, code):
    annotator = join(coordinator, "anna", "annotator")
    kit = started_kit(coordinator, annotator, code)
    return open_desk(browse, annotator, kit), kit


@pytest.mark.parametrize(
    "selections",
    [
        pytest.param({"pilot": "pilot", "𠮷田": "𠮷田", "𝕴lsa": "𝕴lsa"}, id="astral characters"),
        pytest.param({"judge": "judge", "Café owner": "Café  owner"}, id="CRLF and two spaces"),
        pytest.param(
            {
                "harbour master": "harbour\r\nmaster",
                "Kelp & Keel": "Kelp &amp; Keel",
                "deputy mayor": "deputy</a> mayor",
                "ship broker": "ship\r\n</quote>\r\nbroker",
            },
            id="line breaks and markup",
        ),
    ],
)
def test_offsets_slice_the_raw_document_to_the_selection(browse, selections):
    coordinator = new_campaign(queries=[Query("SF_1", "Ilsa", "PER", "thread-1")])
    add_documents(coordinator.campaign.corpus, {"thread-1": THREAD})
    page, kit = desk_on(browse, coordinator, "SF_1")
    for text in selections:
        fill_slot(page, text, "t")
    assert {f.filler: THREAD[f.start : f.end + 1] for f in kit.fills.all()} == selections


def test_offsets_are_right_in_real_documents_of_each_genre(browse, shared):
    coordinator = new_campaign(queries=[Query("SF_1", "Anyone", "PER", "missing")])
    corpus = coordinator.campaign.corpus
    import_corpus(corpus, [shared / "kbp" / "documents"], silent)
    annotator = join(coordinator, "anna", "annotator")
    kit = started_kit(coordinator, annotator)
    page = browse(annotator, f"annotate/{kit.pk}/")
    expect(page.locator("#reader")).to_contain_text("The corpus has no document missing.")
    expect(page.locator("#search")).to_contain_text(re.compile(r"(No|\d) document"))
    for genre in ("newswire", "web", "forum"):
        document = max(corpus.documents.filter(genre=genre), key=lambda one: len(one.raw))
        page.get_by_label("Search the corpus").fill(f'docid:"{document.docid}"')
        press(page, "Enter")
        page.locator(f'[data-docid="{document.docid}"] .hit-body').click()
        expect(page.locator("#document-id")).to_contain_text(document.docid)
        text = re.sub(r"<[^>]*>", "|", document.raw)
        pairs = re.findall(r"(?<=\s)[a-z]{4,}\s+[a-z]{4,}(?=\s)", text)
        letters = "".join(text.split())
        once = [pair for pair in pairs if letters.count("".join(pair.split())) == 1]
        across_lines = [pair for pair in once if "\n" in pair]
        for pair in {*random.Random(0).sample(once, 2), *across_lines[-1:]}:
            fill_slot(page, pair, "t")
            fill = kit.fills.last()
            assert document.raw[fill.start : fill.end + 1] == pair


def test_two_tabs_never_overwrite_each_other(browse, coordinator, annotator, documents):
    kit = started_kit(coordinator, annotator)
    mark(kit, annotator, "per:title", "chairman")
    one = open_desk(browse, annotator, kit)
    other = one.context.new_page()
    other.goto(one.url)
    for page, wording in ((ready(other), "chairwoman"), (one, "chair")):
        chips(page, "per:title").click()
        page.get_by_label("Filler").fill(wording)
    press(one, "Enter")
    expect(chips(other, "per:title")).to_have_text("chair")
    press(other, "Enter")
    expect(other.locator("#toasts")).to_contain_text("changed elsewhere")

    fill_slot(one, "52", "g")
    fill_slot(other, "Tessaly", "3")
    for page in (one, other):
        expect(page.locator(".chip")).to_have_text(["52", "Tessaly", "chair"])
    assert [fill.filler for fill in kit.fills.all()] == ["chair", "52", "Tessaly"]


def test_time_counts_once_across_tabs_reloads_and_a_wrong_clock(
    browse, coordinator, annotator, documents, monkeypatch
):
    moments = [timezone.now()]
    monkeypatch.setattr(timezone, "now", lambda: moments[-1])
    kit = started_kit(coordinator, annotator)
    one, other = open_desk(browse, annotator, kit), open_desk(browse, annotator, kit)
    other.clock.set_system_time(moments[0] + timedelta(days=400))
    for _ in range(2):
        moments.append(moments[-1] + timedelta(seconds=20))
        for page in (one, other):
            page.reload()
            ready(page)
    expect(other.locator("#clock")).to_contain_text("1:59:")
    one.get_by_role("button", name="Pause").click()
    expect(one.locator("#clock")).to_have_text("1:59:20")
    expect(one.locator("#cover:visible")).to_contain_text("Paused")
    assert Kit.objects.get().used_seconds == 40
    assert "Tessaly" not in one.content()


def test_a_fill_made_offline_outlives_a_reload_and_a_pause(
    browse, coordinator, annotator, documents
):
    kit = started_kit(coordinator, annotator)
    page = open_desk(browse, annotator, kit)
    page.route("**/fills/", lambda route: route.abort())
    drag_over(page, "chairman")
    press(page, "t")
    expect(page.locator("#saved")).to_contain_text("1 not saved")
    started_kit(coordinator, annotator, "SF_2")
    page.unroute("**/fills/")
    page.reload()
    page.get_by_role("button", name="Resume").click()
    expect(chips(page, "per:title")).to_have_text("chairman")
    saved(page)
    assert kit.fills.get().filler == "chairman"
