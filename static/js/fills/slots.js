// The list of slots, each with its fillers.

import { el } from "../dom.js";
import { doubtAbout } from "./duplicates.js";

/** `chosen` is `{ slot, fill }`, by name and key. */
export function slotList(work, chosen, { onSlot, onFill }) {
  const chip = (fill) => {
    const doubt = doubtAbout(fill, work);
    return el("button", {
      id: `fill-${fill.key}`,
      class: doubt ? "chip is-doubtful" : "chip",
      title: doubt || fill.filler,
      "aria-pressed": String(fill.key === chosen.fill),
      onclick: () => onFill(fill),
    }, doubt && "≈ ", fill.filler);
  };

  return work.sheet.slots.map(({ guide, shortcut, closed, known }) => {
    const fills = work.standing(guide.name);
    const blank = work.noAnswer.has(guide.name);
    const marks = [closed && "is-closed", blank && "is-blank", fills.length > 0 && "is-filled"];
    return el(
      "li",
      { class: ["slot", ...marks].filter(Boolean).join(" "), "data-slot": guide.name, "aria-current": guide.name === chosen.slot && "true" },
      el("button", { id: `slot-${guide.name}`, class: "slot-name", title: guide.text, onclick: () => onSlot(guide.name) },
        el("kbd", {}, shortcut.replace("Shift+", "⇧") || "·"), guide.label),
      el("span", { class: "fillers" },
        known.map((text) => el("span", { class: "chip is-known", title: text }, text)),
        fills.map(chip),
        closed && el("small", {}, "closed"),
        blank && el("small", {}, "no answer")),
    );
  });
}
