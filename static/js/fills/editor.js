// The chosen fill: its filler, its slot and its justification.

import { el } from "../dom.js";
import { doubtAbout } from "./duplicates.js";

export const keyButton = (label, key, attributes) =>
  el("button", { type: "button", class: "quiet small", ...attributes }, label, el("kbd", {}, key));

/** `selection` is the selected span, if any. `onLeave()` hands the keys back to the document. */
export function fillEditor(fill, work, { selection, onShow, onCite, onMove, onRemove, onLeave }) {
  const { most_spans: most, longest_span: longest, slots } = work.sheet;
  const input = el("input", { id: "filler", class: "grow", value: fill.filler, maxlength: 200, autocomplete: "off", "aria-label": "Filler" });
  input.onblur = () => {
    const filler = input.value.trim();
    const changed = filler && filler !== input.defaultValue;
    input.value = input.defaultValue = changed ? filler : input.defaultValue;
    if (!changed) return;
    const seen = fill;
    fill = { ...fill, filler, version: fill.version + 1 };
    // Once the focus has moved, so that the redraw can keep it.
    setTimeout(() => work.change(seen, { filler }));
  };
  input.onkeydown = (event) => {
    if (event.isComposing || !["Enter", "Escape"].includes(event.key)) return;
    if (event.key === "Escape") input.value = input.defaultValue;
    event.preventDefault();
    onLeave();
  };
  const options = slots.filter(({ guide, closed }) => !closed && guide.name !== fill.slot)
    .map(({ guide }) => el("option", { value: guide.name }, guide.label));

  const quoteRow = (quote) => el("div", { class: "row" },
    el("button", { class: "cited grow", onclick: () => onShow(quote) },
      quote.docid !== fill.source.docid && el("small", {}, `${quote.docid}: `), quote.text),
    fill.justification.length > 1 && el("button", {
      class: "quiet small",
      "aria-label": "Remove this span",
      disabled: fill.pending,
      onclick: () => work.change(work.fills.get(fill.key), { justification: fill.justification.filter((other) => other !== quote) }),
    }, "×"));

  const length = selection ? selection.end - selection.start + 1 : 0;
  const tooLong = longest && length > longest;
  const cannot = !selection || tooLong || Boolean(fill.pending);
  const doubt = doubtAbout(fill, work);
  return [
    el("div", { class: "row" }, input,
      el("select", { id: "move", "aria-label": "Move to another slot", onchange: (event) => onMove(event.target.value) },
        el("option", { value: "" }, "Move"), options),
      el("button", { class: "quiet small", title: "Delete", onclick: onRemove }, "Remove")),
    fill.filler !== fill.source.text && el("small", {}, `The text says “${fill.source.text}”.`),
    doubt && el("p", { class: "notice warn" }, doubt),
    most > 0 && el("div", { class: "row" },
      tooLong
        ? el("span", { class: "grow" }, el("span", { class: "badge bad" }, `${length} characters, of ${longest} at most`))
        : el("small", { class: "grow" }, `Justification: ${fill.justification.length} of ${most} span${most > 1 ? "s" : ""}`),
      keyButton("Replace", "=", { disabled: cannot, title: "Use the selected text instead", onclick: () => onCite(false) }),
      most > 1 && keyButton("Add", "+", { disabled: cannot || fill.justification.length >= most, title: "Add the selected text", onclick: () => onCite(true) })),
    fill.justification.map(quoteRow),
  ];
}
