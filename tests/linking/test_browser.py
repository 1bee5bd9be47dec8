"""The linking track in Chromium, from choosing queries to scores."""

import json
import re

from playwright.sync_api import expect

from annotator.campaigns.models import Role, Task
from annotator.kbp.links import read_gold, read_link_queries
from annotator.kits.clock import pause_kit
from search.corpus.documents import raw_texts
from search.corpus.importing import import_corpus
from tests.campaigns import join, new_campaign
from tests.linking.conftest import open_kit

TRADES = ("pilot", "poet", "judge", "rower", "chemist", "mayor", "banker")
KB = [
    {"id": f"E{n}", "name": f"Odo Baker ({trade})", "type": "PER"} for n, trade in enumerate(TRADES)
]
# For each of three mentions: an entry by its rank, or 0 (NIL) and its type, or NIL group a.
KEYS = {"anna": ["1", "0p", "a"], "bob": ["1", "0p", "a"], "cy": ["w2", "0p", "a"]}


def menu(page, label):
    page.get_by_role("navigation", name="Campaign").get_by_role(
        "link", name=label, exact=True
    ).click()


def press(page, button):
    with page.expect_navigation():
        page.get_by_role("button", name=button, exact=True).click()


def download(page, link):
    with page.expect_download() as started:
        page.get_by_role("link", name=link).click()
    return started.value.path()


def link(page, keys, query):
    expect(page.locator("#source")).to_contain_text(query)
    for key in keys:
        page.keyboard.press(key)


def choose_queries(page, tmp_path):
    (tmp_path / "kb.jsonl").write_text("\n".join(map(json.dumps, KB)))
    page.get_by_label("Knowledge base files").set_input_files(tmp_path / "kb.jsonl")
    press(page, "Upload")
    expect(page.get_by_text("holds 7 entries")).to_be_visible()
    menu(page, "Choose queries")
    page.get_by_label("Most documents to tag").fill("1500")
    press(page, "Tag names")
    expect(page.get_by_text("tagged with KB names and capitalised phrases")).to_be_visible()
    page.get_by_label("Show").select_option("ambiguous")
    press(page, "Filter")
    page.get_by_role("link", name="Baker", exact=True).click()
    page.get_by_label("Up to").fill("4")
    press(page, "Sample documents")
    page.get_by_role("checkbox").last.uncheck()
    expect(page.locator("#toasts")).to_have_text("Saved.")
    page.get_by_role("link", name="Chosen").click()
    press(page, "Create 3 queries")
    return read_link_queries(download(page, "Download XML"))


def test_from_choosing_queries_through_three_annotators_to_scores(browse, worker, shared, tmp_path):
    lead = new_campaign("links", 2012, [], task=Task.LINKING)
    import_corpus(lead.campaign.corpus, [shared / "corpus/reuters.sgm.gz"])
    annotators = [join(lead, name, Role.ANNOTATOR) for name in KEYS]
    page = browse(lead, "kb/")
    queries = choose_queries(page, tmp_path)
    texts = raw_texts(lead.campaign.corpus, [query.docid for query in queries])
    assert [texts[q.docid][q.start : q.end + 1] for q in queries] == ["Baker"] * 3

    menu(page, "Assignments")
    page.get_by_label(re.compile("Annotators for each")).fill("3")
    press(page, "Spread")
    for annotator, keys in zip(annotators, KEYS.values(), strict=True):
        desk = browse(annotator, "annotate/")
        desk.get_by_role("button", name="Start").click()
        for query, pressed in zip(queries, keys, strict=True):
            link(desk, pressed, query.id)
        desk.keyboard.press("Enter")
        press(desk, "Finish the kit")
        expect(desk.get_by_role("cell", name="NIL", exact=True)).to_have_count(2)
        desk.close()

    menu(page, "Agreement")
    shares = ["66.7%", "100.0%", "0.0%", "100.0%"]
    expect(page.locator(".stats dd")).to_have_text([re.compile(f"^{s}") for s in shares])
    page.get_by_role("link", name="1 disagreed in All").click()
    page.get_by_role("link", name="Baker", exact=True).click()
    page.get_by_label("Another KB id").fill("E6")
    page.get_by_label("Reason").fill("It is the banker.")
    press(page, "Decide")
    menu(page, "Agreement")
    gold = read_gold(download(page, "Download the gold file"))
    assert [row[1:] for row in gold.values()] == [
        ("E6", "PER", "NW", True),
        *[("NIL0001", "PER", "NW", False)] * 2,
    ]

    answers = zip(queries, ["E6", "NIL1", "NIL2"], strict=True)
    (tmp_path / "splitter.tab").write_text("".join(f"{q.id}\t{to}\n" for q, to in answers))
    menu(page, "Runs")
    page.get_by_label("Run files").set_input_files(tmp_path / "splitter.tab")
    press(page, "Upload")
    expect(page.get_by_text("Imported 1 run.")).to_be_visible()
    menu(page, "Scores")
    figures = page.get_by_role("row", name="splitter").first.get_by_role("cell")
    expect(figures).to_have_text(
        ["3", "0", "1.000", "1.000", "1.000", "0.667", "0.800", "", "baseline"]
    )
    expect(page.get_by_text("Provisional")).to_have_count(0)


def test_a_stale_tab_is_told_and_a_paused_desk_holds_no_text(browse, lead):
    member, kit = open_kit(lead, "anna", "A1")
    first, second = (browse(member, f"annotate/{kit.pk}/links/") for _ in range(2))
    expect(second.locator("#source")).to_contain_text("A1")
    link(first, "1", "A1")
    expect(first.locator("#saved")).to_have_text("Saved")
    link(second, "3", "A1")
    expect(second.locator("#toasts")).to_contain_text("changed in another tab")
    expect(second.locator("#mentions .badge")).to_have_text(["Ashwick, Skerrow"])
    assert [link.link for link in kit.links.all()] == ["E1"]
    first.get_by_role("button", name="Pause").click()
    expect(first.locator("#work")).not_to_contain_text("mills")


def test_a_selection_after_an_emoji_becomes_a_query(browse, lead):
    page = browse(lead, "choose/document/")
    page.get_by_label("Search the corpus").fill("Skerrow")
    page.keyboard.press("Enter")
    page.locator(".hit-body").click()
    page.locator("#document mark").dblclick()
    expect(page.locator("#selected")).to_have_text("Skerrow")
    page.get_by_label("Type", exact=True).select_option("GPE")
    page.get_by_role("button", name="Make a query").click()
    expect(page.locator("#toasts")).to_contain_text("EL_ENG_00001")
    query = lead.campaign.queries.last()
    raw = raw_texts(lead.campaign.corpus, [query.docid])[query.docid]
    assert (raw[query.start : query.end + 1], query.entity_type) == ("Skerrow", "GPE")


def test_a_link_made_offline_outlives_a_pause(browse, lead):
    member, kit = open_kit(lead, "anna", "A1")
    page = browse(member, f"annotate/{kit.pk}/links/")
    writes = "**/kits/*/links/"
    page.route(writes, lambda route: route.abort())
    link(page, "1", "A1")
    expect(page.locator("#saved")).to_contain_text("1 not saved")
    pause_kit(kit.pk, actor=member)
    with page.expect_response(writes):
        page.unroute(writes)
    page.reload()
    page.get_by_role("button", name="Resume").click()
    expect(page.locator("#progress")).to_have_text("1 of 3 linked")
    assert kit.links.get().link == "E1"
