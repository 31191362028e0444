"""The circuit board is the board that the firmware is told of, and the schematic is the circuit board."""

import math
from collections import defaultdict

import pytest

from sungkaan.board import RING_LEDS, SENSOR_CHANNELS
from sungkaan_tools.layout import load_layout
from sungkaan_tools.pcb import parts
from sungkaan_tools.pcb.design import design_board
from sungkaan_tools.pcb.outputs import BOARD

# From the data sheets, and not from the code under test.
PICO_PINS = {2: "4", 4: "6", 5: "7", 14: "19", 16: "21", 18: "24", 21: "27", 22: "29"}
PICO_GROUND, PICO_3V3, PICO_VSYS, PICO_VBUS = "38", "36", "39", "40"
MPR121_SCL, MPR121_SDA, MPR121_ADDR, MPR121_VDD, MPR121_ELE0 = "2", "3", "4", "20", 8


def pico_net(design, pin):
    return (design.components["J2"].nets | design.components["J3"].nets)[pin]


def on(design, net, part):
    return [c for c in design.components.values() if c.part is part and net in c.nets.values()]


def across(design, net, part):
    """The net at the other end of the one such part on this net."""
    (component,) = on(design, net, part)
    (other,) = set(component.nets.values()) - {net}
    return other


def chain(design, gpio):
    """The LEDs, in the order in which data from this pin reaches them."""
    (shifter,) = on(design, pico_net(design, PICO_PINS[gpio]), parts.SHIFTER)
    by_input = {c.net("DIN"): c for c in design.components.values() if c.part is parts.LED}
    leds, net = [], across(design, shifter.net("Y"), parts.R_330)
    while net:
        leds.append(by_input.pop(net))
        net = leds[-1].nets.get("4")
    assert not by_input
    return leds


def traced(design):
    """`ring_turns` and `pad_inputs`, found by following nets and measuring places."""
    board = design.layout.board()
    ((i2c, sda, scl),) = board.buses
    inputs = {}
    for chip in (c for c in design.components.values() if c.part is parts.SENSOR):
        assert chip.nets[MPR121_SDA] == pico_net(design, PICO_PINS[sda])
        assert chip.nets[MPR121_SCL] == pico_net(design, PICO_PINS[scl])
        addresses = {pico_net(design, PICO_GROUND): 0x5A, chip.nets[MPR121_VDD]: 0x5B}
        first = SENSOR_CHANNELS * board.sensors.index((i2c, addresses[chip.nets[MPR121_ADDR]]))
        inputs |= {chip.nets[str(MPR121_ELE0 + n)]: first + n for n in range(SENSOR_CHANNELS)}
    discs = {c.at: inputs[c.nets["1"]] for c in design.components.values() if c.part.footprint.on_top}

    leds, turns, centres = chain(design, board.led_pin), [], []
    for first in range(0, len(leds), RING_LEDS):
        places = [led.at for led in leds[first : first + RING_LEDS]]
        x, y = (round(sum(axis) / RING_LEDS, 3) for axis in zip(*places, strict=True))
        hours = [round(math.degrees(math.atan2(lx - x, ly - y)) / 30) % 12 for lx, ly in places]
        (step,) = {(hours[n + 1] - hours[n]) % 12 for n in range(RING_LEDS - 1)}
        turns.append(hours[0] + {1: 0, 11: 12}[step])
        centres.append((x, y))
    assert centres == [ring.centre for ring in design.layout.rings]
    centres += [pad.centre for pad in design.layout.pads[board.menu_pad :]]
    return bytes(turns), bytes(discs[centre] for centre in centres)


def test_the_netlist_is_the_firmwares_table(design):
    board = design.layout.board()
    assert traced(design) == (board.ring_turns, board.pad_inputs)
    ground = pico_net(design, PICO_GROUND)
    for reference, gpio in (("JP2", board.safe_mode_pin), ("JP3", board.self_test_pin)):
        assert design.components[reference].nets == {"1": pico_net(design, PICO_PINS[gpio]), "2": ground}
    assert design.components["U2"].net("EN") == pico_net(design, PICO_PINS[board.led_switch_pin])
    piezo = across(design, pico_net(design, PICO_PINS[board.piezo_pin]), parts.R_1K)
    assert across(design, piezo, parts.PIEZO) == ground


def test_the_netlist_follows_a_changed_layout(design, changed):
    path = changed(
        ('"A", channel = 1,', '"A", channel = 99,'),
        ('"A", channel = 2,', '"A", channel = 1,'),
        ("channel = 99,", "channel = 2,"),
        ("first_led_hour = 4", "first_led_hour = 3"),
        ("pin = 22", "pin = 21"),
        ("x_mm =  222", "x_mm =  220"),
    )
    other = design_board(load_layout(path))
    board = other.layout.board()
    assert traced(other) == (board.ring_turns, board.pad_inputs) != traced(design)


def test_leds_that_have_no_power_get_no_data(design):
    shifter, switch = design.components["U1"], design.components["U2"]
    rail, ground = switch.net("VOUT"), pico_net(design, PICO_GROUND)
    assert {led.net("VDD") for led in chain(design, design.layout.led_pin)} == {rail}
    assert shifter.net("VCC") == switch.net("QOD") == rail
    assert {reference[0] for reference, _ in design.netlist()[rail]} == {"C", "D", "U"}
    for floating in (shifter.net("A"), switch.net("EN")):  # as the Pico leaves them in reset
        assert across(design, floating, parts.R_4K7) == ground


