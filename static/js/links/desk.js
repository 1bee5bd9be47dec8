// The linking desk: one name's mentions, each beside its ranked candidates.

import { api, idempotencyKey } from "../api.js";
import { byId, el, fill, pageData, toast } from "../dom.js";
import { bindKeys } from "../keys.js";
import { createClock } from "../kits/clock.js";
import { createOutbox } from "../outbox.js";
import { SearchPanel } from "../search/panel.js";
import { Reader } from "../search/reader.js";
import { GROUP_KEYS, NIL, entryItem, groupItem, isDone, mentionItem, newNilItem, nilGroups } from "./lists.js";

const TYPES = { p: "PER", o: "ORG", g: "GPE" };
const kit = pageData();
const root = `kits/${kit.id}/`;
const reader = new Reader(byId("document"));
const kbSearch = byId("kb-search").elements.name;
const typeButtons = [...document.querySelectorAll("[data-type]")];
const views = new Map();
let mentions = [];
let current = null;
let view = null; // null until the current mention is on the page, so that no key can link it unseen
let asked = null;
let showsFacts = false;

const complain = (error) => (toast(error.message, "bad"), clock.beat());
const outbox = createOutbox(`links:${kit.id}`, {
  status: byId("saved"),
  onSaved() {},
  onRefused(error) {
    toast(`Not saved. ${error.message}`, "bad");
    clock.beat().then(() => clock.isRunning() && load());
  },
});
const clock = createClock(kit, { onRun: load, onStop: clear, flush: outbox.flush, unfinished });
const panel = new SearchPanel(byId("search"), { url: `${root}search/`, onOpen: openHit, onError: complain });

function unfinished() {
  const left = mentions.filter((mention) => !isDone(mention)).length;
  return left ? `${left} of ${mentions.length} mentions still need a link or a type.` : "Every mention is linked.";
}

async function load() {
  await outbox.flush();
  mentions = await api("GET", `${root}mentions/`).catch((error) => (complain(error), []));
  const again = mentions.find(({ query }) => query === current?.query);
  if (mentions.length && clock.isRunning()) go(again ?? mentions.find((one) => !isDone(one)) ?? mentions[0]);
}

function clear() {
  [mentions, view, asked] = [[], null, null];
  views.clear();
  panel.clear();
  reader.show({ blocks: [] });
  for (const id of ["mentions", "entries", "nils", "source"]) fill(byId(id));
}

function viewOf({ query }, name = "") {
  const id = `${query} ${name}`;
  if (!views.has(id)) {
    views.set(id, api("GET", `${root}mention/`, { query, name }));
    views.get(id).catch(() => views.delete(id));
  }
  return views.get(id);
}

/** A search under another name stays in force, since the next mention often needs it too. */
async function go(mention) {
  if (!mention) return;
  const name = kbSearch.value.trim();
  const request = viewOf(mention, name);
  [current, view, asked] = [mention, null, request];
  draw();
  const arrived = await request.catch((error) => void complain(error));
  if (asked !== request || !arrived) return;
  view = arrived;
  showDocument(view.document, { hit: view.spans }, view.spans[0]);
  draw();
  const following = nextUndone();
  if (following) viewOf(following, name);
}

function showDocument(shown, marks, at, isOwn = true) {
  reader.show(shown?.reading ?? { blocks: [] }, marks);
  if (at) reader.reveal(...at);
  fill(
    byId("source"),
    isOwn && el("strong", { class: "mono" }, current.query),
    el("small", {}, shown ? [shown.docid, shown.genre, shown.date].filter(Boolean).join(" · ") : current.docid),
    !shown && el("span", { class: "badge warn" }, "This document is not in the corpus"),
    !isOwn && el("button", { class: "small push", onclick: () => go(current) }, "Back to the mention"),
  );
}

function openHit({ docid, spans, at }) {
  api("GET", `${root}document/`, { docid }).then((shown) => showDocument(shown, { hit: spans }, at, false), complain);
}

function nextUndone() {
  const place = mentions.indexOf(current);
  return [...mentions.slice(place + 1), ...mentions.slice(0, place)].find((mention) => !isDone(mention));
}

const groups = () => nilGroups(mentions, view?.candidates.groups ?? []);

function prompt() {
  if (current.link && !current.entity_type) return ["warn", "Set the type: P, O or G."];
  if (mentions.every(isDone)) return ["good", "Every mention is linked. Press Enter to finish."];
  return ["", `What does this “${current.snippet[1]}” refer to?`];
}

