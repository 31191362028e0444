"""The pads, the sensors, and the traces between them.

Each sensor lies in the lane between two rows, and its traces run along the lane on the back, where the ground
on top hides them from hands. A trace stays on top only until it has crossed the LEDs' copper, squarely.
"""

import math

from shapely import LineString, get_coordinates, union_all
from shapely import Point as Spot
from shapely.geometry.base import BaseGeometry
from shapely.ops import substring

from sungkaan_tools.hardware.drawing import Point, offset
from sungkaan_tools.hardware.netlist import GROUND, LED_SUPPLY, LOGIC_SUPPLY, Component, ends
from sungkaan_tools.layout.model import Layout, Pad, Sensor
from sungkaan_tools.pcb import parts, rings
from sungkaan_tools.pcb.model import FINE_MM, SIGNAL_MM, STUB_MM, Design, Text, polar, swing

# The bus comes down the top from the controller along these lines.
BUS_X_MM = {LOGIC_SUPPLY: -25.0, "SCL": -23.5, "SDA": -22.0}
BUS_WIDTH_MM = {LOGIC_SUPPLY: STUB_MM, "SCL": SIGNAL_MM, "SDA": SIGNAL_MM}

_SENSOR_X_MM = -32.0
_LANE_PITCH_MM = 1.0
_CROSSING_MM = 2.5  # how far a trace stays on top after LED copper
_SIDESTEP_MM = 17.0  # round a labelled pad that is in the way


def pad_net(pad: Pad) -> str:
    return f"PAD_{pad.sensor.name}{pad.channel}"


def pad_reference(layout: Layout, pad: Pad) -> str:
    return f"E{layout.pads.index(pad) + 1}"


def sensor_references(index: int) -> tuple[str, ...]:
    """The chip, its two capacitors and its resistor, and then its supply filter's resistor and capacitor."""
    own = f"U{3 + index}", f"C{5 + 2 * index}", f"C{6 + 2 * index}", f"R{9 + index}"
    return *own, f"R{12 + index}", f"C{9 + index}"


def add_touch(design: Design, bus: dict[str, Point]) -> None:
    """`bus` gives the point at which the controller leaves each of the bus's nets, on top."""
    layout = design.layout
    lights = [track for track in design.tracks if track.net == LED_SUPPLY or track.net.startswith("DATA_")]
    crossed = union_all([LineString(track.points) for track in lights if track.length_mm > 10])
    taps: dict[str, list[Point]] = {net: [] for net in bus}
    for index, sensor in enumerate(layout.sensors):
        chip, feed = _add_sensor(design, index, sensor)
        _join_bus(design, chip, feed, taps)
        pads = [pad for pad in layout.pads if pad.sensor == sensor]
        for pad, escape in _fan_out(chip, pads).items():
            _add_pad(design, pad, escape, crossed)
    for net, start in bus.items():
        design.route(net, BUS_WIDTH_MM[net], start, *sorted(taps[net], key=lambda tap: -tap[1]), side="top")


def _add_sensor(design: Design, index: int, sensor: Sensor) -> tuple[Component, Point]:
    """Its bus pins face the controller, and its electrodes the other ways. Gives it and its filter's feed."""
    chip_name, vdd_name, vreg_name, rext_name, series_name, bulk_name = sensor_references(index)
    pads = [pad for pad in design.layout.pads if pad.sensor == sensor]
    rows = [pad.y_mm for pad in pads if pad.has_ring] or [0.0]
    at = (_SENSOR_X_MM, (min(rows) + max(rows)) / 2 + 5)  # the traces fan out downwards from it
    vdd, vreg, rext = f"VDD_{sensor.name}", f"VREG_{sensor.name}", f"REXT_{sensor.name}"
    nets = {"VDD": vdd, "VSS": GROUND, "SDA": "SDA", "SCL": "SCL", "VREG": vreg, "REXT": rext}
    nets["ADDR"] = sensor.straps["ADDR"].replace(LOGIC_SUPPLY, vdd)  # 3V3 rises before the filtered supply
    nets |= {f"ELE{pad.channel}": pad_net(pad) for pad in pads}
    chip = design.add(chip_name, parts.SENSOR, at, 270, nets)

    def near(dx_mm: float, dy_mm: float) -> Point:
        return offset(at, dx_mm, dy_mm)

    vdd_capacitor = design.add(vdd_name, parts.C_100N, near(-3.5, 2.2), 180, ends(vdd, GROUND))
    # Readings are fractions of VDD, and the Pico's 3V3 comes from a switching regulator.
    series = design.add(series_name, parts.R_10, near(-3.02, 7), 270, ends(LOGIC_SUPPLY, vdd))
    bulk = design.add(bulk_name, parts.C_10U, near(-3.97, 4.2), 180, ends(vdd, GROUND))
    design.route(vdd, STUB_MM, series.pin("2"), bulk.pin("1"), vdd_capacitor.pin("1"))
    vreg_capacitor = design.add(vreg_name, parts.C_100N, near(2.2, 3), 0, ends(vreg, GROUND))
    resistor = design.add(rext_name, parts.R_75K, near(4.5, 2.7), 90, ends(rext, GROUND))
    design.route(vdd, FINE_MM, chip.pin("VDD"), near(-2.4, 0.8), near(-3.02, 1.4), near(-3.02, 2.2))
    design.route(vreg, FINE_MM, chip.pin("VREG"), near(0.8, 2.1), vreg_capacitor.pin("1"))
    design.route(rext, FINE_MM, chip.pin("REXT"), near(3, 0.4), resistor.pin("1"))
    ground = design.via(GROUND, near(2.68, 1.9))
    design.route(GROUND, FINE_MM, chip.pin("VSS"), near(2.2, 0.8), near(2.68, 1.3), ground)
    design.route(GROUND, STUB_MM, ground, vreg_capacitor.pin("2"), near(3.2, 3.525), resistor.pin("2"))
    design.ground(vdd_capacitor.pin("2"), -1, 0)
    design.ground(bulk.pin("2"), -1.3, 0)
    design.texts.append(Text(f"{chip_name} {sensor.name[:3]} 0x{sensor.address:X}", near(-10, 6.5), 1.0))
    return chip, series.pin("1")


