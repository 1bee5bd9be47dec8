// A case of the review queue: its evidence, and the decision.

import { api, idempotencyKey } from "../api.js";
import { byId, el, pageData, toast } from "../dom.js";
import { passageView } from "../judging/passages.js";
import { bindKeys } from "../keys.js";

const form = byId("decision");
const following = byId("following");
const key = idempotencyKey();

const passages = pageData();
for (const element of document.querySelectorAll("[data-passage]")) {
  element.prepend(passageView(passages[element.dataset.passage]));
}

/** A typed answer comes after its choices, and so wins. */
function answers() {
  const fields = [...form.querySelectorAll("[data-question]")];
  const given = fields.filter((field) => field.value.trim() && (field.type !== "radio" || field.checked));
  return Object.fromEntries(given.map(({ name, value }) => [name, value]));
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const { reason, category } = form.elements;
  const replaces = Number(form.dataset.replaces);
  try {
    const body = { answers: answers(), reason: reason.value, category: category.value, replaces, key };
    const { outcome } = await api("POST", form.dataset.url, body);
    sessionStorage.done = `Decided: ${outcome}.`;
    location.href = following?.href ?? form.dataset.queue;
  } catch (error) {
    toast(error.message, "bad");
  }
});

byId("tag").addEventListener("click", () =>
  api("PUT", form.dataset.tagUrl, { category: form.elements.category.value }).then(
    () => toast("The category is saved.", "good"),
    (error) => toast(error.message, "bad"),
  ),
);

// A verdict has its letter, as on the assessors' desk. Other choices are numbered.
const choices = [...form.querySelectorAll("[type=radio]")].slice(0, 9);
bindKeys([
  ...choices.map((choice, place) => {
    const name = /^[A-Z]$/.test(choice.value) ? choice.value.toLowerCase() : `${place + 1}`;
    const label = choice.parentElement.textContent.trim();
    choice.parentElement.append(el("kbd", { "aria-hidden": "true" }, name));
    const run = () => {
      choice.checked = true;
      form.elements.reason.focus();
    };
    return { key: name, label, run };
  }),
  { key: "Enter", label: "In the reason: decide, and go to the next case" },
  { key: "Escape", label: "Leave the reason", typing: true, run: (event) => event.target.blur() },
  { key: "j", label: "Next case", run: () => following?.click() },
]);
