// Choosing a class: among one's own before a judgment is saved, and among others' after it.

import { byId, el, fill } from "../dom.js";
import { LIKELY, SAME_WORDS } from "./classes.js";

export const DIGITS = [..."123456789"];

const spellings = ({ label, members }) =>
  [...new Set(Object.values(members))].filter((filler) => filler !== label).join(" · ");

/** The class to join with no question asked: null for a new one, undefined if there is a choice. */
export function obviousClass(card, candidates) {
  const [best, second] = candidates;
  if (!best) return null;
  const isAlone = best.score === SAME_WORDS && second?.score !== SAME_WORDS;
  return isAlone && !card.per_organisation ? best : undefined;
}

export function suggestedClass(card, single, [best]) {
  // Two numbers in a slot for one answer are more often two answers than two spellings.
  const isOnlyAnswer = single && !/\d/.test(card.filler);
  return best.isCurrent || best.score >= LIKELY || isOnlyAnswer ? best : null;
}

/** `onChoose` gets one of the candidates, or null for a new class. */
export function showChooser(card, single, candidates, onChoose) {
  const option = (choice, key, label, detail) =>
    el("button", { class: "choice", onclick: () => onChoose(choice) },
      el("span", {}, key && el("kbd", {}, key)), el("strong", {}, label), el("small", {}, detail));
  const options = [
    ...candidates.map((one, place) => option(one, DIGITS[place], one.label, one.quote || spellings(one))),
    option(null, "N", "A different answer", single ? "This slot should have only one." : "Starts a new class."),
  ];
  const question = card.per_organisation ? "The same title, at the same organisation, as…" : "The same answer as…";
  const hint = el("small", { class: "push" }, el("kbd", {}, "Enter"), " confirms, ", el("kbd", {}, "Esc"), " goes back");
  const box = fill(byId("chooser"), el("div", { class: "row" }, el("h2", {}, question), hint), el("div", { class: "choices" }, options));
  box.hidden = false;

  let chosen = options.at(candidates.indexOf(suggestedClass(card, single, candidates)));
  const step = (by) => {
    chosen.removeAttribute("aria-current");
    chosen = options.at((options.indexOf(chosen) + by) % options.length);
    chosen.setAttribute("aria-current", "true");
    chosen.focus();
  };
  step(0);
  return { step, confirm: () => chosen.click(), pick: (place) => candidates[place] && onChoose(candidates[place]), apart: () => onChoose(null) };
}

/** Asks, without holding up the next response, whether a new class is one that others made. */
export function createQuestions(guideOf, onAnswer) {
  let open = [];

  function show() {
    const box = byId("question");
    box.hidden = !open.length;
    if (!open.length) return;
    const { card, rivals } = open[0];
    const option = (rival, key, label) =>
      el("button", { class: "small", onclick: () => answer(rival) },
        key && el("kbd", {}, key), el("span", { class: "clip" }, label), rival?.quote && el("small", {}, rival.quote));
    fill(box,
      el("p", {}, "Is ", el("strong", {}, card.filler.slice(0, 80)), ` (${card.entity.name}, ${guideOf(card).label}) an answer that someone else has found?`,
        open.length > 1 && el("small", {}, ` ${open.length - 1} more to answer.`)),
      card.quote && el("small", {}, card.quote),
      el("div", { class: "row" }, option(null, "0", "No, a different one"), rivals.map((rival, place) => option(rival, DIGITS[place], rival.label))));
  }

  function answer(rival) {
    if (rival === undefined) return;
    onAnswer(open.shift().card, rival);
    show();
  }

  return {
    isOpen: () => open.length > 0,
    press: (digit) => answer(digit === "0" ? null : open[0].rivals[digit - 1]),
    ask: (rivals, { card }) => (open.push({ card, rivals }), show()),
    drop: (item) => ((open = open.filter(({ card }) => card.item !== item)), show()),
  };
}
