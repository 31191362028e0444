// The words and numbers beside the board. The server makes the sentences from the board's report.

import { showCounts } from "./counts.js";
import { byId, element, setParagraphs, setText } from "./dom.js";

const STOP = 255;

function keepingToTheEnd(list, change) {
  const atEnd = list.scrollHeight - list.scrollTop - list.clientHeight < 8;
  change();
  if (atEnd) list.scrollTop = list.scrollHeight;
}

function showCommentary(lines) {
  const log = byId("commentary");
  const last = Number(log.lastChild?.dataset.number ?? 0);
  keepingToTheEnd(log, () => {
    for (const [number, text] of lines.filter(([number]) => number > last)) {
      log.appendChild(element("p", {}, text)).dataset.number = number;
    }
    while (log.children.length > lines.length) log.firstChild.remove();
  });
}

function showMenu(scene, panel) {
  const offered = panel.menu ? [...scene.menu.filter(([item]) => item in panel.menu), ["seats", scene.words.seats]] : [];
  const entries = offered.flatMap(([item, text]) => [
    element("dt", {}, item, " ", element("span", {}, panel.menu[item] ?? "")),
    element("dd", {}, text),
  ]);
  byId("items").replaceChildren(...entries);
}

export function showScene(scene) {
  const coins = scene.coins.map(([colour, worth]) => element("span", {}, element("i", { className: colour }), `${colour} ${worth}`));
  byId("coins").replaceChildren("Add up a ring's dots.", element("br"), ...coins);
  setParagraphs("signs", scene.signs.map(([, look, meaning]) => `${look}: ${meaning}`));
  byId("commentary").replaceChildren();
  byId("moves").replaceChildren();
  document.body.classList.toggle("real", scene.real);
  byId("keys").hidden = !scene.touchable;
}

export function showPanel(view, panel) {
  const inGame = Boolean(panel.rings && !panel.menu);
  document.body.dataset.screen = panel.screen;
  document.body.classList.toggle("playing", inGame);
  setText("status", panel.status);
  setText("advice", panel.advice.replace("{pad}", () => view.pads[panel.asked]?.name));
  setText("game", panel.title ?? "The board");
  const missing = view.sensors.filter((_, index) => (panel.missing_sensors >> index) & 1).join(", ");
  setParagraphs("faults", (panel.faults ?? []).map((fault) => fault.replace("{sensors}", () => missing)));
  setParagraphs("notes", panel.notes ?? []);
  setParagraphs("rules", panel.rules ?? []);
  setText("crash-log", panel.crash_log ?? "");
  byId("crash").hidden = !panel.crash_log;
  if (panel.crashed) byId("crash").open = true;
  byId("record").hidden = !panel.has_record;
  showMenu(view, panel);
  if (inGame) showCounts(view, panel);
  if (panel.commentary) showCommentary(panel.commentary);
}

export function showMoves({ kept, added }) {
  const list = byId("moves");
  keepingToTheEnd(list, () => {
    for (let extra = list.children.length - kept; extra > 0; extra--) list.lastChild.remove();
    for (const move of added) {
      list.append(element("li", {}, move === STOP ? "stop" : `P${(move >> 4) + 1}: ${(move & 15) + 1}`));
    }
  });
}

export function showCurrent(scene, milliamps) {
  Object.assign(byId("meter"), { max: scene.budget_ma, value: milliamps });
  setText("current", `${milliamps} of ${scene.budget_ma} mA`);
}
