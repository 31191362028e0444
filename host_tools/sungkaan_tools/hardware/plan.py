"""Finds room for all that a layout does not place itself: labels, screws, sensors and leads."""

import functools
import math
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

import shapely

from sungkaan.screens.menu_items import menu_pads
from sungkaan_tools.hardware import areas, fit, lettering, stack, wires
from sungkaan_tools.hardware.circuit import Circuit, make_circuit
from sungkaan_tools.hardware.drawing import Path, Point, Style, length_mm, offset, rectangle
from sungkaan_tools.hardware.surface import Surface, around
from sungkaan_tools.hardware.wires import FAN_MM, NOISE_GAP_MM, Router, Wires, bus_order, pad_room_mm
from sungkaan_tools.layout.model import Layout, Pad, Sensor
from sungkaan_tools.support.errors import BadInput

KEY = "amber 1 · white 5 · blue 10 · violet 50"
RIM_MM = 1.4  # from a ring to the circle scored round it
RINGS_A_FEED = wires.LEDS_A_FEED // 12  # of the smallest rings
SENSOR_MM = (34, 21)
CONTROLLER_MM = (70, 50)  # a common size of perfboard

_LABEL_MM = 4.5
_KEY_MM = 4
_SCREW_ROOM_MM = 3  # the radius of a head
_SCREW_PITCH_MM = 110
_POST_PITCH_MM = 190
_WIDEST_SPAN_MM = 180  # on a wider board the springs would bow the cover, so it gets inner screws too
_PLUG_MM = 50  # room for a USB plug, and a bend in its lead
_NOTCHES_APART_MM = 30
_TIE_MM = (16, 5)  # a tie's holes lie this far inside the wall, and this far to each side of its lead
_WIRE_SLACK_MM = 30


@dataclass(frozen=True)
class Label:
    text: str
    centre: Point
    size_mm: float
    degrees: float = 0

    def area(self) -> shapely.Polygon:
        size_mm = lettering.width_mm(self.text, self.size_mm) + 1, self.size_mm + 1
        return areas.box(self.centre, size_mm, self.degrees)


@dataclass(frozen=True)
class Notch:
    """A way in through the top of the wall. A cable tie through `ties` takes the pull of the lead."""

    name: str
    place: Point
    width_mm: float
    ties: tuple[Point, ...] = ()


@dataclass(frozen=True)
class Plan:
    """Every place is seen from above."""

    layout: Layout  # with the case's outline, which may be larger than the one that was asked for
    labels: list[Label]  # on the cover
    screws: list[Point]  # through every layer: those in the wall, anticlockwise, and then `posts`
    sensors: dict[Sensor, Point]  # under the shelf
    controller: Point  # on the base
    posts: list[Point] = field(default_factory=list)
    riser: Point = (0, 0)  # where the controller's leads come up to the shelf
    notches: list[Notch] = field(default_factory=list)
    vents: list[Point] = field(default_factory=list)  # holes in the base, for the piezo's sound
    legs: list[Point] = field(default_factory=list)  # screws that hold a circuit board to the cover

    @property
    def build(self) -> stack.Build:
        return stack.BUILDS[self.layout.build]

    @functools.cached_property
    def wires(self) -> Wires:
        return Router(self.layout, self.screws, self.sensors, self.riser).wires()

    @functools.cached_property
    def circuit(self) -> Circuit:
        return make_circuit(self.layout, self.wires.buses)

    def rim(self, style: Style, inset_mm: float = 0) -> Path:
        """The outline, or a line that far inside it."""
        size_mm = self.layout.width_mm - 2 * inset_mm, self.layout.height_mm - 2 * inset_mm
        return rectangle((0, 0), size_mm, style, max(self.layout.corner_mm - inset_mm, 0))

    def pad_wire_mm(self, pad: Pad) -> int:
        """A length to cut: its run, and enough to reach the spring and the sensor's pin."""
        return 10 * math.ceil((round(length_mm(self.wires.pads[pad])) + _WIRE_SLACK_MM) / 10)

    def channel_place(self, pad: Pad) -> Point:
        """Beside the pad's hole in the shelf, on the side that is furthest from any wire."""
        wires = shapely.MultiLineString([*self.wires.pads.values(), *self.wires.buses.values()])
        places = [offset(pad.centre, *step) for step in ((0, 5.5), (0, -5.5), (8, 0), (-8, 0))]
        return max(places, key=lambda place: round(min(wires.distance(areas.box(place, (9, 4))), 1.5), 1))

    def fed_rings(self) -> tuple[Pad, ...]:
        return tuple(self.wires.feeds)

    def bus_route(self, i2c: int) -> list[Point]:
        """From the controller to each sensor of the bus."""
        return [self.controller, *(self.sensors[s] for s in bus_order(self.riser, self.sensors, i2c))]


