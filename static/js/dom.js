// Building the page. Strings always become text, never markup.

/** el("a", { href, class: "button", onclick }, "Text", child). Falsy children are left out. */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  return fill(element, ...children);
}

/** Replace an element's children. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(2).filter((child) => child || child === 0));
  return element;
}

export const byId = (id) => document.getElementById(id);

/** What the template's `page_data` tag was given. */
export const pageData = () => JSON.parse(byId("page-data").dataset.json);

/** A passing message. `tone` is good, warn, bad or info. */
export function toast(message, tone = "info") {
  const notice = el("p", { class: `notice ${tone}` }, message);
  fill(byId("toasts"), notice);
  setTimeout(() => notice.remove(), tone === "bad" ? 9000 : 4000);
}

/** A modal dialog that is removed when it closes. */
export function showDialog(title, ...children) {
  const close = el("button", { class: "quiet push", onclick: () => dialog.close() }, "Close");
  const head = el("div", { class: "row" }, el("h2", {}, title), close);
  const dialog = el(
    "dialog",
    { "aria-label": title, onclose: () => dialog.remove() },
    el("div", { class: "stack" }, head, children),
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
