"""The back of the board, to compare with a board house's preview and to find the jumpers by."""

from collections.abc import Iterator

import shapely

from sungkaan_tools.hardware import drawing, fit
from sungkaan_tools.hardware.drawing import Circle, Path, Shape, Style, from_below, offset, rectangle
from sungkaan_tools.hardware.lettering import fitted
from sungkaan_tools.hardware.netlist import Component
from sungkaan_tools.pcb.footprints import LED_WINDOW_MM
from sungkaan_tools.pcb.model import Design

_BOARD = Style("#555555", "#f4f2ec", 0.4)
_PAD, _LAND, _CUT = (Style(fill=colour) for colour in ("#e6e0d0", "#b08840", "#333333"))
_PRINT = Style("#c01818", width_mm=0.25)


def back(design: Design) -> drawing.Drawing:
    """Turned over from left to right, so the controller is still at the top."""
    outline = Path(tuple(fit.outline(design.layout)), _BOARD, closed=True)
    parts = [shape for component in design.components.values() for shape in _shapes(component)]
    parts.sort(key=lambda shape: (_PAD, _LAND, _CUT, _PRINT).index(shape.style))  # so they share their paint
    shapes: list[Shape] = [outline, *parts, *(Path(line, _PRINT) for line in design.drawings)]
    for text in design.texts:
        size_mm, rows = text.height_mm * 1.45, text.words.splitlines()
        for row, words in enumerate(rows):
            shapes.append(fitted(words, offset(text.at, 0, size_mm * ((len(rows) - 1) / 2 - row)), size_mm))
    page = shapely.Polygon(map(from_below, outline.points)).envelope.buffer(4).bounds
    return drawing.on_paper(f"{design.layout.name}: the back", drawing.mapped(shapes, from_below), page)


def _shapes(component: Component) -> Iterator[Circle | Path]:
    footprint = component.part.footprint
    for land in footprint.lands:
        if land.kind in ("soldered", "slot"):
            yield rectangle(component.place(*land.at), land.size, _LAND, degrees=component.turn)
        elif land.kind != "covered":
            style = {"disc": _PAD, "hole": _CUT}.get(land.kind, _LAND)
            yield Circle(component.place(*land.at), land.size[0] / 2, style)
    if footprint.has_window:
        yield rectangle(component.at, LED_WINDOW_MM, _CUT, degrees=component.turn)
    yield from (Path(tuple(component.place(*at) for at in mark), _PRINT) for mark in footprint.marks)
