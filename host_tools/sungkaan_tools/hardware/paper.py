"""The full-size paper template, in tiles, for a builder with a printer and a drill."""

import io
import itertools
import math

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from sungkaan_tools.hardware import drawing
from sungkaan_tools.hardware.drawing import INK, Circle, Point, Shape, Style, Text, cross, offset, rectangle
from sungkaan_tools.hardware.lettering import engraved, fitted
from sungkaan_tools.hardware.marks import cover_marks, disc_count, pad_discs
from sungkaan_tools.hardware.plan import Plan
from sungkaan_tools.hardware.render import draw_on_pdf
from sungkaan_tools.hardware.stack import RISER_MM, SCREW_HOLE_MM, WIRE_HOLE_MM, spring_hole_mm, window_mm
from sungkaan_tools.layout import Layout

PAPERS_MM = {"a4": (210, 297), "letter": (215.9, 279.4)}
RULER_MM = 100
OVERLAP_MM = 8

_MARGIN_MM = 10  # more than printers leave blank
_FOOTER_MM = 16
_DISCS_A_PAGE = 63  # nine rows of the largest
_SOLID = Style(INK, width_mm=0.35)
_FINE = Style(INK, width_mm=0.15)
_JOIN = Style("#777777", width_mm=0.2, dashed=True)


def template(plan: Plan, paper: str) -> bytes:
    layout = plan.layout
    board_mm = layout.width_mm + 4, layout.height_mm + 4
    upright = PAPERS_MM[paper]
    page_mm = min((upright, upright[::-1]), key=lambda page: math.prod(_grid(board_mm, page)))
    columns, rows = _grid(board_mm, page_mm)
    window = _window_mm(page_mm)
    step_x, step_y = (side - OVERLAP_MM for side in window)

    stream = io.BytesIO()
    canvas = Canvas(stream, (page_mm[0] * mm, page_mm[1] * mm), invariant=True)
    canvas.setTitle(f"{layout.name}: full-size template")
    # Stored once and shown on every tile, which keeps the file small.
    reach_mm = math.ceil(max(board_mm))
    canvas.beginForm("board", -reach_mm, -reach_mm, reach_mm, reach_mm)
    draw_on_pdf(canvas, _board(plan))
    canvas.endForm()

    middle = _MARGIN_MM + window[0] / 2, _MARGIN_MM + _FOOTER_MM + window[1] / 2
    joins: list[Shape] = [rectangle(middle, (step_x, step_y), _JOIN)]
    for across, up in itertools.product((-1, 1), repeat=2):
        corner = offset(middle, across * step_x / 2, up * step_y / 2)
        joins += [*cross(corner, 4, _FINE), Circle(corner, 3, _FINE)]
    for row, column in itertools.product(range(rows), range(columns)):
        canvas.scale(mm, mm)
        canvas.saveState()
        clip = canvas.beginPath()
        clip.rect(_MARGIN_MM, _MARGIN_MM + _FOOTER_MM, *window)
        canvas.clipPath(clip, stroke=0)
        canvas.translate(
            *offset(middle, ((columns - 1) / 2 - column) * step_x, (row - (rows - 1) / 2) * step_y)
        )
        canvas.doForm("board")
        canvas.restoreState()
        heading = f"Row {row + 1} of {rows}, column {column + 1} of {columns}, from above"
        advice = f"Trim on the dashes and match the targets. Holes in mm: {_holes(plan)}."
        draw_on_pdf(canvas, joins + _footer(heading, advice, page_mm))
        canvas.showPage()

    if plan.build.is_wired:
        _disc_pages(canvas, layout, upright)
    canvas.save()
    return stream.getvalue()


