// Inviting a table of people. Their links exist only in this one answer, so it offers them as a file.

import { api } from "../api.js";
import { byId, el, showDialog } from "../dom.js";
import { showError } from "../forms.js";

function linkRow({ name, email, link }) {
  const who = name || email;
  const cell = link
    ? el("input", { readonly: true, value: link, class: "mono", size: 36, "aria-label": `Link for ${who}` })
    : "Already a member or invited";
  return el("tr", {}, el("th", { scope: "row" }, who), el("td", {}, cell));
}

function showLinks({ people, csv }) {
  const href = URL.createObjectURL(new Blob([csv], { type: "text/csv" }));
  const dialog = showDialog(
    "Send each person their link",
    el("p", {}, "The links are shown only now. Each works once."),
    el("div", {}, el("a", { class: "button primary", href, download: "invitations.csv" }, "Download as CSV")),
    el("table", {}, el("tbody", {}, people.map(linkRow))),
  );
  dialog.addEventListener("close", () => location.reload());
}

const form = byId("invite-table");
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  form.querySelector(".form-error")?.remove();
  try {
    showLinks(await api("POST", form.getAttribute("action"), new FormData(form)));
    form.reset();
  } catch (error) {
    showError(form, error);
  }
});
