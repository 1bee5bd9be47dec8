// The chosen slot when no fill is: its ready search and its best unread passages.

import { api } from "../api.js";
import { el, fill, toast } from "../dom.js";
import { passageText } from "../search/panel.js";
import { keyButton } from "./editor.js";

const CONTEXT = 45;

/** Passages are cut close to their matches, so that several fit. */
function tightened({ parts }) {
  const cut = parts.map((part, place) => {
    if (part.hit || part.text.length <= CONTEXT + 15) return part;
    if (place === 0) return { text: part.text.slice(-CONTEXT).replace(/^\S*/, "…") };
    return place === parts.length - 1 ? { text: part.text.slice(0, CONTEXT + 15).replace(/\s\S*$/, "") } : part;
  });
  return { parts: cut };
}

export function createLeads(work, { onLead, onSearch, onError }) {
  let shown = null;

  const ask = (slot) => api("GET", `${work.root}help/`, { slot });
  const queryFor = async (slot) => (await ask(slot)).query;
  const search = (slot) => queryFor(slot).then(onSearch, onError);

  /** Fetched once for each visit to a slot, so that the list holds still while it is read. */
  function listFor(slot) {
    if (shown?.slot === slot) return shown.list;
    const list = el("div", { class: "leads" }, el("small", {}, "Looking for passages…"));
    const row = (lead) =>
      el("button", { class: "lead", onclick: ({ currentTarget }) => (currentTarget.classList.add("muted"), onLead(lead)) },
        el("span", { class: "passage" }, passageText(tightened(lead.passage))));
    const ready = ask(slot).then(
      ({ leads }) => fill(list, leads.length ? leads.map(row) : el("small", {}, "No unread passage has the name near this slot’s search cues.")),
      (error) => fill(list, el("small", {}, error.message)),
    );
    shown = { slot, list, ready };
    return list;
  }

  function view({ guide, closed }) {
    if (closed) return [el("h2", {}, "Closed"), el("p", { class: "muted" }, "This query leaves the slot out, so it takes no fills.")];
    const helps = work.sheet.offers_help;
    return [
      el("div", { class: "row" },
        el("h2", { class: "grow" }, helps ? ["Unread passages ", el("kbd", { class: "muted", title: "Opens the next one" }, ";")] : guide.label),
        helps && keyButton("Search", "Enter", { onclick: () => search(guide.name) }),
        !work.standing(guide.name).length && keyButton("No answer", "-", {
          id: "no-answer",
          "aria-pressed": String(work.noAnswer.has(guide.name)),
          onclick: () => work.toggleNoAnswer(guide.name),
        })),
      helps ? listFor(guide.name) : el("p", { class: "muted" }, "Select an answer in the document, then press this slot’s key."),
    ];
  }

  /** Once all have been read, the next best are fetched. */
  async function openNext(slot) {
    const unread = async () => {
      const list = listFor(slot);
      await shown.ready;
      return list.querySelector(".lead:not(.muted)");
    };
    let next = await unread();
    if (!next) {
      shown = null;
      next = await unread();
      work.onChange();
    }
    if (!next) return toast("This slot has no more unread passages.");
    next.click();
    next.scrollIntoView({ block: "nearest" });
  }

  return { view, queryFor, search, openNext, forget: () => (shown = null) };
}
