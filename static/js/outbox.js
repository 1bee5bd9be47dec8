// Writes that survive a dropped connection, a reload, an expired sign-in and a stopped clock. Each is
// kept in the browser until the server settles it, and has a key that makes sending it twice harmless.

import { api, idempotencyKey } from "./api.js";
import { el, fill } from "./dom.js";

const RETRY_MS = 1500;
const TIMEOUT_MS = 20000;

/**
 * `status` is an element that always says whether work is saved. `onSaved(result, write)` and
 * `onRefused(error, write)` also hear of writes left over from before a reload.
 */
export function createOutbox(name, { status, onSaved, onRefused }) {
  const prefix = `outbox:${document.body.dataset.user}:${document.body.dataset.api}:${name}:`;
  const waiting = [];
  let sending = null;
  let trouble = null;
  let stamp = 0;

  function showStatus() {
    const unsaved = `${waiting.length} not saved`;
    const signIn = el("a", { href: "/sign-in/", target: "_blank" }, "sign in again");
    status.className = `badge ${trouble ? "bad" : waiting.length ? "" : "good"}`;
    if (trouble?.status === 401) fill(status, `${unsaved}: `, signIn);
    else if (trouble) fill(status, `${unsaved}, retrying. ${trouble.message}`);
    else fill(status, waiting.length ? "Saving…" : "Saved");
  }

  async function deliver({ method, path, body }) {
    for (;;) {
      try {
        return [onSaved, await api(method, path, body, { signal: AbortSignal.timeout(TIMEOUT_MS) })];
      } catch (error) {
        if (!error.mayPass) return [onRefused, error];
        trouble = error;
        showStatus();
        await new Promise((resume) => setTimeout(resume, RETRY_MS));
      }
    }
  }

  async function drain() {
    while (waiting.length) {
      const [tell, outcome] = await deliver(waiting[0]);
      const write = waiting.shift();
      localStorage.removeItem(write.id);
      trouble = null;
      try {
        tell(outcome, write);
      } catch (error) {
        reportError(error);
      }
      showStatus();
    }
    sending = null;
  }

  /** Resolves once all is sent, and with it whatever an earlier page or another tab has left. */
  function flush() {
    for (const id of Object.keys(localStorage).sort()) {
      const isNew = id.startsWith(prefix) && !waiting.some((write) => write.id === id);
      if (isNew) waiting.push({ id, ...JSON.parse(localStorage[id]) });
    }
    return sendWaiting();
  }

  function sendWaiting() {
    showStatus();
    if (waiting.length) sending ??= drain();
    return sending ?? Promise.resolve();
  }

  /** Queue a write. Returns the idempotency key, which is sent as the body's `key`. */
  function send(method, path, body) {
    const write = { method, path, body: { key: idempotencyKey(), ...body } };
    stamp = Math.max(stamp + 1, Date.now());
    // One entry for each write, so that two tabs never overwrite each other's.
    const id = `${prefix}${stamp}:${write.body.key}`;
    localStorage.setItem(id, JSON.stringify(write));
    waiting.push({ id, ...write });
    sendWaiting();
    return write.body.key;
  }

  flush();
  return { send, flush, waiting };
}
