"""Prints the schematic, for readers with no KiCad. KiCad 6 can plot one only from its editor."""

import io
import itertools
from collections.abc import Iterable

from reportlab.lib.pagesizes import A4, landscape
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from sungkaan_tools.pcb.design import UNBUILT
from sungkaan_tools.pcb.fit import Point
from sungkaan_tools.pcb.rings import NAME_LETTERS
from sungkaan_tools.pcb.sheet import BLOCK_SIZE, STEP_MM, Block, Label, Placed, Sheet, port_way
from sungkaan_tools.pcb.symbols import GROUND_LINES, LEFT, RIGHT, Way, rectangle

_PAGE = landscape(A4)
_PART, _WIRE, _WORDS, _LABEL = "#8a1c1c", "#13702a", "#000000", "#1c3f8a"


def schematic_pdf(top: Sheet) -> bytes:
    file = io.BytesIO()
    canvas = Canvas(file, pagesize=_PAGE, invariant=True)
    canvas.setTitle(f"Sungkaan {top.design.layout.name}: schematic")
    pages = top.pages()
    for number, sheet in enumerate(pages, 1):
        canvas.setLineWidth(0.5)
        _draw(canvas, sheet)
        _write(canvas, f"Sungkaan {sheet.design.layout.name}: {sheet.title}", (111, 75), _WORDS, LEFT, 12)
        _write(canvas, f"{UNBUILT}. Page {number} of {len(pages)}", (111, 77), _WORDS, LEFT)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def _draw(canvas: Canvas, sheet: Sheet) -> None:
    for wire in sheet.wires:
        _line(canvas, wire, _WIRE)
    canvas.setFillColor(_WIRE)
    for junction in sheet.junctions():
        canvas.circle(*_points(junction), 1.3, stroke=0, fill=1)
    for (x, y), slant in itertools.product(sheet.unused, (-0.25, 0.25)):
        _line(canvas, ((x - 0.25, y - slant), (x + 0.25, y + slant)), _LABEL)
    for placed in sheet.placed.values():
        _draw_part(canvas, placed)
    for label in sheet.labels:
        _draw_label(canvas, label)
    for block in sheet.blocks:
        _draw_block(canvas, block)
    for words, at in sheet.notes:
        _write(canvas, words, at, _WORDS, RIGHT, 7)


def _draw_part(canvas: Canvas, placed: Placed) -> None:
    for line in placed.symbol.lines:
        _line(canvas, map(placed.place, line), _PART)
    for pin in (pin for pin in placed.symbol.pins if not pin.hidden):
        (x, y), (dx, dy) = placed.place(pin.at), placed.way(pin)
        _line(canvas, ((x, y), (x - dx, y - dy)), _PART)
        if placed.symbol.names_pins:
            _write(canvas, pin.number, (x - dx / 2, y - 0.35), _PART, size=4.5)
            _write(canvas, pin.name, (x - dx * 1.1, y), _WORDS, (-dx, 0))
    reference_at, value_at = placed.captions()
    _write(canvas, placed.component.reference, reference_at, _WORDS)
    _write(canvas, placed.component.part.value, value_at, _WORDS)


def _draw_label(canvas: Canvas, label: Label) -> None:
    x, y = label.at
    if label.is_ground:
        for line in GROUND_LINES:
            _line(canvas, ((x + dx, y + dy) for dx, dy in line), _PART)
    elif label.way in (LEFT, RIGHT):
        _write(canvas, label.net, label.at, _LABEL, label.way)
    else:
        _write(canvas, label.net, (x, y + label.way[1] / 2), _LABEL)


def _draw_block(canvas: Canvas, block: Block) -> None:
    (x, y), (width, height) = block.at, BLOCK_SIZE
    _line(canvas, rectangle(x, y, x + width, y + height), _PART)
    _write(canvas, block.name[:NAME_LETTERS], (x + width / 2, y - 0.6), _WORDS, size=7)
    first = next(iter(block.renamed.values()), "")
    _write(canvas, f"from {first}" if first else "see its page", (x + width / 2, y + height / 2), _WORDS)
    for name, at in block.ports().items():
        _write(canvas, name, at, _LABEL, LEFT if port_way(name) == RIGHT else RIGHT)


def _points(point: Point) -> Point:
    return point[0] * STEP_MM * mm, _PAGE[1] - point[1] * STEP_MM * mm


def _line(canvas: Canvas, points: Iterable[Point], colour: str) -> None:
    canvas.setStrokeColor(colour)
    canvas.lines([(*a, *b) for a, b in itertools.pairwise(map(_points, points))])


def _write(canvas: Canvas, words: str, at: Point, colour: str, way: Way = (0, 0), size: float = 5.5) -> None:
    """The words run that way from the point, or are centred on it."""
    x, y = _points(at)
    canvas.setFont("Helvetica", size)
    canvas.setFillColor(colour)
    width = canvas.stringWidth(words)
    canvas.drawString(x - width / 2 + way[0] * (width / 2 + 1.5), y - size * 0.35, words)
