"""The strip along the far edge: the Pico's sockets, the power path, the level shifter, jumpers and piezo."""

from sungkaan_tools.hardware import fit
from sungkaan_tools.hardware.drawing import Point, offset
from sungkaan_tools.hardware.netlist import GROUND, LED_SUPPLY, LOGIC_SUPPLY, Component, ends, pico_nets
from sungkaan_tools.layout import pico
from sungkaan_tools.pcb import parts, rings
from sungkaan_tools.pcb.footprints import PITCH_MM
from sungkaan_tools.pcb.model import SIGNAL_MM, STUB_MM, Design, Text
from sungkaan_tools.pcb.touch import BUS_WIDTH_MM, BUS_X_MM

POWER_MM = 1.5
NECK_MM = 0.6  # as wide as a land of the switch or of the supply's socket

_ROW_MM = 8.89  # from the Pico's middle to each row of pins (Pico data sheet, figure 3)


def add_pico(design: Design) -> None:
    """It plugs in from below, with its USB socket towards +x."""
    nets = pico_nets(design.layout) | {"GND": GROUND, "3V3": LOGIC_SUPPLY, "VSYS": "VSYS", "VBUS": "VBUS"}
    x = fit.PICO_PIN_1_X_MM - PITCH_MM * (len(pico.HEADER) / 2 - 1) / 2
    for reference, part, side in (("J2", parts.PICO_LEFT, -1), ("J3", parts.PICO_RIGHT, 1)):
        own = {name: net for name, net in nets.items() if name in part.pins.values()}
        socket = design.add(reference, part, (x, fit.PICO_Y_MM + side * _ROW_MM), 90, own)
        design.label(socket, -28, 0)
        for number in part.numbers("GND"):
            design.ground(socket.pin(number), 0, -side * 4.3)
    end = (fit.PICO_PIN_1_X_MM + 2.7, fit.PICO_Y_MM)
    design.drawings.append(
        tuple(offset(end, dx, dy) for dx, dy in ((0, 4), (-6, 4), (-6, -4), (0, -4), (0, 4)))
    )
    design.texts.append(Text("PICO USB\nTHIS END", offset(end, 7.5, 0), 1.5))


def _pico_pin(design: Design, net: str) -> Point:
    sockets = (design.components["J2"], design.components["J3"])
    return next(s.pin(number) for s in sockets for number, found in s.nets.items() if found == net)


def _from_pico(design: Design, net: str, line_y: float, *onwards: Point) -> None:
    """In between the sockets, and out along a line of its own to the left."""
    x, y = _pico_pin(design, net)
    bend = 0.8 if y > line_y else -0.8
    design.route(net, SIGNAL_MM, (x, y), (x, line_y + bend), (x - 0.8, line_y), *onwards)


def add_bus(design: Design) -> dict[str, Point]:
    """The pull-ups, under the Pico. Gives the point at which each net sets off down the top."""
    supply = _pico_pin(design, LOGIC_SUPPLY)
    vias = {LOGIC_SUPPLY: design.via(LOGIC_SUPPLY, (-26.5, 100.5))}
    rail = [supply, (supply[0], 100.5)]
    for reference, net in (("R4", "SDA"), ("R5", "SCL")):
        pin = _pico_pin(design, net)
        pull_up = design.add(reference, parts.R_4K7, (pin[0], 98), 270, ends(LOGIC_SUPPLY, net))
        vias[net] = design.via(net, (pin[0], 95.4))
        design.route(net, SIGNAL_MM, pin, vias[net], pull_up.pin("2"))
        rail.append((pin[0], 100.5))
        design.route(LOGIC_SUPPLY, STUB_MM, rail[-1], pull_up.pin("1"))
    design.route(LOGIC_SUPPLY, STUB_MM, *rail, vias[LOGIC_SUPPLY])
    starts = {net: (x, 89.0) for net, x in BUS_X_MM.items()}
    for net, (x, y) in vias.items():
        design.route(
            net, BUS_WIDTH_MM[net], (x, y), (x, 89 + abs(x - BUS_X_MM[net])), starts[net], side="top"
        )
    return starts