def _holes(plan: Plan) -> str:
    layout = plan.layout
    ring_mm, labelled_mm = (window_mm(layout, layout.pads[index]) for index in (0, -1))
    holes = {
        "baffle": f"{ring_mm:g} ({labelled_mm:g} at labelled pads)",
        "carrier": str(spring_hole_mm(layout)),
        "shelf": f"{WIRE_HOLE_MM} (riser {RISER_MM})",
    }
    sizes = [f"{name} {size}" for name, size in holes.items() if name in plan.build.plates]
    return ", ".join([*sizes, f"screws {SCREW_HOLE_MM}"])


def _disc_pages(canvas: Canvas, layout: Layout, page_mm: Point) -> None:
    canvas.setPageSize((page_mm[0] * mm, page_mm[1] * mm))
    advice = f"Fix copper tape behind this page, still on its backing, and cut {layout.pad_mm:g} mm discs."
    count = disc_count(layout)
    for done in range(0, count, _DISCS_A_PAGE):
        discs = pad_discs(layout, min(_DISCS_A_PAGE, count - done))
        canvas.scale(mm, mm)
        shapes = drawing.moved(discs.shapes, _MARGIN_MM, page_mm[1] - _MARGIN_MM - discs.size_mm[1])
        draw_on_pdf(canvas, shapes + _footer("Copper pads", advice, page_mm))
        canvas.showPage()


def _window_mm(page_mm: Point) -> Point:
    return page_mm[0] - 2 * _MARGIN_MM, page_mm[1] - 2 * _MARGIN_MM - _FOOTER_MM


def _grid(board_mm: Point, page_mm: Point) -> list[int]:
    """Columns and rows."""
    sides = zip(board_mm, _window_mm(page_mm), strict=True)
    return [math.ceil(side / (window - OVERLAP_MM)) for side, window in sides]


def _board(plan: Plan) -> list[Shape]:
    layout = plan.layout
    shapes = [plan.rim(_SOLID), *cover_marks(plan)]
    for place, pad in enumerate(layout.pads, 1):
        shapes += [Circle(pad.centre, window_mm(layout, pad) / 2, _SOLID), *cross(pad.centre, 3, _FINE)]
        note = f"{place} · " * pad.has_ring + f"{pad.sensor.name}{pad.channel}"
        shapes.append(engraved(note, offset(pad.centre, 0, -5.5), 2.6))
    for screw in plan.screws + plan.legs:
        shapes += [Circle(screw, SCREW_HOLE_MM / 2, _SOLID), *cross(screw, 4, _FINE)]
    return shapes + _tray(plan)


def _tray(plan: Plan) -> list[Shape]:
    """What lies beneath the top layers."""
    shapes: list[Shape] = [plan.rim(_JOIN, plan.build.wall_mm)]
    places = [(notch.place, notch.width_mm, "notch") for notch in plan.notches]
    places += [(tie, WIRE_HOLE_MM, "tie") for notch in plan.notches for tie in notch.ties]
    if plan.build.is_wired:
        places.append((plan.riser, RISER_MM, "riser"))
    for centre, diameter_mm, name in places:
        shapes += [Circle(centre, diameter_mm / 2, _JOIN), *cross(centre, 1.5, _FINE)]
        shapes.append(Text(name, offset(centre, 0, -diameter_mm / 2 - 2.6), 2.6, "middle"))
    return shapes


def _footer(heading: str, advice: str, page_mm: Point) -> list[Shape]:
    right_mm = page_mm[0] - _MARGIN_MM
    left_mm, y_mm = right_mm - RULER_MM, _MARGIN_MM + 6
    return [
        Text(heading, (_MARGIN_MM, y_mm + 1), 3.6, bold=True),
        Text(advice, (_MARGIN_MM, _MARGIN_MM), 3),
        drawing.line(_SOLID, (left_mm, y_mm + 3), (left_mm, y_mm), (right_mm, y_mm), (right_mm, y_mm + 3)),
        fitted(f"Print at 100%: this must measure {RULER_MM} mm", (right_mm - RULER_MM / 2, y_mm + 2.4), 3),
    ]
