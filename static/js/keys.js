// Keyboard shortcuts, and the list of them that `?` shows.

import { el, showDialog } from "./dom.js";

const bindings = [{ key: "?", label: "List the keys", run: showKeys }];
const listButton = document.querySelector("[data-show-keys]");

/**
 * Each binding is `{ key, label, run, when, typing }`. `key` is like "c", "Shift+c", "Ctrl+z" or
 * "ArrowDown", or a list of these. It is live while `when()` holds, and in a text field only with
 * `typing`. Later bindings come first. One with no `run` is only listed.
 */
export function bindKeys(added) {
  bindings.push(...added);
  if (listButton) listButton.hidden = false;
}

function nameOf(event) {
  const isLetter = /^\p{L}$/u.test(event.key);
  // A mark such as ? is itself, whichever way the keyboard makes it.
  const shift = event.shiftKey && (isLetter || event.key.length > 1);
  const altGraph = event.getModifierState("AltGraph");
  return [
    (event.ctrlKey || event.metaKey) && !altGraph && "Ctrl",
    event.altKey && !altGraph && "Alt",
    shift && "Shift",
    isLetter ? event.key.toLowerCase() : event.key.replace(" ", "Space"),
  ].filter(Boolean).join("+");
}

export function showKeys() {
  const rows = bindings.filter(({ label }) => label).map(({ key, label }) => {
    const keys = [key].flat().map((name) => [el("kbd", {}, name.replace("Arrow", "")), " "]);
    return el("tr", {}, el("td", {}, keys), el("td", {}, label));
  });
  showDialog("Keys", el("table", {}, el("tbody", {}, rows)));
}

document.addEventListener("keydown", (event) => {
  if (!event.key || event.defaultPrevented || event.isComposing) return;
  if (document.querySelector("dialog:modal")) return;
  const name = nameOf(event);
  const within = (selector) => event.target.matches?.(selector);
  if (["Enter", "Space"].includes(name) && within("button, a, summary, input")) return;
  const inField = within("input:not([type=checkbox], [type=radio]), textarea, select");
  const binding = bindings.findLast(
    ({ key, run, when, typing }) =>
      run && [key].flat().includes(name) && (typing || !inField) && (!when || when()),
  );
  if (!binding) return;
  event.preventDefault();
  binding.run(event);
});

listButton?.addEventListener("click", showKeys);