def add_power(design: Design) -> Point:
    """Each source has its fuse, and one shunt chooses between them. Gives the switched supply's place."""
    y = fit.POWER_JUMPER[1]
    choice = {"1": "SUPPLY_FUSED", "2": "LED_SOURCE", "3": "VBUS_FUSED"}
    jumper = design.add("JP1", parts.JUMPER, fit.POWER_JUMPER, 90, choice)
    usb_fuse = design.add("F2", parts.USB_FUSE, (2, y), 0, ends("VBUS", "VBUS_FUSED"))
    fuse = design.add("F1", parts.SUPPLY_FUSE, (26, y), 180, ends("SUPPLY", "SUPPLY_FUSED"))
    diode = design.add("D1", parts.SCHOTTKY, (20.5, 102), 90, {"A": "SUPPLY_FUSED", "K": "VSYS"})
    design.route("VBUS", POWER_MM, _pico_pin(design, "VBUS"), usb_fuse.pin("1"))
    design.route("VBUS_FUSED", POWER_MM, usb_fuse.pin("2"), jumper.pin("3"))
    design.route("SUPPLY_FUSED", POWER_MM, fuse.pin("2"), (20.5, y), jumper.pin("1"))
    design.route("SUPPLY_FUSED", POWER_MM, (20.5, y), diode.pin("A"))

    vsys = _pico_pin(design, "VSYS")
    up, down = design.via("VSYS", (17.5, 100)), design.via("VSYS", (vsys[0], 100))
    design.route("VSYS", NECK_MM, diode.pin("K"), up)
    design.route("VSYS", NECK_MM, up, down, side="top")
    design.route("VSYS", NECK_MM, down, vsys)

    design.label(usb_fuse, 0, -3.2)
    design.label(fuse, 0, -3.2)
    design.label(diode, 3.6, 0)
    design.texts.append(Text("SUPPLY 1-2  JP1  2-3 USB", offset(jumper.at, -1.2, 4.6)))
    _add_supply_socket(design, fuse)
    return _add_switch(design, jumper)


def _add_supply_socket(design: Design, fuse: Component) -> None:
    """5.1 kilohms on each CC pin asks a USB-C charger for 5 V, and it never gives more unasked."""
    nets = {"VBUS": "SUPPLY", "GND": GROUND, "SHELL": GROUND, "CC1": "CC1", "CC2": "CC2"}
    socket = design.add("J1", parts.SUPPLY_SOCKET, fit.SUPPLY_SOCKET, 270, nets)
    x, y = socket.at
    ground = design.via(GROUND, (x - 9.8, y))
    for side, reference, cc, vbus, gnd in ((1, "R7", "CC1", "A4", "A1"), (-1, "R8", "CC2", "A9", "A12")):
        resistor = design.add(reference, parts.R_5K1, (x - 7.8, y + side), 180, ends(cc, GROUND))
        design.route(cc, SIGNAL_MM, socket.pin(cc), (x - 6, socket.pin(cc)[1]), resistor.pin("1"))
        design.route(GROUND, STUB_MM, resistor.pin("2"), ground)
        design.route(GROUND, NECK_MM, socket.pin(gnd), (x - 3.4, y + side * 4.32))
        wide = (x - 6.4, y + side * 3.2)
        design.route("SUPPLY", NECK_MM, socket.pin(vbus), (x - 5.65, y + side * 2.45), wide)
        design.route("SUPPLY", POWER_MM, wide, (x - 12, wide[1]))
    corners = ((x - 12, y - 3.2), (x - 12, y + 3.2), (x - 12, fuse.at[1]))
    design.route("SUPPLY", POWER_MM, *corners, fuse.pin("1"))
    # A charger waits for 0 V before it switches on, and D1 leaks while the Pico has USB.
    bleeder = design.add("R11", parts.R_5K1, (x - 15, y - 3.2), 180, ends("SUPPLY", GROUND))
    design.route("SUPPLY", STUB_MM, corners[0], bleeder.pin("1"))
    design.ground(bleeder.pin("2"), 0, 1.3)
    design.texts.append(Text("J1 5 V SUPPLY", (x - 4.5, y + 8.5)))


