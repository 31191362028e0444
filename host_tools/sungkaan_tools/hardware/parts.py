"""The parts list and the power budget. Prices are rough guesses in US dollars, not quotes."""

import itertools
import math
from collections.abc import Iterable
from dataclasses import dataclass

from sungkaan.board import CONTROLLER_MA, DARK_LED_MA, FULL_CHANNEL_MA
from sungkaan_tools.hardware import circuit
from sungkaan_tools.hardware.drawing import Point
from sungkaan_tools.hardware.layers import SPARE_PADS, choose_sheet
from sungkaan_tools.hardware.plan import CONTROLLER_MM, Plan
from sungkaan_tools.hardware.tables import csv_table, markdown_page, markdown_table, plain
from sungkaan_tools.layout.model import Layout

_HEADING = ("Part", "Quantity", "Unit", "Each (USD)", "Cost (USD)", "Substitutes and notes")
_RING_USD = 1.5
_ADAFRUIT_RING_USD = 8.95
_SLACK = 1.3  # on lengths of wire and tape


@dataclass(frozen=True)
class Part:
    name: str
    quantity: int
    each_usd: float
    notes: str
    unit: str = "each"

    @property
    def cost_usd(self) -> float:
        return self.quantity * self.each_usd

    def row(self) -> tuple[object, ...]:
        return self.name, self.quantity, self.unit, f"{self.each_usd:.2f}", f"{self.cost_usd:.2f}", self.notes


def parts_csv(plan: Plan) -> bytes:
    needed, optional = _parts(plan)
    rows = [(*part.row(), "yes") for part in needed] + [(*part.row(), "optional") for part in optional]
    rows.append(("Total, without optional parts", "", "", "", f"{_total_usd(needed):.2f}", "", ""))
    return csv_table((*_HEADING, "Needed"), rows)


def parts_page(plan: Plan) -> bytes:
    layout = plan.layout
    needed, optional = _parts(plan)
    premium_usd = _ring_count(layout) * (_ADAFRUIT_RING_USD - _RING_USD)
    blocks = [
        f"# Parts: {plain(layout.name)}",
        f"**About {_total_usd(needed):.0f} USD**, or {_total_usd(needed) + premium_usd:.0f} USD with "
        "Adafruit's "
        "rings. Prices are rough estimates, without postage or laser time.",
        markdown_table(_HEADING, map(Part.row, needed)),
    ]
    if optional:
        blocks += [
            "## To run from a 5 V supply instead of USB",
            f"About {_total_usd(optional):.0f} USD more.",
            markdown_table(_HEADING, map(Part.row, optional)),
        ]
    return markdown_page(*blocks, "## Power budget", *_power_budget(layout))


def _total_usd(parts: list[Part]) -> float:
    return sum(part.cost_usd for part in parts)


def _ring_count(layout: Layout) -> int:
    return len(layout.rings) + 2  # spares


def _parts(plan: Plan) -> tuple[list[Part], list[Part]]:
    """Those that are needed, and those that are optional."""
    layout = plan.layout
    rest = _wire(plan) + _case(plan)
    if layout.supply != "usb":
        return _electronics(layout) + _supply(layout) + rest, []
    usb = [
        Part(f"F2: resettable fuse, {circuit.USB_FUSE_A:g} A hold", 1, 0.4, "A 1 A slow fuse"),
        Part("JP1: 3-pin header and one shunt", 1, 0.2, "A break-before-make slide switch rated 1 A"),
    ]
    return _electronics(layout) + usb + rest, _supply(layout)


def _electronics(layout: Layout) -> list[Part]:
    leds = "SK6812 RGBW" if "W" in layout.led_order else "WS2812B"
    perfboard = f"Perfboard, {CONTROLLER_MM[0]} x {CONTROLLER_MM[1]} mm, and two 20-pin sockets"
    return [
        Part("Raspberry Pi Pico with headers", 1, 5, "Pico W or Pico 2"),
        Part(
            f"Ring of 12 {leds} LEDs, {layout.ring_mm:g} mm across",
            _ring_count(layout),
            _RING_USD,
            "Two are spares. Adafruit NeoPixel Ring 12, or SK6812. Copies come in 37 and 50 mm: "
            "measure first",
        ),
        Part("MPR121 touch module", len(layout.sensors), 4, "Adafruit's or a copy. It must bring out ADDR"),
        Part("U1: 74AHCT125, DIP-14", 1, 1.5, "Any maker's. Not AHC or HC, for which 3.3 V is too low"),
        Part(f"R1: {circuit.DATA_OHMS} ohm resistor", 1, 0.1, "300 to 500 ohms"),
        Part(f"R2: {circuit.PULL_DOWN_OHMS / 1000:g} kilohm resistor", 1, 0.1, "2.2 to 8.2 kilohms"),
        Part("C2: 100 nF ceramic capacitor", 1, 0.1, "Up to 1 uF"),
        Part("JP2 and JP3: 2-pin header and shunt", 2, 0.15, "A wire held on while you plug in"),
        Part(perfboard, 1, 2, "Stripboard"),
        Part("USB cable, micro-B", 1, 3, "Short, thick, and with data wires"),
    ]


