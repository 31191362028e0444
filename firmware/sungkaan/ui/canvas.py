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
_HUES = const(b"\0\0\0\xff\x58\0\0\0\xff\xa0\xa0\xa0\xb0\0\xd0\0\xc0\0\0\x90\x90\xff\0\0")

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

_BEHIND = const(0)
_OVER = const(1)
_BRIGHTEN = const(2)
_EMPTY_INK = const(193)  # CYAN + FAINT
# Of an LED's share of the budget, asleep and at levels 1 to 5.
_LIGHT_TENTHS = const((5, 9, 14, 20, 27, 35))


def arc(leds: int) -> int:
    return (1 << leds) - 1


def turned(shape: int, hours: int) -> int:
    hours %= RING_LEDS
    return (shape << hours | shape >> (RING_LEDS - hours)) & WHOLE


def swell(clock_ms: int, period_ms: int, low: int, high: int) -> int:
    """A shade that rises and falls."""
    return low + abs(clock_ms % period_ms * 2 - period_ms) * (high - low) // period_ms


# Viper code lives on the heap, and `while` compiles to less of it than `for`.
@micropython.viper
def fill(buffer: ptr8, start: int, end: int, value: int) -> object:
    while start < end:
        buffer[start] = value
        start += 1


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
    ring *= 12
    hour = 0
    while hour < 12:
        hue = AMBER if hour < ones else 0
        if hour >= tens_to:
            hue = VIOLET
        elif hour >= tens_from:
            hue += BLUE
        pixels[ring + hour] = hue + shade if hue else 0
        hour += 1
    if stones == 0:
        pixels[ring + 3] = pixels[ring + 9] = _EMPTY_INK


@micropython.viper
def _counts(pixels: object, rings: ptr8, stones: ptr8, shades: ptr8, pit: int) -> object:
    while pit:
        pit -= 1
        if shades[pit]:
            _count(pixels, rings[pit], stones[pit], shades[pit])


@micropython.viper
def _paint(pixels: ptr8, index: int, shape: int, ink: int, manner: int) -> object:
    while shape:
        if shape & 1:
            old = pixels[index]
            if old == 0 or old == _EMPTY_INK:
                if manner != _BRIGHTEN:
                    pixels[index] = ink
            elif manner != _BEHIND:
                pixels[index] = ink if manner == _OVER else old | ink
        index += 1
        shape >>= 1


@micropython.viper
def _mix(palette: ptr8, hues: ptr8, peak: int) -> object:
    index = 3 * AMBER
    while index < 3 * 256:
        ink = index // 3
        colour = index - 3 * ink
        level = hues[(ink >> 5) * 3 + colour]
        if level:
            level = (level * peak * (ink & 31) + 3952) // 7905  # 255 x 31
            floor = 2 if ink < BLUE and colour == 0 else 1  # amber needs more red than green
            palette[index] = floor if level < floor else level
        index += 1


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
        _paint(self.pixels, ring * 12, shape & WHOLE, ink, _OVER)

    def behind(self, ring: int, shape: int, ink: int) -> None:
        """Paint only where nothing is lit, which leaves the count exact."""
        _paint(self.pixels, ring * 12, shape & WHOLE, ink, _BEHIND)

    def spark(self, ring: int, step: int, ink: int) -> bool:
        """Light one of the ring's dark LEDs, the next for each step. False if none is dark."""
        index = ring * 12
        dark = self.pixels.count(b"\0", index, index + 12)
        if dark:
            for _ in range(step % dark + 1):
                index = self.pixels.find(b"\0", index) + 1
            self.pixels[index - 1] = ink
        return dark > 0

    def brighten(self, ring: int) -> None:
        _paint(self.pixels, ring * 12, WHOLE, BRIGHT, _BRIGHTEN)

    def cross(self, ring: int, shade: int) -> None:
        self.over(ring, WHOLE, 0)
        self.over(ring, CROSS, RED + shade)