def _add_switch(design: Design, jumper: Component) -> Point:
    """C3 sets the soft start. R3 keeps it off until the firmware asks, and QOD empties the rail when off.

    A fuse that holds the budget may pass twice as much, so the switch has a thermal cut-out. It also takes
    20 V, and so the ringing of a live plug.
    """
    nets = {"VIN": "LED_SOURCE", "GND": GROUND, "EN": "LED_ON", "CT": "RISE"}
    switch = design.add("U2", parts.SWITCH, (22, 92.5), 0, nets | {"QOD": LED_SUPPLY, "VOUT": LED_SUPPLY})
    before = design.add("C1", parts.C_10U, (17, 88.6), 270, ends("LED_SOURCE", GROUND))
    timing = design.add("C3", parts.C_100N, (26.2, 94), 0, ends("RISE", GROUND))
    after = design.add("C4", parts.C_10U, (30.5, 94), 90, ends(LED_SUPPLY, GROUND))
    pull_down = design.add("R3", parts.R_4K7, (17, 94.6), 180, ends("LED_ON", GROUND))

    y, x = 91.1, jumper.pin("2")[0]
    design.route("LED_SOURCE", POWER_MM, jumper.pin("2"), (x, y + 1.5), (x + 1.5, y), (17, y), (19.4, y))
    design.route("LED_SOURCE", NECK_MM, (19.4, y), switch.pin("VIN"))
    design.route("LED_SOURCE", NECK_MM, (17, y), before.pin("1"))
    supply = rings.join_sides(design, (rings.SPINE_X_MM, y))
    design.route(LED_SUPPLY, NECK_MM, switch.pin("QOD"), switch.pin("VOUT"), (24.6, y))
    design.route(LED_SUPPLY, POWER_MM, (24.6, y), (30.5, y), supply, offset(supply, 1, 0))
    design.route(LED_SUPPLY, NECK_MM, (30.5, y), after.pin("1"))
    design.route("RISE", SIGNAL_MM, switch.pin("CT"), timing.pin("1"))

    pin = _pico_pin(design, "LED_ON")
    up, down = design.via("LED_ON", (pin[0], 96.8)), design.via("LED_ON", (19.2, 96.8))
    design.route("LED_ON", SIGNAL_MM, pin, up)
    design.route("LED_ON", SIGNAL_MM, up, down, side="top")
    design.route("LED_ON", SIGNAL_MM, down, (19.2, 94.6), switch.pin("EN"))
    design.route("LED_ON", SIGNAL_MM, (19.2, 94.6), pull_down.pin("1"))

    design.ground(switch.pin("GND"), -1.7, 0.3)
    design.ground(before.pin("2"), 1.6, 0)
    design.ground(timing.pin("2"), 0, 1.3)
    design.ground(after.pin("2"), 0, 1.3)
    design.ground(pull_down.pin("2"), 0, -1.3)
    design.label(switch, 0.5, -3.2)
    design.label(before, -3, 0)
    design.label(after, 3, 0)
    return supply


def add_shifter(design: Design) -> None:
    """It runs from the first ring's own rail, so it can drive nothing into LEDs that have no power."""
    x, _ = entry = rings.entry(design)
    first = rings.data_net(0)
    nets = {"A": "LED_DATA", "Y": "LED_DATA_5V", "VCC": LED_SUPPLY, "GND": GROUND}
    shifter = design.add("U1", parts.SHIFTER, (x - 0.95, 93), 270, nets)
    series = design.add("R1", parts.R_330, (x, 88.5), 270, ends("LED_DATA_5V", first))
    pull_down = design.add("R2", parts.R_4K7, (x - 4, 97), 180, ends("LED_DATA", GROUND))
    capacitor = design.add("C2", parts.C_100N, (x - 4.2, 92.3), 90, ends(LED_SUPPLY, GROUND))

    branch = (shifter.at[0], 97.0)
    _from_pico(design, "LED_DATA", 99.5, (branch[0] + 1, 99.5), (branch[0], 98.5), branch, shifter.pin("A"))
    design.route("LED_DATA", SIGNAL_MM, branch, pull_down.pin("1"))
    design.route("LED_DATA_5V", SIGNAL_MM, shifter.pin("Y"), series.pin("1"))
    design.route(first, SIGNAL_MM, series.pin("2"), entry, design.components["D101"].pin("DIN"))
    rail, pin = rings.rail_end(design), capacitor.pin("1")
    design.route(LED_SUPPLY, STUB_MM, rail, (rail[0], 87), (pin[0], 89.5), pin, shifter.pin("VCC"))
    design.ground(shifter.pin("GND"), 1.3, 0)
    design.ground(capacitor.pin("2"), 0, 1)
    design.ground(pull_down.pin("2"), -1.2, 0)
    design.label(shifter, 4.5, -1)


def add_jumpers_and_piezo(design: Design) -> None:
    """A jumper's third pin is joined to nothing, and keeps a shunt that is not in use."""
    for reference, net, at, line_y, side in (
        ("JP2", "SAFE_MODE", fit.SAFE_MODE_JUMPER, 97.5, -1),
        ("JP3", "SELF_TEST", fit.SELF_TEST_JUMPER, 101.5, 1),
    ):
        jumper = design.add(reference, parts.JUMPER, at, 90, ends(net, GROUND))
        x = jumper.pin("1")[0]
        _from_pico(design, net, line_y, (x + 0.8, line_y), (x, line_y + side * 0.8), jumper.pin("1"))
        design.ground(jumper.pin("2"), 0, side * 4)
        design.texts.append(Text(f"OFF  {reference} {net.replace('_', ' ')}", offset(at, -15, 0)))
        design.texts.append(Text("ON", offset(at, 6.5, 0)))
    series = design.add("R6", parts.R_1K, (-66, 104), 180, ends("SOUND", "PIEZO"))
    piezo = design.add("BZ1", parts.PIEZO, fit.PIEZO, 180, ends("PIEZO", GROUND))
    _from_pico(design, "SOUND", 104, series.pin("1"))
    design.route("PIEZO", SIGNAL_MM, series.pin("2"), offset(piezo.pin("1"), 4, -4), piezo.pin("1"))
    design.ground(piezo.pin("2"), -2, 0)
    design.label(piezo, 8, 2)
