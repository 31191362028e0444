"""The touch pads, and the sensors and buses that read them."""

from dataclasses import dataclass

from sungkaan_tools.layout.panel import Block

RING_ROLES = ("house", "home", "store")
LABELLED_ROLES = ("menu", "undo", "hint")
ADDRESS_STRAPS = {0x5A: "GND", 0x5B: "3V3", 0x5C: "SDA", 0x5D: "SCL"}  # what an MPR121's ADDR is tied to
CHIP_ADDRESSES = {"mpr121": range(0x5A, 0x5E), "mcp23017": range(0x20, 0x28)}
INPUTS = ("buttons", "ttp223")  # on an MCP23017: a button pulls its pin low, and a TTP223 drives it high
# What a finger adds through each, in per cent of the first (docs/touch.md).
COVERS = {"acrylic": 100, "paper": 160}
AUTOMATIC = 0  # as a threshold: the firmware works one out from the pad's capacitance


@dataclass(frozen=True)
class Bus:
    i2c: int
    sda_pin: int
    scl_pin: int


@dataclass(frozen=True)
class Sensor:
    name: str
    i2c: int
    address: int
    inputs: str | None = None  # one of INPUTS, or None for an MPR121

    @property
    def chip(self) -> str:
        """The two chips share no address, so the firmware's table needs only that."""
        return next(chip for chip, addresses in CHIP_ADDRESSES.items() if self.address in addresses)

    @property
    def straps(self) -> dict[str, str]:
        """What each of the chip's address pins is tied to."""
        if self.chip == "mpr121":
            return {"ADDR": ADDRESS_STRAPS[self.address]}
        return {f"A{bit}": "3V3" if self.address >> bit & 1 else "GND" for bit in range(3)}

    @property
    def address_strap(self) -> str:
        """An MPR121's one strap, or an MCP23017's three from A0."""
        return ", ".join(self.straps.values())


@dataclass(frozen=True)
class Pad:
    """A touch pad, seen from above: y points away from player 1. All but the labelled pads have LEDs."""

    name: str
    role: str
    x_mm: float
    y_mm: float
    sensor: Sensor
    channel: int
    threshold: int
    first_led_hour: int = 0
    clockwise: bool = True
    leds: tuple[int, ...] = ()  # its twelve places in the chain, from the one at `first_led_hour`
    lists_its_leds: bool = False
    block: Block | None = None  # its part of a panel

    @property
    def has_ring(self) -> bool:
        return self.role in RING_ROLES

    @property
    def centre(self) -> tuple[float, float]:
        return self.x_mm, self.y_mm
