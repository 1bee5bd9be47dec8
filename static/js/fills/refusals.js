// What becomes of a write that the server refuses.

import { el, showDialog, toast } from "../dom.js";

function askForDate(error, { slot, source, filler, from_help: fromHelp }, onAdded) {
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

/** `onAdded(slot, source, more)` adds the fill again, once its date has been given. */
export function explainRefusal(error, write, onAdded) {
  const needsDate = error.status === 400 && write.body.source && error.message.includes("yyyy-mm-dd");
  if (needsDate) askForDate(error, write.body, onAdded);
  else toast(error.message, "bad");
}