def _join_bus(design: Design, chip: Component, feed: Point, taps: dict[str, list[Point]]) -> None:
    x, y = chip.at
    starts = {"SDA": chip.pin("SDA"), "SCL": chip.pin("SCL"), LOGIC_SUPPLY: feed}
    for (net, start), rise_mm in zip(starts.items(), (6.5, 7.7, 9.0), strict=True):
        tap = design.via(net, (BUS_X_MM[net], y + rise_mm))
        width_mm = STUB_MM if net == LOGIC_SUPPLY else FINE_MM
        design.route(net, width_mm, start, (start[0], tap[1] - 0.6), (start[0] + 0.6, tap[1]), tap)
        taps[net].append(tap)
    strap = chip.net("ADDR")
    via = design.via(strap, (x + 1, y + 5.2))
    design.route(strap, FINE_MM, chip.pin("ADDR"), (x + 0.4, y + 4.6), via)
    if strap != GROUND:  # over the bus's tracks, to the filter's capacitor
        over = design.via(strap, (x - 1.6, y + 4.2))
        design.route(strap, SIGNAL_MM, via, over, side="top")
        design.route(strap, SIGNAL_MM, over, (feed[0], over[1]))


def _fan_out(chip: Component, pads: list[Pad]) -> dict[Pad, list[Point]]:
    """Each pad's trace, from its pin to its own line along the lane."""
    escapes = {}
    for way in (1, -1):
        # Electrodes count clockwise from the right side, so this is the order of the lines from the top.
        group = sorted((p for p in pads if (p.x_mm - chip.at[0]) * way > 0), key=lambda p: p.channel * way)
        for place, pad in enumerate(group):
            x, y = chip.pin(f"ELE{pad.channel}")
            line_y = chip.at[1] + (0 if way > 0 else 0.4) - place * _LANE_PITCH_MM
            if abs(x - chip.at[0]) > 1:
                bend_x = chip.at[0] + way * (3.2 - 0.3 * place)
                escapes[pad] = [(x, y), (bend_x, y), (bend_x + way * abs(y - line_y), line_y)]
            else:
                escapes[pad] = [(x, y), (x, line_y + 0.6), (x + way * 0.6, line_y)]
    return escapes


def _add_pad(design: Design, pad: Pad, escape: list[Point], crossed: BaseGeometry) -> None:
    layout, net = design.layout, pad_net(pad)
    design.add(pad_reference(layout, pad), parts.electrode(layout.pad_mm), pad.centre, 0, {"1": net})
    stub = LineString(_way_to_lane(layout, pad, escape[-1]))
    crossings = (stub.project(Spot(point)) for point in get_coordinates(stub.intersection(crossed)))
    on_top_mm = min(max([layout.pad_mm / 2 - 1, *crossings]) + _CROSSING_MM, stub.length)
    top, back = (
        get_coordinates(substring(stub, *span)).tolist()
        for span in ((0, on_top_mm), (on_top_mm, stub.length))
    )
    design.route(net, FINE_MM, *top, side="top")
    design.via(net, top[-1])
    design.route(net, FINE_MM, *back, *reversed(escape))
    if not pad.has_ring:
        design.texts.append(Text(pad.name, pad.centre, 1.8))


def _way_to_lane(layout: Layout, pad: Pad, line: Point) -> list[Point]:
    up = 1 if line[1] > pad.y_mm else -1
    inwards = 1 if line[0] > pad.x_mm else -1
    if pad.has_ring:
        gaps = (90 - up * (90 - inwards * slant) for slant in (rings.STEP / 2, rings.STEP * 1.5))
        gap = next(gap for gap in gaps if abs(swing(gap, rings.port_bearing(pad))) > rings.STEP / 2)
        corner = polar(pad.centre, rings.rail_radius_mm(layout) + 1, gap)
    elif any(
        o.x_mm == pad.x_mm and abs(o.y_mm - line[1]) < abs(pad.y_mm - line[1]) for o in _labelled(layout)
    ):
        corner = polar(pad.centre, _SIDESTEP_MM * math.sqrt(2), 90 - up * (90 + inwards * 45))
    else:
        corner = pad.centre
    return [pad.centre, corner, (corner[0], line[1] - up * 0.8), (corner[0] + inwards * 0.8, line[1])]


def _labelled(layout: Layout) -> list[Pad]:
    return [pad for pad in layout.pads if not pad.has_ring]
