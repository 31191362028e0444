"""A map of the wires, as the builder sees each of the two wired layers face down."""

from sungkaan_tools.hardware import drawing, stack
from sungkaan_tools.hardware.drawing import INK, QUIET, Circle, Shape, Style, Text, from_below, moved, offset
from sungkaan_tools.hardware.lettering import fitted, size_to_fit
from sungkaan_tools.hardware.plan import SENSOR_MM, Plan
from sungkaan_tools.hardware.sheet_drawing import DATA, POWER, SDA
from sungkaan_tools.hardware.wires import NOISE_GAP_MM, PAD_GAP_MM, Wire

CHAIN = Style(DATA, width_mm=1.2)
FEED = Style(POWER, width_mm=1.6)
PAD_WIRE = Style("#b5651d", width_mm=0.5)
BUS = Style(SDA, width_mm=0.9, dashed=True)

_BORDER_MM = 12
_LEAST_WIDTH_MM = 330  # for the words
_HEAD_MM = 28
_FOOT_MM = 24
_HOLE = Style(QUIET, "#ffffff")
_COPPER = Style(PAD_WIRE.stroke, "#f7e3cf", 0.4)


def underside(plan: Plan) -> drawing.Drawing:
    layout = plan.layout
    upper = "carrier" if "carrier" in plan.build.plates else "carved board"
    width_mm = max(layout.width_mm, _LEAST_WIDTH_MM) + 2 * _BORDER_MM
    panel_mm = layout.height_mm + _HEAD_MM + _FOOT_MM
    leds = _panel(
        plan,
        f"{layout.name}: LED wires, under the {upper}",
        f"Keep them {NOISE_GAP_MM} mm from the springs, and glue them flat.",
        [(CHAIN, "data, 5 V and ground"), (FEED, "a feed of 5 V and ground; ring 1's has the data too")],
        _led_level(plan),
    )
    pads = _panel(
        plan,
        f"{layout.name}: pad wires, under the shelf",
        f"Keep them {PAD_GAP_MM} mm apart and {NOISE_GAP_MM} mm from I2C, except at their sensor.",
        [(PAD_WIRE, "pad wire"), (BUS, "3V3, ground, SDA and SCL")],
        _pad_level(plan),
    )
    box = -width_mm / 2, 0, width_mm / 2, 2 * panel_mm
    return drawing.on_paper(f"{layout.name}: the wires from below", moved(leds, 0, panel_mm) + pads, box)


def _panel(
    plan: Plan, title: str, rule: str, key: list[tuple[Style, str]], level: list[Shape]
) -> list[Shape]:
    """Its origin is the middle of its lower edge."""
    layout = plan.layout
    left_mm, top_mm = -max(layout.width_mm, _LEAST_WIDTH_MM) / 2, _FOOT_MM + layout.height_mm
    board = [
        plan.rim(Style(INK, "#eee4cd", 0.5)),
        plan.rim(Style(fill="#faf6ec"), plan.build.wall_mm),
        *(Circle(from_below(post), stack.POST_MM / 2, Style(fill="#eee4cd")) for post in plan.posts),
        *(Circle(from_below(screw), stack.SCREW_HOLE_MM / 2, _HOLE) for screw in plan.screws),
        *level,
    ]
    shapes: list[Shape] = [
        Text(title, (left_mm, top_mm + 15), size_to_fit(title, 8, _LEAST_WIDTH_MM), bold=True),
        Text(rule, (left_mm, top_mm + 6), 5, colour=QUIET),
        *moved(board, 0, _FOOT_MM + layout.height_mm / 2),
        Text("player 1 sits here", (0, _FOOT_MM - 7), 5, "middle", QUIET),
    ]
    for x_mm, (style, meaning) in zip((0, 90), key, strict=True):
        start = left_mm + x_mm, 8
        shapes.append(drawing.line(style, start, offset(start, 12, 0)))
        shapes.append(Text(meaning, offset(start, 15, -1.6), 5))
    return shapes


def _led_level(plan: Plan) -> list[Shape]:
    layout, wires = plan.layout, plan.wires
    shapes: list[Shape] = []
    for place, pad in enumerate(layout.pads, 1):
        centre = from_below(pad.centre)
        shapes.append(Circle(centre, stack.spring_hole_mm(layout) / 2, _COPPER))
        if pad.has_ring:
            shapes.append(Circle(centre, layout.ring_mm / 2, Style(QUIET, width_mm=0.4)))
            shapes.append(fitted(str(place), centre, 6, ink=DATA))
    for wire in wires.feeds.values():
        shapes += [_wire(plan, FEED, wire), Circle(from_below(wire[-1]), 1.8, Style(fill=POWER))]
    for wire in wires.chain:
        before, tip = map(from_below, wire[-2:])
        degrees = drawing.degrees_to(before, tip)
        arrow = drawing.arrowhead(offset(tip, 1.5, 0, degrees), degrees, 6, Style(fill=DATA))
        shapes += [_wire(plan, CHAIN, wire), arrow]
    return shapes + _riser(plan, "J2")


def _pad_level(plan: Plan) -> list[Shape]:
    wires = plan.wires
    shapes = [_wire(plan, BUS, wire) for wire in wires.buses.values()]
    shapes += [_wire(plan, PAD_WIRE, wire) for wire in wires.pads.values()]
    for sensor, above in plan.sensors.items():
        centre, label = from_below(above), f"{sensor.name}: 0x{sensor.address:X}"
        shapes.append(drawing.rectangle(centre, SENSOR_MM, Style(SDA, "#e6effa", 0.5), 2))
        shapes.append(fitted(label, centre, 6, 30))
    for pad in wires.pads:
        centre, channel = from_below(pad.centre), f"{pad.sensor.name}{pad.channel}"
        shapes.append(Circle(centre, stack.WIRE_HOLE_MM / 2, _COPPER))
        shapes.append(fitted(channel, from_below(plan.channel_place(pad)), 5, 10))
    return shapes + _riser(plan, "riser")


def _wire(plan: Plan, style: Style, wire: Wire) -> Shape:
    """One that cannot keep the rules is grey, and wiring.md says what to do with it."""
    drawn = Style(QUIET, width_mm=style.width_mm, dashed=True) if wire in plan.wires.strays else style
    return drawing.line(drawn, *map(from_below, wire))


def _riser(plan: Plan, name: str) -> list[Shape]:
    centre = from_below(plan.riser)
    return [Circle(centre, stack.RISER_MM / 2, _HOLE), fitted(name, centre, 4.5)]
