// Draws what never changes: the cover, its marks, and the wells or the panel in which the LEDs lie.

import { hasRing } from "./view.js";

const KEY_READABLE = 1.5; // pixels to a millimetre

function triangle(tip, tail) {
  const [dx, dy] = [(tip.y - tail.y) / 2, (tail.x - tip.x) / 2];
  return [tip.x, tip.y, tail.x + dx, tail.y + dy, tail.x - dx, tail.y - dy].join(" ");
}

export function drawCover(svg, view) {
  const { width, height, corner } = view;
  const add = (name, attributes) => {
    const shape = document.createElementNS(svg.namespaceURI, name);
    for (const [key, value] of Object.entries(attributes)) shape.setAttribute(key, value);
    shape.classList.add("drawn");
    return svg.appendChild(shape);
  };
  const sheet = (drop, fill) => add("rect", { x: -width / 2, y: drop - height / 2, width, height, rx: corner, fill });

  svg.querySelectorAll(".drawn").forEach((shape) => shape.remove());
  svg.setAttribute("viewBox", `${-width / 2} ${-height / 2} ${width} ${height}`);
  // The case's layers show their laser-browned edges below the cover. A panel lies on a sheet of cardboard.
  const edges = view.panel ? ["#b98d55"] : ["#5d3d1f", "#b98d55", "#6e4a27", "#d2aa70", "#b9b8b3"];
  edges.forEach((fill, layer) => sheet(2 * (edges.length - layer) - 1, fill));
  sheet(0, "url(#opal)");
  if (width > height && view.scale > KEY_READABLE) {
    add("text", { y: height / 2 - 5 }).textContent = view.coins.map((coin) => coin.join(" ")).join(" · ");
  }

  const box = ({ x, y, width, height }, kind) => add("rect", { x: x - width / 2, y: y - height / 2, width, height, class: kind });
  if (view.panel) box(view.panel, "panel");
  for (const pad of view.pads.filter((pad) => pad.reach)) {
    const circle = (r, attributes) => add("circle", { cx: pad.x, cy: pad.y, r, ...attributes });
    if (pad.block) box(pad.block, "block");
    else if (hasRing(pad)) {
      circle(view.ring / 2 + 1.6, { fill: "url(#well)" });
      circle(view.ring / 2 + 2.2, { class: "engraved" });
      if (pad.role !== "house") circle(view.ring / 2 + 3.4, { class: "engraved" });
    }
    if (view.panel) box({ ...pad, width: view.pad, height: view.pad }, "copper");
    else circle(view.pad / 2 + (hasRing(pad) ? 0 : 2), { class: "copper" });
    if (pad.mark) add("polygon", { points: triangle(...pad.mark), class: "zero" });
  }
  for (const { x, y } of view.unused) add("circle", { cx: x, cy: y, r: view.spacing / 8, class: "unused" });
}

export { drawCover as drawWood };
