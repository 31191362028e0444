// Text always goes in as text, since a layout's names and a board's report may hold anything.

let labels = {};

export const setLabels = (latest) => (labels = latest);

// A label in the page's language, with its {blanks} filled.
export const say = (key, blanks = {}) => labels[key].replace(/\{(\w+)\}/g, (_, name) => blanks[name]);

export const byId = (id) => document.getElementById(id);

export function element(name, properties, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}

export const spoken = (text) => element("span", { className: "spoken" }, text);

// A screen reader repeats a live region whenever it is written to.
export function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

export function setParagraphs(id, texts) {
  if (byId(id).textContent !== texts.join("")) byId(id).replaceChildren(...texts.map((text) => element("p", {}, text)));
}
