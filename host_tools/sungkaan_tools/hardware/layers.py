"""The laser-cut parts. From the table up: base, spacers, ring carrier, light baffle, cover."""

import math
from dataclasses import dataclass

from sungkaan.board import RING_LEDS
from sungkaan_tools.hardware.drawing import (
    CUT,
    ENGRAVE,
    SCORE,
    Circle,
    Drawing,
    Path,
    Point,
    Shape,
    arrowhead,
    from_below,
    line,
    moved,
    offset,
    rectangle,
)
from sungkaan_tools.hardware.lettering import engraved, size_to_fit
from sungkaan_tools.hardware.plan import CONTROLLER_MM, RIM_MM, SENSOR_MM, Plan
from sungkaan_tools.layout.checks import RING_BAND_MM
from sungkaan_tools.layout.model import SHEET_MARGIN_MM, Layout, Pad
from sungkaan_tools.layout.seating import sectors, with_role

SCREW_HOLE_MM = 3.2
WIRE_HOLE_MM = 4
WINDOW_PLAY_MM = 1  # on the diameter
GAUGE_MM = 20
SPARE_PADS = 3

_BRIDGE_MM = 5  # as wide as an LED, since a ring's solder holes lie between its LEDs
_BRIDGES = 3
_TIE_GAP_MM = 10
_PADS_A_ROW = 7  # narrow enough for A4 paper and for a craft cutter's mat
# Common laser beds, among them 20 x 12, 24 x 18, 32 x 20 and 48 x 36 inches.
_SHEETS_MM = ((508, 305), (600, 300), (600, 400), (610, 457), (812, 508), (900, 600), (1219, 914))


def choose_sheet(layout: Layout) -> Point:
    """The layout's own sheet, or else the smallest common one that holds it, turned to lie as it does."""
    least = layout.width_mm + 2 * SHEET_MARGIN_MM, layout.height_mm + 2 * SHEET_MARGIN_MM
    short, long = sorted(layout.sheet_mm or next(filter(layout.fits, _SHEETS_MM), least))
    return (long, short) if layout.width_mm >= layout.height_mm else (short, long)


def window_mm(layout: Layout, pad: Pad) -> float:
    """The diameter of the pad's hole in the baffle."""
    return layout.diameter_mm(pad) + WINDOW_PLAY_MM


def cover_marks(plan: Plan) -> list[Shape]:
    layout = plan.layout
    marks = [mark for pad in layout.pads for mark in moved(_pit_marks(layout, pad), *pad.centre)]
    marks += [engraved(label.text, label.centre, label.size_mm, label.degrees) for label in plan.labels]
    # Where each store has its own three houses, lines join them.
    stores = with_role(layout.rings, "store")
    for houses in sectors(layout.rings):
        store = min(stores, key=lambda store: math.dist(store.centre, houses[1].centre))
        for house in houses:
            degrees = math.degrees(math.atan2(house.y_mm - store.y_mm, house.x_mm - store.x_mm))
            rim_mm = layout.ring_mm / 2 + RIM_MM
            ends = offset(store.centre, rim_mm, 0, degrees), offset(house.centre, -rim_mm, 0, degrees)
            marks.append(line(SCORE, *ends))
    return marks


def _pit_marks(layout: Layout, pad: Pad) -> list[Shape]:
    """The circle to stick the pad to and, for a ring, a rim and a dial just inside the LEDs."""
    marks: list[Shape] = [Circle((0, 0), layout.pad_mm / 2, SCORE)]
    if pad.has_ring:
        marks.append(Circle((0, 0), layout.ring_mm / 2 + RIM_MM, SCORE))
        if pad.role != "house":
            marks.append(Circle((0, 0), layout.ring_mm / 2 + RIM_MM - 0.9, SCORE))
        dial_mm = layout.ring_mm / 2 - RING_BAND_MM
        marks.append(arrowhead((0, dial_mm), 90, 4.5, ENGRAVE))
        for hour in range(1, RING_LEDS):
            stones = hour + 1  # the first lies at the zero mark
            length_mm, width_mm = (1.4, 0.4) if stones % 5 else (2.7, 0.9)
            degrees = 90 - 360 * hour / RING_LEDS
            if stones % 5 == 0:
                marks.append(engraved(str(stones), offset((0, 0), dial_mm - 5.3, 0, degrees), 2.8))
            centre = offset((0, 0), dial_mm - length_mm / 2, 0, degrees)
            marks.append(rectangle(centre, (length_mm, width_mm), ENGRAVE, degrees=degrees))
    return marks


def pad_discs(layout: Layout, count: int) -> Drawing:
    """For scissors or a craft cutter, which have no kerf. A laser must not cut copper."""
    pitch_mm = layout.pad_mm + 5
    size_mm = _PADS_A_ROW * pitch_mm, math.ceil(count / _PADS_A_ROW) * pitch_mm
    cells = (divmod(index, _PADS_A_ROW) for index in range(count))
    centres = (((column + 0.5) * pitch_mm, size_mm[1] - (row + 0.5) * pitch_mm) for row, column in cells)
    return Drawing(
        f"{layout.name}: copper pads", size_mm, [Circle(c, layout.pad_mm / 2, CUT) for c in centres]
    )


