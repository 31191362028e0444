// Draws the parts of the board that never change. Units are the layout's millimetres, with y flipped.

export function drawWood(svg, scene) {
  const { width, height, corner } = scene;
  const add = (name, attributes, text = "") => {
    const element = document.createElementNS(svg.namespaceURI, name);
    for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
    element.textContent = text;
    element.classList.add("drawn");
    svg.append(element);
  };
  const slab = (inset, attributes) =>
    add("rect", {
      x: inset - width / 2,
      y: inset - height / 2,
      width: width - 2 * inset,
      height: height - 2 * inset,
      rx: Math.max(0, corner - inset),
      ...attributes,
    });

  svg.querySelectorAll(".drawn").forEach((element) => element.remove());
  svg.setAttribute("viewBox", `${-width / 2} ${-height / 2} ${width} ${height}`);
  slab(0, { fill: "url(#timber)" });
  slab(0, { filter: "url(#grain)" });
  slab(0.6, { fill: "none", stroke: "#ffd9a040", "stroke-width": 1.2 });
  slab(4, { fill: "none", stroke: "#2a140660", "stroke-width": 0.7 });

  for (const pad of scene.pads) {
    const [cx, cy] = [pad.x, -pad.y];
    const hasRing = ["house", "home", "store"].includes(pad.role);
    const radius = hasRing ? scene.ring / 2 + 1.5 : scene.pad / 2 + 2;
    add("circle", { cx, cy: cy + 0.8, r: radius + 0.3, fill: "#ffd9a045" });
    add("circle", { cx, cy, r: radius, fill: hasRing ? "url(#bowl)" : "#45260f" });
    if (hasRing) {
      add("circle", { cx, cy, r: scene.pad / 2, fill: "#b8733312", stroke: "#b8733328", "stroke-width": 0.4 });
      add("line", { x1: cx, x2: cx, y1: cy - radius - 1, y2: cy - radius - 3, class: "mark" });
    } else {
      add("text", { x: cx, y: cy, "font-size": 6 }, pad.role);
    }
    if (pad.item) {
      // Below the pad, or on a round board on its outer side, where no neighbour is in the way.
      const degrees = width === height ? (Math.atan2(-cx, cy) * 180) / Math.PI : 0;
      const transform = `rotate(${degrees} ${cx} ${cy})`;
      add("text", { x: cx, y: cy + radius + 5.5, "font-size": 6.2, class: "item", transform }, pad.item);
    }
  }
}
