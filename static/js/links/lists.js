// The linking desk's lists: mentions, knowledge base entries and NIL groups.

import { el } from "../dom.js";

export const NIL = "NIL";
// The letters that the desk has no other use for.
export const GROUP_KEYS = [..."abcdefhlmnqrtuvyz"];

export const isDone = ({ link, entity_type: type }) => Boolean(link && type);

const snippetOf = ({ snippet: [before, name, after] }) =>
  el("span", { class: "snippet" }, before, el("mark", {}, name), after);

/** One mention from each NIL group: the kit's own in order, then those of other kits. */
export function nilGroups(mentions, elsewhere) {
  const groups = new Map();
  for (const mention of [...mentions, ...elsewhere]) {
    if (mention.cluster && !groups.has(mention.cluster)) groups.set(mention.cluster, mention);
  }
  return [...groups.values()];
}

const groupName = (place) => `NIL ${GROUP_KEYS[place]?.toUpperCase() ?? place + 1}`;

export function mentionItem(mention, isCurrent, groups, onclick) {
  const place = groups.findIndex(({ cluster }) => cluster === mention.cluster);
  const answer = mention.link === NIL ? groupName(place) : mention.entry_name || mention.link;
  const notes = [mention.link && (mention.entity_type || "no type"), mention.web_search && "web"];
  return el(
    "li",
    { "aria-current": isCurrent && "true" },
    el(
      "button",
      { type: "button", onclick },
      snippetOf(mention),
      el("span", { class: "row" },
        answer && el("span", { class: `badge ${isDone(mention) ? "good" : "warn"}` }, answer),
        el("small", {}, notes.filter(Boolean).join(" · "))),
    ),
  );
}

function choice(key, isChosen, onclick, ...children) {
  const body = el("span", { class: "grow" }, children);
  const hint = key && el("kbd", {}, key);
  return el("button", { type: "button", "aria-pressed": String(isChosen), onclick }, hint, body);
}

export function entryItem(entry, place, isChosen, isOpen, onclick) {
  const why = ["alias", "acronym", "spelling"].includes(entry.how) && entry.spelled !== entry.name;
  const facts = entry.facts.flatMap(([field, value]) => [el("dt", {}, field), el("dd", {}, value)]);
  return el(
    "li",
    {},
    choice(
      place + 1, isChosen, onclick,
      el("strong", {}, entry.name), " ",
      el("small", {}, entry.entity_type, why && ` · ${entry.how}: ${entry.spelled}`),
      el("span", { class: "entry-summary" }, entry.summary),
    ),
    el(
      "details",
      { open: isOpen },
      el("summary", { "aria-label": `Facts about ${entry.name}` }, "Facts"),
      el("dl", { class: "facts" }, el("dt", {}, "id"), el("dd", {}, entry.id), facts),
      entry.wiki_text.split("\n\n").map((paragraph) => el("p", {}, paragraph)),
    ),
  );
}

export const newNilItem = (onclick) =>
  el("li", {}, choice("0", false, onclick, el("strong", {}, "NIL"), " ", el("small", {}, "not in the knowledge base: a new entity")));

export const groupItem = (group, place, isChosen, onclick) =>
  el("li", {}, choice(
    GROUP_KEYS[place], isChosen, onclick,
    el("strong", {}, groupName(place)), " ",
    el("small", {}, `the same entity as ${group.snippet[1]} in ${group.query}`),
    el("span", { class: "entry-summary" }, snippetOf(group)),
  ));
