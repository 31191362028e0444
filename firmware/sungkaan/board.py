"""One physical board, as `sungkaan flash` writes it into `board_table` from a layout file."""

from array import array

from sungkaan.compat import const
from sungkaan.rules import Setup, variant

RING_LEDS = const(12)  # the dots that a pit shows, however many LEDs it has
SENSOR_CHANNELS = const(12)

CONTROLLER_MA = const(50)  # the Pico and the sensors

# The usual LED, a WS2812B.
DARK_LED_MA = const(1)
FULL_CHANNEL_MA = const(20)  # one colour of one LED at 255
LEAST_LIT = const(3)  # a WS2812B-V5 is dark at 1 and 2
USUAL_KIND = (1000 * DARK_LED_MA, 1000 * FULL_CHANNEL_MA, LEAST_LIT, b"\xff\xff\xff")


class Board:
    """A ring is a pit's twelve dots. Pad n belongs to ring n; menu, undo and hint follow the last."""

    def __init__(
        self,
        name: str,
        led_pin: int,
        led_order: str,
        budget_ma: int,
        safe_mode_pin: int,
        self_test_pin: int,
        buses: tuple[tuple[int, int, int], ...],
        sensors: tuple[tuple[int, int], ...],
        pad_inputs: bytes,
        pad_thresholds: bytes,
        ring_turns: bytes,
        house_rings: bytes,
        seatings: tuple[tuple[str, int, bytes], ...],
        piezo_pin: int | None = None,
        led_switch_pin: int | None = None,
        active_high: int = 0,
        catalogue: tuple[tuple[str, ...], tuple[str, ...]] | None = None,
        led_kind: tuple[int, int, int, bytes] = USUAL_KIND,
        leds: int = 0,
        led_places: bytes = b"",
        panel: tuple[int, int, int] | None = None,
        chain_id: str = "",
        touch_percent: int = 100,
        quiet_regulator: bool = False,
    ) -> None:
        self.name = name
        self.led_pin = led_pin
        self.led_switch_pin = led_switch_pin  # high powers the LEDs
        self.piezo_pin = piezo_pin
        self.led_order = led_order  # such as "GRB" or "GRBW"
        # An LED's current when dark and for one colour at 255, its least lit byte, and the bytes of white.
        self.dark_ua, self.full_ua, self.least_lit, self.white = led_kind
        self.quiet_regulator = quiet_regulator
        self.budget_ma = budget_ma  # for the whole board
        self.safe_mode_pin = safe_mode_pin  # both jumpers go to ground
        self.self_test_pin = self_test_pin
        self.buses = buses  # (I2C number, SDA pin, SCL pin)
        self.sensors = sensors  # (I2C number, address)
        self.active_high = active_high  # a bit for each MCP23017 whose inputs go high when touched
        self.pad_inputs = pad_inputs  # for each pad: 12 x its sensor's index + its channel
        self.pad_thresholds = pad_thresholds  # for each pad: a touch's fall in counts; 0 is automatic
        self.touch_percent = touch_percent  # a finger's signal, against that through 2 mm of acrylic
        # For each ring: the hour at which its first LED sits (0 is the zero mark, at the top of the
        # drawings), plus 12 if the LEDs run anticlockwise.
        self.ring_turns = ring_turns
        self.house_rings = house_rings  # every house, in the order in which the menu fills them
        self.seatings = seatings  # (family, size, the ring of each pit of Position.data)
        self.catalogue = catalogue  # its games and their features, so that the menu need not load them all
        self._mirrors: dict[bytes, bytes] = {}
        self.rings = len(ring_turns)
        self.leds = leds or self.rings * RING_LEDS  # in the chain, with those that stay dark
        # Each ring's twelve LEDs, as places in the chain. The table has two bytes for each, low one first.
        self.led_places = array("H", led_places or range(self.rings * RING_LEDS))
        self.panel = panel  # (columns, rows, wiring), as `sungkaan.panel` explains
        self.chain_id = chain_id  # tells one layout's places from another's
        self.menu_pad = self.rings
        self.undo_pad = self.rings + 1
        self.hint_pad = self.rings + 2

    def sizes(self, family: str) -> list[int]:
        """The sizes, in holes or players, at which this board has room for a family of games."""
        return sorted(size for name, size, _ in self.seatings if name == family)

    def has_room(self, setup: Setup) -> bool:
        return setup.size() in self.sizes(setup.family)

    def seating(self, setup: Setup) -> bytes:
        """The ring that shows each pit."""
        for family, size, rings in self.seatings:
            if family == setup.family and size == setup.size():
                return rings if setup.direction == variant(family).direction else self._mirrored(rings, setup)
        unit = setup.variant.size_option
        raise ValueError(f"layout {self.name!r} has no room for {setup.game} with {setup.size()} {unit}")

    def light_ma(self) -> int:
        """What the budget leaves for light."""
        return self.budget_ma - CONTROLLER_MA - (self.leds * self.dark_ua + 999) // 1000

    def light_sum(self) -> int:
        """The most that a frame's bytes may add up to."""
        return max(0, self.light_ma()) * 255_000 // self.full_ua

    def _mirrored(self, rings: bytes, setup: Setup) -> bytes:
        """The same rings, sown the other way round. It is kept, as the menu may ask in every frame."""
        if rings not in self._mirrors:
            row = setup.holes + 1
            seats = [list(rings[start : start + row]) for start in range(0, len(rings), row)]
            if setup.variant.shape == "rows":  # the players stay, and swap homes
                seats[0][-1], seats[1][-1] = seats[1][-1], seats[0][-1]
            else:  # the first player stays, and the turn goes the other way
                seats[1:] = list(reversed(seats[1:]))
            self._mirrors[rings] = b"".join(bytes(seat[-2::-1] + seat[-1:]) for seat in seats)
        return self._mirrors[rings]
