import { drawCover } from "./cover.js";
import { byId, say, setLabels } from "./dom.js";
import { Pads } from "./input.js";
import { drawLights } from "./lights.js";
import { describeButtons, makeButtons, placeButtons } from "./pads.js";
import { showCurrent, showMoves, showPanel, showScene } from "./panel.js";
import { Review } from "./review.js";
import { Piezo } from "./sound.js";
import { fit } from "./view.js";

const RETRY_MS = 500;
const PATIENCE_MS = 3000; // the server sends a picture every second
let socket, scene, view, buttons, panel, painting, silence, focused;
let leds = "";

const send = (message) => socket.readyState === WebSocket.OPEN && socket.send(JSON.stringify(message));
const pads = new Pads((touch) => scene?.touchable && send(touch));
const review = new Review(send);
const piezo = new Piezo(byId("mute"));

function paint() {
  painting ??= requestAnimationFrame(() => {
    painting = undefined;
    drawLights(byId("lights"), view, leds);
  });
}

function arrange() {
  if (!scene) return;
  const [table, board] = [byId("table"), byId("board")];
  view = fit(scene, table.clientWidth, table.clientHeight);
  table.dataset.dock = view.dock;
  board.style.width = `${view.width * view.scale}px`;
  board.style.height = `${view.height * view.scale}px`;
  board.style.setProperty("--mm", `${view.scale}px`);
  board.style.setProperty("--ring", `${view.ring * view.scale}px`);
  drawCover(byId("cover"), view);
  placeButtons(buttons, view);
  paint();
  review.arrange(view);
  if (panel) showPanel(view, panel);
}

function tell(latest) {
  if (JSON.stringify(latest) === JSON.stringify(panel)) return;
  panel = latest;
  showPanel(view, panel);
  describeButtons(buttons, scene, panel);
  pads.follow(panel);
  review.follow(panel);
}

function begin(latest) {
  setLabels(latest.labels);
  if (JSON.stringify(latest.pads) !== JSON.stringify(scene?.pads)) buttons = makeButtons(latest);
  [scene, panel, leds] = [latest, undefined, ""];
  pads.attach(buttons, scene);
  piezo.reset();
  showScene(scene);
  arrange();
}

function show(picture) {
  leds = picture.leds;
  paint();
  showCurrent(scene, picture.current_ma);
  tell(picture.panel);
  piezo.play(picture.tones);
  byId("jumper").setAttribute("aria-pressed", Boolean(picture.jumper));
  if (picture.moves) showMoves(picture.moves);
}

// Parts of the page hide while there is no game to show, and the one that had the focus would lose it.
function returnFocus() {
  if (document.activeElement === document.body) focused?.focus({ preventScroll: true });
  if (document.activeElement !== document.body) focused = undefined;
}

function goDark(status, advice) {
  if (document.activeElement !== document.body) focused = document.activeElement;
  show({ leds: "", current_ma: 0, tones: [], panel: { screen: "stopped", status: say(status), advice: say(advice, scene) } });
}

function stopped() {
  if (scene.real) goDark("watch-stopped", "watch-advice");
  else goDark("sim-stopped", scene.is_unkept ? "unkept-advice" : "kept-advice");
  review.show({});
}

function connect() {
  socket = new WebSocket(`ws://${location.host}/socket?lang=${document.documentElement.lang}`);
  socket.onmessage = (event) => {
    const message = JSON.parse(event.data);
    clearTimeout(silence);
    silence = setTimeout(goDark, PATIENCE_MS, "frozen", "frozen-advice");
    if (message.scene) begin(message.scene);
    else if (message.leds) show(message);
    else if (message.review) review.show(message.review);
    returnFocus();
  };
  socket.onclose = () => {
    clearTimeout(silence);
    if (scene) stopped();
    setTimeout(connect, RETRY_MS);
  };
}

byId("unplug").onclick = () => send({ unplug: true });
byId("jumper").onclick = () => send({ jumper: byId("jumper").getAttribute("aria-pressed") !== "true" });
new ResizeObserver(arrange).observe(byId("table"));
connect();
