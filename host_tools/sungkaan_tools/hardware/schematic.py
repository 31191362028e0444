"""The wiring diagram. It is laid out from the top left corner, so y is negative until the end."""

from sungkaan.board import SENSOR_CHANNELS
from sungkaan_tools.hardware import circuit
from sungkaan_tools.hardware.drawing import (
    INK,
    Anchor,
    Circle,
    Drawing,
    Point,
    Shape,
    Style,
    Text,
    arrowhead,
    line,
    moved,
    rectangle,
)
from sungkaan_tools.hardware.lettering import size_to_fit
from sungkaan_tools.hardware.plan import Plan
from sungkaan_tools.layout import pico
from sungkaan_tools.layout.model import Bus, Layout, Sensor

# Every wire is also named, so the diagram works in grey too.
POWER = "#c62828"
LOGIC_POWER = "#d9730d"
DATA = "#1b7f3b"
SDA = "#1565c0"
SCL = "#7b3fa0"
QUIET = "#6b6b6b"

_UNUSED = "#9a9a9a"
_WIDTH_MM = 330
_PANEL_X_MM = 104
_SMALL_MM = 2.8
_BODY = Style(INK, "#f3f0e8", 0.4)


class _Panel:
    """A part of the diagram with its own origin, in which y runs down the page."""

    def __init__(self, heading: str, height_mm: float) -> None:
        self.height_mm = height_mm
        self.shapes: list[Shape] = [Text(heading, (0, 0), 4.5, bold=True)]

    def text(
        self, x: float, y: float, text: str, anchor: Anchor = "start", colour: str = INK, room_mm: float = 260
    ) -> None:
        if text:
            self.shapes.append(Text(text, (x, -y - 1), size_to_fit(text, _SMALL_MM, room_mm), anchor, colour))

    def title(self, x: float, y: float, text: str, room_mm: float = 60) -> None:
        self.shapes.append(Text(text, (x, -y - 1.1), size_to_fit(text, 3.2, room_mm), "middle", bold=True))

    def wire(self, colour: str, *points: Point) -> None:
        self.shapes.append(line(Style(colour, width_mm=0.5), *((x, -y) for x, y in points)))

    def joint(self, colour: str, x: float, y: float) -> None:
        self.shapes.append(Circle((x, -y), 0.9, Style(fill=colour)))

    def arrow(self, colour: str, x: float, y: float) -> None:
        self.shapes.append(arrowhead((x, -y), 0, 3, Style(fill=colour)))

    def box(self, left: float, top: float, width: float, height: float, corner: float = 1) -> None:
        self.shapes.append(rectangle((left + width / 2, -top - height / 2), (width, height), _BODY, corner))

    def ground(self, x: float, y: float) -> None:
        self.wire(INK, (x, y), (x, y + 3))
        for step, half in enumerate((2.6, 1.7, 0.7)):
            self.wire(INK, (x - half, y + 3 + step), (x + half, y + 3 + step))

    def rail(self, x: float, y: float) -> None:
        """A wire's end that goes up to the LEDs' 5 V."""
        self.wire(POWER, (x, y), (x, y - 4))
        self.wire(POWER, (x - 2.5, y - 4), (x + 2.5, y - 4))
        self.text(x, y - 6.5, "LED 5V", "middle", POWER)

    def capacitor(self, x: float, y: float, *notes: str) -> None:
        """From a 5 V wire down to ground."""
        self.joint(POWER, x, y)
        self.wire(POWER, (x, y), (x, y + 5))
        for plate in (5, 6.6):
            self.wire(INK, (x - 3, y + plate), (x + 3, y + plate))
        self.ground(x, y + 6.6)
        for row, note in enumerate(notes):
            self.text(x + 5, y + 5 + 3.6 * row, note)

    def schottky(self, x: float, y: float, label: str) -> None:
        self.shapes.append(arrowhead((x, -y), 0, 5, Style(fill=INK)))
        bar = ((-1, -1.8), (-1, -2.8), (0, -2.8), (0, 2.8), (1, 2.8), (1, 1.8))
        self.wire(INK, *((x + dx, y + dy) for dx, dy in bar))
        self.text(x - 2, y - 6, label, "middle")

    def in_line(self, x: float, y: float, label: str, fuse: bool = False) -> None:
        """A resistor or a fuse, over a wire that is already drawn."""
        self.box(x - 5, y - 1.8, 10, 3.6, 0)
        if fuse:
            self.wire(INK, (x - 5, y), (x + 5, y))
        self.text(x, y - 4.5, label, "middle")


