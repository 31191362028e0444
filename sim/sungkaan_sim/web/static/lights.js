// Paints the LEDs from the bytes that they latched.

const RING_LEDS = 12;
const LED_CIRCLE = 0.8; // of the ring's outer diameter
const SPRITE_PX = 64;
const sprites = new Map();

// An LED's light is linear in its byte, while the eye and the screen are not.
function sprite(hex, brightest) {
  if (!sprites.has(hex)) {
    const levels = [0, 2, 4].map((at) => parseInt(hex.slice(at, at + 2), 16));
    const peak = Math.max(...levels);
    const strength = Math.min(1, peak / (0.75 * brightest)) ** 0.5;
    const [red, green, blue] = levels.map((level) => 255 * (level / peak) ** 0.45);
    // A screen's pure blue is far darker to the eye than an LED's.
    const lift = red + green === 0 ? [45, 95] : [0, 0];
    const colour = (alpha) => `rgb(${red + lift[0]} ${green + lift[1]} ${blue} / ${alpha})`;
    const image = new OffscreenCanvas(SPRITE_PX, SPRITE_PX);
    const context = image.getContext("2d");
    const middle = SPRITE_PX / 2;
    const glow = context.createRadialGradient(middle, middle, 0, middle, middle, middle);
    glow.addColorStop(0.2, colour(strength));
    glow.addColorStop(0.3, colour(0.42 * strength ** 2));
    glow.addColorStop(0.55, colour(0.12 * strength ** 2));
    glow.addColorStop(1, colour(0));
    context.fillStyle = glow;
    context.fillRect(0, 0, SPRITE_PX, SPRITE_PX);
    sprites.set(hex, image);
  }
  return sprites.get(hex);
}

export function drawLights(canvas, scene, leds) {
  const width = Math.round(canvas.clientWidth * devicePixelRatio);
  const scale = width / scene.width;
  if (canvas.width !== width) Object.assign(canvas, { width, height: Math.round(scene.height * scale) });
  const context = canvas.getContext("2d");
  context.resetTransform();
  context.clearRect(0, 0, canvas.width, canvas.height);
  context.setTransform(scale, 0, 0, scale, canvas.width / 2, canvas.height / 2);
  context.globalCompositeOperation = "lighter";
  context.fillStyle = "#ffffff0d";
  const size = scene.ring * 0.56;
  for (let led = 0; led < leds.length / 6; led++) {
    const pad = scene.pads[Math.floor(led / RING_LEDS)];
    const angle = (2 * Math.PI * led) / RING_LEDS;
    const x = pad.x + (Math.sin(angle) * scene.ring * LED_CIRCLE) / 2;
    const y = -pad.y - (Math.cos(angle) * scene.ring * LED_CIRCLE) / 2;
    const hex = leds.slice(6 * led, 6 * led + 6);
    if (hex === "000000") context.fillRect(x - 0.8, y - 0.8, 1.6, 1.6);
    else context.drawImage(sprite(hex, scene.brightest), x - size / 2, y - size / 2, size, size);
  }
}
