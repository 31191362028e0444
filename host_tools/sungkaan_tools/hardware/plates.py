"""The cuts and marks inside each layer that is as large as the board."""

import itertools
import math
from dataclasses import dataclass

import shapely

from sungkaan_tools.hardware import areas, drawing, stack
from sungkaan_tools.hardware.drawing import CUT, SCORE, Circle, Path, Point, Shape, from_below, offset
from sungkaan_tools.hardware.lettering import engraved, size_to_fit
from sungkaan_tools.hardware.marks import cover_marks
from sungkaan_tools.hardware.plan import CONTROLLER_MM, RIM_MM, SENSOR_MM, Plan
from sungkaan_tools.hardware.wires import Wire
from sungkaan_tools.layout.checks import RING_BAND_MM
from sungkaan_tools.layout.model import Pad

_BRIDGE_MM = 5  # as wide as an LED, since a ring's solder holes lie between its LEDs
_BRIDGES = 3  # each under an LED
_VENT_MM = 3
_STEM_HOLE_MM = 4  # for a tactile button
_CHANNEL_LABEL_MM = 13  # the radius that holds a pad's hole in the shelf, and its channel's name


@dataclass(frozen=True)
class Plate:
    shapes: list[Shape]  # as the laser sees them
    features: list[shapely.Polygon]  # what a joint must not cross, seen from above
    from_below: bool = False  # so that the engraving is on the face where the wiring is done


