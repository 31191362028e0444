// A button on each pad: where it lies, what is written on it, and what a screen reader calls it.

import { byId, element, say } from "./dom.js";
import { hasRing } from "./view.js";

export function makeButtons(scene) {
  document.querySelectorAll(".pad").forEach((button) => button.remove());
  return scene.pads.map((pad, index) => {
    const parts = ["mark", "number", "caption", ...(pad.block ? ["block"] : [])].map((className) => element("span", { className }));
    const button = element("button", { className: "pad", tabIndex: index && hasRing(pad) ? -1 : 0 }, ...parts);
    button.classList.toggle("labelled", !hasRing(pad));
    button.dataset.pad = index;
    return button;
  });
}

// Which way the board's edge lies from a pad, clockwise from straight down.
function outwards({ x, y }, view) {
  if (view.width === view.height) return Math.atan2(-x, y);
  return view.width > view.height ? Math.atan2(0, y) : Math.atan2(-x, 0);
}

// A panel's pads lie beside it, but on a screen people click the lights too.
function placeBlock(button, { x, y, block }, scale) {
  const pixels = (length) => `${length * scale}px`;
  const translate = `calc(${pixels(block.x - x)} - 50%) calc(${pixels(block.y - y)} - 50%)`;
  Object.assign(button.lastChild.style, { translate, width: pixels(block.width), height: pixels(block.height) });
  button.classList.add("beside");
}

export function placeButtons(buttons, view) {
  const percent = (length, whole) => `${(100 * length) / whole}%`;
  view.pads.forEach((pad, index) => {
    const button = buttons[index];
    const parent = byId(pad.reach ? "board" : "dock");
    if (button.parentElement !== parent) parent.append(button);
    button.style.left = pad.reach ? percent(pad.x + view.width / 2, view.width) : "";
    button.style.top = pad.reach ? percent(pad.y + view.height / 2, view.height) : "";
    button.style.width = pad.reach ? `${Math.ceil(pad.reach * view.scale)}px` : "";
    button.style.setProperty("--outwards", `${outwards(pad, view)}rad`);
    button.classList.toggle("in-circle", hasRing(pad) && view.width === view.height);
    if (pad.block) placeBlock(button, pad, view.scale);
  });
}

export const isBurnt = (panel, seat, house) => house >= panel.open_houses[seat] && house < panel.rings[seat].length - 1;

function describePit(panel, seat, house) {
  const [name, count] = [panel.names[seat], panel.counts[seat][house]];
  if (house === panel.rings[seat].length - 1) return { mark: `P${seat + 1}`, label: `${name}, ${panel.store}: ${count}` };
  const label = `${name}, ${say("house")} ${house + 1}`;
  const number = house + 1;
  if (isBurnt(panel, seat, house)) return { mark: "×", number, label: `${label}: ${say("burnt")}` };
  const mark = panel.shape === "rows" ? "" : `P${seat + 1}`;
  const signs = ["chosen", "hinted"].filter((sign) => panel[sign][seat] === house).map((sign) => say(sign));
  return { mark, number, label: [`${label}: ${count}`, ...signs].join(", "), seat };
}

function describeMenu(pads, scene, panel) {
  scene.pads.forEach(({ item }, index) => {
    if (!(item in panel.menu)) return;
    pads[index] = { ...pads[index], caption: item, label: [item, panel.menu[item]].filter(Boolean).join(": ") };
  });
  panel.rings.forEach((rings, seat) => {
    const player = panel.seats[seat] ? panel.names[seat] : say("person");
    pads[rings.at(-1)] = { mark: `P${seat + 1}`, label: say("seat", { number: seat + 1, player }) };
  });
}

export function describeButtons(buttons, scene, panel) {
  const pads = scene.pads.map((pad) => (hasRing(pad) ? { label: pad.name } : { mark: pad.role, label: pad.role }));
  if (panel.menu) describeMenu(pads, scene, panel);
  else panel.rings?.forEach((rings, seat) => rings.forEach((ring, house) => (pads[ring] = describePit(panel, seat, house))));
  pads.forEach(({ mark = "", number = "", caption = "", label, seat }, index) => {
    const button = buttons[index];
    [mark, number, caption].forEach((text, part) => (button.children[part].textContent = text));
    button.setAttribute("aria-label", label);
    button.setAttribute("aria-disabled", !scene.touchable || panel.screen === "stopped");
    button.classList.toggle("in-turn", panel.choosing?.includes(seat + 1) ?? false);
    button.classList.toggle("asked", panel.asked === index);
  });
}
