"""Takes measurements from a board, through the firmware's `probe` module."""

import statistics
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from sungkaan.board import SENSOR_CHANNELS
from sungkaan.drivers import thresholds
from sungkaan_tools.device.install import OLDEST_MICROPYTHON
from sungkaan_tools.device.link import BoardError
from sungkaan_tools.layout import Layout, load_layout
from sungkaan_tools.layout.pads import CHIP_ADDRESSES, LABELLED_ROLES
from sungkaan_tools.support.errors import BadInput

SAMPLES = 40
_SETTLING_SAMPLES = 4
_SUPPLY_V = 3.3
_IN_RANGE = range(4 * 131, 4 * 202)  # the readings that auto-configuration accepts
_FAINTEST_FF = 200  # less than this may be a finger on the next pad
_OPEN_CONTACT = 100  # a contact is given this reading, and 0 when it is closed

# This much must work on any MicroPython, with or without our firmware.
_BASICS = """
import gc, sys
def _crash():
    try:
        with open(_data + "/crash.log", "rb") as file:
            return file.read()
    except OSError:
        return b""
gc.collect()
"""
_OPEN_PROBE = """
from sungkaan import VERSION
from sungkaan.board import Board
from sungkaan.board_table import TABLE
from sungkaan.probe import Probe
_probe = Probe(Board(**TABLE), _data)
"""


class Repl(Protocol):
    def exec(self, source: str) -> str: ...
    def eval(self, expression: str) -> Any: ...


@dataclass
class PadReport:
    """Readings are in the sensor's counts, which fall when a pad is touched."""

    name: str
    sensor: int
    channel: int
    threshold: int
    capacitance_pf: float
    out_of_range: bool
    was_down: bool  # when the firmware was stopped
    dark: list[int]
    lit: list[int]
    stayed_down: bool
    touch_counts: int | None = None  # the deepest fall while the user was touching pads
    is_stated: bool = True  # the layout gives its threshold; otherwise the firmware works one out
    is_contact: bool = False  # a button or a touch module, which has no capacitance to measure
    touch_percent: int = 100  # a finger's signal, against that through acrylic
    number: int = 0  # in the layout's order
    ignored_prompt: bool = False
    answered_instead: str | None = None  # the pad that was felt when this one was asked for

    def fall(self, finger_ff: int) -> int:
        """What such a finger should take off the reading."""
        finger_ff = finger_ff * self.touch_percent // 100
        return thresholds.fall(finger_ff, round(1000 * self.capacitance_pf), self.resting)

    def feels(self, fall: int | None) -> bool:
        """Whether that fall is a touch, even if too weak a one."""
        least = self.threshold if self.is_contact else max(self.noise + 2, self.fall(_FAINTEST_FF))
        return fall is not None and fall > least

    @property
    def resting(self) -> int:
        return round(statistics.median(self.dark))

    @property
    def dark_noise(self) -> int:
        return max(self.dark) - min(self.dark)

    @property
    def lit_noise(self) -> int:
        """Includes any shift that lighting up brings, since the sensor would take that for a touch too."""
        return max(*self.lit, self.resting) - min(*self.lit, self.resting)

    @property
    def noise(self) -> int:
        return max(self.dark_noise, self.lit_noise)


@dataclass
class Report:
    micropython: tuple[int, ...]
    machine: str
    free_bytes: int | None  # None in the simulator
    last_crash: str
    firmware: str | None = None
    firmware_error: str | None = None
    layout: str = ""
    expected: list[tuple[int, int]] = field(default_factory=list)  # (I2C number, address)
    found: list[tuple[int, int]] = field(default_factory=list)
    failing: list[int] = field(default_factory=list)  # sensors that answer a scan but gave no readings
    pads: list[PadReport] = field(default_factory=list)
    rings: int = 0
    touch: int = thresholds.USUAL  # the stored setting, at which the thresholds are given


def chip_at(address: int) -> str | None:
    return next((chip for chip, addresses in CHIP_ADDRESSES.items() if address in addresses), None)


def examine(repl: Repl, layout: Layout | None, data_folder: str = "/data") -> Report:
    """Leaves the probe open, for `watch`, if `Report.firmware` is set."""
    repl.exec(f"_data = {data_folder!r}\n{_BASICS}")
    version, machine, free_bytes, log = repl.eval(
        "(tuple(sys.implementation.version[:3]), getattr(sys.implementation, '_machine', sys.platform), "
        "gc.mem_free(), _crash())"
    )
    report = Report(version, machine, free_bytes, log.decode(errors="replace").rpartition("--- ")[2].strip())
    if version < OLDEST_MICROPYTHON:
        return report
    try:
        repl.exec(_OPEN_PROBE)
    except BoardError as error:
        report.firmware_error = error.traceback.strip().splitlines()[-1]
        return report
    report.firmware = repl.eval("VERSION")
    survey = repl.eval("_probe.survey()")
    report.layout, report.expected, report.found = survey["layout"], list(survey["sensors"]), survey["found"]
    report.rings = len(survey["pad_inputs"]) - len(LABELLED_ROLES)
    report.touch = survey.get("touch", report.touch)  # older firmware does not say
    _measure_pads(repl, report, survey, _pad_names(layout, survey))
    return report


