// A document on the page: highlights, and selections as raw offsets. Needs css/reader.css.

import { el, fill } from "../dom.js";
import { legible, Shown } from "./shown.js";

const ARROWS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -1, ArrowDown: 1 };

export class Reader {
  #shown = new Shown({ blocks: [] });
  #nodes = [];
  #marks = {};
  #byCharacter = false;

  /** `onSelect` gets `selection()` whenever the person changes it. Alt turns off snapping. */
  constructor(element, { onSelect } = {}) {
    this.element = element;
    this.onSelect = onSelect;
    element.classList.add("reader");
    element.tabIndex = 0;
    element.addEventListener("keydown", (event) => this.#onKey(event));
    element.addEventListener("mousedown", () => {
      this.#byCharacter = false;
      // A click inside a selection clears it only after the button is up.
      const settle = (event) => setTimeout(() => this.#settle(event.altKey));
      document.addEventListener("mouseup", settle, { once: true });
    });
  }

  /** For `bindKeys`. */
  keys = [
    { key: "n", label: "Next match in the document", run: () => this.step(1) },
    { key: "Shift+n", label: "Previous match", run: () => this.step(-1) },
    { key: Object.keys(ARROWS), label: "In the document: select a word" },
    { key: ["Shift+ArrowLeft", "Shift+ArrowRight"], label: "Select fewer or more words (with Alt: characters)" },
  ];

  /** `marks` maps a kind (hit, filler, justification, entity) to raw spans: `[[start, end]]`. */
  show(reading, marks = {}) {
    this.#shown = new Shown(reading);
    this.#marks = { ...marks };
    this.#nodes = this.#shown.blocks.map(({ kind, depth, after_gap: afterGap }) =>
      el("p", { class: `${kind} depth-${depth}${afterGap ? " after-gap" : ""}`, dir: "auto" }),
    );
    const title = reading.title && el("p", { class: "headline uncitable" }, reading.title);
    fill(this.element, title);
    for (const node of this.#nodes) this.element.append(node);
    this.#paint();
    this.element.scrollTop = 0;
  }

  /** Replace the highlights of the kinds given. The selection stays. */
  mark(marks) {
    const selected = this.#selected();
    Object.assign(this.#marks, marks);
    this.#paint();
    if (selected) this.#setSelection(...selected);
  }

  /** `{ start, end, text }`, or null if nothing in this document is selected. */
  selection() {
    const selected = this.#selected();
    return selected && this.#shown.toRaw(...selected);
  }

  /** Select a raw span and bring it into view. False if none of it is shown. */
  select(start, end) {
    const [from, to] = this.#shown.toShown(start, end);
    if (from < to) this.#choose(from, to, true);
    return from < to;
  }

  clearSelection() {
    if (this.#selected()) getSelection().removeAllRanges();
    this.onSelect?.(null);
  }

  /** Scroll a raw span into view, if it is not there already. */
  reveal(start, end = start) {
    const [from, to] = this.#shown.toShown(start, end);
    if (from < to) this.#scrollTo(this.#range(from, to));
  }

  /** Select the next or previous highlight of these kinds, going round at the ends. */
  step(direction, kinds = ["hit"]) {
    const places = this.#places(kinds).sort((a, b) => a.from - b.from);
    const at = this.#selected()?.[0] ?? -1;
    const next = direction > 0
      ? (places.find(({ from }) => from > at) ?? places[0])
      : (places.findLast(({ from }) => from < at) ?? places.at(-1));
    if (next) this.#choose(next.from, next.to, true);
    return Boolean(next);
  }

  #places(kinds) {
    return kinds.flatMap((kind) => (this.#marks[kind] ?? []).map((span) => {
      const [from, to] = this.#shown.toShown(span.start ?? span[0], span.end ?? span[1]);
      return { kind, from, to };
    })).filter(({ from, to }) => from < to);
  }

  #paint() {
    const places = this.#places(Object.keys(this.#marks));
    this.#shown.blocks.forEach((block, index) => {
      const here = places.filter(({ from, to }) => from < block.to && to > block.from);
      const edges = here.flatMap(({ from, to }) => [Math.max(from, block.from), Math.min(to, block.to)]);
      const cuts = [...new Set([block.from, ...edges, block.to])].sort((a, b) => a - b);
      fill(this.#nodes[index], cuts.slice(1).map((to, number) => {
        const text = legible(this.#shown.text.slice(cuts[number], to));
        const kinds = new Set(here.filter((p) => p.from < to && p.to >= to).map((p) => p.kind));
        return kinds.size ? el("mark", { class: [...kinds].join(" ") }, text) : text;
      }));
    });
  }

  /** The selection's `[from, to]` in the shown text, trimmed and snapped. */
  #selected() {
    const selection = getSelection();
    if (selection.isCollapsed || !this.#nodes.length) return null;
    const range = selection.getRangeAt(0);
    const [from, to] = this.#shown.trim(
      this.#indexOf(range.startContainer, range.startOffset),
      this.#indexOf(range.endContainer, range.endOffset),
    );
    if (from === to) return null;
    return this.#byCharacter ? [from, to] : this.#shown.snap(from, to);
  }

  /** A point outside every block counts as the start of the next one. */
  #indexOf(container, offset) {
    const range = new Range();
    for (const [index, node] of this.#nodes.entries()) {
      range.selectNodeContents(node);
      const side = range.comparePoint(container, offset);
      if (side > 0) continue;
      if (side < 0) return this.#shown.blocks[index].from;
      range.setEnd(container, offset);
      return this.#shown.blocks[index].from + range.toString().length;
    }
    return this.#shown.text.length;
  }

  #point(index) {
    const number = this.#shown.blocks.findLastIndex(({ from }) => from <= index);
    const texts = document.createTreeWalker(this.#nodes[number], NodeFilter.SHOW_TEXT);
    let offset = index - this.#shown.blocks[number].from;
    while (texts.nextNode() && offset > texts.currentNode.length) offset -= texts.currentNode.length;
    return [texts.currentNode, offset];
  }

  #range(from, to) {
    const range = new Range();
    range.setStart(...this.#point(from));
    range.setEnd(...this.#point(to));
    return range;
  }

  #setSelection(from, to) {
    getSelection().setBaseAndExtent(...this.#point(from), ...this.#point(to));
  }

  #choose(from, to, byCharacter = false) {
    this.#byCharacter = byCharacter;
    this.element.focus({ preventScroll: true });
    this.#setSelection(from, to);
    this.#scrollTo(this.#range(from, to));
    this.onSelect?.(this.selection());
  }

  #settle(byCharacter) {
    this.#byCharacter = byCharacter;
    const selected = this.#selected();
    if (selected) this.#setSelection(...selected);
    this.onSelect?.(this.selection());
  }

  #scrollTo(range) {
    let pane = this.element;
    while (pane.parentElement && !scrolls(pane)) pane = pane.parentElement;
    const [target, top] = [range.getBoundingClientRect(), Math.max(pane.getBoundingClientRect().top, 0)];
    if (target.top < top || target.bottom > top + pane.clientHeight) {
      pane.scrollTop += target.top - top - pane.clientHeight / 3;
    }
  }

  #onKey(event) {
    const step = ARROWS[event.key];
    if (!step || event.ctrlKey || event.metaKey || (event.altKey && !event.shiftKey)) return;
    const selected = this.#selected();
    const byLine = event.key === "ArrowUp" || event.key === "ArrowDown";
    // With nothing selected, Up and Down scroll as usual.
    if (byLine && !selected) return;
    event.preventDefault();
    const next = selected ? this.#moved(selected, step, byLine, event) : this.#firstInView();
    if (next && next[0] < next[1]) this.#choose(...next, event.altKey);
    else if (selected) this.#setSelection(...selected);
  }

  #moved([from, to], step, byLine, { shiftKey, altKey }) {
    const shown = this.#shown;
    if (byLine) {
      const selection = getSelection();
      selection.collapse(...this.#point(shiftKey ? to - 1 : from + 1));
      selection.modify("move", step > 0 ? "forward" : "backward", "line");
      const word = shown.wordFrom(this.#indexOf(selection.focusNode, selection.focusOffset), 1);
      return word && shiftKey ? [from, word[1]] : word;
    }
    if (!shiftKey) return shown.wordFrom(step > 0 ? to : from, step);
    if (altKey) return [from, shown.nextEnd(to, step)];
    if (step > 0) return [from, shown.wordFrom(to, 1)?.[1] ?? to];
    // Shrink from the right; once a single word is left, grow to the left.
    const before = shown.wordFrom(shown.snap(to - 1, to)[0], -1);
    return before && (before[1] > from ? [from, before[1]] : [before[0], to]);
  }

  #firstInView() {
    const top = Math.max(this.element.getBoundingClientRect().top, 0);
    const index = this.#nodes.findIndex((node) => node.getBoundingClientRect().top >= top);
    return this.#shown.wordFrom(this.#shown.blocks.at(index)?.from ?? 0, 1);
  }
}

function scrolls(element) {
  return /auto|scroll/.test(getComputedStyle(element).overflowY);
}
