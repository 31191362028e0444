"""A map of the wiring, as the builder sees it with the board face down."""

import itertools
import math

from sungkaan_tools.hardware.drawing import (
    INK,
    Circle,
    Drawing,
    Point,
    Shape,
    Style,
    Text,
    arrowhead,
    from_below,
    line,
    moved,
    offset,
    rectangle,
)
from sungkaan_tools.hardware.lettering import size_to_fit
from sungkaan_tools.hardware.plan import CONTROLLER_MM, SENSOR_MM, Plan
from sungkaan_tools.hardware.schematic import DATA, POWER, QUIET, SDA
from sungkaan_tools.layout import Layout

_BORDER_MM = 12
_LEAST_WIDTH_MM = 300  # for the key
_CHAIN = Style(DATA, width_mm=1.2)
_PAD_WIRE = Style("#b5651d", width_mm=0.5)
_BUS = Style(SDA, width_mm=0.9, dashed=True)
_FEED = Style(POWER, width_mm=1.6)


def underside(plan: Plan) -> Drawing:
    layout = plan.layout
    size_mm = max(layout.width_mm, _LEAST_WIDTH_MM) + 2 * _BORDER_MM, layout.height_mm + 2 * _BORDER_MM + 40
    title = f"{layout.name}: the carrier from below"
    shapes: list[Shape] = [
        rectangle((size_mm[0] / 2, size_mm[1] / 2), size_mm, Style(fill="#ffffff")),
        Text(title, (_BORDER_MM, size_mm[1] - 14), size_to_fit(title, 8, _LEAST_WIDTH_MM), bold=True),
        Text("player 1 sits here", (size_mm[0] / 2, 23), 5, "middle", QUIET),
        *moved(_board(plan), size_mm[0] / 2, layout.height_mm / 2 + _BORDER_MM + 20),
    ]
    key = (
        (_CHAIN, "LED data, 5 V, ground"),
        (_FEED, "its own feed"),
        (_PAD_WIRE, "pad wire"),
        (_BUS, "I2C, sensor to sensor"),
    )
    for x_mm, (style, meaning) in zip((0, 80, 135, 185), key, strict=True):
        start = _BORDER_MM + x_mm, 11
        shapes += [line(style, start, offset(start, 12, 0)), Text(meaning, offset(start, 15, -1.6), 5)]
    return Drawing(title, size_mm, shapes)


def _board(plan: Plan) -> list[Shape]:
    layout = plan.layout
    controller = from_below(plan.controller)
    shapes: list[Shape] = [
        rectangle((0, 0), (layout.width_mm, layout.height_mm), Style(INK, "#faf6ec", 0.5), layout.corner_mm),
        *(Circle(from_below(screw), 3, Style(QUIET, "#ffffff")) for screw in plan.screws),
        rectangle(controller, CONTROLLER_MM, Style(QUIET, width_mm=0.5, dashed=True)),
    ]
    for pad in layout.pads:
        rim = _FEED if pad in plan.fed_rings() else Style(QUIET, width_mm=0.4)
        shapes.append(Circle(from_below(pad.centre), layout.diameter_mm(pad) / 2, rim))
    for bus in layout.buses:
        shapes.append(line(_BUS, *map(from_below, plan.bus_route(bus.i2c)[1:])))
    for pad in layout.pads:
        shapes.append(line(_PAD_WIRE, from_below(pad.centre), from_below(plan.sensors[pad.sensor])))
    for one, other in itertools.pairwise(layout.rings):
        shapes += _hop(from_below(one.centre), from_below(other.centre), layout.ring_mm / 2 - 3)
    shapes += _data_in(layout)
    for sensor, above in plan.sensors.items():
        centre, label = from_below(above), f"{sensor.name}: 0x{sensor.address:X}"
        shapes.append(rectangle(centre, SENSOR_MM, Style(SDA, "#e6effa", 0.5), 2))
        shapes.append(Text(label, offset(centre, 0, -2), size_to_fit(label, 6, 30), "middle", bold=True))
    for place, pad in enumerate(layout.pads, 1):
        centre, channel = from_below(pad.centre), f"{pad.sensor.name}{pad.channel}"
        shapes.append(Circle(centre, layout.pad_mm / 2, Style(_PAD_WIRE.stroke, "#f7e3cf", 0.4)))
        name = str(place) if pad.has_ring else pad.name
        size_mm = size_to_fit(name, 6 if pad.has_ring else 4.5, layout.pad_mm - 4)
        shapes.append(
            Text(name, offset(centre, 0, 0.8), size_mm, "middle", DATA if pad.has_ring else INK, True)
        )
        shapes.append(Text(channel, offset(centre, 0, -5), size_to_fit(channel, 4.5, 12), "middle"))
    shapes.append(
        Text("controller, on the base", offset(controller, 0, CONTROLLER_MM[1] / 2 + 2), 4.5, "middle", QUIET)
    )
    return shapes


def _data_in(layout: Layout) -> list[Shape]:
    """The chain's start, drawn from the side so that it cannot be taken for a link between rings."""
    first = from_below(layout.rings[0].centre)
    reach_mm = layout.ring_mm / 2
    start = offset(first, 0, math.copysign(2 * reach_mm + 8, first[1]))
    label = Text(
        "from R1", offset(first, 4, math.copysign(reach_mm + 8, first[1]) - 1.5), 4.5, colour=DATA, bold=True
    )
    return [*_hop(start, first, reach_mm - 3), label]


def _hop(start: Point, end: Point, inset_mm: float) -> list[Shape]:
    degrees = math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))
    tip = offset(end, -inset_mm, 0, degrees)
    return [
        line(_CHAIN, offset(start, inset_mm, 0, degrees), offset(tip, -4, 0, degrees)),
        arrowhead(tip, degrees, 6, Style(fill=DATA)),
    ]
