// Mouse, touch screen and keyboard all come down to one thing: a pad goes down, and later up.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const LETTERS = { m: "menu", u: "undo", h: "hint" };

export class Pads {
  #held = new Map(); // pointer or key, to pad
  #buttons = [];
  #pads = [];
  #panel = {};

  constructor(send) {
    this.send = send;
    addEventListener("keydown", (event) => this.#keyDown(event));
    addEventListener("keyup", (event) => this.#up(event.code));
    addEventListener("pointerup", (event) => this.#up(event.pointerId));
    addEventListener("pointercancel", (event) => this.#up(event.pointerId));
    addEventListener("blur", () => [...this.#held.keys()].forEach((source) => this.#up(source)));
  }

  build(board, scene) {
    this.#buttons.forEach((button) => button.remove());
    this.#pads = scene.pads;
    this.#buttons = scene.pads.map((pad, index) => {
      const button = Object.assign(document.createElement("button"), { className: "pad", ariaLabel: pad.name });
      const size = Object.values(LETTERS).includes(pad.role) ? scene.pad + 6 : scene.ring + 4;
      button.dataset.pad = index;
      button.style.left = `${50 + (100 * pad.x) / scene.width}%`;
      button.style.top = `${50 - (100 * pad.y) / scene.height}%`;
      button.style.width = `${(100 * size) / scene.width}%`;
      button.onpointerdown = (event) => event.button === 0 && this.#down(event.pointerId, index);
      button.oncontextmenu = (event) => event.preventDefault();
      // A screen reader clicks with neither pointer nor key.
      button.onclick = (event) => event.detail === 0 && (this.#down("click", index), this.#up("click"));
      board.append(button);
      return button;
    });
  }

  describe(panel) {
    this.#panel = panel;
    const labels = this.#pads.map((pad) => (panel.screen === "menu" && pad.item) || pad.name);
    const owners = []; // ties the pits to the side panel's rows
    if (panel.screen === "play") {
      panel.rings.forEach((rings, seat) =>
        rings.forEach((ring, house) => {
          const isStore = house === rings.length - 1;
          const pit = isStore ? "store" : `house ${house + 1}`;
          labels[ring] = `Player ${seat + 1}, ${pit}: ${panel.counts[seat][house]}`;
          if (isStore || panel.game.startsWith("kara")) owners[ring] = `P${seat + 1}`;
        }),
      );
    }
    this.#buttons.forEach((button, index) => {
      button.ariaLabel = labels[index];
      button.dataset.owner = owners[index] ?? "";
    });
  }

  #down(source, pad) {
    if (this.#held.has(source)) return;
    this.#held.set(source, pad);
    this.send({ pad, down: true });
  }

  #up(source) {
    if (this.#held.has(source)) this.send({ pad: this.#held.get(source), down: false });
    this.#held.delete(source);
  }

  #keyDown(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const focused = this.#buttons.indexOf(document.activeElement);
    const pad = this.#padFor(event, focused);
    if (event.key in ARROWS) this.#moveFocus(focused, ARROWS[event.key]);
    else if (pad >= 0) this.#down(event.code, pad);
    else return;
    event.preventDefault();
  }

  #padFor(event, focused) {
    if (event.key === "Enter" || event.key === " ") return focused;
    const digit = /^(?:Digit|Numpad)([1-9])$/.exec(event.code);
    if (!digit) return this.#pads.findIndex((pad) => pad.role === LETTERS[event.key.toLowerCase()]);
    const { rings, choosing, screen } = this.#panel;
    if (!rings || screen === "menu") return -1;
    const player = choosing.at(event.shiftKey ? -1 : 0) ?? 1;
    return rings[player - 1].slice(0, -1)[digit[1] - 1] ?? -1;
  }

  #moveFocus(focused, [dx, dy]) {
    if (focused < 0) return this.#buttons[0]?.focus();
    const from = this.#pads[focused];
    const costs = this.#pads.map((pad) => {
      const ahead = (pad.x - from.x) * dx + (pad.y - from.y) * dy;
      const aside = Math.abs((pad.x - from.x) * dy - (pad.y - from.y) * dx);
      return ahead > 1 ? ahead + 2 * aside : Infinity;
    });
    const least = Math.min(...costs);
    if (least < Infinity) this.#buttons[costs.indexOf(least)].focus();
  }
}
