import { Pads } from "./input.js";
import { drawLights } from "./lights.js";
import { showCurrent, showPanel, showStatus } from "./panel.js";
import { drawWood } from "./wood.js";

const RETRY_MS = 1500;
const byId = (id) => document.getElementById(id);
let socket, scene, leds, shownPanel, painting;

const send = (message) => socket.readyState === WebSocket.OPEN && socket.send(JSON.stringify(message));
const pads = new Pads(send);

function paint() {
  painting ??= requestAnimationFrame(() => {
    painting = undefined;
    if (leds) drawLights(byId("lights"), scene, leds);
  });
}

function receive(message) {
  if (message.scene) {
    scene = message.scene;
    leds = shownPanel = undefined;
    byId("board").style.setProperty("--aspect", scene.width / scene.height);
    drawWood(byId("wood"), scene);
    pads.build(byId("board"), scene);
  } else if (message.leds) {
    leds = message.leds;
    paint();
    showCurrent(scene, message.current_ma);
    if (JSON.stringify(message.panel) !== shownPanel) {
      shownPanel = JSON.stringify(message.panel);
      showPanel(scene, message.panel);
      pads.describe(message.panel);
    }
  }
}

function connect() {
  socket = new WebSocket(`ws://${location.host}/socket`);
  socket.onmessage = (event) => receive(JSON.parse(event.data));
  socket.onclose = () => {
    showStatus("The simulator has stopped");
    setTimeout(connect, RETRY_MS);
  };
}

byId("unplug").onclick = () => send({ unplug: true });
addEventListener("resize", paint);
connect();
