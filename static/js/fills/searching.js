// The search panel, with the kit's history.

import { api } from "../api.js";
import { byId, el, showDialog } from "../dom.js";
import { clockText } from "../kits/clock.js";
import { SearchPanel } from "../search/panel.js";

export function createSearching(work, { onOpen, onError }) {
  let [queries, fromHelp] = [[], false];
  const panel = new SearchPanel(byId("search"), {
    url: `${work.root}search/`,
    onOpen: (hit) => onOpen({ ...hit, fromHelp }),
    onResults: (_, asked) => {
      fromHelp = Boolean(asked.from_help);
      panel.suggest((queries = [asked.query, ...queries]));
    },
    onError,
  });

  const history = async () => (await api("GET", `${work.root}searches/`)).rows;

  function repeat({ query, exact, filters, from_help: helped }) {
    for (const name of ["genre", "docid", "since", "until"]) panel.form.elements[name].value = filters[name] ?? "";
    return panel.search(query, { exact, from_help: helped });
  }

  /** Take up the last search, or else `firstQuery()`, unless the person has begun their own. */
  async function resume(firstQuery) {
    const rows = await history();
    panel.suggest((queries = rows.map(({ query }) => query)));
    const search = rows[0] ?? { query: await firstQuery(), exact: false, filters: {}, from_help: true };
    if (!panel.input.value && document.activeElement !== panel.input) await repeat(search);
  }

  async function showHistory() {
    const latest = new Map();
    for (const row of await history()) {
      const identity = JSON.stringify([row.query, row.exact, row.filters]);
      if (!latest.has(identity)) latest.set(identity, row);
    }
    const rows = [...latest.values()].map((row) => el("tr", {},
      el("td", {},
        el("a", { href: "#", onclick: (event) => (event.preventDefault(), dialog.close(), repeat(row)) }, row.query || "Any words"),
        el("small", {}, " ", [row.exact && "exact", ...Object.values(row.filters)].filter(Boolean).join(", "))),
      el("td", { class: "num" }, row.total.toLocaleString("en")),
      el("td", { class: "num" }, clockText(row.at_seconds))));
    const head = el("tr", {}, el("th", {}, "Search"), ["Documents", "At"].map((text) => el("th", { class: "num" }, text)));
    const table = el("table", {}, el("thead", {}, head), el("tbody", {}, rows));
    const dialog = showDialog("This kit’s searches", rows.length ? table : el("p", { class: "empty" }, "None yet."));
  }

  return { panel, resume, showHistory: () => showHistory().catch(onError) };
}
