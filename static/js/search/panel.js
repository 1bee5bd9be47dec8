// The search box and its results. Needs css/reader.css.

import { api } from "../api.js";
import { el, fill, showDialog } from "../dom.js";
import { legible } from "./shown.js";

const PAGE = 10;
const SYNTAX = [
  ["ruiz chairman", "both words, whatever their case and accents"],
  ['"Ana Ruiz"', "a phrase"],
  ["Ruiz (born OR birth)", "either word; brackets group"],
  ["Ruiz NOT football", "without a word; -football does the same"],
  ['"Ruiz married"~10', "at most 10 words apart, in either order"],
  ["graduat*", "any ending"],
  ["Gaddafi~2", "up to 2 letters different; ~ alone allows 1"],
  ["genre:web  docid:AFP*", "only these documents"],
  ["date:2008..2009-06", "only these dates"],
];

export class SearchPanel {
  #hits = [];
  #current = -1;
  #asked = null;
  #request = null;
  #more = false;

  /**
   * `url` takes search.api.SearchParams and returns Results. `onOpen(hit)` shows a document:
   * `hit.spans` are its matches and `hit.at` is the one to scroll to. `onResults(results, asked)`
   * follows each new search. `onError(error)` hears of failures other than a refused query.
   */
  constructor(element, { url, onOpen, onResults, onError }) {
    Object.assign(this, { url, onOpen, onResults, onError });
    const id = `searches-${crypto.getRandomValues(new Uint32Array(1))}`;
    const field = (label, name, more) => el("label", {}, label, el("input", { name, ...more }));
    const rerun = () => this.#asked && this.form.requestSubmit();
    this.input = el("input", {
      name: "query", type: "search", class: "grow", list: id, autocomplete: "off",
      spellcheck: "false", "aria-label": "Search the corpus", placeholder: "Search the corpus",
    });
    this.recent = el("datalist", { id });
    this.filters = el(
      "div",
      { class: "search-filters", hidden: true, onchange: rerun },
      el("label", {}, "Genre", el("select", { name: "genre" },
        ["", "newswire", "web", "forum"].map((value) => el("option", { value }, value || "any")))),
      field("Document id", "docid", { placeholder: "AFP_ENG*" }),
      field("From", "since", { type: "date" }),
      field("To", "until", { type: "date" }),
    );
    this.toggle = el("button", {
      type: "button", class: "quiet small", "aria-expanded": "false",
      onclick: () => this.toggle.setAttribute("aria-expanded", !this.filters.toggleAttribute("hidden")),
    }, "Filters");
    this.form = el(
      "form",
      { role: "search", onsubmit: (event) => (event.preventDefault(), this.#submit()) },
      el("div", { class: "row" }, this.input, this.recent, el("button", { class: "primary" }, "Search")),
      el(
        "div",
        { class: "row" },
        el("label", { title: "The string as typed, with its case and punctuation" },
          el("input", { type: "checkbox", name: "exact", onchange: rerun }), "Exact"),
        this.toggle,
        el("button", { type: "button", class: "quiet small", onclick: showSyntax }, "Syntax"),
        (this.count = el("small", { class: "push", role: "status" })),
      ),
      this.filters,
    );
    this.problem = el("div", { class: "notice bad", role: "alert", hidden: true });
    this.list = el("ol", { class: "hits", "aria-label": "Results" });
    this.moreButton = el("button", { type: "button", hidden: true, onclick: () => this.#load() }, "More results");
    element.classList.add("search-panel");
    fill(element, this.form, this.problem, el("div", { class: "search-results" }, this.list, this.moreButton));
  }

  /** For `bindKeys`. */
  keys = [
    { key: "/", label: "Search", run: () => this.focus() },
    { key: "j", label: "Open the next result", run: () => this.step(1) },
    { key: "k", label: "Open the previous result", run: () => this.step(-1) },
  ];

  focus() {
    this.input.focus();
    this.input.select();
  }

  /** Fill in the box and search. `extra` goes to the endpoint with this search alone. */
  search(query, { exact = false, ...extra } = {}) {
    this.input.value = query;
    this.form.elements.exact.checked = exact;
    return this.#submit(extra);
  }

  /** Earlier queries, newest first, which the box offers as one types. */
  suggest(queries) {
    fill(this.recent, [...new Set(queries)].map((value) => el("option", { value })));
  }

  /** Open the next or previous result, fetching another page if need be. */
  async step(direction) {
    if (this.#current + direction >= this.#hits.length && this.#more) await this.#load();
    const index = this.#current + direction;
    if (this.#hits[index]) this.#open(index);
  }

  /** Change the marks on a result: `flag(docid, { cited: true })`. */
  flag(docid, flags) {
    this.#hits.forEach((hit, index) => {
      if (hit.docid !== docid && !hit.duplicates.includes(docid)) return;
      Object.assign(hit, flags);
      fill(this.list.children[index].querySelector(".hit-flags"), badges(hit));
      this.list.children[index].classList.toggle("is-read", hit.read);
    });
  }

  clear() {
    this.#request?.abort();
    [this.#hits, this.#current, this.#more] = [[], -1, false];
    this.problem.hidden = this.moreButton.hidden = true;
    fill(this.list);
    fill(this.count);
  }

  async #submit(extra = {}) {
    const values = Object.fromEntries(new FormData(this.form));
    const active = ["genre", "docid", "since", "until"].filter((name) => values[name]).length;
    fill(this.toggle, "Filters", active > 0 && el("span", { class: "badge info" }, active));
    this.#asked = { ...values, query: values.query.trim(), exact: "exact" in values, ...extra };
    this.clear();
    if (!this.#asked.query && !active) return;
    const inBox = () => document.activeElement === this.input && this.input.value.trim() === this.#asked.query;
    const typed = inBox();
    const results = await this.#load();
    if (!results) return;
    // Leave the box, so that single keys work on the results, but not while someone types.
    if (results.hits.length && typed && inBox()) this.list.querySelector("button").focus();
    this.onResults?.(results, this.#asked);
  }

  async #load() {
    this.#request?.abort();
    const { signal } = (this.#request = new AbortController());
    const params = { ...this.#asked, offset: this.#hits.length, limit: PAGE };
    let results;
    try {
      results = await api("GET", this.url, params, { signal });
    } catch (error) {
      if (!signal.aborted) this.#explain(error);
      return null;
    }
    if (signal.aborted) return null;
    for (const hit of results.hits) this.list.append(this.#row(hit, this.#hits.push(hit) - 1));
    this.#more = results.more;
    this.moreButton.hidden = !results.more;
    this.problem.hidden = true;
    const { total } = results;
    fill(this.count, `${total ? total.toLocaleString("en") : "No"} document${total === 1 ? "" : "s"} `,
      results.incomplete && el("span", { class: "badge warn" }, "so far: an import is unfinished"));
    return results;
  }

  #explain(error) {
    const [, cause, place] = error.message.match(/^(.*) \(at character (\d+) of the query\)$/s) ?? [];
    this.problem.hidden = false;
    if (!place) {
      fill(this.problem, error.message);
      if (error.status !== 400) this.onError?.(error);
      return;
    }
    const typed = [...this.#asked.query];
    const [before, after] = [typed.slice(0, place - 1), typed.slice(place)];
    const pointed = el("mark", {}, typed[place - 1]);
    fill(this.problem, `${cause}.`, el("p", { class: "mono" }, before.slice(-80), pointed, after.slice(0, 80)));
  }

  #open(index, docid, passage) {
    const hit = this.#hits[index];
    this.list.children[this.#current]?.removeAttribute("aria-current");
    this.list.children[index].setAttribute("aria-current", "true");
    this.list.children[index].scrollIntoView({ block: "nearest" });
    this.#current = index;
    this.flag(hit.docid, { read: true });
    // A copy's offsets may differ, so it opens with no matches marked.
    if (docid) return this.onOpen({ ...hit, docid, spans: [], passages: [], at: null });
    const from = (passage ?? hit.passages[0])?.start ?? 0;
    this.onOpen({ ...hit, at: hit.spans.find(([start]) => start >= from) ?? null });
  }

  #row(hit, index) {
    const onclick = (event) => {
      const number = event.target.closest("[data-passage]")?.dataset.passage;
      this.#open(index, null, hit.passages[number]);
    };
    const copy = (docid) =>
      el("button", { type: "button", class: "quiet small mono", onclick: () => this.#open(index, docid) }, docid);
    return el(
      "li",
      { class: hit.read ? "is-read" : null, "data-docid": hit.docid },
      el(
        "button",
        { type: "button", class: "hit-body", onclick },
        el("span", { class: "hit-head" }, el("strong", {}, legible(hit.title || hit.docid)),
          el("span", { class: "hit-flags" }, badges(hit))),
        el("small", {}, [hit.title && hit.docid, hit.date, hit.genre].filter(Boolean).join(" · ")),
        hit.passages.map((passage, number) =>
          el("span", { class: "passage", "data-passage": number }, passageText(passage))),
      ),
      hit.copies > 0 && el(
        "details",
        {},
        el("summary", {}, `${hit.copies} ${hit.copies === 1 ? "copy" : "copies"} of this story`),
        hit.duplicates.map(copy),
      ),
    );
  }
}

/** A passage as text and marks, for `el` or `fill`. */
export const passageText = ({ parts }) =>
  parts.map(({ text, hit }) => (hit ? el("mark", {}, legible(text)) : legible(text)));

const badges = ({ read, cited }) => [
  cited && el("span", { class: "badge good" }, "cited"),
  read && !cited && el("span", { class: "badge" }, "read"),
];

function showSyntax() {
  const rows = SYNTAX.map(([example, meaning]) =>
    el("tr", {}, el("td", { class: "nowrap" }, el("code", {}, example)), el("td", {}, meaning)));
  const exact = "Exact search has no syntax: it finds the string as typed, with its case and punctuation.";
  showDialog("Search syntax", el("table", {}, el("tbody", {}, rows)), el("p", { class: "muted" }, exact));
}
