"""The board as it was built: its sensors, and which wire goes where."""

from sungkaan.board import RING_LEDS, SENSOR_CHANNELS, Board
from sungkaan.compat import TYPE_CHECKING
from sungkaan.rng import Random
from sungkaan_sim import mcp23017
from sungkaan_sim.mcp23017 import Mcp23017
from sungkaan_sim.mpr121 import BARE_PIN_FF, FINGER_FF, Mpr121

if TYPE_CHECKING:
    from typing import TypeAlias

    Device: TypeAlias = Mpr121 | Mcp23017

# What a hand adds through 2 mm of acrylic, worked out from the geometry, in femtofarads.
FIRM_FINGER_FF = 2300
ADULTS_FINGER_FF = 1100  # the least
LIGHT_FINGER_FF = 600
CHILDS_FINGER_FF = 400
HOVER_FF = 270  # a finger 2 mm above the cover
PALM_FF = 240  # 5 mm above it

# Through paper, or on bare copper. A square centimetre of finger on one sheet is some 20 pF, and the body
# behind it about 100.
PAPER_FINGER_FF = (1000, 100_000)
PAPER_HOVER_FF = 450  # 2 mm above the sheet
_PAPER_TREMBLE_PERCENT = 10
_PAPER_PAD_FF = (18_000, 30_000)  # on jumper leads

# A finger adds a twentieth as much to the pads on either side, through the air. That stops growing at
# contact: the chip grounds a touched pad while it measures the others (AN3889).
_NEIGHBOURS_SHARE = 20
_MOST_THROUGH_AIR_FF = 5000
_BRISK_MS = 15  # a quick finger's last few millimetres
_TOUCH_MS = 64  # such a finger, the sensor's filters, and then a frame
_READY_MS = 450


class Pads:
    """The sensors with their pads on. A hand only ever changes a capacitance, or closes a contact.

    Each pad's size is drawn from the range `pad_ff`, and each touch's from `finger_ff`. Every reading wanders
    by up to `noise_counts` either way, and a finger takes `travel_ms` to arrive and to leave. The ranges
    that are not given suit the board's cover.
    """

    def __init__(
        self,
        board: Board,
        pad_ff: tuple[int, int] | None = None,
        noise_counts: int = 0,
        finger_ff: tuple[int, int] | None = None,
        travel_ms: int = _BRISK_MS,
        seed: int = 0,
    ) -> None:
        self._inputs = board.pad_inputs
        self._random = Random(seed)
        is_paper = board.touch_percent > 100
        pad_ff = pad_ff or (_PAPER_PAD_FF if is_paper else (15_000, 18_000))
        self._finger_range = finger_ff or (PAPER_FINGER_FF if is_paper else (FINGER_FF, FINGER_FF))
        self._travel_us = 1000 * travel_ms
        self._fingers = [0] * len(self._inputs)
        self._palms = [0] * len(self._inputs)
        self._cut: set[int] = set()
        self.sensors: list[Device] = []
        for index, (_, address) in enumerate(board.sensors):
            wired = [index * SENSOR_CHANNELS + n in list(self._inputs) for n in range(SENSOR_CHANNELS)]
            if address in mcp23017.ADDRESSES:
                self.sensors.append(Mcp23017(wired, bool(board.active_high >> index & 1)))
                continue
            sensor = Mpr121(seed * len(board.sensors) + index)
            sensor.pad_ff = [self._draw(pad_ff) if has_pad else BARE_PIN_FF for has_pad in wired]
            sensor.noise_counts = [noise_counts] * SENSOR_CHANNELS
            sensor.tremble_percent = _PAPER_TREMBLE_PERCENT * is_paper
            self.sensors.append(sensor)
        # How long a person must hold a tap and wait for its answer, and must wait after power-on.
        self.touch_ms = _TOUCH_MS + max(0, travel_ms - _BRISK_MS)
        self.ready_ms = _READY_MS
        if board.active_high:
            self.touch_ms = max(self.touch_ms, mcp23017.TTP223_WAKING_MS + 36)
            self.ready_ms = mcp23017.TTP223_SETTLING_MS + 50

    def locate(self, pad: int) -> "tuple[Device, int]":
        """The pad's sensor and channel."""
        return self.sensors[self._inputs[pad] // SENSOR_CHANNELS], self._inputs[pad] % SENSOR_CHANNELS

    def press(self, pad: int, finger_ff: int | None = None) -> None:
        """Start a finger towards the pad, or with 0 away from it. Its neighbours are those in the list."""
        self._fingers[pad] = self._draw(self._finger_range) if finger_ff is None else finger_ff
        for near in range(max(0, pad - 1), min(len(self._inputs), pad + 2)):
            self._couple(near)

    def shade(self, pad: int, palm_ff: int = PALM_FF) -> None:
        """Hold a palm above the pad, or with 0 take it away."""
        self._palms[pad] = palm_ff
        self._couple(pad)

    def cut_wire(self, pad: int) -> None:
        sensor, channel = self.locate(pad)
        sensor.cut_wire(channel)
        self._cut.add(pad)
        self._couple(pad)

    def _couple(self, pad: int) -> None:
        fingers = self._fingers
        before = fingers[pad - 1] if pad > 0 else 0
        after = fingers[pad + 1] if pad + 1 < len(fingers) else 0
        beside = min(before, _MOST_THROUGH_AIR_FF) + min(after, _MOST_THROUGH_AIR_FF)
        added_ff = fingers[pad] + self._palms[pad] + beside // _NEIGHBOURS_SHARE
        sensor = self.sensors[self._inputs[pad] // SENSOR_CHANNELS]
        channel = self._inputs[pad] % SENSOR_CHANNELS
        sensor.move_finger(channel, 0 if pad in self._cut else added_ff, self._travel_us)

    def _draw(self, between: tuple[int, int]) -> int:
        return between[0] + self._random.below(between[1] - between[0] + 1)


def ring_colours(board: Board, frame: bytes, ring: int) -> list[tuple[int, int, int]]:
    """The (red, green, blue) that an onlooker sees at each hour of a ring, clockwise from its zero mark."""
    order = board.led_order
    red, green, blue = (order.index(colour) for colour in "RGB")
    anticlockwise, first_hour = divmod(board.ring_turns[ring], RING_LEDS)
    colours = []
    for hour in range(RING_LEDS):
        led = (first_hour - hour if anticlockwise else hour - first_hour) % RING_LEDS
        start = board.led_places[ring * RING_LEDS + led] * len(order)
        colours.append((frame[start + red], frame[start + green], frame[start + blue]))
    return colours