def _supply(layout: Layout) -> list[Part]:
    return [
        Part(
            f"Regulated 5 V supply, {circuit.supply_a(layout):g} A, safety-approved",
            1,
            6 + 2 * circuit.supply_a(layout),
            "More current is fine. Never above 5.3 V",
        ),
        Part("J1: barrel jack, 5.5 x 2.1 mm, on a lead", 1, 1, "A screw terminal"),
        Part(
            f"F1: {circuit.fuse_a(layout):g} A slow fuse and holder",
            1,
            1.5,
            "A resettable fuse that holds as much",
        ),
        Part(f"C1: {circuit.BULK_UF} uF electrolytic capacitor, 10 V", 1, 0.5, "6.3 V or more"),
        Part("D1: 1N5817 Schottky diode", 1, 0.2, "1N5819 or SS14"),
    ]


def _wire(plan: Plan) -> list[Part]:
    def run_mm(points: Iterable[Point]) -> float:
        return sum(itertools.starmap(math.dist, itertools.pairwise(points)))

    def metres(length_mm: float) -> int:
        return math.ceil(length_mm * _SLACK / 1000)

    layout = plan.layout
    chain_mm = run_mm([plan.controller, *(ring.centre for ring in layout.rings)])
    feeds_mm = sum(math.dist(plan.controller, ring.centre) for ring in plan.fed_rings())
    buses_mm = sum(run_mm(plan.bus_route(bus.i2c)) for bus in layout.buses)
    pads_mm = sum(map(plan.pad_wire_mm, layout.pads))
    tape_mm = (len(layout.pads) + SPARE_PADS) * (layout.pad_mm + 5)
    gauge = 22 if layout.budget_ma <= 3000 else 20
    return [
        Part(
            f"Power wire, {gauge} AWG, half red and half black",
            metres(2 * (chain_mm + feeds_mm)),
            0.5,
            "Thicker",
            "m",
        ),
        Part(
            "Signal wire, 26 AWG, several colours", metres(chain_mm + 4 * buses_mm), 0.3, "24 to 28 AWG", "m"
        ),
        Part("Pad wire, 30 AWG", metres(pads_mm), 0.2, "Wire-wrap or enamelled. Not ribbon or shielded", "m"),
        Part(
            "Self-adhesive copper tape, 25 mm wide", metres(tape_mm), 2, "Slug tape, if it takes solder", "m"
        ),
    ]


def _case(plan: Plan) -> list[Part]:
    width_mm, height_mm = choose_sheet(plan.layout)
    size = f"{width_mm:g} x {height_mm:g} mm"
    area_m2 = width_mm * height_mm / 1e6
    screws = len(plan.screws) + 4  # the test piece has four
    return [
        Part(f"Plywood, 3 mm, {size} (base and carrier)", 2, round(25 * area_m2, 1), "MDF or acrylic"),
        Part(
            f"Plywood, 4 mm, {size} (baffle)",
            1,
            round(30 * area_m2, 1),
            "Anything opaque and taller than a ring",
        ),
        Part(
            f"Opal acrylic, 2 mm, {size} (cover)",
            1,
            round(60 * area_m2, 1),
            "Frosted. Never thicker, and never PVC",
        ),
        Part("M3 x 25 mm spacer, threaded at both ends", screws, 0.25, "Four are for the test piece"),
        Part("M3 x 16 mm nylon screw (top)", screws, 0.1, "Steel"),
        Part("M3 x 8 mm screw (base)", screws, 0.05, "Nylon"),
        Part("Rubber foot, taller than a screw head", 4 if screws <= 16 else 8, 0.2, "Felt"),
        Part("Hot glue, foam tape, a cable tie and black acrylic paint", 1, 5, "Paint fills the engraving"),
    ]


def _power_budget(layout: Layout) -> list[str]:
    light_ma = layout.board().light_ma()
    white_ma = layout.leds * len(layout.led_order) * FULL_CHANNEL_MA
    source = "a USB port" if layout.supply == "usb" else f"a {circuit.supply_a(layout):g} A supply"
    rows = [
        ("Pico and sensors", CONTROLLER_MA),
        (f"{layout.leds} dark LEDs at {DARK_LED_MA} mA", layout.leds * DARK_LED_MA),
        ("Left for light", light_ma),
        (f"Budget, from {source}", layout.budget_ma),
    ]
    return [
        markdown_table(("Load", "mA"), rows),
        f"These figures come from the firmware's current model ({FULL_CHANNEL_MA} mA for one colour "
        "of one LED at "
        "full), not from a meter. The firmware dims any frame that would pass the budget. Other "
        "software will not: "
        f"full white would draw about {white_ma / 1000:.0f} A, which is what the fuse is for.",
    ]
