"""The LEDs: their rings, the data line that threads them, and their supply.

Each ring is circled on the back by a supply rail with one opening, the port, where data enters and leaves.
The chain runs clockwise round the board like a belt round pulleys, with the rings on its right, and links
join the rails on the side away from it. So none of these cross, and the top is left to ground.
"""

import itertools
import math

from sungkaan.board import RING_LEDS
from sungkaan_tools.hardware.drawing import Point, offset
from sungkaan_tools.hardware.netlist import GROUND, LED_SUPPLY, Component, ends
from sungkaan_tools.layout.model import Layout, Pad
from sungkaan_tools.pcb import parts
from sungkaan_tools.pcb.model import SIGNAL_MM, STUB_MM, Design, Text, bearing_of, polar, swing

STEP = 360 / RING_LEDS
RAIL_MM = 1.5
LINK_MM = 2.0
SPINE_MM = 3.0
NAME_LETTERS = 18  # as many as fit inside a ring at 1 mm, the least height that prints well
SPINE_X_MM = 33.5  # the supply comes down the top from the controller here, and feeds each row

_LINK_OFFSET_MM = 12.0  # from the line of the rings' centres, which is left for screws
_LEG_MM = 2.775  # along the ring, from an LED's middle to its lands


def led_radius_mm(layout: Layout) -> float:
    return layout.ring_mm / 2 - 3.5


def rail_radius_mm(layout: Layout) -> float:
    return led_radius_mm(layout) + 4.1


def belt_radius_mm(layout: Layout) -> float:
    return led_radius_mm(layout) + 7.0


def port_bearing(ring: Pad) -> float:
    """Between the last LED and the first."""
    return (ring.first_led_hour + 0.5) * STEP


def led_reference(ring: int, led: int, letter: str = "D") -> str:
    """D307 is the seventh LED of the third ring, and C307 its capacitor. Both arguments count from 0."""
    return f"{letter}{ring + 1}{led + 1:02}"


def data_net(led: int) -> str:
    """What enters the LED at this place in the whole chain."""
    return f"DATA_{led}"


def entry(design: Design) -> Point:
    """Where the controller hands over the data, outside the first ring."""
    ring = design.layout.rings[0]
    bearing = bearing_of(ring.centre, design.components[led_reference(0, 0)].pin("DIN"))
    return _on_tangent(design.layout, ring, _normals(design.layout)[0], bearing)


def rail_end(design: Design) -> Point:
    """The end of the first ring's rail, beside the entry."""
    return _rail_foot(design.layout, design.components[led_reference(0, 0)])


def add_rings(design: Design, supply: Point) -> None:
    """`supply` is where the switched supply reaches the top."""
    layout = design.layout
    taps = _add_links(design, supply)
    for index, ring in enumerate(layout.rings):
        leds = [_add_led(design, index, place) for place in range(RING_LEDS)]
        for led, following in itertools.pairwise(leds):
            design.route(led.net("DOUT"), SIGNAL_MM, led.pin("DOUT"), following.pin("DIN"))
        _add_rail(design, ring, [_rail_foot(layout, led) for led in leds], taps[ring])
        name = ring.name[:NAME_LETTERS]
        design.texts.append(Text(name, offset(ring.centre, 0, 2), min(1.8, NAME_LETTERS / len(name))))
        design.texts.append(Text(f"{led_reference(index, 0)}-{index + 1}12", offset(ring.centre, 0, -2)))
        design.texts.append(
            Text("1", polar(ring.centre, led_radius_mm(layout) - 4, ring.first_led_hour * STEP))
        )
    for index in range(len(layout.rings) - 1):
        _add_hop(design, index)


def _add_led(design: Design, index: int, place: int) -> Component:
    layout = design.layout
    ring, number = layout.rings[index], index * RING_LEDS + place
    bearing = (ring.first_led_hour - place) * STEP
    nets = {"VDD": LED_SUPPLY, "GND": GROUND, "DIN": data_net(number)}
    if number + 1 < layout.leds:
        nets["DOUT"] = data_net(number + 1)
    # Turned so that the ground leg is the nearest to the pad. The footprint's y then points at the centre.
    at = polar(ring.centre, led_radius_mm(layout), bearing)
    led = design.add(led_reference(index, place), parts.LED, at, 180 - bearing, nets)
    capacitor = design.add(
        led_reference(index, place, "C"),
        parts.C_100N,
        led.place(1.38, -2.55),
        led.turn + 180,
        ends(LED_SUPPLY, GROUND),
    )
    branch = led.place(_LEG_MM, -2.55)
    design.route(LED_SUPPLY, STUB_MM, _rail_foot(layout, led), branch, led.pin("VDD"))
    design.route(LED_SUPPLY, STUB_MM, branch, capacitor.pin("1"))
    design.route(GROUND, STUB_MM, capacitor.pin("2"), design.via(GROUND, led.place(0, -2.55)))
    inner_via = design.via(GROUND, led.place(-2.0, 2.4))
    design.route(GROUND, STUB_MM, led.pin("GND"), led.place(-_LEG_MM, 1.625), inner_via)
    return led


