// The words and numbers beside the board.

const byId = (id) => document.getElementById(id);

function element(name, ...children) {
  const made = document.createElement(name);
  made.append(...children);
  return made;
}

function seatName(panel, seat) {
  return panel.seats[seat] ? `Computer ${seat + 1} (level ${panel.seats[seat]})` : `Player ${seat + 1}`;
}

function status(panel) {
  if (panel.screen === "self-test") return "Self-test";
  if (panel.screen === "menu") return "Menu";
  if (panel.screen === "asleep") return "Asleep: touch any pit";
  const names = (players) => new Intl.ListFormat("en").format(players.map((n) => seatName(panel, n - 1)));
  if (panel.winners.length) return names(panel.winners) + (panel.winners.length > 1 ? " share the win" : " wins");
  if (panel.choosing.length > 1) return "Both players choose";
  if (panel.choosing.length) return `${names(panel.choosing)} to move`;
  return panel.moving ? "Sowing…" : "Not that one";
}

function advice(scene, panel) {
  if (panel.screen === "self-test") return "Touch each pad to light it. Hold one for 3 seconds to start the wizard.";
  if (panel.screen === "menu") return "Tap a setting to step it. Then tap new game (again if it turns red), or menu to go back.";
  return panel.winners.length ? "For a rematch, tap any one pit twice." : scene.words.moving;
}

function countRows(panel) {
  const houses = panel.counts[0].slice(1).map((_, house) => element("th", `${house + 1}`));
  const store = element("th", panel.game.startsWith("kara") ? "store" : "home");
  const rows = panel.counts.map((counts, seat) => {
    const name = element("th", `${panel.seats[seat] ? "Computer" : "Player"} ${seat + 1}`);
    const row = element("tr", name, ...counts.map((count) => element("td", `${count}`)));
    row.classList.toggle("active", [...panel.choosing, ...panel.winners].includes(seat + 1));
    return row;
  });
  return [element("tr", element("th", "house"), ...houses, store), ...rows];
}

function paragraphs(scene, panel) {
  const headed = ([name, text]) => element("p", element("b", name), ` ${text}`);
  if (panel.screen === "menu") return [...scene.menu, ["seats", scene.words.seats]].map(headed);
  const options = ["together", "match"].filter((name) => panel[name]).map((name) => [name, scene.words[name]]);
  const rules = [...scene.rules[panel.game], scene.words.winning].map((rule) => element("p", rule));
  return [...rules, ...options.map(headed)];
}

export function showStatus(text) {
  if (byId("status").textContent !== text) byId("status").textContent = text;
}

export function showPanel(scene, panel) {
  const playing = panel.game && panel.screen !== "menu";
  showStatus(status(panel));
  document.body.classList.toggle("in-menu", panel.screen === "menu");
  byId("advice").textContent = advice(scene, panel);
  byId("game").textContent = scene.titles[panel.game] ?? "";
  byId("counts").replaceChildren(...(playing ? countRows(panel) : []));
  byId("rules").replaceChildren(...(panel.game ? paragraphs(scene, panel) : []));
}

export function showCurrent(scene, milliamps) {
  Object.assign(byId("meter"), { max: scene.budget_ma, value: milliamps });
  byId("current").textContent = `${milliamps} of ${scene.budget_ma} mA`;
}
