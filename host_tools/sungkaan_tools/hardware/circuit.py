"""The circuit of a hand-wired build, as one netlist. Its wiring list, parts and diagram are read from it."""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import partial

from sungkaan_tools.hardware import catalogue
from sungkaan_tools.hardware.catalogue import resistor, two_legged
from sungkaan_tools.hardware.netlist import GROUND, LED_SUPPLY, LOGIC_SUPPLY, Netlist, ends, pico_nets
from sungkaan_tools.hardware.wires import fed_rings
from sungkaan_tools.layout import pico
from sungkaan_tools.layout.model import Layout, Pad, Sensor

DATA_OHMS = 330
PULL_DOWN_OHMS = 4700  # a Pico 2 input can stick high against more than 8.2 kilohms (erratum RP2350-E9)
BULK_UF = 1000
USB_FUSE_A = 0.75

_HEADROOM = 1.25  # a fuse should not run at more than 80% of its rating
_FUSES_A = (1, 1.6, 2, 2.5, 3.15, 4, 5, 6.3)
_SUPPLIES_A = (2, 3, 4, 5, 6, 8)
_INPUT_NOTES = {
    "buttons": "A button stands under its pad's mark, with its stem through the cover. It goes from its pin "
    "to its sensor's GND.",
    "ttp223": "A TTP223 lies under its pad, wired to it. It takes its sensor's 3V3 and GND, and I/O goes to "
    "its pin. Leave its jumpers open.",
}


def fuse_a(layout: Layout) -> float:
    return next(rating for rating in _FUSES_A if rating * 1000 >= layout.budget_ma * _HEADROOM)


def supply_a(layout: Layout) -> float:
    """Stronger than the fuse, or a short would never blow it."""
    return next(rating for rating in _SUPPLIES_A if rating > fuse_a(layout))


def pin(signal: int | str) -> str:
    """A GPIO number or a power pin, with its place on the header, such as "GP22 (pin 29)"."""
    name = f"GP{signal}" if isinstance(signal, int) else signal
    return f"{name} (pin {pico.physical_pin(name)})"


def ground_near(signal: int | str) -> int:
    """The physical pin of the nearest ground on the same side of the Pico."""
    at = pico.physical_pin(f"GP{signal}" if isinstance(signal, int) else signal)
    half = len(pico.HEADER) // 2
    grounds = (number for number, name in enumerate(pico.HEADER, 1) if name == "GND")
    return min(grounds, key=lambda number: ((number > half) != (at > half), abs(number - at)))


def jumpers(layout: Layout) -> list[tuple[str, str, int]]:
    """(reference, purpose, GPIO)"""
    return [("JP2", "safe mode", layout.safe_mode_pin), ("JP3", "self-test", layout.self_test_pin)]


def pad_net(pad: Pad) -> str:
    return f"pad {pad.name}"


@dataclass
class Circuit(Netlist):
    """Each ground pin of the Pico is a net of its own, so that no sensor shares the LEDs' return wire."""

    notes: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))  # by section
    feeds: list[tuple[str, str]] = field(default_factory=list)  # pins with a second wire, from the source

    def note(self, section: str, words: str) -> None:
        if words not in self.notes[section]:
            self.notes[section].append(words)

    def ground(self, gpio: int) -> str:
        """The net of the ground pin beside that one."""
        number = str(ground_near(gpio))
        return self.components["Pico"].nets.setdefault(number, f"GND_{number}")


def make_circuit(layout: Layout, sensors: Iterable[Sensor] = ()) -> Circuit:
    """The sensors are joined to their buses in the order given, or else in the layout's."""
    circuit = Circuit(layout)
    _power(circuit)
    if layout.led_switch_pin is not None:
        _switch(circuit)
    _leds(circuit)
    for sensor in sensors or layout.sensors:
        _sensor(circuit, sensor)
    for reference, purpose, gpio in jumpers(layout):
        nets = ends(pico_nets(layout)[f"GP{gpio}"], circuit.ground(gpio))
        circuit.connect(reference, catalogue.LEAD if layout.panel else catalogue.JUMPER, nets, "Jumpers")
        circuit.note("Jumpers", f"Fit {reference} only for {purpose}, before power-on. Take it off to play.")
    if layout.piezo_pin is not None:
        # A piezo is a capacitor, whose charging current the pin must not carry unchecked.
        add = partial(circuit.connect, section="Sound", option="For sound")
        add("R3", resistor(330, "Up to 1 kΩ, for less sound"), ends("SOUND", "PIEZO"))
        add("BZ1", catalogue.PIEZO, ends("PIEZO", circuit.ground(layout.piezo_pin)))
    return circuit


