// The review of a finished game. Its positions are drawn beside the board, whose rings show only their own light.

import { fillCounts } from "./counts.js";
import { byId, element, say, setText, spoken } from "./dom.js";
import { drawPlot } from "./plot.js";

const signed = (stones) => `${stones > 0 ? "+" : stones < 0 ? "−" : ""}${+Math.abs(stones).toFixed(Math.abs(stones) < 10 ? 1 : 0)}`;

export class Review {
  #state = {};
  #canBegin = false;
  #number = 1; // of the move that is shown
  #view;
  #markOnPlot;

  constructor(send) {
    byId("begin-review").onclick = () => {
      send({ review: true });
      byId("review").hidden = false;
      byId("review").focus({ preventScroll: true });
      byId("review").scrollIntoView();
    };
    byId("close-review").onclick = () => {
      send({ review: false });
      byId("review").hidden = true;
      byId("begin-review").focus();
    };
    byId("earlier").onclick = () => this.#choose(this.#number - 1);
    byId("later").onclick = () => this.#choose(this.#number + 1);
    byId("verdicts").onchange = (event) => this.#choose(Number(event.target.value));
    byId("play-on").onclick = () => {
      send({ play_on: this.#number - 1 });
      byId("board").querySelector(".pad").focus({ preventScroll: true });
      scrollTo(0, 0);
    };
  }

  follow(panel) {
    this.#canBegin = Boolean(panel.can_review);
    this.#offer();
  }

  arrange(view) {
    this.#view = view;
    if (this.#state.result) this.#showPosition();
  }

  show(state) {
    const [before, { game, percent, result, failure = "" }] = [this.#state, state];
    this.#state = state;
    if (!game || !before.game) byId("review").hidden = !game;
    byId("review-waiting").hidden = percent === undefined;
    byId("review-progress").value = percent ?? 0;
    byId("review-result").hidden = !result;
    setText("review-title", game ? say("review-of", { game: game.title }) : say("review"));
    setText("close-review", say(percent === undefined ? "close" : "cancel"));
    setText("review-summary", failure || (result?.result ?? say("weighing")));
    this.#offer();
    if (result && JSON.stringify(result) !== JSON.stringify(before.result)) this.#showResult(result);
  }

  #offer() {
    byId("begin-review").hidden = !this.#canBegin && !this.#state.game;
  }

  #showResult(result) {
    setText("plot-title", result.plot_title);
    setText("deciding-title", result.deciding_title);
    setText("exactness", result.exactness);
    this.#markOnPlot = drawPlot(byId("plot"), result, (number) => this.#choose(number));
    const deciding = result.deciding.map((number) => {
      const { player, cost } = result.moves[number - 1];
      const onclick = () => this.#choose(number);
      const lost = element("small", {}, say("lost", { player: `P${player}`, cost }));
      return element("button", { type: "button", value: number, onclick }, say("move-number", { number }), lost);
    });
    byId("deciding").replaceChildren(...deciding);
    byId("verdicts").replaceChildren();
    result.moves.forEach((move, at) => {
      const beginsRound = result.match && move.round !== result.moves[at - 1]?.round;
      byId("verdicts").append(beginsRound ? element("p", {}, say("round-number", { number: move.round })) : "", verdictLine(move));
    });
    this.#choose(result.deciding[0] ?? 1);
  }

  #choose(wanted) {
    const { moves } = this.#state.result;
    const number = (this.#number = Math.max(1, Math.min(wanted, moves.length)));
    const list = byId("verdicts");
    const radio = list.querySelector(`input[value="${number}"]`);
    const line = radio.parentElement;
    radio.checked = true;
    // Only the list scrolls, so that the position stays where it is.
    const isInSight = line.offsetTop >= list.scrollTop && line.offsetTop + line.offsetHeight <= list.scrollTop + list.clientHeight;
    if (!isInSight) list.scrollTop = line.offsetTop - (list.clientHeight - line.offsetHeight) / 2;
    for (const button of byId("deciding").children) button.setAttribute("aria-pressed", Number(button.value) === number);
    byId("earlier").setAttribute("aria-disabled", number === 1);
    byId("later").setAttribute("aria-disabled", number === moves.length);
    byId("save-position").href = `reviewed.txt?moves=${number - 1}`;
    this.#markOnPlot(number);
    this.#showPosition();
  }

  #showPosition() {
    const { game, result } = this.#state;
    const move = result.moves[this.#number - 1];
    const table = byId("position");
    fillCounts(table, this.#view, { ...game, ...move, names: result.names, store: result.store, choosing: [move.player], winners: [] });
    for (const [house, stones] of Object.entries(move.scores)) {
      const cell = table.querySelector(`[data-player="${move.player}"][data-house="${house}"]`);
      const signs = [Number(house) === move.move && "sown", Number(house) === move.best && "best"].filter(Boolean);
      cell.classList.add(...signs);
      cell.append(element("em", {}, spoken(`, ${say("score")} `), signed(stones)), spoken(["", ...signs.map((sign) => say(sign))].join(", ")));
    }
    const held = move.hands.map((stones, seat) => (stones ? ` ${say("in-hand", { name: result.names[seat], stones })}` : ""));
    setText("position-title", say("before-move", move));
    setText("judgement", move.judgement + held.join(""));
  }
}

function verdictLine({ number, player, move, best, loss, cost, mistake }) {
  const line = element(
    "label",
    {},
    element("input", { type: "radio", name: "verdict", value: number, className: "spoken" }),
    element("span", {}, spoken(`${say("move")} `), `${number}`),
    element("span", {}, `P${player}: `, spoken(`${say("house")} `), `${move}`),
    element("span", {}, spoken(`${say("loss")} `), cost),
    element("span", {}, loss ? spoken(`${say("better")}: ${say("house")} `) : "", loss ? `${best}` : ""),
    element("span", {}, mistake ? say("mistake") : ""),
  );
  line.classList.toggle("mistake", mistake);
  return line;
}
