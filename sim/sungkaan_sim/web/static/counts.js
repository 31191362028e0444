// The table of counts. For a game of two rows it lies as the board does on this screen.

import { byId, element, say, setText, spoken } from "./dom.js";
import { isBurnt } from "./pads.js";

function cell(panel, seat, house, withNumber) {
  const isStore = house === panel.rings[seat].length - 1;
  const burnt = isBurnt(panel, seat, house);
  const made = element("td", {}, element("b", {}, burnt ? say("burnt") : `${panel.counts[seat][house]}`));
  if (withNumber) {
    const label = isStore ? [panel.store] : [spoken(`${say("house")} `), `${house + 1}`];
    made.prepend(element("small", {}, ...label, spoken(": ")));
  }
  made.dataset.house = house + 1;
  made.classList.toggle("store", isStore);
  made.classList.toggle("burnt", burnt);
  return made;
}

function line(panel, seat, name, cells) {
  const made = [element("th", { scope: "row" }, name), ...cells];
  const active = [...panel.choosing, ...panel.winners].includes(seat + 1);
  for (const part of made) {
    part.classList.toggle("active", active);
    part.dataset.player = seat + 1;
  }
  return made;
}

function circleLines(panel) {
  const titles = [say("house"), ...panel.rings[0].slice(1).map((_, house) => `${house + 1}`), panel.store];
  const lines = panel.rings.map((rings, seat) =>
    line(panel, seat, panel.names[seat], rings.map((_, house) => cell(panel, seat, house, false))),
  );
  return [titles.map((title) => element("th", { scope: "col" }, title)), ...lines];
}

function seatsAcross(view, panel) {
  const across = (seat) => view.pads[panel.rings[seat][0]][view.turned ? "x" : "y"];
  return [...panel.rings.keys()].sort((one, other) => across(one) - across(other));
}

function rowLines(view, panel) {
  const lines = seatsAcross(view, panel).map((seat) => {
    const rings = panel.rings[seat];
    const along = (house) => view.pads[rings[house]][view.turned ? "y" : "x"];
    const order = [...rings.keys()].sort((one, other) => along(one) - along(other));
    const cells = order.map((house) => cell(panel, seat, house, true));
    // A blank faces the other player's store, so that facing houses line up.
    cells.splice(order[0] === rings.length - 1 ? cells.length : 0, 0, element("td"));
    return line(panel, seat, view.turned ? panel.names[seat] : `P${seat + 1}`, cells);
  });
  if (!view.turned) return lines;
  lines.forEach(([title]) => (title.scope = "col"));
  return lines[0].map((_, place) => lines.map((cells) => cells[place]));
}

function sides(view, panel) {
  const [one, other] = seatsAcross(view, panel).map((seat) => panel.names[seat]);
  return say(view.turned ? "columns" : "rows", { one, other });
}

export function fillCounts(table, view, panel) {
  const inRows = panel.shape === "rows";
  const lines = inRows ? rowLines(view, panel) : circleLines(panel);
  table.replaceChildren(...lines.map((cells) => element("tr", {}, ...cells)));
  table.className = `counts ${inRows ? (view.turned ? "columns" : "rows") : "circle"}`;
}

export function showCounts(view, panel) {
  fillCounts(byId("counts"), view, panel);
  setText("sides", panel.shape === "rows" ? sides(view, panel) : "");
}
