"""Lays out every wire by the guide's rules.

LED wires run under the carrier. Pad wires and I2C run a level lower, under the shelf.
"""

import itertools
import math
from dataclasses import dataclass

import shapely

from sungkaan_tools.hardware import areas, stack
from sungkaan_tools.hardware.drawing import Point
from sungkaan_tools.hardware.routing import keep_out, shortest_way
from sungkaan_tools.layout.checks import RING_BAND_MM
from sungkaan_tools.layout.model import Layout, Pad, Sensor

NOISE_GAP_MM = 6  # from a pad's wire or spring to an LED or I2C wire
PAD_GAP_MM = 3  # between the wires of two pads
FAN_MM = 25  # this near a sensor's centre, its wires close in on its pins
LEDS_A_FEED = 144  # WLED's wiring guide suggests another feed above 150
TTP223_MM = (15, 11)

Wire = list[Point]


@dataclass(frozen=True)
class Wires:
    """Seen from above."""

    chain: list[Wire]  # from each ring to the next
    feeds: dict[Pad, Wire]  # from the riser; the first also carries the data
    pads: dict[Pad, Wire]
    buses: dict[Sensor, Wire]  # from the riser, or from the sensor before
    strays: list[Wire]  # those for which there was no way within the rules


def pad_room_mm(pad: Pad) -> float:
    """The radius of what lies under the shelf at a pad: its hole, or its touch module."""
    return math.hypot(*TTP223_MM) / 2 if pad.sensor.inputs == "ttp223" else stack.WIRE_HOLE_MM / 2


def fed_rings(layout: Layout) -> tuple[Pad, ...]:
    """The rings that get power wires of their own."""
    fed = [layout.rings[0]]
    for ring in layout.rings[1:]:
        if max(ring.leds) - min(fed[-1].leds) >= LEDS_A_FEED:
            fed.append(ring)
    return tuple(fed)


def bus_order(riser: Point, sensors: dict[Sensor, Point], i2c: int) -> list[Sensor]:
    """The bus's sensors, by the nearest each time."""
    waiting = [sensor for sensor in sensors if sensor.i2c == i2c]
    order, here = [], riser
    while waiting:
        _, nearest = min((round(math.dist(sensors[s], here), 3), at) for at, s in enumerate(waiting))
        order.append(waiting.pop(nearest))
        here = sensors[order[-1]]
    return order


class Router:
    def __init__(
        self, layout: Layout, screws: list[Point], sensors: dict[Sensor, Point], riser: Point
    ) -> None:
        self._layout, self._sensors, self._riser = layout, sensors, riser
        self._room = areas.outline(layout, stack.BUILDS[layout.build].wall_mm + 1)
        self._posts = [
            keep_out(screw, stack.POST_MM / 2 + 1)
            for screw in screws
            if shapely.contains_xy(self._room, *screw)
        ]
        self._strays: list[Wire] = []

    def wires(self) -> Wires:
        rings = self._layout.rings
        chain = [self._led_wire(one, other) for one, other in itertools.pairwise(rings)]
        feeds = {ring: self._led_wire(None, ring) for ring in fed_rings(self._layout)}
        pads = self._pad_wires()
        return Wires(chain, feeds, pads, self._buses(pads), self._strays)

    def _way(self, start: Point, end: Point, *choices: list[shapely.Polygon]) -> Wire:
        """Round the first set of obstacles that leaves a way."""
        for obstacles in choices:
            if way := shortest_way(start, end, self._room, obstacles + self._posts):
                return way
        self._strays.append([start, end])
        return self._strays[-1]

    def _led_wire(self, source: Pad | None, ring: Pad) -> Wire:
        """It keeps off the other rings' joints too, where they leave room."""
        layout = self._layout
        others = [pad for pad in layout.pads if pad not in (source, ring)]
        springs = [keep_out(pad.centre, stack.spring_mm(layout) / 2 + NOISE_GAP_MM) for pad in others]
        slots = [keep_out(pad.centre, layout.ring_mm / 2 + 1) for pad in others if pad.has_ring]
        way = self._way(source.centre if source else self._riser, ring.centre, springs + slots, springs)
        joints_mm = (layout.ring_mm - RING_BAND_MM) / 2
        line = shapely.LineString(way)
        first = line.interpolate(joints_mm if source else 0)
        last = line.interpolate(-joints_mm)
        return [(first.x, first.y), *way[1:-1], (last.x, last.y)]

    def _pad_wires(self) -> dict[Pad, Wire]:
        """The shortest go first, so that the longer ones go round them."""
        pads, sensors = self._layout.pads, self._sensors
        riser = keep_out(self._riser, stack.RISER_MM / 2 + NOISE_GAP_MM)
        laid: dict[Pad, Wire] = {}
        for pad in sorted(pads, key=lambda pad: round(math.dist(pad.centre, sensors[pad.sensor]), 3)):
            holes = [keep_out(p.centre, pad_room_mm(p) + PAD_GAP_MM) for p in pads if p != pad]
            fans = [keep_out(place, FAN_MM) for sensor, place in sensors.items() if sensor != pad.sensor]
            obstacles = [riser, *holes, *fans, *self._beside(laid, PAD_GAP_MM)]
            laid[pad] = self._way(pad.centre, sensors[pad.sensor], obstacles)
        return {pad: laid[pad] for pad in pads}

    def _buses(self, pad_wires: dict[Pad, Wire]) -> dict[Sensor, Wire]:
        holes = [keep_out(pad.centre, pad_room_mm(pad) + NOISE_GAP_MM) for pad in self._layout.pads]
        obstacles = holes + self._beside(pad_wires, NOISE_GAP_MM)
        laid = {}
        for bus in self._layout.buses:
            start = self._riser
            for sensor in bus_order(self._riser, self._sensors, bus.i2c):
                end = self._sensors[sensor]
                fans = [keep_out(at, FAN_MM) for at in self._sensors.values() if at not in (start, end)]
                laid[sensor] = self._way(start, end, obstacles + fans)
                start = end
        return laid

    def _beside(self, pad_wires: dict[Pad, Wire], gap_mm: float) -> list[shapely.Polygon]:
        """The strips along the wires, as far as their sensors' fans."""
        strips = []
        for pad, wire in pad_wires.items():
            outside = shapely.LineString(wire).difference(areas.disc(self._sensors[pad.sensor], FAN_MM))
            strips += areas.polygons(outside.buffer(gap_mm, cap_style="flat", join_style="mitre"))
        return strips
