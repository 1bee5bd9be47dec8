// A reading view's text as one string. This is the only place where the browser's UTF-16 indexes
// meet raw offsets, which count code points and include their end.

const WORD = /[\p{L}\p{N}\p{M}]/u;
// White space as the server counts it.
const SPACES = /[\p{White_Space}\x1c-\x1f]+/gu; // eslint-disable-line no-control-regex

const WINDOWS = new TextDecoder("windows-1252");

/** LDC's forum posts hold Windows punctuation as control characters. The length stays the same. */
export const legible = (text) =>
  text.replace(/[\x80-\x9f]/g, (control) => WINDOWS.decode(Uint8Array.of(control.charCodeAt(0))));

export class Shown {
  constructor(reading) {
    this.text = "";
    // For each UTF-16 unit, the first and last raw offset that it stands for.
    this.firsts = [];
    this.lasts = [];
    this.blocks = reading.blocks.map((block) => {
      const from = this.text.length;
      for (const run of block.runs) this.#addRun(run);
      const to = this.text.length;
      this.#add(" ", this.lasts.at(-1), this.lasts.at(-1));
      return { ...block, from, to };
    });
  }

  #addRun({ start, end, text }) {
    const characters = [...text];
    if (characters.length !== end - start + 1) return this.#add(text, start, end);
    characters.forEach((character, index) => this.#add(character, start + index, start + index));
  }

  #add(text, first, last) {
    this.text += text;
    for (let unit = 0; unit < text.length; unit++) {
      this.firsts.push(first);
      this.lasts.push(last);
    }
  }

  /** The raw span and shown text of `text.slice(from, to)`. */
  toRaw(from, to) {
    const text = this.text.slice(from, to).replace(SPACES, " ");
    return { start: this.firsts[from], end: this.lasts[to - 1], text };
  }

  /** The `[from, to]` in `text` of a raw span. Empty if none of it is shown. */
  toShown(start, end) {
    return this.trim(countBelow(this.lasts, start), countBelow(this.firsts, end + 1));
  }

  trim(from, to) {
    while (from < to && !this.text[from].replace(SPACES, "")) from++;
    while (from < to && !this.text[to - 1].replace(SPACES, "")) to--;
    return [from, Math.max(from, to)];
  }

  /** Grow to whole words. */
  snap(from, to) {
    while (this.isWord(from) && this.isWord(from - 1)) from--;
    while (this.isWord(to - 1) && this.isWord(to)) to++;
    return [from, to];
  }

  isWord(index) {
    if (index < 0 || index >= this.text.length) return false;
    const isSecondHalf = index > 0 && this.text.codePointAt(index - 1) > 0xffff;
    return WORD.test(String.fromCodePoint(this.text.codePointAt(index - isSecondHalf)));
  }

  /** The end of a selection one visible character longer or shorter. */
  nextEnd(to, step) {
    for (let at = to + step; at > 0 && at < this.text.length; at += step) {
      const splitsPair = this.text.codePointAt(at - 1) > 0xffff;
      if (!splitsPair && this.trim(at - 1, at)[0] < at) return at;
    }
    return to;
  }

  /** The first word after `index`, or with a negative `step` the last before it. */
  wordFrom(index, step) {
    for (let at = step > 0 ? index : index - 1; at >= 0 && at < this.text.length; at += step) {
      if (this.isWord(at)) return this.snap(at, at + 1);
    }
    return null;
  }
}

function countBelow(sorted, value) {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}
