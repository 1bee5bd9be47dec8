// Forms that write through the API: <form data-api="POST /api/…">. On success the page reloads,
// showing `data-done`, or goes to `data-then`, whose {fields} come from the response.
// `data-confirm` asks first, and `data-reveal` shows one field of the response to copy.

import { api } from "./api.js";
import { el, showDialog, toast } from "./dom.js";

/** A name ending in [] makes a list. A checkbox on its own is true or false. */
function valuesOf(form, submitter) {
  const data = new FormData(form, submitter);
  if (form.querySelector("[type=file]")) return data;
  const values = {};
  for (const field of form.elements) {
    const { name, type } = field;
    if (!name || field.disabled) continue;
    if (name.endsWith("[]")) values[name.slice(0, -2)] = data.getAll(name);
    else if (type === "checkbox") values[name] = field.checked;
    else if (type === "number") values[name] = field.value === "" ? null : Number(field.value);
    else if (data.has(name)) values[name] = data.get(name);
  }
  return values;
}

export function showError(form, error) {
  const faults = (error.faults ?? []).map(({ file, line, cause }) =>
    el("li", {}, `${file}${line ? `, line ${line}` : ""}: ${cause}`),
  );
  const list = faults.length > 0 && el("ul", { class: "faults", tabindex: 0 }, faults);
  if (form.closest("td") && !list) toast(error.message, "bad");
  else form.append(el("div", { class: "notice bad form-error", role: "alert" }, error.message, list));
}

function reveal(label, value) {
  const field = el("input", { readonly: true, value, class: "mono" });
  const dialog = showDialog("Copy this", el("label", {}, label, field));
  field.select();
  return new Promise((resume) => dialog.addEventListener("close", resume));
}

async function submit(form, submitter) {
  const { confirm: question, done, then, reveal: revealed, revealLabel } = form.dataset;
  if (question && !confirm(question)) return;
  const [method, url] = form.dataset.api.split(" ");
  const values = valuesOf(form, submitter);
  form.querySelector(".form-error")?.remove();
  if (submitter) submitter.disabled = true;
  try {
    const result = await api(method, url, values);
    if (revealed) await reveal(revealLabel, result[revealed]);
    if (done) sessionStorage.done = done;
    if (then) location.href = then.replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(result[name]));
    else location.reload();
  } catch (error) {
    showError(form, error);
    if (submitter) submitter.disabled = false;
  }
}

document.addEventListener("submit", (event) => {
  if (!event.target.dataset.api) return;
  event.preventDefault();
  submit(event.target, event.submitter);
});

if (sessionStorage.done) toast(sessionStorage.done, "good");
sessionStorage.removeItem("done");
