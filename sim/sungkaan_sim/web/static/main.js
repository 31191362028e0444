import { drawCover } from "./cover.js";
import { byId } from "./dom.js";
import { Pads } from "./input.js";
import { drawLights } from "./lights.js";
import { describeButtons, makeButtons, placeButtons } from "./pads.js";
import { showCurrent, showMoves, showPanel, showScene } from "./panel.js";
import { Review } from "./review.js";
import { Piezo } from "./sound.js";
import { fit } from "./view.js";

const RETRY_MS = 500;
let socket, scene, view, buttons, panel, painting;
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
  [scene, panel, leds] = [latest, undefined, ""];
  buttons = makeButtons(scene);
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
  if (picture.moves) showMoves(picture.moves);
}

function stopped() {
  const [status, command] = scene.real ? ["Watching has stopped", "watch"] : ["The simulator has stopped", "sim"];
  const advice = `Run “sungkaan ${command}” again, and this page will carry on by itself.`;
  review.show({});
  show({ leds: "", current_ma: 0, tones: [], panel: { screen: "stopped", status, advice } });
}

function connect() {
  socket = new WebSocket(`ws://${location.host}/socket`);
  socket.onmessage = (event) => {
    const message = JSON.parse(event.data);
    if (message.scene) begin(message.scene);
    else if (message.leds) show(message);
    else if (message.review) review.show(message.review);
  };
  socket.onclose = () => {
    if (scene) stopped();
    setTimeout(connect, RETRY_MS);
  };
}

byId("unplug").onclick = () => send({ unplug: true });
new ResizeObserver(arrange).observe(byId("table"));
connect();
