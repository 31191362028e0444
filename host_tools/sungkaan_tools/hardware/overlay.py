"""The two printed sheets of a cardboard board: one lies over the panel and the pads, and one under them."""

import io
import itertools
import math

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from sungkaan.rules import variant
from sungkaan.screens.menu_items import menu_pads
from sungkaan_tools.hardware.drawing import (
    INK,
    Circle,
    Point,
    Shape,
    Style,
    Text,
    arrowhead,
    line,
    offset,
    rectangle,
    turned,
)
from sungkaan_tools.hardware.lettering import fitted
from sungkaan_tools.hardware.paper import PAPERS_MM, RULER_MM
from sungkaan_tools.hardware.render import draw_on_pdf
from sungkaan_tools.layout import Layout, Pad
from sungkaan_tools.layout.places import zero_mark_mm

_MARGIN_MM = 8  # more than printers leave blank
_FOOTER_MM = 12
_BORDER = Style(INK, width_mm=1.4)  # the pits touch, so without it their dots run together
_LINE = Style(INK, width_mm=0.35)
_TRIM = Style("#777777", width_mm=0.2, dashed=True)
_COINS = (
    ("amber", 1, "#ffb020"),
    ("white", 5, "#ffffff"),
    ("blue", 10, "#4d7cff"),
    ("violet", 50, "#d45cff"),
)


def overlay_pdf(layout: Layout, paper: str) -> bytes:
    """Each sheet at true size, on as many pages as it takes."""
    page_mm = PAPERS_MM[paper][::-1]
    across = _cuts(layout, 0, page_mm[0] - 2 * _MARGIN_MM)
    up = _cuts(layout, 1, page_mm[1] - 2 * _MARGIN_MM - _FOOTER_MM)
    tiles = list(itertools.product(reversed(list(itertools.pairwise(up))), itertools.pairwise(across)))
    stream = io.BytesIO()
    canvas = Canvas(stream, (page_mm[0] * mm, page_mm[1] * mm), invariant=True)
    canvas.setTitle(f"{layout.name}: overlay")
    for name, shapes in (("Top sheet", overlay_shapes(layout)), ("Under-sheet", underlay_shapes(layout))):
        for number, ((bottom, top), (left, right)) in enumerate(tiles, 1):
            canvas.scale(mm, mm)
            draw_on_pdf(canvas, _footer(f"{name}, piece {number} of {len(tiles)}", page_mm))
            canvas.translate(_MARGIN_MM - left, _MARGIN_MM + _FOOTER_MM - bottom)
            size_mm = right - left, top - bottom
            draw_on_pdf(canvas, [rectangle(((left + right) / 2, (bottom + top) / 2), size_mm, _TRIM)])
            clip = canvas.beginPath()
            clip.rect(left, bottom, *size_mm)
            canvas.clipPath(clip, stroke=0)
            draw_on_pdf(canvas, shapes)
            canvas.showPage()
    canvas.save()
    return stream.getvalue()


def overlay_shapes(layout: Layout) -> list[Shape]:
    """The top sheet, about the board's centre."""
    board = layout.board()
    items = menu_pads(board)
    seats: set[int] = set()
    for family, size, rings in board.seatings:
        pits = len(rings) // (2 if variant(family).shape == "rows" else size)
        seats.update(rings[pits - 1 :: pits])
    shapes: list[Shape] = []
    for index, pad in enumerate(layout.pads):
        shapes.append(rectangle(pad.centre, (layout.pad_mm, layout.pad_mm), _LINE, layout.pad_mm / 5))
        if pad.role != "house":
            shapes.append(fitted(pad.role if pad.has_ring else pad.name, pad.centre, 5, layout.pad_mm - 3))
        caption = " / ".join(filter(None, (items.get(index), "seat" * (index in seats))))
        away_mm = math.copysign(layout.pad_mm / 2 + 4.5, pad.y_mm or -1)
        if caption:
            shapes.append(fitted(caption, offset(pad.centre, 0, away_mm), 4.5, 1.8 * layout.pad_mm))
        if pad.has_ring:
            shapes += _pit(layout, pad)
    key = _key(6 - layout.height_mm / 2)
    return shapes + key + turned(key, 180)


