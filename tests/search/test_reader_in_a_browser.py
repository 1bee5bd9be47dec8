"""The reader and the panel on a bare page. Each desk tests them in place."""

import re

import orjson
import pytest
from playwright.sync_api import expect

from search.corpus.finding import Search, search_corpus
from search.corpus.importing import add_documents
from search.engine.query import BadQuery
from search.text import reading_view, shown_text
from tests.campaigns import new_campaign, newswire

RAW = (
    '<DOC id="D">\r\n<HEADLINE>\r\n😀 Harbour 𝒳yz news\r\n</HEADLINE>\r\n<TEXT>\r\n<P>\r\n'
    "Two  spaces,  then Ilsa\r\nVarnhagen of Kelp &amp; Keel met &#x1F600; caf&#233; owners.\r\n"
    '</P>\r\n<P>\r\nSee <a href="x">Orrery</a> Freight &lt;b&gt; today.\r\n</P>\r\n</TEXT></DOC>'
)
MOUNT = """async () => {
  const { Reader } = await import("/static/js/search/reader.js");
  const { SearchPanel } = await import("/static/js/search/panel.js");
  const { bindKeys } = await import("/static/js/keys.js");
  const { el, fill } = await import("/static/js/dom.js");
  const [left, right] = [el("div"), el("div")];
  fill(document.getElementById("main"), left, right);
  const href = "/static/css/reader.css";
  await new Promise((onload) =>
    document.head.append(el("link", { rel: "stylesheet", href, onload })));
  window.reader = new Reader(right, { onSelect: (chosen) => (window.chosen = chosen) });
  window.panel = new SearchPanel(left, { url: "/found", onOpen: (hit) => window.opened = hit });
  bindKeys([...reader.keys, ...panel.keys]);
}"""
POINT = """([letters, side]) => {
  const texts = document.createTreeWalker(reader.element, NodeFilter.SHOW_TEXT);
  while (!texts.nextNode().data.includes(letters));
  const range = new Range();
  range.setStart(texts.currentNode, texts.currentNode.data.indexOf(letters));
  range.setEnd(texts.currentNode, range.startOffset + letters.length);
  const box = range.getBoundingClientRect();
  return [box[side], box.top + box.height / 2];
}"""


@pytest.fixture
def coordinator(transactional_db):
    return new_campaign()


@pytest.fixture
def page(browse, coordinator):
    page = browse(coordinator, "/")
    page.evaluate(MOUNT)
    return page


def span(text):
    return [RAW.index(text), RAW.index(text) + len(text) - 1]


def show(page, **marks):
    reading = orjson.loads(orjson.dumps(reading_view(RAW)))
    page.evaluate("([reading, marks]) => reader.show(reading, marks)", [reading, marks])


def assert_chosen(page, written):
    start, end = span(written)
    page.wait_for_function("() => window.chosen")
    assert page.evaluate("chosen") == {
        "start": start,
        "end": end,
        "text": shown_text(RAW, start, end),
    }


def test_a_drag_gives_the_raw_offsets_of_whole_words(page):
    show(page, hit=[span("Kelp")], entity=[span("Ilsa\r\nVarnhagen")])
    for first, last, written in [
        ("ews", "ews", "news"),
        ("yz", "yz", "𝒳yz"),
        ("wo", "hen", "Two  spaces,  then"),
        ("lsa", "Varn", "Ilsa\r\nVarnhagen"),
        ("elp", "Kee", "Kelp &amp; Keel"),
        ("ca", "ca", "caf&#233;"),
        ("wners", "Frei", 'owners.\r\n</P>\r\n<P>\r\nSee <a href="x">Orrery</a> Freight'),
    ]:
        page.evaluate("reader.clearSelection()")
        page.mouse.move(*page.evaluate(POINT, [first, "left"]))
        page.mouse.down()
        page.mouse.move(*page.evaluate(POINT, [last, "right"]))
        page.mouse.up()
        assert_chosen(page, written)


def test_keys_step_between_hits_and_select_words(page):
    show(page, hit=[span("Ilsa"), span("Orrery")])
    for key, written in [
        ("n", "Ilsa"),
        ("Shift+ArrowRight", "Ilsa\r\nVarnhagen"),
        ("ArrowRight", "of"),
        ("ArrowRight", "Kelp"),
        ("Alt+Shift+ArrowRight", "Kelp &amp;"),
        ("Shift+ArrowRight", "Kelp &amp; Keel"),
        ("Shift+ArrowLeft", "Kelp"),
        ("Shift+ArrowLeft", "of Kelp"),
        ("n", "Orrery"),
        ("Shift+N", "Ilsa"),
        ("Shift+N", "Orrery"),
    ]:
        page.keyboard.press(key)
        assert_chosen(page, written)


def test_highlights_overlap_and_leave_the_selection_alone(page):
    show(page, justification=[span("Kelp &amp; Keel met")])
    page.evaluate("(span) => reader.select(...span)", span("Keel met"))
    page.evaluate("(span) => reader.mark({ filler: [span] })", span("of Kelp &amp;"))
    marks = page.eval_on_selector_all("mark", "all => all.map(m => [m.className, m.textContent])")
    assert marks == [
        ["filler", "of "],
        ["justification filler", "Kelp &"],
        ["justification", " Keel met"],
    ]
    assert page.evaluate("reader.selection().text") == "Keel met"
    expect(page.locator(".reader")).to_contain_text("Freight <b> today")


def test_the_panel_pages_folds_and_points_at_a_slip(page, coordinator):
    corpus = coordinator.campaign.corpus
    texts = {f"N{n:02}": newswire("N", f"Kelp &lt;i&gt; {'and so on ' * n}") for n in range(12)}
    add_documents(corpus, texts | {"copy": texts["N00"]})
    first, second = (search_corpus(corpus, Search("kelp", offset=n)) for n in (0, 10))
    with pytest.raises(BadQuery) as slip:
        search_corpus(corpus, Search("😀 (kelp"))
    answers = [(400, {"detail": str(slip.value)}), (200, first), (200, second)]

    def answer(route):
        status, body = answers.pop(0)
        route.fulfill(status=status, body=orjson.dumps(body), content_type="application/json")

    page.route(re.compile("/found"), answer)
    page.keyboard.type("/😀 (kelp\n")
    expect(page.locator("[role=alert] mark")).to_have_text("(")
    page.get_by_label("Search the corpus").fill("kelp")
    page.keyboard.press("Enter")
    expect(page.locator(".hits > li")).to_have_count(10)
    expect(page.locator(".hits > li").first).to_contain_text(re.compile("Kelp <i>.*1 copy"))
    page.keyboard.type("j" * 11)
    expect(page.locator(".hits > li.is-read")).to_have_count(11)
    assert page.evaluate("[opened.docid, opened.at]") == ["N10", list(second.hits[0].spans[0])]
    expect(page.get_by_text("More results")).to_be_hidden()


def test_results_that_arrive_late_leave_the_box_to_someone_typing(page, coordinator):
    corpus = coordinator.campaign.corpus
    add_documents(corpus, {"N": "Kelp"})
    body = orjson.dumps(search_corpus(corpus, Search("kelp")))
    page.route(
        re.compile("/found"), lambda r: r.fulfill(body=body, content_type="application/json")
    )
    page.evaluate("() => { panel.search('kelp'); panel.focus(); }")
    expect(page.locator(".hits > li")).to_have_count(1)
    expect(page.get_by_label("Search the corpus")).to_be_focused()