def make_plan(layout: Layout) -> Plan:
    """The plan's layout has its rings in the order of the chain, by which the drawings number them."""
    chain = sorted(layout.rings, key=lambda ring: min(ring.leds))
    layout = _with_room_for_the_wall(replace(layout, pads=(*chain, *layout.pads[len(chain) :])))
    legs = fit.holes(layout) if layout.build == "pcb" else []
    pits = [areas.disc(pad.centre, layout.diameter_mm(pad) / 2 + RIM_MM + 1) for pad in layout.pads]
    cover = Surface(layout, pits + [areas.disc(leg, _SCREW_ROOM_MM) for leg in legs], 1.5)
    labels = _labels(layout, cover)
    screws = _wall_screws(layout, cover)
    if layout.build == "pcb":
        return _round_a_circuit_board(Plan(layout, labels, screws, {}, (0, 0), legs=legs))
    return _wired(Plan(layout, labels, screws, {}, (0, 0)), cover)


def _with_room_for_the_wall(layout: Layout) -> Layout:
    """The outline grows until the wall covers no joint, spring or wire."""
    build = stack.BUILDS[layout.build]
    if layout.build == "pcb":
        needs = [(corner, 0.5) for corner in fit.outline(layout)]
    else:
        needs = [
            (pad.centre, max(pad_room_mm(pad) + 2, stack.spring_hole_mm(layout) / 2)) for pad in layout.pads
        ]
    if "carrier" in build.plates:
        needs += [(ring.centre, layout.ring_mm / 2) for ring in layout.rings]
    short_mm = max(build.wall_mm + room_mm - layout.edge_distance_mm(*place) for place, room_mm in needs)
    if (growth_mm := math.ceil(round(short_mm, 3))) <= 0:
        return layout
    return replace(
        layout,
        width_mm=layout.width_mm + 2 * growth_mm,
        height_mm=layout.height_mm + 2 * growth_mm,
        corner_mm=layout.corner_mm + growth_mm,
    )


def _no_room(layout: Layout, what: str) -> BadInput:
    return BadInput(f"layout {layout.name!r} has no room for {what}; make its outline 20 mm larger each way")


def _first_free(cover: Surface, choices: Iterable[Label]) -> Label | None:
    return next((label for label in choices if cover.take(label.area())), None)


def _labels(layout: Layout, cover: Surface) -> list[Label]:
    two_rows = any(ring.role == "home" for ring in layout.rings)
    items = menu_pads(layout.board())
    labels = []
    for index, pad in enumerate(layout.pads):
        inside_mm = layout.pad_mm - 3
        is_button = pad.sensor.inputs == "buttons"  # whose stem takes the middle
        if not pad.has_ring:
            size_mm = lettering.size_to_fit(pad.name, _LABEL_MM, inside_mm)
            above = Label(pad.name, offset(pad.centre, 0, 4.5), 0.7 * size_mm)
            labels.append(above if is_button else Label(pad.name, pad.centre, size_mm))
        if index not in items:
            continue
        item = items[index]
        # One person works the menu, so two rows both read from player 1's seat.
        degrees = 0 if two_rows or not pad.has_ring else math.degrees(math.atan2(pad.x_mm, -pad.y_mm))
        outwards = 1 if two_rows and pad.y_mm > 0 else -1
        away_mm = layout.diameter_mm(pad) / 2 + RIM_MM + 2 + _LABEL_MM / 2
        beside = _first_free(
            cover, [Label(item, offset(pad.centre, 0, outwards * away_mm, degrees), _LABEL_MM, degrees)]
        )
        within = offset(pad.centre, 0, 0 if pad.has_ring and not is_button else -layout.pad_mm / 4, degrees)
        size_mm = lettering.size_to_fit(item, layout.pad_mm / 6, inside_mm)
        labels.append(beside or Label(item, within, size_mm, degrees))
    for degrees in (0, 180):
        places = (offset((0, 0), 0, inset_mm - layout.height_mm / 2, degrees) for inset_mm in range(7, 13))
        if key := _first_free(cover, (Label(KEY, place, _KEY_MM, degrees) for place in places)):
            labels.append(key)
    return labels


