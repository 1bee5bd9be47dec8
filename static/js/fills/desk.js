// The annotator's desk: what is chosen, what the keys do, and the wiring between the panes.

import { byId, el, fill, pageData, toast } from "../dom.js";
import { bindKeys } from "../keys.js";
import { createClock } from "../kits/clock.js";
import { guidelineView } from "../slots/guideline.js";
import { isSame } from "./duplicates.js";
import { fillEditor } from "./editor.js";
import { createLeads } from "./leads.js";
import { explainRefusal } from "./refusals.js";
import { createSearching } from "./searching.js";
import { slotList } from "./slots.js";
import { createViewer } from "./viewer.js";
import { welcome } from "./welcome.js";
import { Work } from "./work.js";

const { kit, reference } = pageData();
const boundKeys = new Set();
let chosen = {};
let [pressing, overdue] = [false, false];

const work = new Work(kit.id, {
  status: byId("saved"),
  onChange: draw,
  onSaved: afterSave,
  onRefused: (error, write) => (clock.beat(), explainRefusal(error, write, add)),
});
const clock = createClock(kit, {
  onRun: () => begin().catch(onError),
  onStop: putAway,
  onBeat: () => work.refresh().catch(() => null),
  flush: work.outbox.flush,
  unfinished,
});
const viewer = createViewer(work, { onSelect: draw, onError });
const searching = createSearching(work, { onOpen: viewer.open, onError });
const { panel } = searching;
const leads = createLeads(work, {
  onLead: ({ docid, cue }) => viewer.open({ docid, spans: [cue], fromHelp: true }),
  onSearch: (query) => panel.search(query, { from_help: true }),
  onError,
});

function backToDocument() {
  viewer.reader.element.focus({ preventScroll: true });
}

function onError(error) {
  if (error.status === 409) clock.beat();
  else toast(error.message, "bad");
}

async function begin() {
  const opening = viewer.open(viewer.lastOpened() ?? referenceDocument());
  const loading = work.refresh().then(draw);
  const firstQuery = () => loading.then(() => (work.sheet.offers_help ? leads.queryFor("") : ""));
  await Promise.all([searching.resume(firstQuery), loading, opening]);
}

function putAway() {
  viewer.close();
  panel.clear();
  panel.form.reset();
  leads.forget();
  for (const id of ["slots", "editor", "prompt"]) fill(byId(id));
}

function referenceDocument() {
  return { docid: reference.docid, spans: reference.start === null ? [] : [[reference.start, reference.end]] };
}

function unfinished() {
  const open = work.sheet.slots.filter(({ guide: { name }, closed }) =>
    !closed && !work.noAnswer.has(name) && !work.standing(name).length).length;
  return open ? `${open} ${open === 1 ? "slot is" : "slots are"} still empty.` : "";
}

function afterSave(saved) {
  const isCited = work.standing().some(({ source }) => source.docid === saved.source.docid);
  panel.flag(saved.source.docid, { cited: isCited });
  if (saved.slot.endsWith(":alternate_names")) viewer.markNames().catch(onError);
  clock.tellOtherTabs();
}

function chosenFill() {
  const found = work.fills.get(chosen.fill);
  return found?.removed ? undefined : found;
}

function choose(slot, key) {
  if (slot !== chosen.slot || !key) leads.forget();
  chosen = { slot, fill: key };
  draw();
  byId("slots").querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
}

function chooseFill(picked) {
  choose(picked.slot, picked.key);
  viewer.show(picked.source, picked.from_help);
}

/** A slot's key or a click on it: a fill if text is selected, and otherwise a look at the slot. */
function useSlot(name) {
  const source = viewer.selection();
  if (!source) return choose(name);
  const { closed, guide } = work.slot(name);
  if (closed) return toast(`${guide.label} is closed for this query.`, "warn");
  add(name, source, { from_help: viewer.fromHelp() });
  viewer.reader.clearSelection();
  backToDocument();
}

function add(name, source, more) {
  const [{ guide }, others] = [work.slot(name), work.standing(name)];
  const twin = others.find(({ filler }) => isSame(filler, more.filler ?? source.text));
  if (twin) {
    toast(`${guide.label} already has “${twin.filler}”.`, "warn");
    return choose(name, twin.key);
  }
  const replaces = guide.single ? others[0] : undefined;
  if (replaces) toast(`${guide.label} takes one answer, so this replaces “${replaces.filler}”. Ctrl+Z undoes it.`);
  choose(name, work.add(name, source, { ...more, replaces }));
}

function cite(keepOthers) {
  const [current, span] = [chosenFill(), viewer.selection()];
  work.change(current, { justification: [...(keepOthers ? current.justification : []), span] });
  viewer.reader.clearSelection();
}

function remove() {
  work.change(chosenFill(), { removed: true });
}

function undo() {
  const step = work.undo();
  if (step) choose(step.slot, step.fills.find((key) => work.fills.get(key)?.removed === false));
  toast(step ? "Undone." : "There is nothing to undo.");
}

