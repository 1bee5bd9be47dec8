// A response on the desk: the claim, and beside it what is needed to judge it.

import { byId, el, fill } from "../dom.js";
import { guidelineView } from "../slots/guideline.js";
import { sameSlot } from "./classes.js";
import { closeSearch, showEvidence } from "./evidence.js";
import { readerOf } from "./passages.js";

const KINDS = { PER: "Person", ORG: "Organisation" };
const LONG_FILLER = 60;
let before = null;

export function showGuideline(guide) {
  fill(byId("guideline"), guidelineView(guide));
}

export function showClasses(classes) {
  byId("own-classes").hidden = !classes.length;
  const chip = ({ label, members, quote }) =>
    el("li", { title: quote || null }, el("span", { class: "clip" }, label), el("small", {}, Object.keys(members).length));
  fill(byId("class-list"), classes.map(chip));
}

export function showCard(card, guide) {
  const { entity, filler, known } = card;
  const isNewEntity = before?.entity.query !== entity.query;
  const isNewSlot = !before || !sameSlot(before, card);
  const isRepeat = !isNewSlot && before.item !== card.item && before.filler.toLowerCase() === filler.toLowerCase();

  // What has changed since the last response is marked, so that it is not read out of habit.
  fill(byId("entity"), entity.name).classList.toggle("changed", Boolean(before) && isNewEntity);
  byId("slot").title = card.slot;
  fill(byId("slot"), guide.label).classList.toggle("changed", Boolean(before) && before.slot !== card.slot);
  fill(byId("filler"), filler).classList.toggle("long", filler.length > LONG_FILLER);
  const isKnown = known.some((text) => text.toLowerCase() === filler.toLowerCase());
  fill(byId("remarks"),
    isRepeat && el("span", { class: "badge" }, "Same filler, new evidence"),
    isKnown && el("span", { class: "badge info" }, "Already known"));

  if (isNewEntity) {
    fill(byId("entity-kind"), `${KINDS[entity.type] ?? "Entity"} · ${entity.query}`);
    const { mention } = entity;
    fill(byId("mention"), mention.reading ? readerOf(mention) : el("small", {}, `Its reference document, ${mention.docid}, is not in the corpus.`));
    byId("reference").hidden = !mention.reading;
  }
  if (isNewSlot) {
    fill(byId("slot-name"), `Guideline · ${guide.single ? "one answer" : "many answers"}`);
    showGuideline(guide);
    const where = new URLSearchParams({ query: entity.query, slot: card.slot });
    byId("board").search = where;
  }
  fill(byId("known"), known.length ? known.map((text) => el("li", {}, text)) : el("li", { class: "none" }, "Nothing for this slot"));
  closeSearch();
  showEvidence(card);
  before = card;
}
