import pytest
from playwright.sync_api import expect

from annotator.campaigns.models import KnownFiller
from assessment.pool.models import Judgment
from tests.pools import FILLERS, item_of, judge, judge_queue

pytestmark = pytest.mark.usefixtures("documents")

LOSE_ANSWERS = """() => {
  const send = fetch;
  window.fetch = (...request) => send(...request).then(() => Promise.reject(new TypeError()));
}"""


def at(page, filler):
    expect(page.locator("#filler")).to_have_text(filler)


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def saved(page):
    expect(page.locator("#saved")).to_have_text("Saved")


def said():
    return list(Judgment.objects.order_by("pk").values_list("item__filler", "verdict"))


@pytest.fixture
def desk(browse, assessor, pool):
    page = browse(assessor, "assess/")
    at(page, "52")
    return page


def test_a_pool_is_judged_and_grouped_from_the_keyboard(desk, pool, campaign):
    expect(desk.locator("#evidence mark.filler")).to_have_text("52")
    press(desk, "c", "c")  # neither has a rival class
    at(desk, "Pim")
    press(desk, "c")
    expect(desk.locator(".choice[aria-current]")).to_contain_text("A different answer")
    press(desk, "Enter", "c")
    expect(desk.locator(".choice[aria-current] strong")).to_have_text("Pim")
    press(desk, "c", "w", "r", "l", "f", "m")
    desk.keyboard.type("cut <b>short</b>")
    press(desk, "Enter", "x", "c")
    expect(desk.get_by_text("Nothing to judge")).to_be_visible()

    assert said() == [(filler, verdict) for filler, (*_, verdict) in FILLERS.items()]
    odo, pim, in_full = (item_of(pool[name]) for name in ("Odo Varnhagen", "Pim", "Pim Varnhagen"))
    assert pim.answer_class == in_full.answer_class != odo.answer_class
    title = item_of(pool["chairman of"]).standing
    assert (title.justification, title.flagged, title.comment) == ("L", True, "cut <b>short</b>")
    assert Judgment.objects.filter(flagged=True).count() == 1


def test_judging_grouping_and_undo_go_on_with_no_connection(desk, pool):
    desk.context.set_offline(True)
    press(desk, "w", "c", "z", "z")
    at(desk, "52")
    press(desk, "c", "w", "c", "c", "Enter")
    at(desk, "Marrowgate")
    expect(desk.locator("#saved")).to_contain_text("8 not saved")
    assert not said()

    desk.context.set_offline(False)
    saved(desk)
    current = Judgment.objects.current().order_by("pk").values_list("verdict", flat=True)
    assert list(current) == ["C", "W", "C", "C"]
    assert item_of(pool["Pim"]).answer_class == item_of(pool["Pim Varnhagen"]).answer_class


def test_a_judgment_whose_answer_was_lost_is_saved_once_after_a_reload(desk):
    desk.evaluate(LOSE_ANSWERS)
    press(desk, "w")
    expect(desk.locator("#saved")).to_contain_text("1 not saved")
    assert said() == [("52", "W")]
    desk.reload()
    at(desk, "Odo Varnhagen")
    assert said() == [("52", "W")]


def test_work_waits_through_an_expired_sign_in(desk):
    cookies = desk.context.cookies()
    desk.context.clear_cookies(name="sessionid")
    press(desk, "w")
    expect(desk.locator("#saved")).to_contain_text("sign in again")
    desk.context.add_cookies(cookies)
    saved(desk)
    assert said() == [("52", "W")]


def test_a_second_tab_cannot_overwrite_the_first(desk, assessor, pool):
    judge(assessor, pool["52"], "C")
    press(desk, "w")
    expect(desk.locator("#toasts")).to_contain_text("Not saved: “52”")
    assert said() == [("52", "C")]


def test_the_document_and_the_corpus_are_one_key_away(desk):
    press(desk, "d")
    expect(desk.locator("#whole")).to_have_attribute("aria-pressed", "true")
    expect(desk.locator("#evidence")).to_contain_text("live in Marrowgate")
    press(desk, "/")
    desk.get_by_label("Search the corpus").fill("subsidiary")
    press(desk, "Enter")
    desk.locator(".hit-body").click()
    expect(desk.locator("#evidence mark.hit")).to_have_text("subsidiary")
    press(desk, "Escape")
    expect(desk.locator("#evidence mark.filler")).to_have_text("52")


def test_skipped_responses_can_be_brought_back(browse, assessor, pool):
    judge_queue(assessor, limit=7)
    page = browse(assessor, "assess/")
    at(page, "Ilsa Varnhagen")
    press(page, "p")
    page.get_by_role("button", name="Bring back 1 skipped").click()
    expect(page.locator("#filler")).to_be_visible()
    at(page, "Ilsa Varnhagen")


def test_a_new_class_is_compared_with_those_of_others(browse, assessor, other, pool):
    judge(other, pool["52"], "C")
    judge(other, pool["Odo Varnhagen"], "W")
    judge(other, pool["Pim Varnhagen"], "C")
    page = browse(assessor, "assess/")
    at(page, "Pim")
    expect(page.locator("#own-classes")).to_be_hidden()
    press(page, "c")
    expect(page.locator("#question")).to_contain_text("Pim Varnhagen")
    press(page, "1")
    saved(page)
    assert item_of(pool["Pim"]).answer_class == item_of(pool["Pim Varnhagen"]).answer_class


def test_any_own_judgment_is_revised_from_the_history(browse, assessor, pool):
    judge_queue(assessor)
    query = item_of(pool["Tessaly"]).query
    KnownFiller.objects.create(query=query, slot="per:city_of_birth", text="Tessaly", source="kb")
    page = browse(assessor, "judgments/?text=tess")
    page.get_by_role("link", name="Tessaly").click()
    expect(page.locator("#known")).to_have_text("Tessaly")
    press(page, "c")
    expect(page.locator("tbody")).to_contain_text("Correct")
    assert item_of(pool["Tessaly"]).verdict == "C"
