// Fits the board to the screen. A view's lengths are millimetres from the board's centre, with y downwards.

export const FINGER_PX = 44;
const DOCK_PX = 68;
const WORTH_TURNING = 1.15;

export const hasRing = (pad) => ["house", "home", "store"].includes(pad.role);

export function fit(scene, roomWidth, roomHeight) {
  const scaleOf = (width, height) => Math.min(roomWidth / width, roomHeight / height);
  const turned = scaleOf(scene.height, scene.width) > WORTH_TURNING * scaleOf(scene.width, scene.height);
  const [width, height] = turned ? [scene.height, scene.width] : [scene.width, scene.height];
  // Turned, the first player's row is on the right.
  const place = ([x, y]) => (turned ? { x: -y, y: -x } : { x, y: -y });
  const box = (centre, [across, up]) => ({ ...place(centre), width: turned ? up : across, height: turned ? across : up });
  const pads = scene.pads.map((pad) => ({
    ...pad,
    ...place([pad.x, pad.y]),
    dots: pad.dots?.map(place) ?? [],
    mark: pad.mark?.map(place),
    block: pad.block && box(...pad.block),
  }));
  const [panel, unused] = [scene.panel && box([0, 0], scene.panel), scene.unused.map(place)];
  const gap = (pad, others) =>
    Math.min(...others.filter((other) => other !== pad).map((other) => Math.hypot(other.x - pad.x, other.y - pad.y)));

  // Where menu, undo and hint would be too small for a finger, they leave the board for a dock beside it.
  let scale = scaleOf(width, height);
  const docked = pads.some((pad) => !hasRing(pad) && gap(pad, pads) * scale < FINGER_PX);
  const beside = Math.min((roomWidth - DOCK_PX) / width, roomHeight / height);
  const below = Math.min(roomWidth / width, (roomHeight - DOCK_PX) / height);
  const dock = docked && (beside >= below ? "beside" : "below");
  if (docked) scale = Math.max(beside, below);

  const onBoard = docked ? pads.filter(hasRing) : pads;
  for (const pad of onBoard) {
    const drawn = hasRing(pad) ? scene.ring + 4 : scene.pad + 6;
    pad.reach = Math.min(Math.max(drawn, FINGER_PX / scale), gap(pad, onBoard));
  }
  return { ...scene, width, height, pads, panel, unused, scale, turned, dock };
}
