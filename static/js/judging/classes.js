// The assessor's own classes, and which of them a filler likely belongs to. This runs in the
// browser so that a class can be chosen at once, and with no connection.

export const isAccepted = (verdict) => verdict === "C" || verdict === "R";
export const sameSlot = (a, b) => a.entity.query === b.entity.query && a.slot === b.slot;

/** A response comes with the classes as they were when it was fetched; later choices are added. */
export function createClasses() {
  let choices = [];
  let saves = 0;
  return {
    moment: () => saves,
    note: (key, card, said) => choices.push({ key, card, said, savedAt: Infinity }),
    refused: (lost) => (choices = choices.filter(({ key }) => key !== lost)),
    saved(key) {
      const choice = choices.findLast((one) => one.key === key);
      if (choice) choice.savedAt = ++saves;
    },
    of(card) {
      const classes = structuredClone(card.classes);
      for (const { card: judged, said, savedAt } of choices) {
        if (savedAt <= card.asOf || !sameSlot(judged, card)) continue;
        for (const { members } of classes) delete members[judged.item];
        if (!isAccepted(said.verdict)) continue;
        const joined = classes.find(({ members }) => said.same_as in members);
        if (joined) joined.members[judged.item] = judged.filler;
        else classes.push({ label: judged.filler, quote: judged.quote, members: { [judged.item]: judged.filler } });
      }
      return classes.filter(({ members }) => Object.keys(members).length);
    },
  };
}

export const SAME_WORDS = 1;
export const LIKELY = 0.7;
const DATE = /^[\dX]{4}-[\dX]{2}-[\dX]{2}$/;
const SMALL_WORDS = new Set(["of", "the", "and", "for"]);

const folded = (text) => text.toLowerCase().split(/\s+/).join(" ");
const wordsOf = (text) =>
  (text.normalize("NFKD").replace(/[\p{M}.]/gu, "").toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [])
    .filter((word) => !SMALL_WORDS.has(word));
const pairsOf = (words) => new Set([...words.join(" ")].map((_, at, all) => all[at] + all[at + 1]));

/** From 0 to 1. A name is like its parts and its initials, but a title is not like its parts. */
export function likeness(a, b, isTitle) {
  if (folded(a) === folded(b)) return SAME_WORDS;
  if (DATE.test(a) && DATE.test(b)) {
    return [...a].every((digit, at) => [digit, "X"].includes(b[at]) || digit === "X") ? 0.9 : 0;
  }
  const [short, long] = [wordsOf(a), wordsOf(b)].sort((x, y) => x.length - y.length);
  if (!short.length) return 0;
  if (short.join("") === long.join("")) return 0.95;
  if (long.length > 1 && short.join("") === long.map((word) => word[0]).join("")) return 0.85;
  if (!isTitle && short.every((word) => long.includes(word))) return 0.75 + (0.1 * short.length) / long.length;
  const [these, those] = [pairsOf(short), pairsOf(long)];
  const shared = [...these].filter((pair) => those.has(pair)).length;
  return (0.82 * 2 * shared) / (these.size + those.size);
}

/** The classes that the response's filler might join, likeliest first. */
export function ranked(card, classes) {
  const candidates = classes.flatMap((one) => {
    const others = Object.entries(one.members).filter(([item]) => item !== card.item);
    if (!others.length) return [];
    const scores = others.map(([, filler]) => likeness(card.filler, filler, card.per_organisation));
    return { ...one, anchor: others[0][0], isCurrent: card.item in one.members, score: Math.max(...scores) };
  });
  // Of equals, the one that was made last comes first.
  return candidates.reverse().sort((a, b) => b.isCurrent - a.isCurrent || b.score - a.score);
}
