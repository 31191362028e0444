"""Turns TOML into a Layout, checking each entry by itself. `checks` looks at how they go together."""

import math
from typing import Any

from sungkaan.board import SENSOR_CHANNELS
from sungkaan_tools.layout import chain, pico
from sungkaan_tools.layout.as_typed import read_toml
from sungkaan_tools.layout.entry import Entry, not_a_number, quoted
from sungkaan_tools.layout.model import BUILDS, KERF_MM, RING_MM, Layout
from sungkaan_tools.layout.pads import (
    AUTOMATIC,
    CHIP_ADDRESSES,
    COVERS,
    INPUTS,
    LABELLED_ROLES,
    RING_ROLES,
    Bus,
    Pad,
    Sensor,
)
from sungkaan_tools.layout.panel import Panel
from sungkaan_tools.support.errors import BadInput

FORMAT = 1
RING_RANGE_MM = (25, 100)
KERF_RANGE_MM = (0, 1)
SHEET_RANGE_MM = (50, 6000)
_LONGEST_MM = 3000
_MOST_MA = 5000  # what a barrel jack and the parts list's wire carry
_TOP_KEYS = ("format", "name", "build", "outline", "power", "leds", "sound", "jumpers", "touch", "pads")
_PAD_KEYS = ("name", "x_mm", "y_mm", "sensor", "channel", "threshold")
_COMMON_RINGS_MM = {12: RING_MM, 16: 44.5, 24: 65.5}  # Adafruit's


def parse(source: str) -> Layout:
    document, source = read_toml(source)
    _refuse_a_newer_format(document)
    top = Entry("", document, _TOP_KEYS)
    if type(version := top.value("format")) is not int or version != FORMAT:
        top.refuse(f"format must be {FORMAT}, not {not_a_number(version)}")
    outline = top.table("outline", ("width_mm", "height_mm", "corner_mm", "sheet_mm", "kerf_mm"))
    power = top.table("power", ("supply", "budget_ma", "quiet_regulator"))
    leds = top.table("leds", ("pin", "switch_pin", "order", "panel", *chain.KIND_KEYS, *chain.RING_KEYS))
    jumpers = top.table("jumpers", ("safe_mode_pin", "self_test_pin"))
    touch = top.table("touch", ("pad_mm", "cover", "threshold", "buses", "sensors"))
    width_mm = outline.number("width_mm", 50, _LONGEST_MM)
    height_mm = outline.number("height_mm", 50, _LONGEST_MM)
    sensors = tuple(
        map(_sensor, touch.tables("sensors", "sensor", ("name", "chip", "inputs", "i2c", "address")))
    )
    panel, per_ring = chain.panel(leds), chain.per_ring(leds)
    return Layout(
        name=top.text("name"),
        width_mm=width_mm,
        height_mm=height_mm,
        corner_mm=outline.number("corner_mm", 0, min(width_mm, height_mm) / 2, 0),
        sheet_mm=_sheet(outline),
        ring_mm=leds.number("ring_mm", *RING_RANGE_MM, _usual_ring_mm(per_ring)),
        pad_mm=touch.number("pad_mm", 8, 20, 18),
        supply=power.choice("supply", ("usb", "5v")),
        budget_ma=power.whole("budget_ma", 1, _MOST_MA),
        led_pin=_gpio(leds, "pin"),
        led_order=_led_order(leds),
        safe_mode_pin=_gpio(jumpers, "safe_mode_pin"),
        self_test_pin=_gpio(jumpers, "self_test_pin"),
        buses=tuple(map(_bus, touch.tables("buses", "bus", ("i2c", "sda_pin", "scl_pin")))),
        sensors=sensors,
        pads=_pads(top.table("pads", ("rings", *LABELLED_ROLES)), leds, touch, sensors, panel),
        source=source,
        kerf_mm=outline.number("kerf_mm", *KERF_RANGE_MM, KERF_MM),
        build=top.choice("build", BUILDS, "cardboard" if panel else BUILDS[0]),
        piezo_pin=_gpio(top.table("sound", ("pin",)), "pin") if "sound" in top else None,
        led_switch_pin=_gpio(leds, "switch_pin") if "switch_pin" in leds else None,
        led_kind=chain.led_kind(leds),
        per_ring=per_ring,
        stated_leds=leds.whole("count", 1, chain.MOST_LEDS) if "count" in leds else None,
        panel=panel,
        cover=touch.choice("cover", tuple(COVERS), "paper" if panel else "acrylic"),
        quiet_regulator=power.flag("quiet_regulator", False),
    )


def _usual_ring_mm(per_ring: int) -> float:
    """Other rings have their LEDs some 7.6 mm apart too."""
    return _COMMON_RINGS_MM.get(per_ring, min(round(7.6 * per_ring / math.pi + 7), RING_RANGE_MM[1]))


def _refuse_a_newer_format(document: dict[str, Any]) -> None:
    # Before anything else, since a newer format will have keys that look misspelt.
    if type(version := document.get("format")) is int and version > FORMAT:
        raise BadInput(
            f"format {quoted(version)} is newer than this sungkaan reads ({FORMAT}); update sungkaan"
        )