@dataclass(frozen=True)
class Cutter:
    """Draws the beam's path, half a kerf into the waste, so that the parts come out at their true size."""

    plan: Plan
    kerf_mm: float

    def drawings(self) -> dict[str, Drawing]:
        plan, layout = self.plan, self.plan.layout
        windows: list[Shape] = [self._hole(pad.centre, window_mm(layout, pad)) for pad in layout.pads]
        return {
            "base": self._layer("base", self._base(), plan.screws),
            "carrier": self._layer("carrier, from below", self._carrier(), [*map(from_below, plan.screws)]),
            "baffle": self._layer("baffle", windows, plan.screws),
            "cover": self._layer("cover", cover_marks(plan), plan.screws),
            "pads": pad_discs(layout, len(layout.pads) + SPARE_PADS),
            "test-piece": self._test_piece(),
        }

    def _hole(self, centre: Point, diameter_mm: float) -> Circle:
        return Circle(centre, (diameter_mm - self.kerf_mm) / 2, CUT)

    def _part(
        self, inside: list[Shape], screws: list[Point], size_mm: Point, corner_mm: float
    ) -> list[Shape]:
        grown_mm = size_mm[0] + self.kerf_mm, size_mm[1] + self.kerf_mm
        outline = rectangle((0, 0), grown_mm, CUT, corner_mm and corner_mm + self.kerf_mm / 2)
        return [*inside, *(self._hole(screw, SCREW_HOLE_MM) for screw in screws), outline]

    def _layer(self, title: str, inside: list[Shape], screws: list[Point]) -> Drawing:
        layout = self.plan.layout
        part = self._part(inside, screws, (layout.width_mm, layout.height_mm), layout.corner_mm)
        placed = moved(part, SHEET_MARGIN_MM + layout.width_mm / 2, SHEET_MARGIN_MM + layout.height_mm / 2)
        return Drawing(f"{layout.name}: {title}", choose_sheet(layout), placed)

    def _base(self) -> list[Shape]:
        layout, controller = self.plan.layout, self.plan.controller
        shapes: list[Shape] = [
            rectangle(controller, CONTROLLER_MM, SCORE),
            engraved("controller", offset(controller, 0, 5), 5),
            engraved(
                layout.name, offset(controller, 0, -5), size_to_fit(layout.name, 5, CONTROLLER_MM[0] - 6)
            ),
        ]
        # A cable tie through these takes the pull of the leads.
        for side in (1, -1):
            ties = [
                offset(controller, x * _TIE_GAP_MM / 2, side * (CONTROLLER_MM[1] / 2 + 8)) for x in (-1, 1)
            ]
            if all(
                layout.edge_distance_mm(*tie) > 6 and all(math.dist(tie, s) > 8 for s in self.plan.screws)
                for tie in ties
            ):
                return shapes + [self._hole(tie, WIRE_HOLE_MM) for tie in ties]
        return shapes

    def _carrier(self) -> list[Shape]:
        """Drawn from below, so that the engraving is on the face where the wiring is done."""
        layout = self.plan.layout
        shapes: list[Shape] = []
        for place, pad in enumerate(layout.pads, 1):
            centre = from_below(pad.centre)
            shapes += moved(self._seat(pad), *centre)
            channel = f"{pad.sensor.name}{pad.channel}"
            shapes.append(engraved(channel, offset(centre, 0, -5.5), size_to_fit(channel, 4, 13)))
            if pad.has_ring:
                shapes.append(engraved(str(place), offset(centre, 0, 5.5), 5))
        for sensor, above in self.plan.sensors.items():
            label = f"{sensor.name}: 0x{sensor.address:X}"
            shapes.append(rectangle(from_below(above), SENSOR_MM, SCORE))
            shapes.append(engraved(label, from_below(above), size_to_fit(label, 5, SENSOR_MM[0] - 4)))
        return shapes

    def _seat(self, pad: Pad) -> list[Shape]:
        """A hole for the pad's wire and, well away from it, slots that bare the back of the ring."""
        shapes: list[Shape] = [self._hole((0, 0), WIRE_HOLE_MM)]
        if pad.has_ring:
            shapes += [self._slot(90 + 360 * bridge / _BRIDGES) for bridge in range(_BRIDGES)]
        return shapes

    def _slot(self, from_degrees: float) -> Path:
        span = 360 / _BRIDGES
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

    def _test_piece(self) -> Drawing:
        """One pit's four layers, side by side. The base's square has no allowance: it measures the kerf."""
        layout = self.plan.layout
        ring = with_role(layout.rings, "house")[0]
        side_mm = math.ceil(layout.ring_mm) + 25
        tiles: dict[str, list[Shape]] = {
            "base": [rectangle((0, 0), (GAUGE_MM, GAUGE_MM), CUT), engraved(f"{GAUGE_MM} - kerf", (0, 0), 3)],
            "carrier": self._seat(ring),
            "baffle": [self._hole((0, 0), window_mm(layout, ring))],
            "cover": _pit_marks(layout, ring),
        }
        screws = [offset((0, 0), side_mm / 2 - 6, side_mm / 2 - 6, 90 * corner) for corner in range(4)]
        pitch_mm = side_mm + 2 * SHEET_MARGIN_MM
        shapes = []
        for index, (name, inside) in enumerate(tiles.items()):
            part = self._part(
                [*inside, engraved(name, (0, 5 - side_mm / 2), 4)], screws, (side_mm, side_mm), 4
            )
            shapes += moved(part, (index + 0.5) * pitch_mm, pitch_mm / 2)
        return Drawing(f"{layout.name}: test piece", (len(tiles) * pitch_mm, pitch_mm), shapes)