def _power(circuit: Circuit) -> None:
    """What gives a net its current is connected first, so that the wires run from it."""
    layout = circuit.layout
    add, note = partial(circuit.connect, section="Power"), partial(circuit.note, "Power")
    rail = LED_SUPPLY if layout.led_switch_pin is None else "LED_SOURCE"
    nets = pico_nets(layout) | {"3V3": LOGIC_SUPPLY, str(ground_near("VSYS")): GROUND}
    amps = f"{USB_FUSE_A:g} A"
    fuse = two_legged(f"Resettable fuse, {amps} hold", 0.4, "A 1 A slow fuse", "Fuse", amps)
    if layout.supply != "usb":
        _supply(circuit, rail)
        add("Pico", catalogue.PICO, nets | {"VSYS": "VSYS"})
        note(f"USB cannot light this board: leave {pin('VBUS')} unconnected.")
        note("D1 lets you plug in USB, for flashing, with the supply on or off.")
    elif layout.panel:
        add("Pico", catalogue.PICO, nets | {"VBUS": "VBUS"})
        add("F2", fuse, ends("VBUS", rail))
        note("Add no large capacitor: its inrush would trip a USB port.")
    else:
        add("Pico", catalogue.PICO, nets | {"VBUS": "VBUS", "VSYS": "VSYS"})
        add("F2", fuse, ends("VBUS", "VBUS_FUSED"))
        add("JP1", catalogue.SOURCE_JUMPER, {"1": "SUPPLY_FUSED", "2": rail, "3": "VBUS_FUSED"})
        _supply(circuit, "SUPPLY_FUSED", "To run from a 5 V supply instead of USB")
        note("One shunt on JP1 gives the LEDs one source: 2-3 for USB, 1-2 for the supply.")
        note("For USB alone, leave out J1, F1, C1 and D1. C1 stays before JP1: its inrush would trip a port.")


def _supply(circuit: Circuit, net: str, option: str = "") -> None:
    add, amps = partial(circuit.connect, section="Power", option=option), f"{fuse_a(circuit.layout):g} A slow"
    fuse = two_legged(f"{amps} fuse and holder", 1.5, "A resettable fuse that holds as much", "Fuse", amps)
    name = f"{BULK_UF} uF electrolytic capacitor, 10 V"
    bulk = two_legged(name, 0.5, "6.3 V or more", "C_Polarised", f"{BULK_UF} µF", "plus", "minus (stripe)")
    add("J1", catalogue.JACK, {"centre": "SUPPLY", "sleeve": GROUND})
    add("F1", fuse, ends("SUPPLY", net))
    add("C1", bulk, ends(net, GROUND))
    add("D1", catalogue.SCHOTTKY, {"band": "VSYS", "anode": net})
    circuit.note("Power", f"J1 takes 5 V at {supply_a(circuit.layout):g} A. C1's stripe goes to ground.")


def _switch(circuit: Circuit) -> None:
    """Q2 lets a 3.3 V pin work a gate that rests at 5 V. With R5 and C3, the rail rises in about 2 ms."""
    add = partial(circuit.connect, section="LED supply switch")
    add("Q1", catalogue.MOSFET, {"source": "LED_SOURCE", "gate": "GATE", "drain": LED_SUPPLY})
    add("Q2", catalogue.NPN, {"base": "BASE", "collector": "COLLECTOR", "emitter": GROUND})
    add("R4", resistor(4700), ends("LED_ON", "BASE"))
    add("R5", resistor(10_000), ends("COLLECTOR", "GATE"))
    add("R6", resistor(100_000), ends("LED_SOURCE", "GATE"))
    add("C3", catalogue.CERAMIC, ends(LED_SUPPLY, "GATE"))
    circuit.note("LED supply switch", "The pin is high while the LEDs are on. C3 softens the start.")


