"""A breadboard as it looks when it is wired. It is drawn in holes, with the modules above and below it."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from sungkaan_tools.hardware import drawing
from sungkaan_tools.hardware.breadboard import RAIL_NETS, RAILS, ROWS, SEATS, Breadboard, Hole, Lead, holes
from sungkaan_tools.hardware.drawing import QUIET, Circle, Point, Shape, Style, line, offset, rectangle
from sungkaan_tools.hardware.lettering import fitted
from sungkaan_tools.hardware.netlist import Component
from sungkaan_tools.hardware.sheet_drawing import colour

_WHITE = "#ffffff"
_COPPER, _GOLD, _STEEL = (Style(ink, ink, 0.14) for ink in ("#d08a4e", "#d9b44a", "#8b9097"))
_PLASTIC = Style(QUIET, "#f6f4ee", 0.05)
_FILLS = {"Pico": "#2f7d4f", "U1": "#333333", "R": "#d9bd8f", "C": "#9cc4e8", "Fuse": "#e8cf4a"}
_BODIES = {kind: replace(_PLASTIC, fill=fill) for kind, fill in _FILLS.items()}
_MODULE = 15  # as wide as twelve channels
_EDGE = 11.5
_LANE = 0.6  # between leads that run side by side


def breadboard_picture(board: Breadboard) -> drawing.Drawing:
    """Sensors lie below it, and the panel and any supply above. A lead to a pad is drawn with its sensor."""
    shapes, lefts = list(_board(board.columns)), {1: 18.8, -1: 0.0}
    pins: dict[tuple[str, str], Point] = {}
    leads = {n: lead for n, lead in enumerate(board.leads, 1) if not board.is_for_a_pad(lead)}
    counts, lanes = Counter(_side(lead.end) for lead in leads.values()), Counter[int]()
    rows = {side: side * (_EDGE + 2 + _LANE * counts[side]) for side in lefts}
    for name, component in sorted(board.circuit.components.items(), key=lambda item: item[0] != "panel"):
        if name in board.legs:
            shapes += (_chip if name in SEATS else _two_legged)(component, board.legs[name])
        elif component.section != "Pads":
            side = _side((name, ""))
            facing = [number for number, net in component.nets.items() if not net.startswith("pad ")]
            first = lefts[side] + _MODULE - 1.9 * len(facing)
            own = {number: (first + 1.9 * place, rows[side]) for place, number in enumerate(facing)}
            shapes += _module(component, own, (lefts[side] + _MODULE / 2, rows[side]))
            pins |= {(name, number): at for number, at in own.items()}
            lefts[side] += _MODULE + 1
    for number, lead in leads.items():
        start, end = (end.at if isinstance(end, Hole) else pins[end] for end in (lead.start, lead.end))
        shapes += _lead(str(number), colour(lead.net), *_way(lead, start, end, lanes))
    title, note = (
        f"{board.circuit.layout.name}: wiring",
        "Not yet built. wiring.md lists each lead by number.",
    )
    shapes += [fitted(title, (8, 17), 1.2, 17), fitted(note, (7, 15), 0.6)]
    box = -2, rows[-1] - 11, max(board.columns + 6, *lefts.values()), rows[1] + 5.5
    return drawing.on_paper(title, shapes, box, zoom=8)


def _side(end: Hole | tuple[str, str]) -> int:
    return 0 if isinstance(end, Hole) else -1 if end[0].startswith("sensor ") else 1


def _board(columns: int) -> Iterator[Shape]:
    yield rectangle(((columns + 1) / 2, 0), (columns + 2.5, 2 * _EDGE - 1), _PLASTIC, 0.4)
    for row, y in (ROWS | RAILS).items():
        yield from (Circle(hole.at, 0.15, Style(fill="#b5b2aa")) for hole in holes(row, columns))
        yield from (fitted(row[-1], (x, y), 0.55, ink=QUIET) for x in (0, columns + 1))
    for row, y in RAILS.items():
        beside, ink = (y + 0.5, "#e07070") if "+" in row else (y - 0.5, "#7090d0")
        yield line(Style(ink, width_mm=0.06), (1, beside), (columns, beside))
        yield fitted(RAIL_NETS[row], (columns + 3.6, y), 0.6, ink=colour(RAIL_NETS[row]))
    for x in range(1, columns + 1):
        yield from (fitted(str(x), (x, y), 0.42, ink=QUIET) for y in (-6.3, 6.3))


def _chip(component: Component, legs: dict[str, Hole]) -> Iterator[Shape]:
    """The USB socket, or a notch, shows which way round it goes."""
    (left, low), (right, high) = legs["1"].at, max(leg.at for leg in legs.values())
    middle, is_pico = ((left + right) / 2, 0), component.reference == "Pico"
    yield rectangle(middle, (right - left + 1, high - low + 0.8), _BODIES[component.reference], 0.2)
    yield rectangle((left - 0.4, 0), (2, 2) if is_pico else (0.6, 0.6), _STEEL, 0.3)
    yield fitted(f"{component.reference}: {component.part.name}", middle, 0.6, right - left - 0.4, _WHITE)
    for number, leg in legs.items():
        yield from (Circle(leg.at, 0.3, _GOLD), fitted(number, leg.at, 0.42))
        if is_pico and number in component.nets:
            yield fitted(component.part.pins[number], (leg.column, leg.at[1] * 0.6), 0.55, 2, _WHITE, 90)


def _two_legged(component: Component, legs: dict[str, Hole]) -> Iterator[Shape]:
    start, end = legs["1"].at, legs["2"].at
    middle, degrees = ((start[0] + end[0]) / 2, (start[1] + end[1]) / 2), drawing.degrees_to(start, end)
    yield from (line(_STEEL, start, end), Circle(start, 0.15, _STEEL), Circle(end, 0.15, _STEEL))
    if component.section == "Jumpers":
        purpose = component.nets["1"].replace("_", " ").lower()
        yield fitted(f"{component.reference}: only for {purpose}", (middle[0] - 1, middle[1] * 1.11), 0.45)
    else:
        yield rectangle(middle, (1.6, 0.75), _BODIES.get(component.part.symbol, _PLASTIC), 0.3, degrees)
        yield fitted(component.reference, middle, 0.5, degrees=90 - (90 - degrees) % 180)


def _module(component: Component, places: dict[str, Point], edge: Point) -> Iterator[Shape]:
    away, part = math.copysign(1, edge[1]), component.part
    middle = offset(edge, 0, 2 * away)
    yield rectangle(middle, (_MODULE, 4.8), Style(fill="#555555" if away > 0 else "#3b6fb5"), 0.3)
    yield fitted(f"{component.reference}: {part.value}", middle, 0.7, _MODULE - 1, _WHITE)
    for number, at in places.items():
        yield fitted(part.pins[number], offset(at, 0, 0.8 * away), 0.55, 1.8, _WHITE)
    if component.reference == "panel":
        yield from (rectangle(offset(edge, x - 6.5, 3.4), (0.6, 0.6), Style(fill=_WHITE)) for x in range(14))
    for place, channel in enumerate(part.sides[1].split() if part.sides and away < 0 else ()):
        pin = offset(edge, 1.2 * (place - 5.5), -4)
        yield from (fitted(channel, offset(pin, 0, 0.6), 0.5, 1.1, _WHITE), Circle(pin, 0.15, _GOLD))
        if net := component.nets.get(channel):
            yield line(_COPPER, pin, offset(pin, 0, -2))
            yield rectangle(offset(pin, 0, -2), (0.8, 0.8), _COPPER)
            yield fitted(net.removeprefix("pad "), offset(pin, 0, -4.4), 0.55, 3.4, degrees=90)


def _way(lead: Lead, start: Point, end: Point, lanes: Counter[int]) -> tuple[list[Point], Point]:
    """Its corners, and the place of its number. `lanes` counts the leads so far on each side."""
    side = _side(lead.end)
    if not side and start[1] * end[1] > 0:
        x, y = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
        if abs(start[0] - end[0]) > 3:  # between the rows and the rails
            y = math.copysign(7 + x % 1.3, y)
        return [start, (x, y), end], (x, y)
    lanes[side] += 1
    lane = _LANE * lanes[side]
    if side:  # a lead from an inner row goes down between the holes
        x, y = start[0] + 0.45 * max(0, start[1] - ROWS["a"]) * (side < 0), side * (_EDGE + lane)
        return [start, (x, start[1] + side / 2), (x, y), (end[0], y), end], offset(end, 0, -side)
    low, high = sorted((start, end), key=lambda point: point[1])
    x, y = 20.3 + lane, max(high[1], 8.9 - lane)  # past the Pico's end, clear of its pins' names
    return [high, (high[0], y), (x, y), (x, low[1]), low], (x, 2 * lane - 2.4)


def _lead(number: str, ink: str, points: list[Point], badge: Point) -> Iterator[Shape]:
    yield from (line(Style(_WHITE, width_mm=0.34), *points), line(Style(ink, width_mm=0.2), *points))
    yield from (Circle(at, 0.27, Style(fill=ink)) for at in (points[0], points[-1]))
    yield from (Circle(badge, 0.42, Style(ink, _WHITE, 0.08)), fitted(number, badge, 0.5))
