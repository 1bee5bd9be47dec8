"""Working at the desk as a person does."""

from playwright.sync_api import expect

# Where the first and last character of some shown text are on the screen.
ENDS = """(text) => {
  const walker = document.createTreeWalker(document.getElementById("reader"), NodeFilter.SHOW_TEXT);
  const places = [];
  while (walker.nextNode()) {
    let offset = 0;
    for (const character of walker.currentNode.data) {
      if (character.trim()) places.push([character, walker.currentNode, offset]);
      offset += character.length;
    }
  }
  const wanted = [...text].filter((character) => character.trim());
  const first = places.findIndex((_, at) => wanted.every((one, i) => places[at + i]?.[0] === one));
  const box = ([character, node, offset]) => {
    const range = new Range();
    range.setStart(node, offset);
    range.setEnd(node, offset + character.length);
    return range.getBoundingClientRect();
  };
  const reader = document.getElementById("reader");
  reader.scrollTop += box(places[first]).top - 250;
  const [from, to] = [box(places[first]), box(places[first + wanted.length - 1])];
  return [[from.left + 1, from.top + from.height / 2], [to.right - 1, to.top + to.height / 2]];
}"""


def ready(page):
    expect(page.locator(".slot").first).to_be_visible()
    expect(page.locator("#reader p").first).to_be_visible()
    return page


def open_desk(browse, annotator, kit):
    return ready(browse(annotator, f"annotate/{kit.pk}/"))


def drag_over(page, text):
    start, end = page.evaluate(ENDS, text)
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=2)
    page.mouse.up()


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def saved(page):
    expect(page.locator("#saved")).to_have_text("Saved")


def fill_slot(page, text, key):
    drag_over(page, text)
    press(page, key)
    saved(page)


def chips(page, slot):
    return page.locator(f'[data-slot="{slot}"] .chip')