def _leds(circuit: Circuit) -> None:
    """U1's spare inputs must not float. Its outputs may."""
    layout, add = circuit.layout, partial(circuit.connect, section="LED data")
    nets = {name: GROUND for name in catalogue.SHIFTER.pins.values() if not name.endswith("Y")}
    add("U1", catalogue.SHIFTER, nets | {"1A": "LED_DATA", "1Y": "DATA_5V", "VCC": LED_SUPPLY})
    add("R2", resistor(PULL_DOWN_OHMS, "2.2 to 8.2 kΩ"), ends("LED_DATA", GROUND))
    add("C2", catalogue.CERAMIC, ends(LED_SUPPLY, GROUND))
    series, lights = resistor(DATA_OHMS, "300 to 500 Ω"), catalogue.lights(layout)
    if layout.panel:
        add("R1", series, ends("DATA_5V", "DATA_1"))
        add("panel", lights, {"5V": LED_SUPPLY, "DIN": "DATA_1", "GND": GROUND})
        return
    power = {"5V": "RING_5V", "GND": "RING_GND"}
    nets = {"data-in": "DATA_5V", "5V-in": LED_SUPPLY, "GND-in": GROUND, "data": "DATA_PLUG"}
    add = partial(circuit.connect, section="Rings")
    add("J2", catalogue.plug(max(3, math.ceil(layout.budget_ma / 1000))), nets | power)
    add("R1", series, ends("DATA_PLUG", "DATA_1"))
    for place, ring in enumerate(layout.rings, 1):
        onwards = {"OUT": f"DATA_{place + 1}"} if place < len(layout.rings) else {}
        add(f"ring {place}", replace(lights, value=ring.name), {"IN": f"DATA_{place}"} | power | onwards)
    fed = [str(layout.rings.index(ring) + 1) for ring in fed_rings(layout)]
    circuit.feeds += [(f"ring {place}", name) for place in fed[1:] for name in power]
    circuit.note("LED data", "C2 sits at U1's pin 14.")
    circuit.note("Rings", "J2's socket, whose contacts are covered, has the -in pins. R1 sits at ring 1.")
    circuit.note("Rings", f"These rings get 5 V and ground straight from J2's plug: {', '.join(fed)}.")


def _sensor(circuit: Circuit, sensor: Sensor) -> None:
    layout, section = circuit.layout, f"Touch sensors on I2C {sensor.i2c}"
    bus, gpios = next(bus for bus in layout.buses if bus.i2c == sensor.i2c), pico_nets(layout)
    nets = {"3V3": LOGIC_SUPPLY, "GND": circuit.ground(bus.sda_pin)}
    nets |= {"SDA": gpios[f"GP{bus.sda_pin}"], "SCL": gpios[f"GP{bus.scl_pin}"]}
    straps = sensor.straps | ({"RESET": "3V3"} if sensor.chip == "mcp23017" else {})
    if not (layout.panel and straps == {"ADDR": "GND"}):  # as modules are sold, which saves a lead
        nets |= {name: nets[to] for name, to in straps.items()}
    if sensor.chip == "mpr121" and straps["ADDR"] != "GND":
        circuit.note(section, "Many modules join ADDR to GND with a trace: cut it before you wire ADDR.")
    circuit.note(section, "A module may print 3.3V, VCC or Vin for 3V3. Leave its interrupt pins open.")
    if sensor.inputs:
        circuit.note(section, _INPUT_NOTES[sensor.inputs])
    pads = [pad for pad in layout.pads if pad.sensor == sensor]
    nets |= {catalogue.channel_name(sensor, pad.channel): pad_net(pad) for pad in pads}
    circuit.connect(f"sensor {sensor.name}", catalogue.module(layout, sensor), nets, section)
    contact = catalogue.contact(layout, sensor.inputs == "buttons")
    for pad in pads:
        net = pad_net(pad)
        if sensor.inputs == "ttp223":
            own = {"VCC": LOGIC_SUPPLY, "GND": nets["GND"], "I/O": net, "pad": f"touch {pad.name}"}
            net = circuit.connect(f"TTP223 of {pad.name}", catalogue.TTP223, own, "Pads").net("pad")
        own = ends(net, nets["GND"]) if sensor.inputs == "buttons" else {"1": net}
        circuit.connect(pad_net(pad), contact, own, "Pads")
