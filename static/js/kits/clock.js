// The clock of templates/kits/desk.html. The server keeps the time; this counts down between its
// answers with `performance.now`, which a wrong or changed clock on this computer cannot move.

import { api } from "../api.js";
import { byId, el, fill, showDialog, toast } from "../dom.js";

const BEAT_SECONDS = 10;
const RETRY_SECONDS = 2;
const LAPSE_SECONDS = 30;
const WARNINGS = [[60, "bad", "One minute left."], [300, "warn", "Five minutes left."], [900, "", "Fifteen minutes left."]];

const now = () => performance.now() / 1000;

export function clockText(seconds) {
  const whole = Math.ceil(seconds);
  const two = (part) => String(Math.floor(part) % 60).padStart(2, "0");
  return `${Math.floor(whole / 3600)}:${two(whole / 60)}:${two(whole)}`;
}

function coverFor({ state, ending, left_seconds: left }) {
  if (state === "new") return ["Ready when you are", `You have ${clockText(left)}, and can pause at any time.`, "Start"];
  if (state !== "finished") return ["Paused", `${clockText(left)} left. Documents are hidden while the clock is stopped.`, "Resume"];
  if (ending === "time") return ["Time is up", "Your saved work is kept. A coordinator can add time.", "See your work"];
  return ["This kit is finished", "Your saved work is kept. A coordinator can reopen it.", "See your work"];
}

/**
 * `kit` is a row of the API's `kits/`. `onRun()` fetches the work and `onStop()` takes it off the
 * page. `onBeat()` follows each heartbeat in between. `flush()` resolves once all is saved, and
 * `unfinished()` is a sentence for the person who is about to finish.
 */
export function createClock(kit, { onRun, onStop, onBeat, flush, unfinished }) {
  const tabs = new BroadcastChannel("kits");
  let [heard, nextBeat, asked, running, before] = [now(), Infinity, 0, null, kit.left_seconds];

  function left() {
    return Math.max(kit.left_seconds - (running ? Math.min(now() - heard, LAPSE_SECONDS) : 0), 0);
  }

  function draw() {
    const seconds = left();
    const [mark, tone, warning] = WARNINGS.find(([limit]) => seconds <= limit) ?? [];
    if (running && before > mark) toast(warning, tone || "info");
    before = seconds;
    const ticking = running && now() - heard < LAPSE_SECONDS;
    byId("clock").className = `clock ${ticking ? tone ?? "" : "stopped"}`;
    const text = clockText(seconds);
    if (byId("clock").textContent !== text) fill(byId("clock"), text);
  }

  function show(row) {
    const wasRunning = running;
    [kit, heard, running] = [row, now(), row.state === "running"];
    nextBeat = heard + (running ? Math.min(BEAT_SECONDS, row.left_seconds) : BEAT_SECONDS);
    byId("cover").hidden = running;
    for (const id of ["work", "pause", "finish"]) byId(id).hidden = !running;
    coverFor(row).forEach((text, place) => fill(byId(["cover-title", "cover-text", "resume"][place]), text));
    draw();
    if (running) return wasRunning ? onBeat?.() : onRun();
    if (wasRunning === false) return;
    document.querySelector("dialog:modal")?.close();
    byId("resume").focus();
    onStop();
  }

  async function ask(action) {
    const turn = ++asked;
    nextBeat = now() + BEAT_SECONDS;
    const row = await api("POST", `kits/${kit.id}/${action}/`);
    if (action === "heartbeat") return turn === asked && show(row);
    // A heartbeat that is still under way may tell of the time before this.
    asked++;
    tabs.postMessage(null);
    show(row);
  }

  const beat = () => ask("heartbeat").catch(() => (nextBeat = now() + RETRY_SECONDS));
  const complain = (error) => (toast(error.message, "bad"), beat());
  const saveThen = async (action) => (await flush?.(), ask(action));

  function confirmFinish() {
    const onclick = () => saveThen("finish").then(() => location.reload(), complain);
    const button = el("button", { class: "primary", onclick }, "Finish the kit");
    const text = `${clockText(left())} is left. ${unfinished?.() ?? ""} Only a coordinator can reopen a finished kit.`;
    showDialog("Finish this kit?", el("p", {}, text), el("div", {}, button));
  }

  byId("pause").onclick = () => saveThen("pause").catch(complain);
  byId("finish").onclick = confirmFinish;
  byId("resume").onclick = () => (kit.state === "finished" ? location.reload() : ask("start").catch(complain));
  tabs.onmessage = beat;
  for (const event of ["focus", "online"]) addEventListener(event, beat);
  new Worker(new URL("./tick.js", import.meta.url)).onmessage = () => {
    draw();
    if (now() >= nextBeat) beat();
  };
  // Later, so that the caller has its clock before any callback runs.
  queueMicrotask(() => {
    show(kit);
    nextBeat = now() + 1;
  });

  return { beat, isRunning: () => running, tellOtherTabs: () => tabs.postMessage(null) };
}