def _wall_screws(layout: Layout, cover: Surface) -> list[Point]:
    """On the wall's middle line. Where a label is in the way, a screw slides along it."""
    middle = areas.outline(layout, stack.BUILDS[layout.build].wall_mm / 2).exterior
    count = max(1, round(middle.length / 4 / _SCREW_PITCH_MM))
    if layout.sheet_mm:  # a strip of wall is two screws long, and must lie on the sheet even round a corner
        short_mm, long_mm = sorted(layout.sheet_mm)
        count = max(count, math.ceil(middle.length / 2 / (min(long_mm, 2 * short_mm) - 80)))
        if not layout.fits(layout.sheet_mm):  # and each piece of the cover needs its screws
            count = max(count, round(middle.length / 4 / (0.4 * short_mm)))
    pitch_mm = middle.length / (4 * count)
    slides_mm = sorted(range(-int(pitch_mm / 3), int(pitch_mm / 3)), key=abs)
    screws = []
    for step in range(4 * count):
        points = (middle.interpolate((step + 0.5) * pitch_mm + slide_mm) for slide_mm in slides_mm)
        places = ((round(point.x, 1), round(point.y, 1)) for point in points)
        if (place := next((at for at in places if cover.take(areas.disc(at, _SCREW_ROOM_MM))), None)) is None:
            raise _no_room(layout, "screws")
        screws.append(place)
    return screws


def _posts(layout: Layout, cover: Surface) -> list[Point]:
    span_mm = min(layout.width_mm, layout.height_mm)
    if span_mm <= _WIDEST_SPAN_MM or layout.build == "wooden":
        return []
    pitch_mm = float(_POST_PITCH_MM)
    if layout.sheet_mm and not layout.fits(layout.sheet_mm):  # each piece of the cover needs its screws
        pitch_mm = min(pitch_mm, min(layout.sheet_mm) / 2)
    loops = max(1, round(span_mm / 2 / pitch_mm - 0.5))
    ideals = []
    for loop in range(1, loops + 1):
        line = areas.outline(layout, span_mm / 2 * loop / (loops + 0.5)).exterior
        count = 4 * max(1, round(line.length / 4 / pitch_mm))
        ideals += [line.interpolate((step + 0.5) / count, normalized=True) for step in range(count)]
    places = (cover.disc_near((round(p.x), round(p.y)), stack.POST_MM / 2) for p in ideals)
    return [at for at in places if at and layout.edge_distance_mm(*at) > 2 * stack.POST_MM]


