// The assessor's desk: one key judges the response on screen, and the next takes its place.

import { api } from "../api.js";
import { byId, el, fill, pageData, toast } from "../dom.js";
import { bindKeys } from "../keys.js";
import { showCard, showClasses, showGuideline } from "./card.js";
import { DIGITS, createQuestions, obviousClass, showChooser } from "./chooser.js";
import { createClasses, isAccepted, ranked } from "./classes.js";
import * as evidence from "./evidence.js";
import { showIdle } from "./idle.js";
import { createQueue } from "./queue.js";

const LONGEST_SECONDS = 600;
const { facts, verdicts, revision, ...data } = pageData();
const byName = (guides) => Object.fromEntries(guides.map((guide) => [guide.name, guide]));
const all = (selector) => [...document.querySelectorAll(selector)];

let guides = byName(data.guides);
const guideOf = ({ slot }) => guides[slot] ?? { label: slot, text: "", examples: [], counterexamples: [], version: -1 };
let card = null;
let shownAt = 0;
let chooser = null;

const classes = createClasses();
const questions = createQuestions(guideOf, ({ item }, rival) => queue.send("POST", "classes/matches/", { item, rival: rival?.id ?? null }));
const queue = createQueue({ status: byId("saved"), leases: !revision, classes, onChange: show, onRivals: questions.ask, onLost: showLast });

const isPressed = (button) => button.getAttribute("aria-pressed") === "true";

function setDraft({ justification = "", comment = "", flagged = false } = {}) {
  for (const button of all("[data-justification]")) button.setAttribute("aria-pressed", button.dataset.justification === justification);
  byId("flag").setAttribute("aria-pressed", flagged);
  byId("comment").value = comment;
}

const draft = () => ({
  justification: all("[data-justification]").find(isPressed)?.dataset.justification ?? "",
  comment: byId("comment").value,
  flagged: isPressed(byId("flag")),
});

function closeChooser() {
  chooser = null;
  byId("chooser").hidden = true;
  byId("evidence").focus({ preventScroll: true });
}

function showLast() {
  const { card: last, said } = queue.past.at(-1) ?? {};
  const badge = last && el("span", { class: `badge verdict-${said?.verdict}` }, said ? verdicts[said.verdict] : "Skipped");
  fill(byId("last"), badge, last && el("span", { class: "clip" }, last.filler));
  byId("undo").disabled = !last;
  const judged = facts.judged + queue.past.filter(({ key }) => key).length;
  fill(byId("count"), queue.state === "test" ? "Qualification test" : `${judged.toLocaleString("en")} judged`);
}

function show() {
  const [first = null] = queue.cards;
  byId("work").hidden = !first;
  byId("idle").hidden = Boolean(first);
  if (!revision) showLast();
  if (!first && !revision) showIdle(queue, undo);
  if (first === card) return;
  card = first;
  if (!card) return;
  shownAt = performance.now();
  setDraft();
  closeChooser();
  showCard(card, guideOf(card));
  showClasses(queue.state === "test" ? [] : classes.of(card));
  if (card.guideline_version > guideOf(card).version) refreshGuides();
}

async function refreshGuides() {
  guides = byName(await api("GET", "slots/").catch(() => Object.values(guides)));
  if (card) showGuideline(guideOf(card));
  toast("A guideline has changed. Please read it again.", "warn");
}

async function save(verdict, placing = {}) {
  const seconds = Math.min((performance.now() - shownAt) / 1000, LONGEST_SECONDS);
  // A guideline that changed after this response was fetched may not be the one on screen.
  const seen = Math.max(guideOf(card).version, 0);
  queue.judge({ verdict, ...draft(), ...placing, seconds, guideline_version: seen, replaces: revision?.judgment.version });
  show();
  if (!revision) return;
  await queue.flush();
  if (!queue.past.length) return;
  sessionStorage.done = "Judgment revised.";
  location.replace(document.referrer.includes(byId("history").pathname) ? document.referrer : byId("history").href);
}

function judge(verdict) {
  if (chooser?.verdict === verdict) return chooser.confirm();
  if (!isAccepted(verdict) || queue.state === "test") return save(verdict);
  const own = classes.of(card);
  const candidates = ranked(card, own);
  // A revised response that is alone in its class stays in it.
  const isAlone = own.some(({ members }) => Object.keys(members).join() === card.item);
  const place = (chosen) => save(verdict, chosen ? { same_as: chosen.anchor } : { apart: candidates.length > 0 && !isAlone });
  const obvious = obviousClass(card, candidates);
  if (obvious !== undefined) return place(obvious);
  chooser = { verdict, ...showChooser(card, guideOf(card).single, candidates, place) };
}

function skip() {
  queue.skip();
  show();
}

function undo() {
  const last = queue.undo();
  if (!last) return toast("Nothing to undo in this sitting. Earlier work is under My judgments.");
  questions.drop(last.card.item);
  show();
  setDraft(last.said);
}

const actions = { skip, undo, whole: evidence.toggleWhole, find: evidence.openSearch, reference: evidence.showReference };
for (const [id, run] of Object.entries(actions)) byId(id).addEventListener("click", run);
for (const button of all("[data-verdict]")) button.addEventListener("click", () => judge(button.dataset.verdict));
for (const button of all("[data-justification]")) {
  button.addEventListener("click", () => setDraft({ ...draft(), justification: isPressed(button) ? "" : button.dataset.justification }));
}
byId("flag").addEventListener("click", () => setDraft({ ...draft(), flagged: !draft().flagged }));
byId("comment").addEventListener("keydown", ({ key }) => key === "Enter" && byId("evidence").focus());

// Each control names its own key. A key that is held down acts once.
const pressable = (control) => ({
  key: control.dataset.key.split(" "),
  label: control.title || control.dataset.label,
  when: () => Boolean(card || control.matches("#undo, .top-bar *")),
  run: (event) => event.repeat || (control.matches("input") ? control.focus() : control.click()),
});
const choosing = (binding) => ({ ...binding, when: () => chooser !== null });
bindKeys([
  ...all("[data-key]:not([hidden])").map(pressable),
  { key: ["j", "k"], label: "Open the next or previous search result", when: evidence.isSearching, run: ({ key }) => evidence.stepResult(key === "j" ? 1 : -1) },
  { key: "Escape", label: "Back to the evidence", typing: true, when: () => card !== null, run: () => (chooser ? closeChooser() : evidence.backToEvidence()) },
  { key: ["0", ...DIGITS], when: questions.isOpen, run: ({ key, repeat }) => repeat || questions.press(key) },
  { key: "1 to 9", label: "Choose a class" },
  choosing({ key: DIGITS, run: ({ key }) => chooser.pick(key - 1) }),
  choosing({ key: ["n", "0"], label: "Start a new class", run: () => chooser.apart() }),
  choosing({ key: "Enter", label: "Confirm the suggested class, as does the verdict’s key again", run: () => chooser.confirm() }),
  choosing({ key: ["ArrowDown", "ArrowUp"], run: ({ key }) => chooser.step(key === "ArrowDown" ? 1 : -1) }),
]);

if (revision) queue.cards.push({ ...revision.card, asOf: 0 });
show();
if (revision) setDraft(revision.judgment.verdict === "W" ? { ...revision.judgment, justification: "" } : revision.judgment);
queue.topUp();
