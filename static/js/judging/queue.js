// The responses waiting on this desk, and the writes that leave it. Nothing here waits for the
// server: a judgment goes to the outbox, and the next response is already in hand.

import { api } from "../api.js";
import { toast } from "../dom.js";
import { createOutbox } from "../outbox.js";

const IN_HAND = 8;
const IDLE_POLL_MS = 15000;

/** `onChange()` follows whatever the server says. `onRivals(rivals, judged)` follows a save. */
export function createQueue({ status, leases, classes, onChange, onRivals, onLost }) {
  const queue = { cards: [], past: [], state: null, judge, skip, undo, topUp };
  let asking = false;

  const outbox = createOutbox("judgments", {
    status,
    onSaved(result, { body }) {
      classes.saved(body.key);
      const judged = queue.past.find(({ key }) => key === body.key);
      if (judged && result?.rivals.length) onRivals(result.rivals, judged);
      if (result && leases) receive(result.next, classes.moment());
      topUp();
    },
    onRefused(error, { body }) {
      classes.refused(body.key);
      const place = queue.past.findIndex(({ key }) => key === body.key);
      const [lost] = place < 0 ? [] : queue.past.splice(place, 1);
      toast(`Not saved${lost ? `: “${lost.card.filler.slice(0, 60)}”` : ""}. ${error.message}`, "bad");
      onLost(lost);
      topUp();
    },
  });
  Object.assign(queue, { send: outbox.send, flush: outbox.flush, waiting: outbox.waiting });

  const have = () => queue.cards.map(({ item }) => item);

  function receive({ state, cards, gone }, asOf) {
    const known = new Set([...have(), ...outbox.waiting.map(({ body }) => body.item)]);
    // The response on screen stays even if its seat was lost: its judgment is still kept.
    queue.cards = queue.cards.filter(({ item }, place) => place === 0 || !gone.includes(item));
    queue.cards.push(...cards.filter(({ item }) => !known.has(item)).map((card) => ({ ...card, asOf })));
    queue.state = state;
    queue.drained = !cards.length;
    onChange();
  }

  /** Each save brings one response. This fetches what a burst of them, or a start, left short. */
  async function topUp({ again = false } = {}) {
    const take = IN_HAND - queue.cards.length;
    if (!leases || asking || outbox.waiting.length || take <= 0 || (queue.drained && !again)) return;
    asking = true;
    const asOf = classes.moment();
    try {
      queue.trouble = null;
      receive(await api("POST", "queue/", { take, have: have() }), asOf);
    } catch (error) {
      queue.trouble = error;
      onChange();
    }
    asking = false;
  }

  function write(card, said) {
    const take = Number(leases && queue.cards.length < IN_HAND);
    return outbox.send("POST", "judgments/", { item: card.item, ...said, take, have: have() });
  }

  function judge(said) {
    const card = queue.cards.shift();
    const key = write(card, said);
    classes.note(key, card, said);
    queue.past.push({ card, said, key });
  }

  function skip() {
    const card = queue.cards.shift();
    // A test has nobody else to leave a response to.
    if (queue.state === "test") return queue.cards.push(card);
    queue.drained = false;
    queue.past.push({ card, skipped: outbox.send("POST", "queue/skips/", { item: card.item }) });
  }

  /** Take back the last judgment or skip. Returns it, with its response now first in hand. */
  function undo() {
    const last = queue.past.pop();
    if (!last) return null;
    queue.cards = [last.card, ...queue.cards.filter(({ item }) => item !== last.card.item)];
    if (last.key) classes.note(write(last.card, { verdict: "", replaces: last.key }), last.card, {});
    return last;
  }

  setInterval(() => queue.cards.length || topUp({ again: true }), IDLE_POLL_MS);
  return queue;
}
