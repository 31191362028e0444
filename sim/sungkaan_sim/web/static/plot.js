// The plot of the lead. Of two players, the second's lead hangs below the axis; of more, each run names its leader.

import { say } from "./dom.js";

const [WIDTH, HEIGHT] = [330, 120];
const [LEFT, RIGHT, TOP, BOTTOM] = [24, 324, 13, 102];
const LEAST_RANGE = 2;
const LABEL_WIDTH = 18;

function shape(name, attributes, text = "") {
  const made = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value);
  made.textContent = text;
  return made;
}

const leaderOf = (leads) => leads.findIndex((lead) => lead > 0);

function leaderLabels(leads, x, y) {
  const labels = [];
  let lastX = -Infinity;
  leads.forEach((each, at) => {
    const leader = leaderOf(each);
    if (leader < 0 || labels.at(-1)?.textContent === `P${leader + 1}` || x(at) - lastX < LABEL_WIDTH) return;
    lastX = Math.min(x(at), RIGHT - LABEL_WIDTH / 2);
    labels.push(shape("text", { x: lastX, y: y(each[leader]) - 4, class: "leader" }, `P${leader + 1}`));
  });
  return labels;
}

// A move is the stretch between two leads. Gives a function that marks one, by its number.
export function drawPlot(svg, { first_leads, moves, deciding }, choose) {
  const leads = [first_leads, ...moves.map((move) => move.leads)];
  const isDuel = first_leads.length === 2;
  const stones = leads.map((each) => (isDuel ? each[0] : Math.max(...each)));
  const high = Math.ceil(stones.reduce((one, other) => Math.max(one, other), LEAST_RANGE));
  const reach = Math.ceil(stones.reduce((one, other) => Math.max(one, -other), high));
  const low = isDuel ? -reach : 0;
  const x = (at) => LEFT + ((RIGHT - LEFT) * at) / moves.length;
  const y = (lead) => TOP + ((BOTTOM - TOP) * (reach - lead)) / (reach - low);
  const points = stones.map((lead, at) => `${x(at)},${y(lead)}`).join(" ");
  const cursor = shape("rect", { y: TOP, height: BOTTOM - TOP, width: Math.max(2, x(1) - x(0)), class: "cursor" });
  const sides = [TOP - 3, HEIGHT - 4].map((at, seat) => shape("text", { x: x(moves.length / 2), y: at, class: "leader" }, say("leads", { player: `P${seat + 1}` })));
  const newRounds = moves.filter((move, at) => at && move.round !== moves[at - 1].round);

  svg.setAttribute("viewBox", `0 0 ${WIDTH} ${HEIGHT}`);
  svg.replaceChildren(
    shape("rect", { x: LEFT, y: TOP, width: RIGHT - LEFT, height: BOTTOM - TOP, class: "ground" }),
    cursor,
    shape("polygon", { points: `${x(0)},${y(0)} ${points} ${x(moves.length)},${y(0)}` }),
    shape("line", { x1: LEFT, x2: RIGHT, y1: y(0), y2: y(0) }),
    ...newRounds.map(({ number }) => shape("line", { x1: x(number - 1), x2: x(number - 1), y1: TOP, y2: BOTTOM })),
    shape("polyline", { points }),
    ...deciding.map((number) => shape("circle", { cx: x(number), cy: y(stones[number]), r: 3.5 })),
    ...(isDuel ? sides : leaderLabels(leads, x, y)),
    ...[...new Set([reach, 0, low])].map((lead) => shape("text", { x: LEFT - 4, y: y(lead) + 4, class: "end" }, Math.abs(lead))),
    shape("text", { x: LEFT, y: HEIGHT - 4 }, say("start")),
    shape("text", { x: RIGHT, y: HEIGHT - 4, class: "end" }, `${say("move")} ${moves.length}`),
  );
  svg.onclick = (event) => {
    const box = svg.getBoundingClientRect();
    const across = (((event.clientX - box.x) / box.width) * WIDTH - LEFT) / (RIGHT - LEFT);
    choose(Math.ceil(across * moves.length));
  };
  return (number) => cursor.setAttribute("x", x(number - 1));
}
