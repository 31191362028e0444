"""The picture: 12 inks a ring, clockwise from its zero mark. An ink is a hue plus a shade from 1 to 31."""

# Viper refuses `-> None`, so its procedures are declared to return an object.
# mypy: disable-error-code="return"

from sungkaan.board import FULL_CHANNEL_MA, RING_LEDS, Board
from sungkaan.compat import const, micropython, ptr8

# Each hue lights its own set of an LED's three colours, so they stay apart however dim they are.
AMBER = const(32)  # one stone
BLUE = const(64)  # ten
WHITE = const(96)  # both: eleven
VIOLET = const(128)  # a hundred, above 129
GREEN = const(160)
CYAN = const(192)
RED = const(224)
_HUES = b"\x00\x00\x00\xff\x58\x00\x00\x00\xff\xa0\xa0\xa0\xb0\x00\xd0\x00\xc0\x00\x00\x90\x90\xff\x00\x00"

FAINT = const(1)
DIM = const(6)
RESTING = const(11)
BRIGHT = const(31)

# Shapes have a bit for each LED. A count's dots always touch, so a broken shape is never mistaken for one.
WHOLE = const(0xFFF)
DASH = const(0x208)
CROSS = const(0x492)
SPOKES = const(0x111)
BEADS = const(0x555)

_EMPTY_INK = const(193)  # CYAN + FAINT
_LIGHT_TENTHS = b"\x05\x09\x0e\x14\x1b\x23"  # of an LED's share of the budget, asleep and at levels 1 to 5


def arc(leds: int) -> int:
    return (1 << leds) - 1


def turned(shape: int, hours: int) -> int:
    hours %= RING_LEDS
    return (shape << hours | shape >> (RING_LEDS - hours)) & WHOLE


def swell(clock_ms: int, period_ms: int, low: int, high: int) -> int:
    """A shade that rises and falls."""
    return low + abs(clock_ms % period_ms * 2 - period_ms) * (high - low) // period_ms


@micropython.viper
def fill(buffer: ptr8, start: int, end: int, value: int) -> object:
    for index in range(start, end):
        buffer[index] = value


@micropython.viper
def _count(pixels: ptr8, ring: int, stones: int, shade: int) -> object:
    # Ones run clockwise from the zero mark and tens anticlockwise, and where they overlap is white.
    ones = stones
    tens_from = 12
    tens_to = 12
    if stones > 12:
        while stones > 129 and ones >= 100:
            ones -= 100
            tens_to -= 1
        tens_from = tens_to
        while ones >= 10:
            ones -= 10
            tens_from -= 1
    for hour in range(12):
        hue = AMBER if hour < ones else 0
        if hour >= tens_to:
            hue = VIOLET
        elif hour >= tens_from:
            hue += BLUE
        pixels[ring * 12 + hour] = hue + shade if hue else 0
    if stones == 0:
        pixels[ring * 12 + 3] = _EMPTY_INK
        pixels[ring * 12 + 9] = _EMPTY_INK


@micropython.viper
def _counts(pixels: object, rings: ptr8, stones: ptr8, shades: ptr8, pits: int) -> object:
    for pit in range(pits):
        if shades[pit]:
            _count(pixels, rings[pit], stones[pit], shades[pit])


@micropython.viper
def _paint(pixels: ptr8, ring: int, shape: int, ink: int, over: int) -> object:
    for index in range(ring * 12, ring * 12 + 12):
        if shape & 1 and (over != 0 or pixels[index] == 0 or pixels[index] == _EMPTY_INK):
            pixels[index] = ink
        shape >>= 1


@micropython.viper
def _spark(pixels: ptr8, ring: int, step: int, ink: int) -> int:
    free = 0
    for index in range(ring * 12, ring * 12 + 12):
        if pixels[index] == 0:
            free += 1
    if free:
        step %= free
        for index in range(ring * 12, ring * 12 + 12):
            if pixels[index] == 0:
                if step == 0:
                    pixels[index] = ink
                step -= 1
    return free


@micropython.viper
def _brighten(pixels: ptr8, ring: int) -> object:
    for index in range(ring * 12, ring * 12 + 12):
        if pixels[index] != 0 and pixels[index] != _EMPTY_INK:
            pixels[index] = pixels[index] | BRIGHT


@micropython.viper
def _mix(palette: ptr8, hues: ptr8, peak: int) -> object:
    for ink in range(32, 256):
        for colour in range(3):
            full = hues[(ink >> 5) * 3 + colour]
            level = (full * peak * (ink & 31) + 3952) // 7905  # 255 x 31
            floor = 2 if ink < BLUE and colour == 0 else 1  # amber needs more red than green
            palette[ink * 3 + colour] = floor if full != 0 and level < floor else level


class Canvas:
    def __init__(self, board: Board, with_palette: bool = True) -> None:
        self.pixels = bytearray(board.rings * RING_LEDS)
        self.palette = bytearray(3 * 256 if with_palette else 0)
        # Levels follow the budget, so that the top one is about where the limiter starts to act.
        self._share = max(10, min(40, board.light_ma() * 255 // FULL_CHANNEL_MA // len(self.pixels)))
        self._light = -1

    def set_light(self, level: int) -> None:
        """1 to 5, or 0 for asleep."""
        if level != self._light:
            self._light = level
            _mix(self.palette, _HUES, self._share * _LIGHT_TENTHS[level] // 10)

    def clear(self) -> None:
        fill(self.pixels, 0, len(self.pixels), 0)

    def count(self, ring: int, stones: int, shade: int) -> None:
        _count(self.pixels, ring, stones, shade)

    def counts(self, rings: bytes, stones: bytearray, shades: bytearray) -> None:
        """Every pit at once. A shade of 0 leaves its ring dark."""
        _counts(self.pixels, rings, stones, shades, len(rings))

    def over(self, ring: int, shape: int, ink: int) -> None:
        _paint(self.pixels, ring, shape, ink, 1)

    def behind(self, ring: int, shape: int, ink: int) -> None:
        """Paint only where nothing is lit, which leaves the count exact."""
        _paint(self.pixels, ring, shape, ink, 0)

    def spark(self, ring: int, step: int, ink: int) -> bool:
        """Light one of the ring's dark LEDs, the next for each step. False if none is dark."""
        return _spark(self.pixels, ring, step, ink) > 0

    def brighten(self, ring: int) -> None:
        _brighten(self.pixels, ring)

    def cross(self, ring: int, shade: int) -> None:
        self.over(ring, WHOLE, 0)
        self.over(ring, CROSS, RED + shade)