def schematic(plan: Plan) -> Drawing:
    layout = plan.layout
    right = [_power(layout), _chain(plan), *(_bus(layout, bus) for bus in layout.buses)]
    shapes: list[Shape] = []
    height_mm = 0.0
    for x_mm, panels in ((10, [_header(layout), _jumpers(layout)]), (_PANEL_X_MM, right)):
        y_mm = 32.0
        for panel in panels:
            shapes += moved(panel.shapes, x_mm, -y_mm)
            y_mm += panel.height_mm
        height_mm = max(height_mm, y_mm)
    title = f"{layout.name}: wiring"
    note = "Simulated, not yet built. All grounds are joined. Wires meet only at a dot."
    page: list[Shape] = [
        rectangle((_WIDTH_MM / 2, -height_mm / 2), (_WIDTH_MM, height_mm), Style(fill="#ffffff")),
        Text(title, (10, -14), size_to_fit(title, 7, _WIDTH_MM - 20), bold=True),
        Text(note, (10, -21), 3.2, colour=QUIET),
    ]
    return Drawing(title, (_WIDTH_MM, height_mm), moved(page + shapes, 0, height_mm))


def _header(layout: Layout) -> _Panel:
    uses = {
        f"GP{layout.led_pin}": ("LED data", DATA),
        "3V3": ("sensors", LOGIC_POWER),
        "VSYS": ("from D1", POWER),
    }
    if layout.supply == "usb":
        uses["VBUS"] = ("to F2", POWER)
    for _, purpose, gpio in circuit.jumpers(layout):
        uses[f"GP{gpio}"] = (purpose, INK)
    for bus in layout.buses:
        uses[f"GP{bus.sda_pin}"] = (f"SDA {bus.i2c}", SDA)
        uses[f"GP{bus.scl_pin}"] = (f"SCL {bus.i2c}", SCL)
    panel = _Panel("Pico, from above", 126)
    panel.box(21, 9, 42, 104, 2)
    panel.box(36, 6, 12, 6)
    panel.text(42, 9, "USB", "middle")
    half = len(pico.HEADER) // 2
    for number, signal in enumerate(pico.HEADER, 1):
        left = number <= half
        y = 14 + 5 * (number - 1 if left else 2 * half - number)
        use, colour = uses.get(signal, ("", INK if signal == "GND" else _UNUSED))
        if left:
            panel.joint(colour, 21, y)
            panel.text(23.5, y, f"{number} {signal}", "start", colour)
            panel.text(18.5, y, use, "end", colour)
        else:
            panel.joint(colour, 63, y)
            panel.text(60.5, y, f"{signal} {number}", "end", colour)
            panel.text(65.5, y, use, "start", colour)
    return panel


def _jumpers(layout: Layout) -> _Panel:
    panel = _Panel("Jumpers, read at power-on", 52)
    for row, (reference, purpose, gpio) in enumerate(circuit.jumpers(layout)):
        y = 15 + 15 * row
        panel.box(32, y - 2.5, 12, 5)
        panel.text(38, y - 5, f"{reference} {purpose}", "middle")
        panel.text(24, y, circuit.pin(gpio), "end")
        panel.text(52, y, f"GND (pin {circuit.ground_near(gpio)})")
        for start, end in ((25, 35), (51, 41)):
            panel.wire(INK, (start, y), (end, y))
            panel.joint(INK, end, y)
    panel.text(0, 40, "Leave both open to play.", colour=QUIET)
    return panel