function draw() {
  const nils = groups();
  fill(byId("progress"), `${mentions.filter(isDone).length} of ${mentions.length} linked`);
  fill(byId("mentions"), mentions.map((one) => mentionItem(one, one === current, nils, () => go(one))));
  byId("mentions").querySelector("[aria-current]").scrollIntoView({ block: "nearest" });
  for (const button of typeButtons) button.ariaPressed = button.dataset.type === current.entity_type;
  byId("web").ariaPressed = current.web_search;
  const [tone, text] = prompt();
  fill(byId("prompt"), text).className = `notice ${tone}`;
  byId("entries").ariaBusy = !view;
  if (!view) return;
  const entries = view.candidates.entries.map((entry, place) =>
    entryItem(entry, place, entry.id === current.link, showsFacts, () => pickEntry(entry)));
  fill(byId("entries"), entries.length ? entries : el("li", { class: "empty" }, "No entry has a name like this."));
  fill(
    byId("nils"),
    newNilItem(() => pickNil()),
    nils.map((group, place) => groupItem(group, place, group.cluster === current.cluster, () => pickNil(group))),
  );
}

function save(changes, moveOn) {
  if (!view) return;
  const { query, link, cluster, entity_type, web_search, version } = Object.assign(current, changes);
  const body = { query, link, cluster, entity_type, web_search, replaces: version };
  current.version = outbox.send("POST", `${root}links/`, body);
  // A clicked button would take the Enter that finishes the kit.
  document.activeElement.blur();
  if (moveOn && isDone(current) && nextUndone()) go(nextUndone());
  else draw();
}

function pickEntry(entry) {
  if (!entry) return;
  const earlier = mentions.find(({ link, entity_type }) => link === entry.id && entity_type);
  const ownType = Object.values(TYPES).includes(entry.entity_type) && entry.entity_type;
  const type = (!current.link && current.entity_type) || earlier?.entity_type || ownType || current.entity_type;
  save({ link: entry.id, entry_name: entry.name, cluster: "", entity_type: type }, true);
}

/** With no group, a new one, whose type is only ever the annotator's own word. */
function pickNil({ cluster = idempotencyKey(), entity_type: type } = {}) {
  const stated = [NIL, ""].includes(current.link) ? current.entity_type : "";
  save({ link: NIL, entry_name: "", cluster, entity_type: type || stated }, true);
}

const setType = (type) => save({ entity_type: type }, !current.entity_type);
const toggleWeb = () => save({ web_search: !current.web_search });
const step = (by) => go(mentions[mentions.indexOf(current) + by]);

function showSearch(shown) {
  [byId("search").hidden, byId("mentions").hidden] = [!shown, shown];
  byId("toggle-search").ariaPressed = shown;
  if (shown) panel.focus();
}

function back() {
  document.activeElement.blur();
  kbSearch.value = "";
  showSearch(false);
  go(current);
}

for (const button of typeButtons) button.onclick = () => setType(button.dataset.type);
byId("web").onclick = toggleWeb;
byId("toggle-search").onclick = () => showSearch(byId("search").hidden);
byId("kb-search").onsubmit = (event) => {
  event.preventDefault();
  kbSearch.blur();
  go(current);
};

const keys = [
  ...panel.keys.filter(({ key }) => key !== "/"),
  { key: [..."123456789"], label: "Link to this entry", run: ({ key }) => pickEntry(view?.candidates.entries[key - 1]) },
  { key: "0", label: "NIL: a new entity", run: () => pickNil() },
  { key: ["a", "b", "c", "…"], label: "NIL: the same entity as this group" },
  {
    key: GROUP_KEYS,
    run({ key }) {
      const group = groups()[GROUP_KEYS.indexOf(key.toLowerCase())];
      if (group) pickNil(group);
    },
  },
  { key: Object.keys(TYPES), label: "Person, organization, geopolitical entity", run: ({ key }) => setType(TYPES[key.toLowerCase()]) },
  { key: "w", label: "I used a web search for this mention", run: toggleWeb },
  { key: "x", label: "Withdraw this mention’s link", run: () => save({ link: "", entry_name: "", cluster: "", entity_type: "" }) },
  { key: ["]", "."], label: "Next mention", run: () => step(1) },
  { key: ["[", ","], label: "Previous mention", run: () => step(-1) },
  { key: "i", label: "Show or hide every entry’s facts", run: () => ((showsFacts = !showsFacts), draw()) },
  { key: "s", label: "Search the knowledge base", run: () => (kbSearch.focus(), kbSearch.select()) },
  { key: "/", label: "Search the corpus", run: () => showSearch(true) },
  { key: "Escape", label: "Leave a search", typing: true, run: back },
  { key: "Enter", label: "Next unlinked mention, or finish", run: () => (mentions.every(isDone) ? byId("finish").click() : go(nextUndone())) },
];
// A held key would link mention after mention, unread.
const once = (run) => (event) => event.repeat || run(event);
bindKeys(keys.map((binding) => ({ ...binding, run: binding.run && once(binding.run), when: () => mentions.length > 0 })));
