"""Lays out the schematic: the controller, the sensors, the chain of rings, and one ring."""

import itertools

from sungkaan.board import RING_LEDS
from sungkaan_tools.hardware.drawing import Point
from sungkaan_tools.hardware.symbols import LEFT, RIGHT
from sungkaan_tools.pcb.model import Design
from sungkaan_tools.pcb.pages import Block, Page
from sungkaan_tools.pcb.rings import NAME_LETTERS, data_net, led_reference
from sungkaan_tools.pcb.touch import pad_net, pad_reference, sensor_references


def draw_schematic(design: Design, name: str) -> Page:
    """Gives the top page, whose file has this name."""
    page = Page(design, name=name, title="Controller")
    page.note(7, 7, "Two sources, each with its fuse. JP1 takes one shunt: 1-2 supply, 2-3 the Pico's USB.")
    page.put({"J1": (10, 14, 0), "R7": (18, 18, 0), "R8": (18, 22, 0), "R11": (26, 17, 270)})
    page.put({"F1": (32, 14, 0), "D1": (36, 17, 90), "F2": (47, 18, 0), "JP1": (55, 14, 0)})

    page.note(70, 7, "The LEDs' switch. C3 sets the soft start, R3 holds it off,")
    page.note(70, 8.2, "and QOD empties the rail. It cuts out if it overheats.")
    page.put({"C1": (64, 19, 270), "U2": (83, 16, 0), "C4": (98, 19, 270)})
    page.put({"R3": (70, 26, 270), "C3": (92, 26, 270)})

    page.note(7, 35, "A Raspberry Pi Pico plugs into these. The numbers are its own.")
    page.put({"J2": (18, 41, 0), "J3": (25, 41, 0)})

    page.note(48, 35, "U1 runs from the switched rail and has no diode to it, so no data reaches dead LEDs.")
    page.put({"R2": (56, 44, 270), "U1": (66, 41, 0), "R1": (80, 41, 0), "C2": (96, 44, 270)})

    page.note(48, 52, "A shunt on 1-2 is on, and on 2-3 is parked. The Pico pulls these up.")
    page.put({"JP2": (58, 57, 0), "JP3": (80, 57, 0), "R6": (96, 57, 0), "BZ1": (103, 57, 0)})

    page.blocks += [Block("sensors", _sensors(design), (10, 70)), Block("chain", _chain(design), (22, 70))]
    unwired = (name for name, component in design.components.items() if not component.part.pins)
    page.put({name: (36 + 3.5 * (n % 9), 71 + 4 * (n // 9), 0) for n, name in enumerate(unwired)})
    page.finish()
    return page


def _sensors(design: Design) -> Page:
    layout, page = design.layout, Page(design, name="sensors", title="Sensors")
    for index, sensor in enumerate(layout.sensors):
        chip, vdd, vreg, rext, series, bulk = sensor_references(index)
        x, y = 26 + 52 * index, 14
        about = f"Sensor {sensor.name}, at 0x{sensor.address:X}. The firmware polls it, so IRQ is free."
        page.note(x - 18, 8, about)
        page.put({chip: (x, y, 0), vreg: (x - 10, y + 7, 180), rext: (x - 10, y + 11, 180)})
        page.put({series: (x - 13, y + 27, 0), bulk: (x - 2, y + 30, 270), vdd: (x + 5, y + 30, 270)})
        for pad in (pad for pad in layout.pads if pad.sensor == sensor):
            page.note(x + 19, y + 2 * pad.channel, pad.name[:NAME_LETTERS])
            if not pad.has_ring:
                page.put({pad_reference(layout, pad): (x + 13, y + 2 * pad.channel, 0)})
    page.note(8, 52, "The bus's pull-ups.")
    page.put({"R4": (14, 59, 270), "R5": (22, 59, 270)})
    page.finish()
    return page


def _chain(design: Design) -> Page:
    page, ring_page = Page(design, name="chain", title="The chain of rings"), _ring(design)
    for index, ring in enumerate(design.layout.rings):
        references = zip(_ring_references(design, 0), _ring_references(design, index), strict=True)
        at = (14 + 16 * (index % 6), 12 + 13 * (index // 6))
        page.blocks.append(Block(ring.name, ring_page, at, dict(references)))
        page.label(pad_net(ring), page.blocks[-1].ports()["PAD"], LEFT)
    page.label(data_net(0), page.blocks[0].ports()["DIN"], LEFT)
    for block, following in itertools.pairwise(page.blocks):
        _join(page, block.ports()["DOUT"], following.ports()["DIN"])
    page.unused.append(page.blocks[-1].ports()["DOUT"])
    return page


def _join(page: Page, out: Point, into: Point) -> None:
    """Straight on, or back to the start of the next row."""
    detour = [(out[0] + 7, into[1] - 5), (into[0] - 2, into[1])] if out[1] != into[1] else []
    page.wire(out, *detour, into)


def _ring_references(design: Design, index: int) -> list[str]:
    parts = [led_reference(index, place, letter) for letter in "DC" for place in range(RING_LEDS)]
    return [*parts, pad_reference(design.layout, design.layout.rings[index])]


def _ring(design: Design) -> Page:
    """Every ring uses this page, so what is a ring's own has wires and ports, and never a label."""
    page = Page(design, name="ring", title="A ring")
    page.note(7, 7, "Each LED has its own capacitor. A reference's hundreds count the rings along the chain.")
    leds, pad = [led_reference(0, place) for place in range(RING_LEDS)], _ring_references(design, 0)[-1]
    page.put({led: (20 + 22 * (n % 4), 14 + 12 * (n // 4), 0) for n, led in enumerate(leds)})
    page.put({led_reference(0, n, "C"): (10 + 7 * n, 55, 270) for n in range(RING_LEDS)} | {pad: (18, 68, 0)})
    pins = {(end.reference, end.pin.name): end.at for end in page.ends()}
    for led, following in itertools.pairwise(leds):
        _join(page, pins[led, "DOUT"], pins[following, "DIN"])
    page.label("DIN", pins[leds[0], "DIN"], LEFT, is_port=True)
    page.label("DOUT", pins[leds[-1], "DOUT"], RIGHT, is_port=True)
    page.label("PAD", pins[pad, "1"], LEFT, is_port=True)
    page.finish()
    return page