@pytest.mark.parametrize("chip", ["U3", "U4"])
def test_a_sensors_supply_is_filtered_and_still_suits_its_auto_configuration(design, chip):
    """It draws 1 mA while it measures (table 5). The firmware's upper limit, 201, must be 0.7 V below VDD."""
    vdd = design.components[chip].nets[MPR121_VDD]
    assert across(design, vdd, parts.R_10) == pico_net(design, PICO_3V3)
    for capacitor in (parts.C_10U, parts.C_100N):
        assert across(design, vdd, capacitor) == pico_net(design, PICO_GROUND)
    volts = 3.3 - 0.001 * float(parts.R_10.name)
    assert 256 * (volts - 0.7) / volts >= 201


def test_the_two_sources_never_meet(design):
    jumper, diode = design.components["JP1"], design.components["D1"]
    assert across(design, pico_net(design, PICO_VBUS), parts.USB_FUSE) == jumper.nets["3"]
    assert across(design, design.components["J1"].net("VBUS"), parts.SUPPLY_FUSE) == jumper.nets["1"]
    assert jumper.nets["2"] == design.components["U2"].net("VIN")
    assert len(set(jumper.nets.values())) == 3
    assert (diode.net("A"), diode.net("K")) == (jumper.nets["1"], pico_net(design, PICO_VSYS))


def test_a_pico_fits_its_sockets_from_below(design):
    """From its top, with USB up, pin 1 is top left, pin 20 is 48.26 mm below and pin 40 is 17.78 mm right."""

    def from_below(reference, pin):
        x, y = design.components[reference].pin(pin)
        return complex(-x, y)

    first = from_below("J2", "1")
    down = from_below("J2", "20") - first
    assert abs(down) == pytest.approx(48.26)
    assert from_below("J3", "40") - first == pytest.approx(down / abs(down) * 1j * 17.78)
    assert from_below("J3", "21") - from_below("J3", "40") == pytest.approx(down)


class Joins(dict):
    def root(self, item):
        while item in self:
            item = self[item]
        return item

    def join(self, one, other):
        if self.root(one) != self.root(other):
            self[self.root(one)] = self.root(other)


def schematic_pins(files, parse):
    """Reads the files as KiCad does, by where wires end. Gives each pin's net, and each reference's path."""
    sheets = {name: parse(text) for name, text in files.items() if name.endswith(".kicad_sch")}
    top = sheets["board.kicad_sch"]
    references = {path[1]: path.one("reference")[1] for path in top.one("symbol_instances").all("path")}
    joins, pins = Joins(), {}

    def read(sheet, path):
        def spot(x, y, *_):
            return path, round(float(x), 2), round(float(y), 2)

        library = {symbol[1]: symbol.one("symbol").all("pin") for symbol in sheet.one("lib_symbols")[1:]}
        for wire in sheet.all("wire"):
            joins.join(*(spot(*end[1:]) for end in wire.one("pts")[1:]))
        for label in sheet.all("global_label"):
            joins.join(spot(*label.numbers("at")), label[1])
        for label in sheet.all("hierarchical_label"):
            joins.join(spot(*label.numbers("at")), (path, label[1]))
        for symbol in sheet.all("symbol"):
            x, y, turn = symbol.numbers("at")
            for pin in library[symbol.one("lib_id")[1]]:
                offset = complex(*pin.numbers("at")[:2]) * 1j ** round(turn / 90)
                at, reference = (
                    spot(x + offset.real, y - offset.imag),
                    references[f"{path}/{symbol.one('uuid')[1]}"],
                )
                if reference.startswith("#"):
                    joins.join(at, pin.one("name")[1])
                else:
                    pins[reference, pin.one("number")[1]] = at
        for block in sheet.all("sheet"):
            inner = f"{path}/{block.one('uuid')[1]}"
            for pin in block.all("pin"):
                joins.join(spot(*pin.numbers("at")), (inner, pin[1]))
            read(sheets[block.all("property")[1][2]], inner)

    read(top, "")
    paths = {reference: path for path, reference in references.items() if not reference.startswith("#")}
    return {pin: joins.root(at) for pin, at in pins.items()}, paths


def groups(nets):
    """Which pins are joined, but for the USB-C socket's unused twins, which share a place on its symbol."""
    by_net = defaultdict(set)
    for pin, net in nets.items():
        by_net[net].add(pin)
    return {frozenset(pins) for pins in by_net.values() if len({reference for reference, _ in pins}) > 1}


def test_the_schematic_is_the_board(project, parse):
    pads, board_paths = {}, {}
    for footprint in parse(project[BOARD].partition("\n(gr_line")[0] + ")").all("footprint"):
        reference = footprint.one("fp_text")[2]
        board_paths[reference] = footprint.one("path")[1]
        for pad in (pad for pad in footprint.all("pad") if pad[1]):
            pads[reference, pad[1]] = pad.one("net")[2] if pad.all("net") else (reference, pad[1])
    pins, paths = schematic_pins(project, parse)
    assert paths == board_paths
    assert pins.keys() == pads.keys()
    assert groups(pins) == groups(pads)
    assert len(groups(pins)) > 252 + 24

    wire = next(line for line in project["ring.kicad_sch"].splitlines() if line.startswith("(wire"))
    cut = project | {"ring.kicad_sch": project["ring.kicad_sch"].replace(wire, "")}
    assert groups(schematic_pins(cut, parse)[0]) != groups(pads)