def watch(repl: Repl, report: Report, pads: list[PadReport] | None = None) -> list[tuple[PadReport, int]]:
    """One look at these pads or at all, with the LEDs lit: how far each has fallen. Keeps the deepest."""
    samples = repl.eval("_probe.sample(True, 4)")
    falls = []
    for pad in pads or report.pads:
        read = _contact if pad.is_contact else _reading
        readings = [read(dumps[pad.sensor], pad.channel) for dumps in samples if dumps[pad.sensor]]
        fall = pad.resting - min(readings, default=pad.resting)
        pad.touch_counts = max(pad.touch_counts or 0, fall)
        falls.append((pad, fall))
    return falls


def _measure_pads(repl: Repl, report: Report, survey: dict[str, Any], names: list[str]) -> None:
    dark, lit = (
        repl.eval(f"_probe.sample({lit}, {SAMPLES + _SETTLING_SAMPLES})")[_SETTLING_SAMPLES:]
        for lit in (False, True)
    )
    registers = repl.eval("_probe.registers()")
    dumps = list(zip(*dark, *lit, registers, strict=True))  # by sensor, and then in time
    running = [_is_running(place[1], dumps[index]) for index, place in enumerate(report.expected)]
    report.failing = [
        n for n, place in enumerate(report.expected) if place in report.found and not running[n]
    ]
    for number, (name, sensor_input) in enumerate(zip(names, survey["pad_inputs"], strict=True)):
        sensor, channel = divmod(sensor_input, SENSOR_CHANNELS)
        if not running[sensor]:
            continue
        if chip_at(report.expected[sensor][1]) == "mcp23017":
            pad = _contact_report(name, sensor, channel, dumps[sensor])
        else:
            pad = _copper_report(name, sensor, channel, dumps[sensor], survey)
            pad.is_stated = "stated" not in survey or survey["stated"][number] > 0
            pad.touch_percent = survey.get("touch_percent", pad.touch_percent)
        pad.number = number
        report.pads.append(pad)


def _is_running(address: int, dumps: Sequence[bytes]) -> bool:
    if not all(dumps):
        return False
    if chip_at(address) == "mcp23017":
        return all(dump[:2] == b"\x7f\x7f" for dump in dumps)  # IODIR, as the firmware sets it
    return not any(dump[1] & 0xF0 for dump in dumps) and bool(dumps[-1][0x5E] & 0x0F)


def _copper_report(
    name: str, sensor: int, channel: int, dumps: Sequence[bytes], survey: dict[str, Any]
) -> PadReport:
    readings = [_reading(dump, channel) for dump in dumps]
    middle = statistics.median_low(readings)
    return PadReport(
        name,
        sensor,
        channel,
        threshold=survey["thresholds"][sensor][2 * channel],
        capacitance_pf=_capacitance_pf(dumps[-1], channel, middle),
        out_of_range=_bit(dumps[-1], 2, channel) or middle not in _IN_RANGE,
        was_down=_bit(survey["as_left"][sensor] or bytes(2), 0, channel),
        dark=readings[:SAMPLES],
        lit=readings[SAMPLES:-1],
        stayed_down=all(_bit(dump, 0, channel) for dump in dumps[SAMPLES:]),
    )


def _contact_report(name: str, sensor: int, channel: int, dumps: Sequence[bytes]) -> PadReport:
    readings = [_contact(dump, channel) for dump in dumps]
    return PadReport(
        name,
        sensor,
        channel,
        threshold=_OPEN_CONTACT // 2,
        capacitance_pf=0,
        out_of_range=False,
        was_down=False,
        dark=readings[:SAMPLES],
        lit=readings[SAMPLES:-1],
        stayed_down=not any(readings),
        is_contact=True,
    )


def _pad_names(layout: Layout | None, survey: dict[str, Any]) -> list[str]:
    pads = len(survey["pad_inputs"])
    if layout and len(layout.pads) != pads:
        raise BadInput(f"the board was flashed with layout {survey['layout']!r}, not {layout.name!r}")
    if layout is None and survey["layout"].replace("-", "").isalnum():  # a shipped name, never a path
        try:
            layout = load_layout(survey["layout"])
        except BadInput:
            layout = None
    if layout and len(layout.pads) == pads:
        return [pad.name for pad in layout.pads]
    return [f"ring {ring + 1}" for ring in range(pads - 3)] + ["menu", "undo", "hint"]


def _bit(registers: bytes, address: int, channel: int) -> bool:
    return bool(int.from_bytes(registers[address : address + 2], "little") >> channel & 1)


def _reading(registers: bytes, channel: int) -> int:
    return int.from_bytes(registers[4 + 2 * channel : 6 + 2 * channel], "little") & 0x3FF


def _contact(registers: bytes, channel: int) -> int:
    """From an MCP23017's GPIOA and GPIOB, in which the firmware has made 1 mean touched."""
    port, pin = divmod(channel, SENSOR_CHANNELS // 2)
    return 0 if registers[0x12 + port] >> pin & 1 else _OPEN_CONTACT


def _capacitance_pf(registers: bytes, channel: int, reading: float) -> float:
    """MPR121 data sheet, equation 4, with the charge that auto-configuration chose."""
    current_ua = registers[0x5F + channel] & 0x3F
    time_us = 2.0 ** ((registers[0x6C + channel // 2] >> 4 * (channel & 1) & 7) - 2)
    return 1024 * current_ua * time_us / (max(reading, 1) * _SUPPLY_V)
