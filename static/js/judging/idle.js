// What the desk says when it has no response to show.

import { api } from "../api.js";
import { byId, el, fill, toast } from "../dom.js";

let turn = 0;

function say(title, text, ...actions) {
  fill(byId("idle"), el("h2", {}, title), el("p", { class: "muted" }, text), el("div", { class: "row" }, actions));
}

const action = (label, run) =>
  el("button", { class: "primary", onclick: () => run().catch((error) => toast(error.message, "bad")) }, label);

export async function showIdle(queue, undo) {
  const asked = ++turn;
  const back = queue.past.length > 0 && el("button", { onclick: undo }, "Undo the last ", el("kbd", {}, "Z"));
  if (queue.trouble?.status === 401) {
    return say("Your sign-in has expired", "Your work is kept.", el("a", { class: "button primary", href: "/sign-in/", target: "_blank" }, "Sign in again"));
  }
  if (queue.trouble) return say("No responses can be fetched", `${queue.trouble.message} The desk keeps trying.`, back);
  if (queue.waiting.length || !queue.drained) return say("Fetching responses…", "Your work is kept in this browser until it is saved.", back);

  const isTest = queue.state === "test";
  const found = await api("GET", isTest ? "qualification/test/" : "queue/skips/").catch(() => ({}));
  if (asked !== turn || queue.cards.length) return;
  const testPage = byId("idle").dataset.test;
  if (isTest && found.state !== "open") return location.replace(testPage);
  if (isTest) {
    const handIn = () => api("POST", "qualification/test/hand-in/").then(() => location.assign(testPage));
    return say("That was the last of the test", "Once it is handed in, your answers stand.", action("Hand in", handIn), back);
  }
  if (queue.state === "spent") return say("The queue is closed", "The campaign’s budget of judgments is spent.", back);
  const restore = () => api("DELETE", "queue/skips/").then(() => queue.topUp({ again: true }));
  say("Nothing to judge", "New responses appear here by themselves.", found.count > 0 && action(`Bring back ${found.count} skipped`, restore), back);
}
