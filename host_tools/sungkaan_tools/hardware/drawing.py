"""Shapes in millimetres with y up. `render` writes the same ones as SVG, DXF or PDF."""

import itertools
import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Literal

Point = tuple[float, float]
Box = tuple[float, float, float, float]  # left, bottom, right, top
Anchor = Literal["start", "middle", "end"]


@dataclass(frozen=True)
class Style:
    stroke: str | None = None
    fill: str | None = None
    width_mm: float = 0.3
    dashed: bool = False
    layer: str = "DRAWING"


# Laser software tells operations apart by colour in SVG, and by layer in DXF.
CUT = Style(stroke="#ff0000", width_mm=0.1, layer="CUT")
SCORE = Style(stroke="#0000ff", width_mm=0.1, layer="SCORE")
ENGRAVE = Style(fill="#000000", layer="ENGRAVE")
INK = "#222222"
QUIET = "#6b6b6b"


@dataclass(frozen=True)
class Circle:
    centre: Point
    radius_mm: float
    style: Style


@dataclass(frozen=True)
class Path:
    """As in DXF, a bulge bends the side that leaves its point: it is the tangent of a quarter of the turn."""

    points: tuple[Point, ...]
    style: Style
    closed: bool = False
    bulges: tuple[float, ...] = ()

    def sides(self) -> list[tuple[Point, Point, float]]:
        ends = self.points[1:] + (self.points[:1] if self.closed else ())
        return list(zip(self.points, ends, self.bulges or (0,) * len(ends), strict=False))


@dataclass(frozen=True)
class Text:
    """`at` lies on the baseline."""

    text: str
    at: Point
    size_mm: float
    anchor: Anchor = "start"
    colour: str = INK
    bold: bool = False
    degrees: float = 0
    layer: str = "DRAWING"


@dataclass(frozen=True)
class Lettering:
    """Text as filled outlines, which need no font at the laser."""

    text: str
    contours: tuple[tuple[Point, ...], ...]


Shape = Circle | Path | Text | Lettering


@dataclass(frozen=True)
class Drawing:
    """The page runs from the origin to `size_mm`."""

    title: str
    size_mm: Point
    shapes: list[Shape]
    zoom: float = 1  # an SVG is shown this many times as large


def offset(point: Point, dx_mm: float, dy_mm: float, degrees: float = 0) -> Point:
    """A step from the point, along axes turned anticlockwise by `degrees`."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return point[0] + dx_mm * cos - dy_mm * sin, point[1] + dx_mm * sin + dy_mm * cos


def length_mm(points: Iterable[Point]) -> float:
    return sum(itertools.starmap(math.dist, itertools.pairwise(points)))


def degrees_to(start: Point, end: Point) -> float:
    """Anticlockwise from +x."""
    return math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))


def from_below(point: Point) -> Point:
    """Where a point is once the board has been turned over, left to right."""
    return -point[0], point[1]


def mapped(shapes: Iterable[Shape], to: Callable[[Point], Point], degrees: float = 0) -> list[Shape]:
    """The shapes with every point moved by `to`, which turns them by `degrees` and keeps their size."""

    def move(shape: Shape) -> Shape:
        match shape:
            case Circle():
                return replace(shape, centre=to(shape.centre))
            case Path():
                return replace(shape, points=tuple(map(to, shape.points)))
            case Text():
                return replace(shape, at=to(shape.at), degrees=shape.degrees + degrees)
            case Lettering():
                return replace(shape, contours=tuple(tuple(map(to, loop)) for loop in shape.contours))

    return [move(shape) for shape in shapes]


def moved(shapes: Iterable[Shape], dx_mm: float, dy_mm: float) -> list[Shape]:
    return mapped(shapes, lambda point: (point[0] + dx_mm, point[1] + dy_mm))


def turned(shapes: Iterable[Shape], degrees: float) -> list[Shape]:
    """Anticlockwise, about the origin."""
    return mapped(shapes, lambda point: offset((0, 0), *point, degrees), degrees)


def some_point(shape: Shape) -> Point:
    """A point on the shape, or at its centre."""
    match shape:
        case Circle():
            return shape.centre
        case Path():
            return shape.points[0]
        case Text():
            return shape.at
        case Lettering():
            return shape.contours[0][0]


def line(style: Style, *points: Point) -> Path:
    return Path(points, style)


def rectangle(centre: Point, size_mm: Point, style: Style, corner_mm: float = 0, degrees: float = 0) -> Path:
    """With corners of half the shorter side, this is a stadium or a circle."""
    x_mm, y_mm = size_mm[0] / 2 - corner_mm, size_mm[1] / 2 - corner_mm
    points: list[Point] = []
    bulges: list[float] = []
    for quarter, (across, up) in enumerate(((1, 1), (-1, 1), (-1, -1), (1, -1))):
        pivot = offset(centre, across * x_mm, up * y_mm, degrees)
        points.append(offset(pivot, corner_mm, 0, degrees + 90 * quarter))
        bulges.append(math.tan(math.pi / 8) if corner_mm else 0)
        straight_mm = y_mm if quarter % 2 else x_mm
        if corner_mm and straight_mm > 1e-9:
            points.append(offset(pivot, corner_mm, 0, degrees + 90 * (quarter + 1)))
            bulges.append(0)
    return Path(tuple(points), style, True, tuple(bulges))


def on_paper(
    title: str, shapes: Iterable[Shape], box: Box, colour: str = "#ffffff", zoom: float = 1
) -> Drawing:
    """What lies in the box, on a background of its size."""
    size_mm = box[2] - box[0], box[3] - box[1]
    paper = rectangle((size_mm[0] / 2, size_mm[1] / 2), size_mm, Style(fill=colour))
    return Drawing(title, size_mm, [paper, *moved(shapes, -box[0], -box[1])], zoom)


def arrowhead(tip: Point, degrees: float, length_mm: float, style: Style) -> Path:
    barbs = (offset(tip, -length_mm, side * length_mm * 0.45, degrees) for side in (1, -1))
    return Path((tip, *barbs), style, closed=True)


def cross(centre: Point, arm_mm: float, style: Style) -> list[Shape]:
    return [
        line(style, offset(centre, -arm_mm, 0, turn), offset(centre, arm_mm, 0, turn)) for turn in (0, 90)
    ]
