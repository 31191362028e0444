// The words and numbers beside the board. The server makes the sentences from the board's report.

import { showCounts } from "./counts.js";
import { byId, element, say, setParagraphs, setText, spoken } from "./dom.js";

const STOP = 255;
const DIGITS = 9;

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
  const { items, seats } = scene.menus[document.documentElement.lang];
  const offered = panel.menu ? [...items.filter(([item]) => item in panel.menu), [say("seats"), seats]] : [];
  const entries = offered.flatMap(([item, text]) => [
    element("dt", {}, item, " ", element("span", {}, panel.menu[item] ?? "")),
    element("dd", {}, text),
  ]);
  byId("items").replaceChildren(...entries);
}

function showKeys({ rings, keys }) {
  const houses = Math.min(rings[0].length - 1, DIGITS);
  setText("last-house", `${houses}`);
  byId("more-houses").hidden = houses === 1;
  byId("shift").hidden = keys.length === 1;
}

function showLanguages(scene) {
  const others = Object.entries(scene.languages).filter(([lang]) => lang !== document.documentElement.lang);
  if (byId("languages").children.length) return;
  byId("languages").append(...others.map(([lang, name]) => element("a", { href: `?lang=${lang}`, lang }, name)));
}

export function showScene(scene) {
  const coin = (colour, ...label) => element("span", {}, element("i", { className: colour }), ...label);
  const coins = scene.coins.map(([colour, worth]) => coin(colour, `${say(colour)} ${worth}`));
  byId("coins").replaceChildren(say("coins"), element("br"), ...coins);
  byId("coin-key").replaceChildren(...scene.coins.map(([colour, worth]) => coin(colour, spoken(`${say(colour)} `), `${worth}`)));
  showLanguages(scene);
  byId("commentary").replaceChildren();
  byId("moves").replaceChildren();
  document.body.classList.toggle("real", scene.real);
  document.body.classList.toggle("kept", !scene.is_unkept);
  byId("keys").hidden = !scene.touchable;
}

export function showPanel(view, panel) {
  const inGame = Boolean(panel.rings && !panel.menu);
  document.body.dataset.screen = panel.screen;
  document.body.classList.toggle("playing", inGame);
  setText("status", panel.status);
  setText("advice", panel.advice.replace("{pad}", () => view.pads[panel.asked]?.name));
  setParagraphs("refusal", panel.refusal ? [panel.refusal] : []);
  setText("game", panel.title ?? say("board"));
  const missing = view.sensors.filter((_, index) => (panel.missing_sensors >> index) & 1).join(", ");
  setParagraphs("faults", (panel.faults ?? []).map((fault) => fault.replace("{sensors}", () => missing)));
  setParagraphs("notes", panel.notes ?? []);
  setParagraphs("rules", panel.rules ?? []);
  setParagraphs("signs", panel.signs ?? []);
  setText("crash-log", panel.crash_log ?? "");
  byId("crash").hidden = !panel.crash_log;
  if (panel.crashed) byId("crash").open = true;
  byId("record").hidden = !panel.has_record;
  showMenu(view, panel);
  if (inGame) {
    showCounts(view, panel);
    showKeys(panel);
  }
  if (panel.commentary) showCommentary(panel.commentary);
}

export function showMoves({ kept, added }) {
  const list = byId("moves");
  keepingToTheEnd(list, () => {
    for (let extra = list.children.length - kept; extra > 0; extra--) list.lastChild.remove();
    added.forEach((move, at) => {
      const made = move === STOP ? "stop" : `P${(move >> 4) + 1}: ${(move & 15) + 1}`;
      list.append(element("li", {}, element("small", {}, `${kept + at + 1}. `), made));
    });
  });
}

export function showCurrent(scene, milliamps) {
  Object.assign(byId("meter"), { max: scene.budget_ma, value: milliamps });
  setText("current", say("milliamps", { drawn: milliamps, budget: scene.budget_ma }));
}