function draw() {
  // Replacing what is under a pressed mouse loses the click, or the selection being dragged.
  overdue = pressing;
  if (pressing || !work.sheet || !clock.isRunning()) return;
  const [current, selection, focused] = [chosenFill(), viewer.selection(), document.activeElement];
  if (current) chosen.slot = current.slot;
  fill(byId("slots"), slotList(work, chosen, { onSlot: useSlot, onFill: chooseFill }));
  const isInUse = focused.id === "filler" ? focused.value !== focused.defaultValue : focused.id === "move" && current;
  if (!isInUse) drawDetail(current, selection);
  if (!focused.isConnected) (byId(focused.id) ?? viewer.reader.element).focus({ preventScroll: true });
  if (!focused.isConnected && focused.id === "filler") byId("filler")?.select();
  byId("slots").parentElement.classList.toggle("is-selecting", Boolean(selection));
  const count = work.standing().length;
  fill(byId("prompt"), selection
    ? ["Which slot for", el("strong", {}, `“${selection.text.slice(0, 80)}”?`)]
    : count ? `${count} fill${count === 1 ? "" : "s"}` : "Select text, then press a slot’s key");
  byId("undo").disabled = !work.canUndo();
  viewer.markFills(current);
  bindSlotKeys();
}

function drawDetail(current, selection) {
  const slot = work.slot(chosen.slot);
  if (!slot) return welcome(work.sheet).forEach((half, place) => fill(byId(["editor", "guideline"][place]), half));
  const { guide } = slot;
  const facts = `${guide.single ? "one answer" : "many answers"}${guide.version ? `, version ${guide.version}` : ""}`;
  fill(byId("guideline"), el("h2", {}, guide.label, " ", el("small", { class: "nowrap" }, facts)), guidelineView(guide));
  fill(byId("editor"), !current ? leads.view(slot) : fillEditor(current, work, {
    selection,
    onShow: (quote) => viewer.show(quote, current.from_help),
    onCite: cite,
    onMove: (name) => (backToDocument(), work.change(chosenFill(), { slot: name })),
    onRemove: remove,
    onLeave: backToDocument,
  }));
}

const isReady = () => clock.isRunning() && work.sheet !== null;
const bindWhileRunning = (bindings) =>
  bindKeys(bindings.map(({ when, ...rest }) => ({ ...rest, when: () => isReady() && Boolean(when ? when() : true) })));

/** Looked up at each press, since a coordinator may add a slot meanwhile. */
function bindSlotKeys() {
  for (const { shortcut: key } of work.sheet.slots.filter(({ shortcut }) => !boundKeys.has(shortcut))) {
    const slot = () => work.sheet.slots.find(({ shortcut }) => shortcut === key);
    boundKeys.add(key);
    bindWhileRunning([{ key, when: slot, run: () => useSlot(slot().guide.name) }]);
  }
}

const canCite = () => work.sheet.most_spans && viewer.selection() && chosenFill() && !chosenFill().pending;
const offersHelp = () => work.sheet.offers_help;
const isOpenSlot = () => work.slot(chosen.slot)?.closed === false;
const openReference = () => viewer.open(referenceDocument());
const searchSelection = () => panel.search(`"${viewer.selection().text.replace(/["“”„«»*]/g, " ")}"`);

bindWhileRunning([
  { key: "A–Z, 1–9", label: "Give the selection to that slot. With nothing selected, open the slot" },
  ...panel.keys,
  { key: "/", label: "With text selected: search for it", when: viewer.selection, run: searchSelection },
  { key: ".", label: "Search for the name and its aliases", when: offersHelp, run: () => leads.search("") },
  { key: ",", label: "Open the reference document", run: openReference },
  ...viewer.reader.keys,
  { key: "Space", label: "Next mention of the entity", when: offersHelp, run: () => viewer.reader.step(1, ["entity"]) },
  { key: "Enter", label: "Run the open slot’s ready search", when: () => offersHelp() && isOpenSlot(), run: () => leads.search(chosen.slot) },
  { key: ";", label: "Open the slot’s next unread passage", when: () => offersHelp() && isOpenSlot(), run: () => leads.openNext(chosen.slot) },
  { key: "Enter", label: "Edit the chosen fill", when: chosenFill, run: () => (byId("filler").focus(), byId("filler").select()) },
  { key: "=", label: "Make the selection the chosen fill’s justification", when: canCite, run: () => cite(false) },
  { key: "+", label: "Add the selection to its justification", when: canCite, run: () => cite(true) },
  { key: ["Delete", "Backspace"], label: "Remove the chosen fill", when: chosenFill, run: remove },
  { key: "-", label: "The open slot has no answer", when: () => isOpenSlot() && !work.standing(chosen.slot).length, run: () => work.toggleNoAnswer(chosen.slot) },
  { key: "Ctrl+z", label: "Undo", run: undo },
  { key: "Escape", label: "Clear the selection, or leave the search box", typing: true, run: () => (backToDocument(), viewer.reader.clearSelection()) },
]);

byId("undo").onclick = undo;
byId("show-reference").onclick = openReference;
byId("show-history").onclick = searching.showHistory;
byId("search-names")?.addEventListener("click", () => leads.search(""));
for (const pane of [byId("slots"), byId("editor")]) {
  pane.addEventListener("mousedown", (event) => {
    if (!event.target.closest("button")) return;
    // The selection, and with it the keys, stay in the document.
    event.preventDefault();
    pressing = true;
    backToDocument();
  });
}
byId("reader").addEventListener("mousedown", (event) => (pressing = event.button === 0));
addEventListener("dragend", () => (pressing = false));
addEventListener("mouseup", () => setTimeout(() => {
  pressing = false;
  if (overdue) draw();
}));
