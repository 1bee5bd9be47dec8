// A kit's fills: what the server has confirmed, with the writes that are on their way laid over it.

import { api, idempotencyKey } from "../api.js";
import { createOutbox } from "../outbox.js";

const spanOf = ({ docid, start, end }) => ({ docid, start, end });

export class Work {
  sheet = null;
  fills = new Map();
  noAnswer = new Set();
  #confirmed = new Map();
  #unanswered = new Set();
  #undo = [];
  #answers = 0;
  #seen = "";

  /** `onChange()` redraws. `onSaved(fill)` and `onRefused(error, write)` follow each write. */
  constructor(kitId, { status, onChange, onSaved, onRefused }) {
    this.root = `kits/${kitId}/`;
    this.onChange = onChange;
    this.outbox = createOutbox(`kit-${kitId}`, {
      status,
      onSaved: (fill, { body }) => {
        this.#answers++;
        if (!fill) this.#unanswered[body.marked ? "add" : "delete"](body.slot);
        else this.#apply(this.#confirmed, this.#unanswered, fill, body);
        this.#update();
        if (fill) onSaved(fill);
      },
      onRefused: (error, write) => {
        this.#undo = this.#undo.filter(({ key }) => key !== write.body.key);
        // Later changes were built on this one, and must not pass for changes to another tab's.
        for (const { path, body } of this.outbox.waiting) if (path === write.path && body.version) body.version = 0;
        this.#update();
        onRefused(error, write);
      },
    });
  }

  /** Catch up with other tabs, and with the coordinator's guidelines. */
  async refresh() {
    const answers = this.#answers;
    const sheet = await api("GET", `${this.root}sheet/`);
    if (answers !== this.#answers) return this.refresh();
    const seen = JSON.stringify(sheet);
    if (seen === this.#seen) return;
    [this.#seen, this.sheet] = [seen, sheet];
    const movedOn = sheet.fills.filter(({ key, version }) => version > this.fills.get(key)?.version);
    this.#undo = this.#undo.filter(({ fills }) => !movedOn.some(({ key }) => fills.includes(key)));
    this.#confirmed = new Map(sheet.fills.map((fill) => [fill.key, fill]));
    this.#unanswered = new Set(sheet.slots.filter((slot) => slot.no_answer).map((slot) => slot.guide.name));
    this.#update();
  }

  slot = (name) => this.sheet.slots.find(({ guide }) => guide.name === name);

  /** The standing fills of one slot, or of all. */
  standing = (slot) => [...this.fills.values()].filter((fill) => !fill.removed && (!slot || fill.slot === slot));

  canUndo = () => this.#undo.length > 0;

  /** `source` is a span with its text. Returns the new fill's key. */
  add(slot, source, { replaces, ...more } = {}) {
    const key = idempotencyKey();
    const blank = this.noAnswer.has(slot);
    const run = () => {
      this.#patch(key, { removed: true });
      if (replaces) this.#patch(replaces.key, { removed: false });
      if (blank) this.#mark(slot, true);
    };
    this.#undo.push({ key, slot, fills: [key, replaces?.key], run });
    const body = { filler: source.text, ...more, key, slot, source: spanOf(source) };
    if (replaces) body.replaces = { key: replaces.key, version: replaces.version };
    return this.send("POST", `${this.root}fills/`, body);
  }

  /** `fill` is as the person saw it. `changes` may have filler, slot, justification and removed. */
  change(fill, changes) {
    const fields = "slot" in changes ? ["slot", "filler"] : Object.keys(changes);
    const before = Object.fromEntries(fields.map((field) => [field, fill[field]]));
    const key = idempotencyKey();
    this.#undo.push({ key, slot: fill.slot, fills: [fill.key], run: () => this.#patch(fill.key, before) });
    this.#patch(fill.key, { ...changes, key, version: fill.version });
  }

  toggleNoAnswer(slot) {
    const [marked, key] = [!this.noAnswer.has(slot), idempotencyKey()];
    this.#undo.push({ key, slot, fills: [], run: () => this.#mark(slot, !marked) });
    this.#mark(slot, marked, key);
  }

  /** Returns the slot and the fills that were touched, if there was anything to undo. */
  undo() {
    const step = this.#undo.pop();
    step?.run();
    return step;
  }

  send(method, path, body) {
    const key = this.outbox.send(method, path, body);
    this.#update();
    return key;
  }

  #mark(slot, marked, key = idempotencyKey()) {
    this.send("POST", `${this.root}no-answer/`, { key, slot, marked });
  }

  #patch(key, changes) {
    if (!this.fills.has(key)) return;
    const body = { version: this.fills.get(key).version, ...changes };
    body.justification &&= body.justification.map(spanOf);
    this.send("PATCH", `${this.root}fills/${key}/`, body);
  }

  #apply(fills, noAnswer, fill, { replaces }) {
    fills.set(fill.key, fill);
    if (!fill.removed) noAnswer.delete(fill.slot);
    const replaced = fills.get(replaces?.key);
    if (replaced && replaced.version === replaces.version) {
      fills.set(replaced.key, { ...replaced, removed: true, version: replaced.version + 1 });
    }
  }

  #update() {
    const [fills, noAnswer] = [new Map(this.#confirmed), new Set(this.#unanswered)];
    for (const { method, path, body } of this.outbox.waiting) {
      if (method === "PATCH") {
        const fill = fills.get(path.split("/").at(-2));
        if (!fill) continue;
        const { filler = fill.filler, slot = fill.slot, removed = fill.removed, justification } = body;
        const pending = fill.pending || Boolean(justification);
        this.#apply(fills, noAnswer, { ...fill, filler, slot, removed, pending, version: body.version + 1 }, body);
      } else if (!body.source) {
        noAnswer[body.marked ? "add" : "delete"](body.slot);
      } else if (!fills.has(body.key)) {
        // `pending` means that the justification is not yet known here.
        const source = { ...body.source, text: body.filler };
        this.#apply(fills, noAnswer, { ...body, source, version: 1, removed: false, justification: [], pending: true }, body);
      }
    }
    Object.assign(this, { fills, noAnswer });
    if (this.sheet) this.onChange();
  }
}
