"""Draws the schematic: the controller, the sensors, the chain of rings, and one ring."""

import itertools

from sungkaan.board import RING_LEDS
from sungkaan_tools.pcb.model import GROUND, LED_SUPPLY, Design
from sungkaan_tools.pcb.rings import NAME_LETTERS, data_net, led_reference
from sungkaan_tools.pcb.sheet import Block, Sheet
from sungkaan_tools.pcb.symbols import DOWN, LEFT, RIGHT
from sungkaan_tools.pcb.touch import pad_net, pad_reference, sensor_references


def draw_schematic(design: Design, name: str) -> Sheet:
    """Gives the top sheet, whose file has this name."""
    sheet = Sheet(name, "Controller", design)
    _sources(sheet)
    _switch(sheet)
    _pico(sheet)
    _shifter(sheet)
    _jumpers_and_piezo(sheet)
    sheet.blocks += [Block("sensors", _sensors(design), (10, 70)), Block("chain", _chain(design), (22, 70))]
    unwired = (name for name, component in design.components.items() if not component.part.pins)
    for place, reference in enumerate(unwired):
        sheet.put(reference, 36 + 3.5 * (place % 9), 71 + 4 * (place // 9))
    return sheet.finish()


def _sources(sheet: Sheet) -> None:
    sheet.note(7, 7, "Two sources, each with its fuse. JP1 takes one shunt: 1-2 supply, 2-3 the Pico's USB.")
    sheet.put("J1", 10, 14)
    sheet.put("R7", 18, 18)
    sheet.put("R8", 18, 21)
    sheet.put("R11", 28, 17, 270)
    sheet.put("F1", 34, 14)
    sheet.put("D1", 44, 11, 180)
    sheet.put("F2", 44, 18)
    sheet.put("JP1", 54, 14)
    sheet.wire("J1.CC1", "R7.1")
    sheet.wire("J1.CC2", "R8.1")
    sheet.wire("J1.VBUS", (28, 14), "F1.1")
    sheet.wire((28, 14), "R11.1")
    sheet.wire("F1.2", (39, 14), "JP1.1")
    sheet.wire((39, 14), (39, 11), "D1.A")
    sheet.wire("F2.2", "JP1.3")


def _switch(sheet: Sheet) -> None:
    sheet.note(
        70,
        7,
        "The LEDs' switch. C3 sets the soft start, R3 holds it off,",
        "and QOD empties the rail. It cuts out if it overheats.",
    )
    sheet.put("C1", 63, 19, 270)
    sheet.put("U2", 84, 16)
    sheet.put("R3", 74, 26, 270)
    sheet.put("C3", 92, 26, 270)
    sheet.put("C4", 98, 19, 270)
    sheet.wire("JP1.2", (63, 16), "U2.VIN")
    sheet.wire((63, 16), "C1.1")
    sheet.wire("U2.EN", (74, 23), "R3.1")
    sheet.label("LED_ON", (74, 23), LEFT)
    sheet.wire("U2.GND", (79, 27))
    sheet.label(GROUND, (79, 27), DOWN)
    sheet.wire("U2.CT", "C3.1")
    sheet.wire("U2.VOUT", (90, 16), (98, 16), "C4.1")
    sheet.wire("U2.QOD", (90, 16))
    sheet.label(LED_SUPPLY, (98, 16), RIGHT)


def _pico(sheet: Sheet) -> None:
    sheet.note(7, 35, "A Raspberry Pi Pico plugs into these. The numbers are its own.")
    sheet.put("J2", 18, 41)
    sheet.put("J3", 25, 41)


def _shifter(sheet: Sheet) -> None:
    sheet.note(
        48,
        35,
        "U1 runs from the switched rail and its input has no diode to it, so no data reaches dead LEDs.",
    )
    sheet.put("R2", 56, 44, 270)
    sheet.put("U1", 66, 41)
    sheet.put("R1", 80, 41)
    sheet.put("C2", 96, 44, 270)
    sheet.wire("U1.A", (56, 41), "R2.1")
    sheet.label("LED_DATA", (56, 41), LEFT)
    sheet.wire("U1.Y", "R1.1")


def _jumpers_and_piezo(sheet: Sheet) -> None:
    sheet.note(48, 52, "A shunt on 1-2 is on, and on 2-3 is parked. The Pico pulls these up.")
    sheet.put("JP2", 58, 57)
    sheet.put("JP3", 80, 57)
    sheet.put("R6", 96, 57)
    sheet.put("BZ1", 103, 57)
    sheet.wire("R6.2", "BZ1.1")


def _sensors(design: Design) -> Sheet:
    layout = design.layout
    sheet = Sheet("sensors", "Sensors", design)
    for index, sensor in enumerate(layout.sensors):
        chip, vdd_capacitor, vreg_capacitor, resistor, series, bulk = sensor_references(index)
        x, y = 26 + 52 * index, 14
        sheet.note(
            x - 18,
            8,
            f"Sensor {sensor.name}, at 0x{sensor.address:X}. The firmware polls it, so IRQ is free.",
        )
        sheet.put(chip, x, y)
        sheet.put(vreg_capacitor, x - 10, y + 7, 180)
        sheet.put(resistor, x - 10, y + 10, 180)
        sheet.put(series, x - 13, y + 30)
        sheet.put(bulk, x - 2, y + 30, 270)
        sheet.put(vdd_capacitor, x + 5, y + 30, 270)
        sheet.wire(f"{chip}.VREG", f"{vreg_capacitor}.1")
        sheet.wire(f"{chip}.REXT", f"{resistor}.1")
        for pad in (pad for pad in layout.pads if pad.sensor == sensor):
            row = y + 2 * pad.channel
            sheet.note(x + 19, row, pad.name[:NAME_LETTERS])
            if not pad.has_ring:
                sheet.put(pad_reference(layout, pad), x + 13, row)
                sheet.wire(f"{chip}.ELE{pad.channel}", f"{pad_reference(layout, pad)}.1")
    sheet.note(8, 52, "The bus's pull-ups.")
    sheet.put("R4", 14, 59, 270)
    sheet.put("R5", 22, 59, 270)
    return sheet.finish()


def _chain(design: Design) -> Sheet:
    layout = design.layout
    sheet, ring_sheet = Sheet("chain", "The chain of rings", design), _ring(design)
    for index, ring in enumerate(layout.rings):
        references = zip(_ring_references(design, 0), _ring_references(design, index), strict=True)
        at = (14 + 16 * (index % 6), 12 + 13 * (index // 6))
        sheet.blocks.append(Block(ring.name, ring_sheet, at, dict(references)))
        sheet.label(pad_net(ring), sheet.blocks[-1].ports()["PAD"], LEFT)
    sheet.label(data_net(0), sheet.blocks[0].ports()["DIN"], LEFT)
    for block, following in itertools.pairwise(sheet.blocks):
        _join(sheet, block.ports()["DOUT"], following.ports()["DIN"])
    sheet.unused.append(sheet.blocks[-1].ports()["DOUT"])
    return sheet


def _join(sheet: Sheet, out: tuple[float, float], into: tuple[float, float]) -> None:
    """Straight on, or back to the start of the next row."""
    if out[1] == into[1]:
        sheet.wire(out, into)
    else:
        sheet.wire(out, (out[0] + 7, into[1] - 5), (into[0] - 2, into[1]), into)


def _ring_references(design: Design, index: int) -> list[str]:
    parts = [led_reference(index, place, letter) for letter in "DC" for place in range(RING_LEDS)]
    return [*parts, pad_reference(design.layout, design.layout.rings[index])]


def _ring(design: Design) -> Sheet:
    sheet = Sheet("ring", "A ring", design)
    sheet.note(
        7, 7, "Each LED has its own capacitor. The hundreds of a reference count the rings along the chain."
    )
    leds = [led_reference(0, place) for place in range(RING_LEDS)]
    for place, led in enumerate(leds):
        sheet.put(led, 20 + 22 * (place % 4), 14 + 12 * (place // 4))
        sheet.put(led_reference(0, place, "C"), 10 + 7 * place, 55, 270)
    for led, following in itertools.pairwise(leds):
        _join(sheet, sheet.pin(f"{led}.DOUT"), sheet.pin(f"{following}.DIN"))
    pad = _ring_references(design, 0)[-1]
    sheet.put(pad, 18, 68)
    sheet.label("DIN", sheet.pin(f"{leds[0]}.DIN"), LEFT, is_port=True)
    sheet.label("DOUT", sheet.pin(f"{leds[-1]}.DOUT"), RIGHT, is_port=True)
    sheet.label("PAD", sheet.pin(f"{pad}.1"), LEFT, is_port=True)
    return sheet.finish()