def _power(layout: Layout) -> _Panel:
    either = layout.supply == "usb"
    panel = _Panel(
        "Power: one USB cable, or a 5 V supply" if either else "Power: a 5 V supply", 82 if either else 64
    )
    panel.box(0, 10, 30, 28)
    panel.title(15, 17, "J1")
    panel.text(15, 22, f"5 V, {circuit.supply_a(layout):g} A supply", "middle")
    panel.text(15, 26, "(optional)" if either else "centre positive", "middle")
    panel.text(28, 14, "+", "end")
    panel.text(28, 34, "\N{MINUS SIGN}", "end")
    panel.wire(INK, (30, 34), (38, 34))
    panel.ground(38, 34)
    panel.text(43, 38, f"and Pico GND (pin {circuit.ground_near('VSYS')})")
    panel.wire(POWER, (30, 14), (178, 14))
    panel.in_line(48, 14, f"F1 {circuit.fuse_a(layout):g} A slow", fuse=True)
    panel.capacitor(68, 14, f"C1 {circuit.BULK_UF} µF, 10 V", "stripe to ground")
    panel.text(64.5, 16.5, "+", "end")
    panel.schottky(148, 14, "D1 1N5817, band to the Pico")
    panel.text(180, 14, f"Pico {circuit.pin('VSYS')}", colour=POWER)
    panel.joint(POWER, 112, 14)
    if either:
        panel.box(132, 29, 8, 22)
        panel.text(136, 26, "JP1", "middle")
        panel.wire(POWER, (112, 14), (112, 33), (136, 33))
        panel.wire(POWER, (136, 40), (178, 40))
        panel.wire(POWER, (30, 53), (112, 53), (112, 47), (136, 47))
        for y, label in ((33, "1 supply"), (40, "2"), (47, "3 USB")):
            panel.joint(POWER, 136, y)
            panel.text(130.5, y - (2.3 if len(label) > 1 else 0), label, "end")
        panel.text(28, 53, f"Pico {circuit.pin('VBUS')}", "end", POWER)
        panel.in_line(68, 53, f"F2 {circuit.USB_FUSE_A:g} A resettable", fuse=True)
        notes = (
            "One shunt on JP1 gives the LEDs one source: 2-3 for USB, 1-2 for the supply. "
            "For USB alone, leave out J1, F1, C1 and D1.",
            "C1 stays on the supply's side of JP1. Its inrush would trip a USB port.",
        )
    else:
        panel.wire(POWER, (112, 14), (112, 40), (178, 40))
        notes = (
            f"USB cannot light this board: leave {circuit.pin('VBUS')} unconnected.",
            "D1 lets you plug in USB, for flashing, with the supply on or off.",
        )
    panel.arrow(POWER, 179, 40)
    panel.text(180, 40, "LED 5V: the rings and U1", colour=POWER)
    for row, note in enumerate(notes):
        panel.text(0, panel.height_mm - 19 + 4.5 * row + (0 if either else 2), note, colour=QUIET)
    return panel


