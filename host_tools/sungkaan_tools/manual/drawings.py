"""The card's pictures. Rings are painted by the firmware's own canvas, and arrows follow its rules."""

import math

from reportlab.graphics.shapes import Circle, Drawing, Polygon, PolyLine, Rect, String
from reportlab.lib.colors import Color, HexColor, white
from reportlab.lib.units import mm

from sungkaan.board import RING_LEDS, Board
from sungkaan.rules import Setup
from sungkaan.ui import canvas as c
from sungkaan_tools.layout import Layout

LEAST_POINTS = 12
INK = HexColor("#2b1a0e")
OWN_HOUSE = HexColor("#ffb020")
OWN_STORE = HexColor("#1f4fc4")
SEAT = HexColor("#8a6a45")

_WOOD = HexColor("#f3e4c8")
_UNUSED = HexColor("#e6d4b0")
_HUES = {
    0: "#4a3a2c",
    c.AMBER: "#ffb020",
    c.BLUE: "#4d7cff",
    c.WHITE: "#ffffff",
    c.VIOLET: "#f07cff",
    c.GREEN: "#3ddc5a",
    c.CYAN: "#3fdede",
    c.RED: "#ff4038",
}
_WIDEST = 176 * mm

Point = tuple[float, float]


def ring(board: Board, stones: int | None, shape: int = 0, hue: int = 0, radius: float = 10 * mm) -> Drawing:
    """A count, with a sign behind it."""
    canvas = c.Canvas(board, with_palette=False)
    if stones is not None:
        canvas.count(0, stones, c.BRIGHT)
    canvas.behind(0, shape, hue + c.BRIGHT)
    drawing = Drawing(2 * radius, 2 * radius)
    drawing.add(_disc((radius, radius), radius, INK))
    for hour in range(RING_LEDS):
        angle = hour * math.tau / RING_LEDS
        x, y = (radius * (1 + 0.74 * along(angle)) for along in (math.sin, math.cos))
        lit_hue, shade = divmod(canvas.pixels[hour], 32)
        size = 0.15 if shade == c.BRIGHT else 0.08
        drawing.add(_disc((x, y), size * radius, HexColor(_HUES[32 * lit_hue])))
    return drawing


def counts_picture(board: Board, counts: tuple[int, ...]) -> Drawing:
    """A row of rings with their numbers."""
    pitch = 22 * mm
    drawing = Drawing(pitch * len(counts), 30 * mm)
    drawing.add(_wood(drawing.width, drawing.height, 2 * mm))
    for index, stones in enumerate(counts):
        picture = ring(board, stones, radius=9.5 * mm)
        picture.translate(index * pitch + (pitch - picture.width) / 2, 9 * mm)
        drawing.add(picture.asGroup())
        drawing.add(_label(((index + 0.5) * pitch, 4.5 * mm), str(stones), 14))
    return drawing


def swatch(colour: Color) -> Drawing:
    drawing = Drawing(6 * mm, 6 * mm)
    drawing.add(_disc((3 * mm, 3 * mm), 2.8 * mm, colour, INK))
    return drawing


def sowing_lap(setup: Setup) -> list[int]:
    """The pits that the first player's stones pass through, in order."""
    position = setup.start()
    lap = [position.pit(0, 0)]
    while (pit := position.next_pit(lap[-1], 0)) not in lap:
        lap.append(pit)
    return lap


def sowing(layout: Layout, setup: Setup) -> Drawing:
    """The board from above, with the first player's pits in colour and arrows along their stones' way."""
    drawing, centres, radius = _board(layout, 95 * mm)
    radius *= 0.62  # which leaves room for the arrows
    seating = layout.board().seating(setup)
    colours = dict.fromkeys(seating, white) | dict.fromkeys(seating[: setup.holes], OWN_HOUSE)
    colours[seating[setup.holes]] = OWN_STORE
    for index, centre in enumerate(centres[: len(layout.rings)]):
        if index not in colours:
            drawing.add(_disc(centre, radius, _UNUSED))
    way = [centres[seating[pit]] for pit in sowing_lap(setup)]
    passed_by = [centres[index] for index in seating if centres[index] not in way]
    middle = (drawing.width / 2, drawing.height / 2)
    for start, end in zip(way, way[1:] + way[:1], strict=True):
        # A straight arrow through a store would say that it is sown into.
        bends = [_beside(pit, middle, 2.2 * radius) for pit in passed_by if _between(start, pit, end, radius)]
        _add_arrow(drawing, [start, *bends, end], radius)
    for index, colour in colours.items():
        drawing.add(_disc(centres[index], radius, colour, INK))
    return drawing


