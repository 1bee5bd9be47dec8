// The open document, with its matches, the entity's names and the kit's fills marked in it.

import { api } from "../api.js";
import { byId, el, fill } from "../dom.js";
import { Reader } from "../search/reader.js";

export function createViewer(work, { onSelect, onError }) {
  const reader = new Reader(byId("reader"), { onSelect });
  const memory = `open:${document.body.dataset.api}${work.root}`;
  const fetchDocument = (docid) => api("GET", `${work.root}document/`, { docid });
  let [opened, turn, chosen, marked] = [null, 0, null, ""];

  function fillMarks() {
    const here = (spans) => spans.filter(({ docid }) => docid === opened.docid).map(({ start, end }) => [start, end]);
    return { filler: here(work.standing().map(({ source }) => source)), justification: here(chosen?.justification ?? []) };
  }

  function markFills(chosenFill) {
    chosen = chosenFill;
    const marks = opened && fillMarks();
    if (marks && JSON.stringify(marks) !== marked) reader.mark(marks);
    marked = JSON.stringify(marks);
  }

  /** `spans` are marked as matches, and `at` is scrolled to. `fromHelp` is how it was found. */
  async function open({ docid, spans = [], at = spans[0], fromHelp = false }) {
    const mine = ++turn;
    let view;
    try {
      view = await fetchDocument(docid);
    } catch (error) {
      if (mine !== turn) return;
      if (error.status !== 404) return onError(error);
      close();
      return fill(byId("reader"), el("div", { class: "empty" }, `${error.message} Search for others.`));
    }
    if (mine !== turn) return;
    opened = { docid, spans, at, fromHelp };
    sessionStorage[memory] = JSON.stringify(opened);
    fill(byId("document-id"), [docid, view.date, view.genre].filter(Boolean).join(" · "));
    reader.show(view.reading, { hit: spans, entity: view.mentions, ...fillMarks() });
    marked = JSON.stringify(fillMarks());
    if (at) reader.reveal(...at);
    if (!document.activeElement.matches("input")) reader.element.focus({ preventScroll: true });
    onSelect();
  }

  function show({ docid, start, end }, fromHelp) {
    return docid === opened?.docid ? reader.reveal(start, end) : open({ docid, at: [start, end], fromHelp });
  }

  async function markNames() {
    const view = opened && (await fetchDocument(opened.docid));
    if (view && view.docid === opened?.docid) reader.mark({ entity: view.mentions });
  }

  function close() {
    [opened, turn] = [null, turn + 1];
    reader.show({ blocks: [] });
    fill(byId("document-id"));
  }

  function selection() {
    const selected = opened && reader.selection();
    return selected && { docid: opened.docid, ...selected };
  }

  return {
    reader, open, show, close, selection, markFills, markNames,
    fromHelp: () => opened.fromHelp,
    lastOpened: () => JSON.parse(sessionStorage[memory] ?? "null"),
  };
}