def _rail_foot(layout: Layout, led: Component) -> Point:
    return led.place(_LEG_MM, led_radius_mm(layout) - math.sqrt(rail_radius_mm(layout) ** 2 - _LEG_MM**2))


def _add_rail(design: Design, ring: Pad, feet: list[Point], taps: list[Point]) -> None:
    radius_mm = rail_radius_mm(design.layout)
    halfway = [polar(ring.centre, radius_mm, bearing_of(ring.centre, foot) - STEP / 2) for foot in feet[:-1]]
    points = sorted(
        feet + halfway + taps, key=lambda point: (port_bearing(ring) - bearing_of(ring.centre, point)) % 360
    )
    design.route(LED_SUPPLY, RAIL_MM, *points)


def _normals(layout: Layout) -> list[float]:
    """For each ring, the bearing at which the belt leaves it."""
    normals = [bearing_of(a.centre, b.centre) - 90 for a, b in itertools.pairwise(layout.rings)]
    return [*normals, normals[-1]]


def _on_tangent(layout: Layout, ring: Pad, normal: float, bearing: float) -> Point:
    """The belt's point at a bearing: on its circle up to the normal, and on the straight run after it."""
    past = max(swing(normal, bearing), 0)
    return polar(ring.centre, belt_radius_mm(layout) / math.cos(math.radians(past)), bearing)


def _wrap(layout: Layout, ring: Pad, start: float, end: float) -> list[Point]:
    """The belt's clockwise arc round a ring, if there is any between these bearings."""
    angle = swing(start, end)
    if angle < 0:
        return []
    steps = math.ceil(angle / 7.5) or 1
    return [polar(ring.centre, belt_radius_mm(layout), start + angle * n / steps) for n in range(steps + 1)]


def _add_hop(design: Design, index: int) -> None:
    """The data line from one ring's last LED to the next ring's first."""
    layout = design.layout
    ring, following = layout.rings[index : index + 2]
    normal, next_normal = _normals(layout)[index : index + 2]
    last = design.components[led_reference(index, RING_LEDS - 1)]
    first = design.components[led_reference(index + 1, 0)]
    leaving, arriving = port_bearing(ring), bearing_of(following.centre, first.pin("DIN"))
    wrapped_to = next_normal if swing(next_normal, arriving) > 0 else arriving
    design.route(
        last.net("DOUT"),
        SIGNAL_MM,
        last.pin("DOUT"),
        polar(ring.centre, led_radius_mm(layout) - 0.3, leaving),
        _on_tangent(layout, ring, normal, leaving),
        *_wrap(layout, ring, leaving, normal),
        *_wrap(layout, following, normal, wrapped_to),
        _on_tangent(layout, following, next_normal, arriving),
        first.pin("DIN"),
    )


def _add_links(design: Design, supply: Point) -> dict[Pad, list[Point]]:
    """Joins the rails along each row, and the rows to the spine. Gives the points where links meet rails."""
    layout = design.layout
    radius_mm = rail_radius_mm(layout)
    slant = math.degrees(math.asin(_LINK_OFFSET_MM / radius_mm))
    taps: dict[Pad, list[Point]] = {ring: [] for ring in layout.rings}
    feeds = []
    for ring, following in itertools.pairwise(layout.rings):
        # A home is fed from the near row only, because its pad's trace leaves by the far side.
        if "home" in (ring.role, following.role) and min(ring.y_mm, following.y_mm) >= 0:
            continue
        heading = bearing_of(ring.centre, following.centre)
        start = polar(ring.centre, radius_mm, heading + slant)
        end = polar(following.centre, radius_mm, heading + 180 - slant)
        taps[ring].append(start)
        taps[following].append(end)
        if min(start[0], end[0]) < SPINE_X_MM < max(start[0], end[0]):
            feeds.append(join_sides(design, (SPINE_X_MM, start[1])))
            design.route(LED_SUPPLY, LINK_MM, start, feeds[-1], end)
        else:
            design.route(LED_SUPPLY, LINK_MM, start, end)
    design.route(LED_SUPPLY, SPINE_MM, supply, *sorted(feeds, key=lambda feed: -feed[1]), side="top")
    return taps


def join_sides(design: Design, at: Point) -> Point:
    """Three vias share the LEDs' current."""
    for dx_mm in (-1, 0, 1):
        design.via(LED_SUPPLY, offset(at, dx_mm, 0))
    return at