def _chain(plan: Plan) -> _Panel:
    layout = plan.layout
    panel = _Panel(f"LED chain: {len(layout.rings)} rings, {layout.leds} LEDs", 76)
    y = 34
    panel.text(28, y, f"Pico {circuit.pin(layout.led_pin)}", "end", DATA)
    panel.wire(DATA, (30, y), (176, y))
    panel.wire(DATA, (186, y), (196, y))
    panel.joint(DATA, 36, y)
    panel.wire(DATA, (36, y), (36, y + 13))
    panel.box(34.2, y + 3, 3.6, 9, 0)
    panel.ground(36, y + 12)
    panel.text(32, y + 8, f"R2 {circuit.PULL_DOWN_OHMS / 1000:g} kΩ", "end")

    panel.box(48, y - 10, 36, 22)
    panel.title(66, y - 3, "U1 74AHCT125")
    panel.text(49.5, y + 0.8, "2 1A")
    panel.text(82.5, y + 0.8, "1Y 3", "end")
    for x, dy, label in ((66, -7.5, "14 VCC"), (57, 9.5, "1 /1OE"), (75, 9.5, "7 GND")):
        panel.text(x, y + dy, label, "middle")
    panel.ground(57, y + 12)
    panel.ground(75, y + 12)
    panel.wire(POWER, (66, y - 10), (66, y - 20), (90, y - 20))
    panel.joint(POWER, 66, y - 20)
    panel.rail(66, y - 20)
    panel.capacitor(90, y - 20, "C2 100 nF", "at pin 14")
    panel.in_line(103, y, f"R1 {circuit.DATA_OHMS} Ω")
    panel.text(103, y + 5, "at ring 1", "middle")

    for x, place in ((130, 1), (161, 2), (206, len(layout.rings))):
        panel.arrow(DATA, x - 11, y)
        panel.box(x - 11, y - 11, 22, 22, 11)
        panel.title(x, y - 5, f"ring {place}")
        panel.text(x - 9.5, y, "IN")
        panel.text(x + 9.5, y, "OUT", "end")
        panel.text(x, y + 5, layout.rings[place - 1].name, "middle", room_mm=17)
        panel.rail(x, y - 11)
        panel.ground(x, y + 11)
    panel.text(181, y - 0.7, ". . .", "middle", DATA)
    feeds = ", ".join(str(layout.rings.index(ring) + 1) for ring in plan.fed_rings())
    for row, note in enumerate(
        (
            "U1's spare pins: 5, 9 and 12 to ground; 4, 10 and 13 to LED 5V; 6, 8 and 11 open.",
            f"5 V and ground go from ring to ring, with a pair of wires from the controller "
            f"to each of these rings: {feeds}.",
        )
    ):
        panel.text(0, 58 + 4.5 * row, note, colour=QUIET)
    return panel


def _bus(layout: Layout, bus: Bus) -> _Panel:
    sensors = [sensor for sensor in layout.sensors if sensor.i2c == bus.i2c]
    panel = _Panel(f"Touch sensors on I2C {bus.i2c}", 108)
    lines = (
        ("3V3", circuit.pin("3V3"), LOGIC_POWER),
        ("GND", f"GND (pin {circuit.ground_near(bus.sda_pin)})", INK),
        ("SDA", circuit.pin(bus.sda_pin), SDA),
        ("SCL", circuit.pin(bus.scl_pin), SCL),
    )
    lefts = [34 + 46.5 * index for index in range(len(sensors))]
    for sensor, left in zip(sensors, lefts, strict=True):
        _sensor(panel, layout, sensor, left)
    for row, (name, source, colour) in enumerate(lines):
        y = 8 + 4.5 * row
        taps = [left + 4.5 + 8.3 * row for left in lefts]
        panel.text(28, y, f"Pico {source}", "end", colour)
        panel.wire(colour, (30, y), (taps[-1], y))
        for sensor, left, x in zip(sensors, lefts, taps, strict=True):
            panel.wire(colour, (x, y), (x, 31))
            panel.joint(colour, x, y)
            panel.text(x, 33.5, name, "middle")
            if sensor.address_strap == name:
                panel.wire(colour, (x, 27), (left + 38.3, 27), (left + 38.3, 31))
                panel.joint(colour, x, 27)
    note = "Many modules join ADDR to GND with a trace: cut it before you tie ADDR to anything else."
    panel.text(0, 98, note + " IRQ is not used.", colour=QUIET)
    return panel


def _sensor(panel: _Panel, layout: Layout, sensor: Sensor, left: float) -> None:
    panel.box(left, 31, 43.5, 62)
    panel.text(left + 38.3, 33.5, "ADDR", "middle")
    panel.title(left + 21.75, 40, f"MPR121 {sensor.name}: 0x{sensor.address:X}", 40)
    panel.text(left + 21.75, 44, f"ADDR to {sensor.address_strap}", "middle", QUIET)
    names = {pad.channel: pad.name for pad in layout.pads if pad.sensor == sensor}
    for channel in range(SENSOR_CHANNELS):
        y = 49.5 + 3.65 * channel
        colour = INK if channel in names else _UNUSED
        panel.text(left + 9, y, str(channel), "end", colour)
        panel.text(left + 12, y, names.get(channel, "free"), colour=colour, room_mm=30)
