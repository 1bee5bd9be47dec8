// The board of one query and slot: move, merge, split and rename, by keyboard or by dragging.

import { api } from "../api.js";
import { byId, el, fill, pageData, showDialog, toast } from "../dom.js";
import { bindKeys } from "../keys.js";

const DIGITS = [..."123456789"];
let board = pageData();
let focused = null;
let busy = false;
const selected = new Set();

const digestsOf = (group) => group.items.map(({ item }) => item);
const members = () => [...document.querySelectorAll(".member")];
const groupOf = (digest) => board.classes.find((group) => digestsOf(group).includes(digest));
const chosen = () => (selected.size ? [...selected] : [focused]);

async function change(path, body) {
  if (busy) return;
  busy = true;
  const failure = await api("POST", `classes/${path}/`, { ...body, version: board.version }).catch((error) => error);
  toast(failure?.message ?? "Saved.", failure ? "bad" : "good");
  if (!failure) selected.clear();
  board = await api("GET", "classes/board/", { query: board.query, slot: board.slot }).catch(() => board);
  busy = false;
  show();
}

/** To a class, or with null to a new one. */
const move = (items, group) => group !== undefined && change("moves", { items, to: group && group.items[0].item });

function rename(group) {
  const field = el("input", { value: group.label, required: true, maxlength: 200, "aria-label": "Name", class: "grow" });
  const onsubmit = (event) => {
    event.preventDefault();
    dialog.close();
    change("labels", { item: group.items[0].item, label: field.value });
  };
  const dialog = showDialog("Rename the class", el("form", { class: "row", onsubmit }, field, el("button", { class: "primary" }, "Rename")));
  field.select();
}

function chooseTarget(title, items) {
  const option = (group, label) => el("button", { onclick: () => (dialog.close(), move(items, group)) }, el("span", { class: "clip" }, label));
  const others = board.classes.filter((group) => !items.every((item) => digestsOf(group).includes(item)));
  const options = [...others.map((group) => option(group, group.label)), option(null, "A new class")];
  const dialog = showDialog(title, options);
  options[0].focus();
}

const merge = (group) => chooseTarget(`Merge “${group.label.slice(0, 60)}” into…`, digestsOf(group));

function toggle(member) {
  const { item } = member.dataset;
  if (!selected.delete(item)) selected.add(item);
  member.setAttribute("aria-selected", selected.has(item));
}

const draggable = (items) => ({
  draggable: "true",
  ondragstart: (event) => event.dataTransfer.setData("text/x-responses", items().join()),
});

const target = (group) => ({
  ondragover: (event) => (event.preventDefault(), event.currentTarget.classList.add("is-target")),
  ondragleave: (event) => event.currentTarget.classList.remove("is-target"),
  ondrop(event) {
    event.preventDefault();
    const items = event.dataTransfer.getData("text/x-responses");
    if (items) move(items.split(","), group);
  },
});

const memberView = ({ item, filler, docid, quote }) =>
  el("div", {
    class: "member", role: "option", tabindex: 0, "data-item": item, "aria-selected": String(selected.has(item)),
    onfocus: () => (focused = item),
    onclick: (event) => toggle(event.currentTarget),
    ...draggable(() => (selected.has(item) ? [...selected] : [item])),
  }, el("span", {}, filler.slice(0, 200)), el("small", { title: docid }, quote || docid));

const listView = (label, items) => el("div", { role: "listbox", "aria-multiselectable": "true", "aria-label": label }, items.map(memberView));

const groupView = (group, place) =>
  el("section", { class: "group", ...target(group) },
    el("header", { class: "row", ...draggable(() => digestsOf(group)) },
      DIGITS[place] && el("kbd", {}, DIGITS[place]),
      el("h2", { class: "clip grow", title: group.label }, group.label),
      el("button", { class: "quiet small", onclick: () => rename(group) }, "Rename"),
      board.classes.length > 1 && el("button", { class: "quiet small", onclick: () => merge(group) }, "Merge")),
    listView(group.label, group.items));

function concernView({ kind, text }) {
  const confirm = () => change("confirmations", { item: board.classes[0].items[0].item });
  return el("p", { class: "notice warn row" }, text, kind === "not_compared" && el("button", { class: "small push", onclick: confirm }, "They are different answers"));
}

function show() {
  const { classes, unplaced, concerns } = board;
  fill(byId("concerns"), concerns.map(concernView)).hidden = !concerns.length;
  fill(byId("board"),
    unplaced.length > 0 && el("section", { class: "group" }, el("header", { class: "row" }, el("h2", {}, "No class")), listView("No class", unplaced)),
    classes.map(groupView),
    classes.length + unplaced.length
      ? el("section", { class: "group new", ...target(null) }, "Drop here for a new class")
      : el("p", { class: "muted" }, "No response in this slot is accepted yet."));
  (members().find(({ dataset }) => dataset.item === focused) ?? members()[0])?.focus();
}

const current = () => members().find(({ dataset }) => dataset.item === focused);

function step(by) {
  const everyone = members();
  everyone.at((everyone.indexOf(current()) + by) % everyone.length).focus();
}

function stepGroup(by) {
  const groups = [...document.querySelectorAll(".group:has(.member)")];
  groups.at((groups.indexOf(current().closest(".group")) + by) % groups.length).querySelector(".member").focus();
}

const moveChosen = () => chooseTarget("Move to…", chosen());
const split = () => move(chosen(), null);
byId("move").addEventListener("click", () => current() && moveChosen());
byId("split").addEventListener("click", () => current() && split());
bindKeys([
  { key: ["ArrowDown", "ArrowUp"], label: "Next or previous response", run: ({ key }) => step(key === "ArrowDown" ? 1 : -1) },
  { key: ["ArrowRight", "ArrowLeft"], label: "Next or previous class", run: ({ key }) => stepGroup(key === "ArrowRight" ? 1 : -1) },
  { key: "Space", label: "Select the response, to move several", run: () => toggle(current()) },
  { key: DIGITS, run: ({ key }) => move(chosen(), board.classes[key - 1]) },
  { key: "1 to 9", label: "Move to that class" },
  { key: "v", label: "Move to any class", run: moveChosen },
  { key: "n", label: "Split off as a new class", run: split },
  { key: "m", label: "Merge this class into another", run: () => groupOf(focused) && merge(groupOf(focused)) },
  { key: "r", label: "Rename this class", run: () => groupOf(focused) && rename(groupOf(focused)) },
].map((binding) => ({ ...binding, when: () => members().length > 0 })));
if (byId("desk")) bindKeys([{ key: "g", label: "Back to the desk", run: () => byId("desk").click() }]);
show();
