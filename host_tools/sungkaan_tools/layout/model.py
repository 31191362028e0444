"""A board as its layout file describes it, and the table that the firmware gets from it."""

import math
import struct
import zlib
from dataclasses import dataclass, field
from typing import Any

from sungkaan.board import RING_LEDS, SENSOR_CHANNELS, USUAL_KIND, Board
from sungkaan.screens.menu_items import survey
from sungkaan_tools.layout.led_kinds import WS2812B, LedKind
from sungkaan_tools.layout.pads import ADDRESS_STRAPS, COVERS, LABELLED_ROLES, RING_ROLES, Bus, Pad, Sensor
from sungkaan_tools.layout.panel import Panel
from sungkaan_tools.layout.seating import house_rings, seatings

__all__ = ["ADDRESS_STRAPS", "LABELLED_ROLES", "RING_ROLES", "Bus", "Layout", "Pad", "Sensor"]

# Hand-wired in cut layers or in a carved board, on a circuit board, or a panel under a printed sheet.
BUILDS = ("plywood", "wooden", "pcb", "cardboard")
KERF_MM = 0.15  # the width that a laser burns away
USB_MA = 500
RING_MM = 36.8  # Adafruit's 12-LED ring, and the smaller of the two common copies
SHEET_MARGIN_MM = 5  # kept clear all round a sheet


@dataclass(frozen=True)
class Layout:
    """The outline is a rounded rectangle centred on the origin. Every ring's zero mark points to +y."""

    name: str
    width_mm: float
    height_mm: float
    corner_mm: float
    sheet_mm: tuple[float, float] | None
    ring_mm: float
    pad_mm: float
    supply: str  # "usb" or "5v"
    budget_ma: int
    led_pin: int
    led_order: str
    safe_mode_pin: int
    self_test_pin: int
    buses: tuple[Bus, ...]
    sensors: tuple[Sensor, ...]
    pads: tuple[Pad, ...]  # in the firmware's order: the rings as listed, then menu, undo and hint
    source: str = field(compare=False, repr=False)  # the TOML text
    build: str = BUILDS[0]
    piezo_pin: int | None = None
    led_switch_pin: int | None = None  # high powers the LEDs
    kerf_mm: float = KERF_MM
    led_kind: LedKind = WS2812B
    per_ring: int = RING_LEDS
    stated_leds: int | None = None
    panel: Panel | None = None
    cover: str = "acrylic"
    quiet_regulator: bool = False

    @property
    def rings(self) -> tuple[Pad, ...]:
        return self.pads[: -len(LABELLED_ROLES)]

    @property
    def leds(self) -> int:
        """All that are in the chain, with those that stay dark."""
        if self.panel:
            return self.panel.leds
        return self.stated_leds or max(len(self.rings) * self.per_ring, 1 + max(self._places()))

    @property
    def has_plain_chain(self) -> bool:
        """Whether it is rings of twelve, one after another, and nothing else."""
        return not self.panel and self._places() == list(range(self.leds))

    def diameter_mm(self, pad: Pad) -> float:
        """The room that the pad takes, with its ring if it lies in one."""
        return self.ring_mm if pad.has_ring and not self.panel else self.pad_mm

    def edge_distance_mm(self, x_mm: float, y_mm: float) -> float:
        """How far inside the outline the point lies; negative outside."""
        dx = abs(x_mm) - (self.width_mm / 2 - self.corner_mm)
        dy = abs(y_mm) - (self.height_mm / 2 - self.corner_mm)
        return self.corner_mm - math.hypot(max(dx, 0), max(dy, 0)) - min(max(dx, dy), 0)

    def fits(self, sheet_mm: tuple[float, float]) -> bool:
        """Whether the outline can be cut from the sheet, either way round."""
        sides = zip(sorted((self.width_mm, self.height_mm)), sorted(sheet_mm), strict=True)
        return all(side + 2 * SHEET_MARGIN_MM <= room for side, room in sides)

    def least_light_ma(self) -> int:
        """Every dot with one colour at 3. The limiter cannot go lower, as it keeps lit LEDs lit."""
        dots = len(self.rings) * RING_LEDS
        return math.ceil(dots * len(self.led_order) * self.led_kind.full_ma / 255)

    def pin_uses(self) -> list[tuple[int, str]]:
        """Each GPIO, with the entry that claims it."""
        uses = [
            (self.led_pin, "leds.pin"),
            (self.safe_mode_pin, "jumpers.safe_mode_pin"),
            (self.self_test_pin, "jumpers.self_test_pin"),
        ]
        for bus in self.buses:
            uses += [(bus.sda_pin, f"sda_pin of bus {bus.i2c}"), (bus.scl_pin, f"scl_pin of bus {bus.i2c}")]
        optional = ((self.piezo_pin, "sound.pin"), (self.led_switch_pin, "leds.switch_pin"))
        return uses + [(gpio, use) for gpio, use in optional if gpio is not None]

    def table(self) -> dict[str, Any]:
        """The keyword arguments of `sungkaan.board.Board`, as plain literals."""
        active_high = sum(1 << index for index, s in enumerate(self.sensors) if s.inputs == "ttp223")
        optional = {
            "piezo_pin": self.piezo_pin,
            "led_switch_pin": self.led_switch_pin,
            "active_high": active_high or None,
            "led_kind": None if self.led_kind.table() == USUAL_KIND else self.led_kind.table(),
            "touch_percent": None if self.cover == "acrylic" else COVERS[self.cover],
            "quiet_regulator": self.quiet_regulator or None,
            **({} if self.has_plain_chain else self._chain()),
        }
        table: dict[str, Any] = {
            "name": self.name,
            "led_pin": self.led_pin,
            "led_order": self.led_order,
            "budget_ma": self.budget_ma,
            "safe_mode_pin": self.safe_mode_pin,
            "self_test_pin": self.self_test_pin,
            "buses": tuple((bus.i2c, bus.sda_pin, bus.scl_pin) for bus in self.buses),
            "sensors": tuple((sensor.i2c, sensor.address) for sensor in self.sensors),
            "pad_inputs": bytes(
                SENSOR_CHANNELS * self.sensors.index(pad.sensor) + pad.channel for pad in self.pads
            ),
            "pad_thresholds": bytes(pad.threshold for pad in self.pads),
            "ring_turns": bytes(
                ring.first_led_hour + (0 if ring.clockwise else RING_LEDS) for ring in self.rings
            ),
            "house_rings": house_rings(self.rings),
            "seatings": seatings(self.rings),
            **{key: value for key, value in optional.items() if value is not None},
        }
        return {**table, "catalogue": survey(Board(**table))}

    def board(self) -> Board:
        return Board(**self.table())

    def table_source(self) -> str:
        """The module `board_table`. Escaped to ASCII, so no text in a layout can become code."""
        entries = "".join(f"    {key!a}: {value!a},\n" for key, value in self.table().items())
        head = "# Generated from a layout file. Edit that, and flash again.\n# fmt: off\n"
        return f"{head}TABLE = {{\n{entries}}}\n"

    def _places(self) -> list[int]:
        return [place for ring in self.rings for place in ring.leds]

    def _chain(self) -> dict[str, Any]:
        places, panel = self._places(), self.panel
        chain = {
            "leds": self.leds,
            "led_places": struct.pack(f"<{len(places)}H", *places),
            "panel": panel and (panel.columns, panel.rows, panel.wiring),
        }
        return chain | {"chain_id": f"{zlib.crc32(repr(chain).encode()):08x}"}
