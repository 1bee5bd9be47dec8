// Making a query from any selection in any document.

import { api } from "../api.js";
import { byId, el, fill, toast } from "../dom.js";
import { bindKeys } from "../keys.js";
import { SearchPanel } from "../search/panel.js";
import { Reader } from "../search/reader.js";

const form = byId("new-query");
const button = form.querySelector("button");
const complain = (error) => toast(error.message, "bad");
let docid = null;
let selected = null;

async function onSelect(selection) {
  selected = selection;
  button.disabled = !selection;
  fill(byId("selected"), selection ? el("strong", {}, selection.text) : "Nothing is selected.");
  const choices = form.elements.node_id;
  if (!choices || !selection) return;
  choices.length = 1;
  const entries = await api("GET", "kb/search/", { q: selection.text.slice(0, 200) }).catch(complain);
  if (selected === selection) choices.append(...(entries ?? []).map(({ id, name }) => new Option(name, id)));
}

const reader = new Reader(byId("document"), { onSelect });

async function open(hit) {
  const view = await api("GET", "names/document/", { docid: hit.docid });
  docid = view.docid;
  reader.show(view.reading, { hit: hit.spans });
  reader.clearSelection();
  if (hit.at) reader.reveal(...hit.at);
}

const panel = new SearchPanel(byId("search"), {
  url: "names/search/",
  onOpen: (hit) => open(hit).catch(complain),
});

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const { start, end } = selected;
  const values = { docid, start, end, ...Object.fromEntries(new FormData(form)) };
  const query = await api("POST", "names/selection/", values).catch(complain);
  if (!query) return;
  toast(`“${query.name}” is now query ${query.code}.`, "good");
  reader.clearSelection();
});

bindKeys([
  ...panel.keys,
  ...reader.keys,
  { key: "q", label: "Make a query of the selection", when: () => Boolean(selected), run: () => form.requestSubmit() },
]);

const asked = Object.fromEntries(new URLSearchParams(location.search));
const at = [Number(asked.start ?? 0), Number(asked.end ?? 0)];
if (asked.docid) open({ docid: asked.docid, spans: [at], at }).catch(complain);
else panel.focus();
