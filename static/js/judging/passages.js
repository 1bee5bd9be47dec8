// A cited document's passage, or what is known of it while the corpus lacks it.

import { el } from "../dom.js";
import { Reader } from "../search/reader.js";

function missing({ docid, marks }) {
  const spans = Object.entries(marks).map(([kind, all]) => `${kind} ${all.map((span) => span.join("–")).join(", ")}`);
  return el("div", { class: "notice warn" },
    el("p", {}, "The document ", el("span", { class: "mono" }, docid), " is not in the corpus, so its text cannot be shown."),
    spans.length > 0 && el("small", {}, `Offsets given: ${spans.join("; ")}.`));
}

export function readerOf({ reading, marks }) {
  const reader = new Reader(el("div"));
  reader.show(reading, marks);
  reader.element.removeAttribute("tabindex");
  return reader.element;
}

export function passageView(passage) {
  if (!passage.reading) return missing(passage);
  return el("article", { class: "cited" },
    el("small", { class: "mono" }, [passage.docid, passage.date].filter(Boolean).join(" · ")),
    passage.note && el("p", { class: "notice warn" }, passage.note),
    readerOf(passage));
}