def menu_map(layout: Layout, letters: dict[int, str], with_seats: bool) -> Drawing:
    """The board with a letter on each of these pads."""
    drawing, centres, radius = _board(layout, 80 * mm)
    for index, (pad, centre) in enumerate(zip(layout.pads, centres, strict=True)):
        if index not in letters and pad.has_ring:
            drawing.add(_disc(centre, radius, SEAT if with_seats and pad.role != "house" else _UNUSED))
    for index, letter in letters.items():
        drawing.add(_disc(centres[index], max(radius, 2.6 * mm), white, INK))
        drawing.add(_label(centres[index], letter, max(LEAST_POINTS, min(18, radius * 1.2))))
    return drawing


def _board(layout: Layout, tallest: float) -> tuple[Drawing, list[Point], float]:
    """The bare board, each pad's centre on it, and a ring's radius."""
    scale = min(_WIDEST / layout.width_mm, tallest / layout.height_mm)
    width, height = layout.width_mm * scale, layout.height_mm * scale
    drawing = Drawing(width, height)
    drawing.hAlign = "CENTER"
    drawing.add(_wood(width, height, layout.corner_mm * scale))
    centres = [(width / 2 + pad.x_mm * scale, height / 2 + pad.y_mm * scale) for pad in layout.pads]
    return drawing, centres, layout.ring_mm * scale / 2


def _between(start: Point, centre: Point, end: Point, radius: float) -> bool:
    """Whether the straight way from `start` to `end` crosses this disc."""
    half = math.dist(start, end) / 2
    return math.dist(start, centre) + math.dist(centre, end) < 2 * math.hypot(half, radius)


def _beside(centre: Point, towards: Point, distance: float) -> Point:
    share = distance / math.dist(centre, towards)
    return centre[0] + share * (towards[0] - centre[0]), centre[1] + share * (towards[1] - centre[1])


def _add_arrow(drawing: Drawing, way: list[Point], radius: float) -> None:
    """Its tip touches the disc at the end of the way."""
    start, end = way[-2:]
    length = math.dist(start, end)
    along_x, along_y = (end[0] - start[0]) / length, (end[1] - start[1]) / length
    head = min(4.5 * mm, 0.8 * (length - 2 * radius))
    tip_x, tip_y = end[0] - along_x * radius, end[1] - along_y * radius
    base_x, base_y = tip_x - along_x * head, tip_y - along_y * head
    wing_x, wing_y = -along_y * head * 0.55, along_x * head * 0.55
    shaft = [value for point in (*way[:-1], (base_x, base_y)) for value in point]
    drawing.add(PolyLine(shaft, strokeColor=INK, strokeWidth=head / 4))
    corners = [tip_x, tip_y, base_x + wing_x, base_y + wing_y, base_x - wing_x, base_y - wing_y]
    drawing.add(Polygon(corners, fillColor=INK, strokeColor=None))


def _wood(width: float, height: float, corner: float) -> Rect:
    slab = Rect(0, 0, width, height, corner, corner)
    slab.setProperties({"fillColor": _WOOD, "strokeColor": INK, "strokeWidth": 0.5})
    return slab


def _disc(centre: Point, radius: float, colour: Color, rim: Color | None = None) -> Circle:
    return Circle(*centre, radius, fillColor=colour, strokeColor=rim, strokeWidth=0.7)


def _label(centre: Point, text: str, points: float) -> String:
    x, y = centre[0], centre[1] - 0.35 * points
    return String(x, y, text, fontName="Helvetica-Bold", fontSize=points, fillColor=INK, textAnchor="middle")
