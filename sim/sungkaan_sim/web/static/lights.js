// Paints the LEDs from the bytes that they latched, through the response curve of the LEDs in use.

const GLOW = 2.67; // times the distance between two LEDs
const SPRITE_PX = 64;
const FULL_ON_SCREEN = 0.06; // of an LED's full light. It is the same for every board, so a dim one looks dim.
const EYE = 0.25; // apparent brightness goes as about this power of the light
const sprites = new Map();

function drawSprite(lights) {
  const peak = Math.max(...lights);
  const strength = Math.min(1, peak / FULL_ON_SCREEN) ** EYE;
  const [red, green, blue] = lights.map((light) => 255 * (light / peak) ** 0.4);
  // A screen's pure blue is far darker to the eye than an LED's.
  const lift = red + green === 0 ? [60, 120] : [0, 0];
  const colour = (alpha) => `rgb(${red + lift[0]} ${green + lift[1]} ${blue} / ${alpha})`;
  const image = new OffscreenCanvas(SPRITE_PX, SPRITE_PX);
  const context = image.getContext("2d");
  const middle = SPRITE_PX / 2;
  const glow = context.createRadialGradient(middle, middle, 0, middle, middle, middle);
  glow.addColorStop(0.23, colour(strength));
  glow.addColorStop(0.32, colour(0.4 * strength ** 2));
  glow.addColorStop(0.55, colour(0.1 * strength ** 2));
  glow.addColorStop(1, colour(0));
  context.fillStyle = glow;
  context.fillRect(0, 0, SPRITE_PX, SPRITE_PX);
  return image;
}

function sprite(hex, { curve, gains }) {
  const lights = gains.map((gain, at) => gain * curve[parseInt(hex.slice(2 * at, 2 * at + 2), 16)]);
  const key = lights.join();
  if (!sprites.has(key)) sprites.set(key, lights.some(Boolean) && drawSprite(lights));
  return sprites.get(key);
}

export function drawLights(canvas, view, leds) {
  const scale = view.scale * devicePixelRatio;
  const [width, height] = [view.width, view.height].map((size) => Math.round(size * scale));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = canvas.getContext("2d");
  context.resetTransform();
  context.clearRect(0, 0, width, height);
  context.setTransform(scale, 0, 0, scale, width / 2, height / 2);
  context.globalCompositeOperation = "lighter";
  const size = GLOW * view.spacing * (view.panel ? 0.8 : 1); // paper spreads it less than acrylic
  const dots = view.pads.flatMap((pad) => pad.dots).slice(0, leds.length / 6);
  dots.forEach(({ x, y }, dot) => {
    const image = sprite(leds.slice(6 * dot, 6 * dot + 6), view);
    if (image) context.drawImage(image, x - size / 2, y - size / 2, size, size);
  });
}
