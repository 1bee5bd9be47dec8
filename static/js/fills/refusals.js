// What becomes of a write that the server refuses.

import { el, showDialog, toast } from "../dom.js";

/** Writes that met a stopped clock are held in the browser, and sent again when it runs. */
export function createRefusals(work, clock, onAdded) {
  const shelf = `held:${document.body.dataset.user}:${document.body.dataset.api}${work.root}`;
  const held = () => JSON.parse(localStorage[shelf] ?? "[]");

  function askForDate(error, { slot, source, filler, from_help: fromHelp }) {
    const input = el("input", { required: true, placeholder: "1985-XX-XX", class: "grow", "aria-label": "Date" });
    function onsubmit(event) {
      event.preventDefault();
      dialog.close();
      onAdded(slot, { ...source, text: filler }, { filler: input.value, from_help: fromHelp });
    }
    const form = el("form", { class: "row", onsubmit }, input, el("button", { class: "primary" }, "Add"));
    const dialog = showDialog("Which date is this?", el("p", {}, error.message), form);
    input.focus();
  }

  async function onRefused(error, write) {
    if (error.status === 400 && write.body.source && error.message.includes("yyyy-mm-dd")) {
      return askForDate(error, write.body);
    }
    if (error.status !== 409) return toast(error.message, "bad");
    await clock.beat();
    if (clock.isRunning()) return toast(error.message, "bad");
    localStorage[shelf] = JSON.stringify([...held(), write]);
    toast("Your last change is not saved. It will be once the clock runs again.", "warn");
  }

  function sendHeld() {
    const writes = held();
    localStorage.removeItem(shelf);
    for (const { method, path, body } of writes) work.send(method, path, body);
  }

  return { onRefused, sendHeld };
}