def _wired(plan: Plan, cover: Surface) -> Plan:
    """The leads come in at the left end, out of the players' way."""
    layout, wall_mm = plan.layout, plan.build.wall_mm
    posts = _posts(layout, cover)
    in_the_way = [areas.disc(post, stack.POST_MM / 2 + 1) for post in posts]
    notches = [
        _notch(layout, name, (-layout.width_mm / 2, side * _NOTCHES_APART_MM / 2))
        for name, side in (("USB", 1), ("supply", -1))
    ]
    ties = [areas.disc(hole, stack.WIRE_HOLE_MM) for notch in notches for hole in notch.ties]
    base = Surface(layout, in_the_way + ties, wall_mm + 1)
    ideal = wall_mm + _PLUG_MM + (CONTROLLER_MM[0] - layout.width_mm) / 2, 0
    if (controller := base.box_near(ideal, CONTROLLER_MM)) is None:
        raise _no_room(layout, "the controller")
    vent = base.disc_near(controller, 10) if layout.piezo_pin is not None else None

    # The controller is tall, so nothing hangs from the shelf above it.
    holes = [areas.disc(pad.centre, pad_room_mm(pad) + 2) for pad in layout.pads]
    shelf = Surface(layout, [*in_the_way, *holes], wall_mm - 2)
    above = areas.box(controller, CONTROLLER_MM)
    sensors = {sensor: _sensor(layout, sensor, shelf, above) for sensor in layout.sensors}
    riser = _riser(
        plan, controller, [*in_the_way, *holes, above, *(areas.disc(at, FAN_MM) for at in sensors.values())]
    )
    return replace(
        plan,
        screws=plan.screws + posts,
        sensors=sensors,
        controller=controller,
        posts=posts,
        riser=riser,
        notches=notches,
        vents=_vents(vent),
    )


def _riser(plan: Plan, controller: Point, taken: list[shapely.Polygon]) -> Point:
    """Beside the controller. It keeps clear of the rings' joints if it can, and always of the springs."""
    layout = plan.layout
    spring_mm = stack.spring_hole_mm(layout) / 2 + 1
    for ring_mm in (max(layout.ring_mm / 2 - NOISE_GAP_MM, spring_mm), spring_mm):
        pits = [areas.disc(pad.centre, ring_mm if pad.has_ring else spring_mm) for pad in layout.pads]
        shelf = Surface(layout, taken + pits, plan.build.wall_mm - NOISE_GAP_MM + 2)
        beside = offset(controller, 0, -CONTROLLER_MM[1])
        if riser := shelf.disc_near(beside, stack.RISER_MM / 2 + NOISE_GAP_MM + 1):
            return riser
    raise _no_room(layout, "the controller's leads")


def _sensor(layout: Layout, sensor: Sensor, shelf: Surface, controller: shapely.Polygon) -> Point:
    """The centre of the smallest circle round its pads makes the longest wire as short as it can be."""
    pads = shapely.MultiPoint([pad.centre for pad in layout.pads if pad.sensor == sensor])
    middle = shapely.minimum_bounding_circle(pads).union(pads).centroid
    ideal = round(round(middle.x, 3)), round(round(middle.y, 3))
    for place in around(ideal):
        if not controller.intersects(areas.box(place, SENSOR_MM)) and shelf.take(areas.disc(place, FAN_MM)):
            return place
    raise _no_room(layout, f"sensor {sensor.name!r}")


def _round_a_circuit_board(plan: Plan) -> Plan:
    """Its plugs lie along the far wall, and each lead leaves a little beyond its plug."""
    layout = plan.layout
    notches = [
        _notch(layout, name, (x_mm + _PLUG_MM, layout.height_mm / 2))
        for name, (x_mm, _) in fit.plugs(layout).items()
    ]
    return replace(plan, notches=notches, vents=_vents(fit.PIEZO))


def _notch(layout: Layout, name: str, near: Point) -> Notch:
    wall_mm = stack.BUILDS[layout.build].wall_mm
    middle, inner = (areas.outline(layout, mm).exterior for mm in (wall_mm / 2, wall_mm + _TIE_MM[0]))
    place = middle.interpolate(middle.project(shapely.Point(near)))
    holes = (inner.interpolate(inner.project(place) + side * _TIE_MM[1]) for side in (-1, 1))
    ties = tuple((round(hole.x, 1), round(hole.y, 1)) for hole in holes)
    return Notch(name, (place.x, place.y), stack.NOTCH_MM, ties)


def _vents(centre: Point | None) -> list[Point]:
    return [offset(centre, 6, 0, 60 * step) for step in range(6)] if centre else []
