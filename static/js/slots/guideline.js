// A slot's guideline and examples, as annotators and assessors read them.

import { el } from "../dom.js";

const withFiller = (example) =>
  example.split(/\[(.+?)\]/).map((part, place) => (place % 2 ? el("strong", {}, part) : part));

const example = (tone, word, text) => el("p", {}, el("span", { class: `badge ${tone}` }, word), " ", text);

/** `guide` is a row of the API's `slots/`. */
export const guidelineView = (guide) => [
  guide.text.split(/\n+/).map((paragraph) => el("p", {}, paragraph)),
  guide.examples.map((text) => example("good", "Yes", withFiller(text))),
  guide.counterexamples.map((text) => example("bad", "No", text)),
].flat();
