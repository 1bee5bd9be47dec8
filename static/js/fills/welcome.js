// What the lower pane says until a slot is chosen.

import { el } from "../dom.js";

const key = (name) => el("kbd", {}, name);
const line = (...parts) => el("li", {}, parts);

export const welcome = ({ offers_help: helps, most_spans: spans }) => [
  [
    el("h2", {}, "How to fill a slot"),
    el("ol", { class: "steps" },
      line("Select an answer in the document, with the mouse or the arrow keys."),
      line("Press the slot’s key, or click the slot.", spans > 0 && " The sentence becomes its justification."),
      line("To change its wording, press ", key("Enter"), ".")),
    el("p", { class: "muted" }, `With nothing selected, a slot’s key shows its guideline${helps ? " and likely passages" : ""}.`),
  ],
  [
    el("h2", {}, "Getting about"),
    [["/", "Search"], ["j", "Next result"], ["n", "Next match in the document"], ["?", "All the keys"]]
      .map(([name, label]) => el("p", {}, key(name), " ", label)),
  ],
];
