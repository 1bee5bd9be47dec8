// The middle of the desk: a response's passages, their whole documents, or a search result.

import { api } from "../api.js";
import { byId, el, fill, toast } from "../dom.js";
import { passageView } from "./passages.js";

const pane = byId("evidence");
let card = null;
let away = false;
// A document that arrives after the desk has moved on must not be shown beside another response.
let turn = 0;
let panel = null;

function show(passages, isAway, ...before) {
  turn++;
  away = isAway;
  fill(pane, before, passages.map(passageView));
  byId("whole").setAttribute("aria-pressed", away);
  pane.scrollTop = 0;
  const mark = pane.querySelector("mark.filler") ?? pane.querySelector("mark.justification, mark.hit");
  const below = mark ? mark.getBoundingClientRect().bottom - pane.getBoundingClientRect().top : 0;
  if (below > pane.clientHeight - 40) pane.scrollTop = below - pane.clientHeight / 2;
}

export function showEvidence(shown) {
  card = shown;
  show(card.passages, false);
}

async function showWhole(passages, what) {
  const asked = ++turn;
  const whole = async (passage) => ({ ...passage, ...(await api("GET", "queue/document/", { docid: passage.docid })) });
  try {
    const documents = await Promise.all(passages.map((one) => (one.reading === null ? one : whole(one))));
    const banner = what && el("p", { class: "notice info banner" }, `${what}, not the evidence. `, el("kbd", {}, "Esc"), " goes back.");
    if (asked === turn) show(documents, true, banner);
  } catch (error) {
    toast(error.message, "bad");
  }
}

export const toggleWhole = () => (away ? showEvidence(card) : showWhole(card.passages));
export const showReference = () => showWhole([card.entity.mention], "The entity’s reference document");
export const isSearching = () => !byId("search").hidden;
export const stepResult = (by) => panel.step(by);

export async function openSearch() {
  const { SearchPanel } = await import("../search/panel.js");
  panel ??= new SearchPanel(byId("search"), {
    url: "queue/search/",
    onOpen: ({ docid, spans }) => showWhole([{ docid, marks: { hit: spans } }], "A search result"),
  });
  byId("search").hidden = false;
  byId("context").hidden = true;
  panel.input.value = [card.entity.name, card.filler.slice(0, 80)].map((text) => `"${text.replaceAll('"', "")}"`).join(" ");
  panel.focus();
}

export function closeSearch() {
  byId("search").hidden = true;
  byId("context").hidden = false;
}

export function backToEvidence() {
  closeSearch();
  if (away) showEvidence(card);
  pane.focus();
}