def underlay_shapes(layout: Layout) -> list[Shape]:
    """Where the panel and each square of copper go."""
    assert layout.panel
    shapes: list[Shape] = [
        rectangle((0, 0), layout.panel.size_mm, _LINE),
        fitted(
            "The panel goes here, LEDs up",
            (-layout.panel.size_mm[0] / 4, 0),
            7,
            layout.panel.size_mm[0] / 2.2,
        ),
    ]
    for pad in layout.pads:
        away_mm = math.copysign(layout.pad_mm / 2 + 4.5, pad.y_mm or -1)
        shapes.append(rectangle(pad.centre, (layout.pad_mm, layout.pad_mm), _LINE))
        shapes.append(fitted("copper", pad.centre, 4, layout.pad_mm - 3))
        # Beside the square, which will hide what is in it.
        channel = f"{pad.sensor.name} {pad.channel}"
        shapes.append(fitted(channel, offset(pad.centre, 0, away_mm), 6, 1.8 * layout.pad_mm))
    return shapes


def _pit(layout: Layout, pad: Pad) -> list[Shape]:
    """Its border, and a triangle that points to the dot from which counts start."""
    assert layout.panel and pad.block
    tip, tail = zero_mark_mm(layout, pad)
    mark = arrowhead(tip, 90 if tip[1] > tail[1] else 270, math.dist(tip, tail), Style(fill=INK))
    return [rectangle(*layout.panel.frame_mm(pad.block), _BORDER), mark]


def _key(y_mm: float) -> list[Shape]:
    """In words too, for a printer with no colour."""
    shapes: list[Shape] = [Text("Add up a pit's dots:", (-62, y_mm - 1.5), 4.5, "end")]
    for index, (name, worth, colour) in enumerate(_COINS):
        x_mm = 40 * index - 52
        shapes.append(Circle((x_mm, y_mm), 2.4, Style(INK, colour, 0.25)))
        shapes.append(Text(f"{name} {worth}", (x_mm + 4, y_mm - 1.5), 4.5))
    return shapes


def _cuts(layout: Layout, axis: int, room_mm: float) -> list[float]:
    """The sheet's edges and joins along one axis. A join runs along a pit's border if one is near enough."""
    assert layout.panel
    half_mm = (layout.width_mm, layout.height_mm)[axis] / 2
    frames = [layout.panel.frame_mm(ring.block) for ring in layout.rings if ring.block]
    borders = sorted(centre[axis] + side * size[axis] / 2 for centre, size in frames for side in (-1, 1))
    cuts = [-half_mm]
    while (pieces := math.ceil((half_mm - cuts[-1]) / room_mm)) > 1:
        even_mm = cuts[-1] + (half_mm - cuts[-1]) / pieces
        near = [at for at in borders if half_mm - (pieces - 1) * room_mm <= at <= cuts[-1] + room_mm]
        cuts.append(min(near or [even_mm], key=lambda at: abs(at - even_mm)))
    return [*cuts, half_mm]


def _footer(heading: str, page_mm: Point) -> list[Shape]:
    right_mm = page_mm[0] - _MARGIN_MM
    left_mm, y_mm = right_mm - RULER_MM, _MARGIN_MM
    check = f"Print at 100%: this must measure {RULER_MM} mm"
    return [
        Text(heading, (_MARGIN_MM, y_mm + 5), 3.6, bold=True),
        Text(
            "Cut on the dashes, lay the pieces edge to edge, and tape them from behind.",
            (_MARGIN_MM, y_mm),
            3,
        ),
        line(_LINE, (left_mm, y_mm + 3), (left_mm, y_mm), (right_mm, y_mm), (right_mm, y_mm + 3)),
        Text(check, (right_mm - RULER_MM / 2, y_mm + 1.5), 3, "middle"),
    ]
