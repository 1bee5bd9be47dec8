// Noticing that an answer may already be there.

const wordsOf = (text) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

export const isSame = (one, other) => one.toLowerCase().normalize() === other.toLowerCase().normalize();

/** Whether every word of one is in the other, as with "Quill" and "Dara Quill". */
function isPart(one, other) {
  const [fewer, more] = [wordsOf(one), wordsOf(other)].sort((a, b) => a.length - b.length);
  return fewer.length > 0 && fewer.every((word) => more.includes(word));
}

/** A warning about the fill, or "". Titles and aliases often hold one another and still differ. */
export function doubtAbout(fill, work) {
  const isAlike = /:(title|alternate_names)$/.test(fill.slot) ? isSame : isPart;
  const known = work.slot(fill.slot)?.known.find((text) => isAlike(text, fill.filler));
  if (known) return `Already known as “${known}”.`;
  const twin = work.standing(fill.slot).find((other) => other.key !== fill.key && isAlike(other.filler, fill.filler));
  return twin ? `This may be the same answer as “${twin.filler}”.` : "";
}
