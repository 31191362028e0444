"""A circuit board as parts, nets and copper, in the layout's coordinates: mm, from above, y upwards."""

import itertools
from dataclasses import dataclass, field, replace
from typing import Literal

from sungkaan_tools.hardware.drawing import Point, degrees_to, length_mm, offset
from sungkaan_tools.hardware.netlist import GROUND, Component, Netlist
from sungkaan_tools.hardware.part import Part

Side = Literal["top", "back"]

SIGNAL_MM = 0.25
FINE_MM = 0.2  # at the sensors' pins, and for the pads' traces
STUB_MM = 0.5  # from one part to a rail or a via
VIA_MM = 0.6
VIA_DRILL_MM = 0.3


@dataclass(frozen=True)
class Track:
    net: str
    side: Side
    width_mm: float
    points: tuple[Point, ...]

    @property
    def length_mm(self) -> float:
        return length_mm(self.points)


@dataclass(frozen=True)
class Via:
    net: str
    at: Point


@dataclass(frozen=True)
class Text:
    """Printed on the back."""

    words: str
    at: Point
    height_mm: float = 1.2


@dataclass(frozen=True)
class Clearing:
    """Where the ground pour keeps out."""

    sides: tuple[Side, ...]
    points: tuple[Point, ...]


@dataclass
class Design(Netlist):
    tracks: list[Track] = field(default_factory=list)
    vias: list[Via] = field(default_factory=list)
    texts: list[Text] = field(default_factory=list)
    drawings: list[tuple[Point, ...]] = field(default_factory=list)  # lines printed on the back
    clearings: list[Clearing] = field(default_factory=list)

    def add(self, reference: str, part: Part, at: Point, turn: float, nets: dict[str, str]) -> Component:
        self.components[reference] = replace(self.connect(reference, part, nets), at=at, turn=turn % 360)
        return self.components[reference]

    def route(self, net: str, width_mm: float, *points: Point, side: Side = "back") -> None:
        distinct = tuple(point for point, _ in itertools.groupby(map(snapped, points)))
        if len(distinct) > 1:
            self.tracks.append(Track(net, side, width_mm, distinct))

    def via(self, net: str, at: Point) -> Point:
        self.vias.append(Via(net, snapped(at)))
        return at

    def ground(self, pin: Point, dx_mm: float, dy_mm: float) -> None:
        """Takes a pin to the ground pour on top, by a via that far from it."""
        self.route(GROUND, STUB_MM, pin, self.via(GROUND, offset(pin, dx_mm, dy_mm)))

    def label(self, component: Component, dx_mm: float, dy_mm: float) -> None:
        self.texts.append(Text(component.reference, offset(component.at, dx_mm, dy_mm), 1.0))


def snapped(point: Point) -> Point:
    return round(point[0], 4), round(point[1], 4)


def polar(centre: Point, radius_mm: float, bearing: float) -> Point:
    """Bearings are in degrees clockwise from +y, as a ring's hours are."""
    return offset(centre, 0, radius_mm, -bearing)


def bearing_of(start: Point, end: Point) -> float:
    return swing(degrees_to(start, end), 90)


def swing(start: float, end: float) -> float:
    """The shorter way from one bearing to another, positive if clockwise."""
    return (end - start + 180) % 360 - 180