@dataclass(frozen=True)
class Plates:
    plan: Plan
    kerf_mm: float

    def plate(self, name: str) -> Plate:
        draw = {
            "cover": self._cover,
            "baffle": self._baffle,
            "carrier": self._carrier,
            "shelf": self._shelf,
            "base": self._base,
        }
        plate = draw[name]()
        screws = self.plan.screws + (self.plan.legs if name == "cover" else [])
        places = map(from_below, screws) if plate.from_below else screws
        return Plate(
            [*plate.shapes, *(self.hole(place, stack.SCREW_HOLE_MM) for place in places)],
            plate.features + [areas.disc(screw, stack.SCREW_HOLE_MM) for screw in screws],
            plate.from_below,
        )

    def hole(self, centre: Point, diameter_mm: float) -> Circle:
        return Circle(centre, (diameter_mm - self.kerf_mm) / 2, CUT)

    def seat(self, pad: Pad) -> list[Shape]:
        """A hole for the pad's spring and, round it, slots that bare the back of the ring."""
        shapes: list[Shape] = [self.hole((0, 0), stack.spring_hole_mm(self.plan.layout))]
        if pad.has_ring:
            leds = self.plan.layout.per_ring
            bridges = (360 * round(leds * bridge / _BRIDGES) / leds for bridge in range(_BRIDGES + 1))
            shapes += [self._slot(90 + start, end - start) for start, end in itertools.pairwise(bridges)]
        return shapes

    def _slot(self, from_degrees: float, span: float) -> Path:
        outer_mm = (self.plan.layout.ring_mm - self.kerf_mm) / 2
        inner_mm = outer_mm - RING_BAND_MM + self.kerf_mm
        trim_outer, trim_inner = (
            math.degrees(math.asin((_BRIDGE_MM + self.kerf_mm) / 2 / radius))
            for radius in (outer_mm, inner_mm)
        )
        corners = (
            offset((0, 0), outer_mm, 0, from_degrees + trim_outer),
            offset((0, 0), outer_mm, 0, from_degrees + span - trim_outer),
            offset((0, 0), inner_mm, 0, from_degrees + span - trim_inner),
            offset((0, 0), inner_mm, 0, from_degrees + trim_inner),
        )
        out, back = (math.tan(math.radians(span - 2 * trim) / 4) for trim in (trim_outer, trim_inner))
        return Path(corners, CUT, True, (out, 0, -back, 0))

    def _pits(self, beyond_mm: float) -> list[shapely.Polygon]:
        layout = self.plan.layout
        return [areas.disc(pad.centre, layout.diameter_mm(pad) / 2 + beyond_mm) for pad in layout.pads]

    def _cover(self) -> Plate:
        labels = [label.area() for label in self.plan.labels]
        buttons = [pad for pad in self.plan.layout.pads if pad.sensor.inputs == "buttons"]
        stems = [self.hole(pad.centre, _STEM_HOLE_MM) for pad in buttons]
        return Plate([*cover_marks(self.plan), *stems], self._pits(RIM_MM) + labels)

    def _baffle(self) -> Plate:
        layout = self.plan.layout
        windows: list[Shape] = [self.hole(pad.centre, stack.window_mm(layout, pad)) for pad in layout.pads]
        return Plate(windows, self._pits(stack.WINDOW_PLAY_MM / 2))

    def _carrier(self) -> Plate:
        layout, wires = self.plan.layout, self.plan.wires
        pits = self._pits(0)
        shapes = _routes([*wires.chain, *wires.feeds.values()], pits)
        number_mm = (stack.spring_hole_mm(layout) + layout.ring_mm - 2 * RING_BAND_MM) / 4
        size_mm = min(4, 2 * number_mm - stack.spring_hole_mm(layout) - 1)
        for place, pad in enumerate(layout.pads, 1):
            centre = from_below(pad.centre)
            shapes += drawing.moved(self.seat(pad), *centre)
            if pad.has_ring:
                shapes.append(engraved(str(place), offset(centre, 0, number_mm), size_mm))
        return Plate(shapes, pits, from_below=True)

    def _shelf(self) -> Plate:
        plan, wires = self.plan, self.plan.wires
        holes = [areas.disc(pad.centre, _CHANNEL_LABEL_MM) for pad in plan.layout.pads]
        sensors = [areas.box(place, SENSOR_MM) for place in plan.sensors.values()]
        riser = areas.disc(plan.riser, stack.RISER_MM / 2)
        shapes = _routes(list(wires.pads.values()), sensors)
        shapes += _routes(list(wires.buses.values()), [*sensors, riser], doubled=True)
        shapes.append(self.hole(from_below(plan.riser), stack.RISER_MM))
        for pad in wires.pads:
            centre, channel = from_below(pad.centre), f"{pad.sensor.name}{pad.channel}"
            shapes.append(self.hole(centre, stack.WIRE_HOLE_MM))
            shapes.append(engraved(channel, from_below(plan.channel_place(pad)), size_to_fit(channel, 4, 9)))
        for sensor, above in plan.sensors.items():
            label = f"{sensor.name}: 0x{sensor.address:X}"
            shapes.append(drawing.rectangle(from_below(above), SENSOR_MM, SCORE))
            shapes.append(engraved(label, from_below(above), size_to_fit(label, 5, SENSOR_MM[0] - 4)))
        return Plate(shapes, [*holes, *sensors, riser], from_below=True)

    def _base(self) -> Plate:
        plan, layout = self.plan, self.plan.layout
        inside = areas.outline(layout, plan.build.wall_mm, stray_mm=0.1)
        shapes: list[Shape] = [Path(areas.points_of(inside.exterior), SCORE)]
        ties = [hole for notch in plan.notches for hole in notch.ties]
        shapes += [self.hole(tie, stack.WIRE_HOLE_MM) for tie in ties]
        shapes += [self.hole(vent, _VENT_MM) for vent in plan.vents]
        features = [areas.disc(hole, stack.WIRE_HOLE_MM) for hole in ties + plan.vents]
        for number, screw in enumerate(plan.screws, 1):
            if screw not in plan.posts:
                shapes.append(engraved(str(number), place := _inwards(screw, inside), 4))
                features.append(areas.disc(place, 4))
        if plan.build.is_wired:
            size_mm = size_to_fit(layout.name, 5, CONTROLLER_MM[0] - 6)
            shapes.append(drawing.rectangle(plan.controller, CONTROLLER_MM, SCORE))
            shapes.append(engraved("controller", offset(plan.controller, 0, 5), 5))
            shapes.append(engraved(layout.name, offset(plan.controller, 0, -5), size_mm))
            features.append(areas.box(plan.controller, CONTROLLER_MM))
        return Plate(shapes, features)


def _inwards(screw: Point, inside: shapely.Polygon) -> Point:
    """Just inside the wall."""
    ring = inside.buffer(-4).exterior
    nearest = ring.interpolate(ring.project(shapely.Point(screw)))
    return nearest.x, nearest.y


def _routes(wires: list[Wire], hidden: list[shapely.Polygon], doubled: bool = False) -> list[Shape]:
    """Scored lines to glue the wires along, from below. A doubled line tells I2C from the pad wires."""
    sides_mm = (-0.6, 0.6) if doubled else (0,)
    lines = [shapely.LineString(w).offset_curve(mm, join_style="mitre") for w in wires for mm in sides_mm]
    shown = shapely.union_all(lines).envelope.buffer(1) - shapely.union_all(hidden)
    stretches = [
        stretch
        for line in shapely.get_parts(lines)
        for stretch in areas.lines_within(areas.points_of(line), shown, SCORE)
    ]
    return [Path(tuple(map(from_below, stretch.points)), SCORE) for stretch in stretches]