def _sheet(outline: Entry) -> tuple[float, float] | None:
    if "sheet_mm" not in outline:
        return None
    sides = outline.value("sheet_mm")
    if not isinstance(sides, list) or len(sides) != 2:
        outline.refuse(f"sheet_mm must be a width and a height, such as [600, 300], not {quoted(sides)}")
    sheet = Entry("[outline] sheet_mm", {"width": sides[0], "height": sides[1]}, ("width", "height"))
    return sheet.number("width", *SHEET_RANGE_MM), sheet.number("height", *SHEET_RANGE_MM)


def _gpio(entry: Entry, key: str) -> int:
    gpio = entry.value(key)
    if type(gpio) is not int or gpio not in pico.GPIOS:
        entry.refuse(
            f"{key} must be a GPIO number on the Pico's header (0 to 22 or 26 to 28), not "
            f"{not_a_number(gpio)}"
        )
    return gpio


def _led_order(leds: Entry) -> str:
    order = leds.text("order", "GRB").upper()
    if sorted(order) not in (sorted("RGB"), sorted("RGBW")):
        leds.refuse(f"order must hold R, G and B once each, and W if the LEDs have it, not {order!r}")
    return order


def _bus(entry: Entry) -> Bus:
    bus = Bus(entry.whole("i2c", 0, 1), _gpio(entry, "sda_pin"), _gpio(entry, "scl_pin"))
    for line, gpio in (("sda", bus.sda_pin), ("scl", bus.scl_pin)):
        if gpio not in (possible := pico.i2c_gpios(bus.i2c, line)):
            entry.refuse(f"{line}_pin of I2C {bus.i2c} must be one of {str(possible)[1:-1]}, not {gpio}")
    return bus


def _sensor(entry: Entry) -> Sensor:
    chip = entry.choice("chip", tuple(CHIP_ADDRESSES), "mpr121")
    address, possible = entry.value("address"), CHIP_ADDRESSES[chip]
    if type(address) is not int or address not in possible:
        shown = f"0x{address:X}" if type(address) is int and 0 <= address <= 255 else not_a_number(address)
        others = [other for other, addresses in CHIP_ADDRESSES.items() if address in tuple(addresses)]
        advice = f'; that address needs chip = "{others[0]}"' if others and type(address) is int else ""
        entry.refuse(
            f"address must be 0x{possible[0]:X} to 0x{possible[-1]:X} for an {chip.upper()}, "
            f"not {shown}{advice}"
        )
    if chip == "mpr121" and "inputs" in entry:
        entry.refuse('inputs is for chip = "mcp23017"; an MPR121 senses its pads itself')
    inputs = None if chip == "mpr121" else entry.choice("inputs", INPUTS, INPUTS[0])
    return Sensor(entry.text("name"), entry.whole("i2c", 0, 1), address, inputs)


def _pads(
    pads: Entry, leds: Entry, touch: Entry, sensors: tuple[Sensor, ...], panel: Panel | None
) -> tuple[Pad, ...]:
    threshold = _threshold(touch, AUTOMATIC)
    by_name = {sensor.name: sensor for sensor in sensors}
    if len(by_name) < len(sensors):
        twice = next(sensor for sensor in sensors if by_name[sensor.name] is not sensor)
        raise BadInput(f"two sensors are called {twice.name!r}")
    found = []
    for index, entry in enumerate(pads.tables("rings", "ring", ("role", *_PAD_KEYS, *chain.PIT_KEYS))):
        ring = _pad(entry, entry.text("name"), entry.choice("role", RING_ROLES), threshold, by_name)
        found.append(chain.lit(ring, index, entry, leds, panel))
    for role in LABELLED_ROLES:
        entry = Entry(f"pad {role!r}", pads.value(role), _PAD_KEYS)
        found.append(_pad(entry, entry.text("name", role), role, threshold, by_name))
    return tuple(found)


def _pad(entry: Entry, name: str, role: str, threshold: int, by_name: dict[str, Sensor]) -> Pad:
    if (sensor := entry.text("sensor")) not in by_name:
        entry.refuse(f"sensor must be {' or '.join(map(repr, by_name))}, not {sensor!r}")
    if by_name[sensor].inputs:
        if "threshold" in entry:
            entry.refuse(f"takes no threshold, as sensor {sensor!r} reads only on and off")
        threshold = AUTOMATIC
    return Pad(
        name=name,
        role=role,
        x_mm=entry.number("x_mm", -_LONGEST_MM, _LONGEST_MM),
        y_mm=entry.number("y_mm", -_LONGEST_MM, _LONGEST_MM),
        sensor=by_name[sensor],
        channel=entry.whole("channel", 0, SENSOR_CHANNELS - 1),
        threshold=_threshold(entry, threshold),
    )


def _threshold(entry: Entry, default: int) -> int:
    if "threshold" not in entry:
        return default
    return entry.whole("threshold", 2, 255)  # at 1, no lower level would be left for the release
