"""The parts of a hand-wired circuit. Prices are rough guesses in US dollars, not quotes."""

from dataclasses import replace

from sungkaan.board import SENSOR_CHANNELS
from sungkaan_tools.hardware import stack
from sungkaan_tools.hardware.part import Part, numbered
from sungkaan_tools.layout import pico
from sungkaan_tools.layout.model import Layout, Sensor

RING_LED_USD = 0.125
PANEL_USD = 10  # for 256 LEDs, from a low-cost seller

_SQUEEZE_MM = (2, 7)  # of a spring, at the least and the most


def two_legged(name: str, each_usd: float, notes: str, symbol: str, value: str, *pins: str) -> Part:
    return Part(name, 1, each_usd, notes, legs=2, pins=numbered(*pins or "12"), symbol=symbol, value=value)


def boxed(name: str, each_usd: float, notes: str, value: str, left: str, right: str, legs: int = 0) -> Part:
    """Its pins go by what is printed beside them."""
    pins = {pin: pin for pin in f"{left} {right}".split() if pin != "."}
    return Part(name, 1, each_usd, notes, legs=legs, pins=pins, sides=(left, right), value=value)


def resistor(ohms: int, notes: str = "Within 20%") -> Part:
    value = f"{ohms} Ω" if ohms < 1000 else f"{ohms / 1000:g} kΩ"
    return two_legged(f"{value} resistor", 0.1, notes, "R", value)


PICO_SIDES = " ".join(map(str, range(1, 21))), " ".join(map(str, range(40, 20, -1)))
PICO = replace(
    boxed("Raspberry Pi Pico with headers", 5, "Pico W, Pico 2 or Pico 2 W", "USB at the top", *PICO_SIDES),
    pins=numbered(*pico.HEADER),
)
SHIFTER = replace(
    boxed("74AHCT125, DIP-14", 1.5, "Not AHC or HC, for which 3.3 V is too low", "74AHCT125", "", "", 14),
    pins=numbered("1OE", "1A", "1Y", "2OE", "2A", "2Y", "GND", "3Y", "3A", "3OE", "4Y", "4A", "4OE", "VCC"),
    sides=("1A . 1OE 2OE 2A 3OE 3A 4OE 4A GND", "1Y . . . 2Y 3Y 4Y . . VCC"),
)
CERAMIC = two_legged("100 nF ceramic capacitor", 0.1, "X7R, or any kind for 10 V or more", "C", "100 nF")
SCHOTTKY = two_legged("1N5817 Schottky diode", 0.2, "1N5819 or SS14", "Schottky", "1N5817", "band", "anode")
MOSFET = boxed(
    "P-channel MOSFET, TO-220", 1.5, "At most 50 mΩ at 4.5 V", "P-MOSFET", "source . . . . . gate", "drain", 3
)
NPN = boxed("2N3904 transistor", 0.1, "BC547, whose legs differ", "2N3904", "base . emitter", "collector", 3)
PIEZO = two_legged("Passive piezo sounder", 0.6, "A bare disc. Not a self-driven buzzer", "Piezo", "piezo")
JUMPER = two_legged("2-pin header and shunt", 0.15, "A wire held on while you plug in", "Header", "jumper")
SOURCE_JUMPER = boxed(
    "3-pin header and one shunt", 0.2, "A break-before-make switch for 1 A", "jumper", "1 . . . 3", ". . 2", 3
)
JACK = boxed("Barrel jack, 5.5 x 2.1 mm", 1, "On a lead, or with screws", "5 V in", "", "centre . . sleeve")
TTP223 = boxed("TTP223 touch module", 0.3, "The 15 x 11 mm kind", "TTP223", "VCC GND I/O", "pad")
LEAD = two_legged("Jumper lead, pin to pin", 0.05, "20 cm", "Header", "lead")


def plug(amps: int) -> Part:
    name, notes = f"3-way plug and socket on leads, {amps} A", f"Keyed, and under {stack.RISER_MM} mm across"
    return boxed(name, 0.6, notes, "socket | plug", "data-in . 5V-in . GND-in", "data . 5V . GND")


def lights(layout: Layout) -> Part:
    """A ring, or the panel."""
    kind = "SK6812 RGBW" if "W" in layout.led_order else layout.led_kind.name.upper()
    if panel := layout.panel:
        name = f"Panel of {panel.rows} x {panel.columns} {kind} LEDs, {panel.pitch_mm:g} mm apart"
        notes = "For 5 V, with a 3-way JST-SM lead"
        return boxed(name, round(PANEL_USD * panel.leds / 256, 1), notes, "its DIN lead", "5V DIN GND", "")
    name = f"Ring of {layout.per_ring} {kind} LEDs, {layout.ring_mm:g} mm across"
    notes = "Two are spares. Adafruit's NeoPixel ring, or SK6812. Copies differ in size: measure first"
    ring = boxed(name, RING_LED_USD * layout.per_ring, notes, "", "IN . 5V . GND", "OUT . 5V . GND")
    return replace(ring, quantity=3)


def channel_name(sensor: Sensor, channel: int) -> str:
    """As the module prints it. Six of each MCP23017 port, since GPA7 and GPB7 are outputs only."""
    port, bit = divmod(channel, 6)
    return str(channel) if sensor.chip == "mpr121" else f"GP{'AB'[port]}{bit}"


def module(layout: Layout, sensor: Sensor) -> Part:
    value, straps = f"{sensor.chip.upper()} at 0x{sensor.address:X}", " ".join(sensor.straps)
    channels = " ".join(channel_name(sensor, channel) for channel in range(SENSOR_CHANNELS))
    headers = ", with its header pins fitted" if layout.panel else ""
    if sensor.chip == "mpr121":
        name, notes = f"MPR121 touch module{headers}", "Adafruit's or a copy. It must bring out ADDR"
        return boxed(name, 4, notes, value, f"3V3 GND SDA SCL . {straps}", channels)
    name, notes = f"MCP23017 module{headers}", "With I2C pull-ups. Not the MCP23S17, which is SPI"
    return boxed(name, 3, notes, value, f"3V3 GND SDA SCL . {straps} RESET", channels)


def contact(layout: Layout, is_button: bool) -> Part:
    """What takes a touch from the cover to a wire."""
    low_mm, high_mm = _SQUEEZE_MM
    spring = f"{low_mm} to {high_mm} mm taller than your pits are deep"
    stem = "any height" if layout.panel else "4 mm taller than your pits are deep"
    if layout.build == "plywood":
        gap_mm = stack.spring_gap_mm(stack.BUILDS[layout.build])
        spring = f"{gap_mm + low_mm} to {gap_mm + high_mm} mm tall"
        stem = f"{gap_mm + stack.OPAL.thickness_mm + 2} mm tall"
    if is_button:
        return Part(f"Tactile button, 6 x 6 mm, {stem}", 1, 0.1, "Normally open", pins=numbered("1", "2"))
    if layout.panel:
        return Part("", pins={"1": "copper"})  # cut from the tape, so it has no line of its own
    name = f"Touch spring, up to {stack.spring_mm(layout)} mm across, {spring}"
    notes = "Nickel-plated, as in appliances' touch panels. Any soft spring that takes solder"
    return Part(name, 1 + stack.SPARE_PADS, 0.15, notes, pins={"1": "foot"})
