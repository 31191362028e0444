"""The picture: an ink for each LED of each ring, clockwise from its zero mark.

An ink is a hue plus a shade from 1 to 31. docs/light.md gives the reasons for the numbers here.
"""

# Viper refuses `-> None`, so its procedures are declared to return an object.
# mypy: disable-error-code="return"

from sungkaan.board import RING_LEDS, Board
from sungkaan.compat import const, micropython, ptr8
from sungkaan.drivers.ws2812_limit import LEAST_READABLE

assert RING_LEDS == 12, "the coins and the shapes are drawn for a clock face"

# Each hue lights its own set of an LED's three colours, so they stay apart however dim they are.
# The first four are the coins of a count. Signs use the rest, which the limiter dims first.
AMBER = const(32)  # one stone
BLUE = const(64)  # ten
WHITE = const(96)  # five
VIOLET = const(128)  # fifty
GREEN = const(160)
CYAN = const(192)
RED = const(224)
# Red, green and blue, in 32nds. Any less green, and a WS2812B-V5 would show amber as red.
# Violet is half as bright again, since some eyes take its hue for blue or amber.
_HUES = const(b"\0\0\0\x20\x0f\0\0\0\x20\x20\x20\x20\x30\0\x30\0\x20\0\0\x20\x20\x20\0\0")

FAINT = const(1)
DIM = const(6)
RESTING = const(11)
BRIGHT = const(31)

# Shapes have a bit for each LED. Small coins always touch, so a broken shape is never mistaken for them.
WHOLE = const(0xFFF)
DASH = const(0x208)
CROSS = const(0x492)
SPOKES = const(0x111)
BEADS = const(0x555)

_BEHIND = const(0)
_OVER = const(1)
_BRIGHTEN = const(2)
_EMPTY_INK = const(193)  # CYAN + FAINT

_FIRST_WITH_FIFTY = const(89)  # twelve smaller coins make every count below this
_TOO_MANY_COINS = const(249)  # the one count that needs thirteen. It is drawn as three pairs of fifties.

# A resting dot's strongest colour, asleep and at levels 1 to 5: a percentage of the top one, and its least.
_LIGHT_PERCENT = const((10, 17, 27, 42, 65, 100))
_LEAST_PEAKS = const((5, 7, 9, 12, 16, 21))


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
def _add_fifties(pixels: ptr8, start: int, at: int, end: int, fifties: int, ink: int) -> object:
    """Into the dark LEDs from `at` to `end`, where the small coins stop and the tens start.

    Some eyes take violet for blue, so each fifty stands alone, after a dark LED or a small coin.
    """
    if end - at > 2 * fifties + 1:
        end -= 1  # a wider gap, lest a lone ten pass for one more fifty
    while fifties:
        if end - at > fifties:
            end -= 1
        elif at > start:
            at -= 1
            end -= 1
            pixels[end] = pixels[at]
        end -= 1
        pixels[end] = ink
        fifties -= 1


@micropython.viper
def _count(picture: object, ring: int, stones: int, shade: int) -> object:
    """Five and ones run clockwise from the zero mark, and tens and then fifties anticlockwise."""
    pixels = ptr8(picture)
    start = ring * int(RING_LEDS)
    end = at = start + int(RING_LEDS)
    while at > start:
        at -= 1
        pixels[at] = 0
    if stones == 0:
        pixels[start + 3] = pixels[start + 9] = _EMPTY_INK
    elif stones == _TOO_MANY_COINS:
        while end > start:
            end -= 4
            pixels[end] = pixels[end + 1] = VIOLET + shade
        stones = 0
    fifties = stones // 50 if stones >= _FIRST_WITH_FIFTY else 0
    stones -= 50 * fifties
    if fifties or stones > end - start:
        while stones >= 10:
            stones -= 10
            end -= 1
            pixels[end] = BLUE + shade
        if stones >= 5:
            stones -= 5
            pixels[at] = WHITE + shade
            at += 1
    while stones:
        stones -= 1
        pixels[at] = AMBER + shade
        at += 1
    if fifties:
        _add_fifties(picture, start, at, end, fifties, VIOLET + shade)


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
def _mix(palette: ptr8, hues: ptr8, white: ptr8, least: int, resting: int, awake: int) -> object:
    """BRIGHT is twice RESTING, and no shade is too dim to read. Asleep, all shades are one."""
    ink = AMBER
    while ink < 256:
        shade = ink & BRIGHT if awake else RESTING
        if shade >= RESTING:
            peak = resting + resting * (shade - RESTING) // (BRIGHT - RESTING)
        else:
            peak = resting * (shade + 1) // (RESTING + 1)
            if peak < int(LEAST_READABLE):
                peak = int(LEAST_READABLE)
        colour = 0
        while colour < 3:
            level = hues[(ink >> 5) * 3 + colour] * peak * (white[colour] + 1) + 4096 >> 13
            if 0 < level < least:
                level = least
            palette[3 * ink + colour] = level if level < 255 else 255
            colour += 1
        ink += 1


def _resting_peaks(board: Board) -> bytes:
    """For each light level. One that the budget cannot make a fifth brighter equals the one below."""
    # In play under half of the LEDs are lit, so a resting dot may take 1.2 of an LED's share of the budget.
    # The top level bends away from that towards 127, which leaves BRIGHT room, and so never stops rising.
    tenths = board.light_ma() * 255_000 // (board.full_ua * board.rings)
    top = max(LEAST_READABLE, 127 * (tenths + 5) // (max(0, tenths) + 1150))
    peaks: list[int] = []
    for percent, least in zip(_LIGHT_PERCENT, _LEAST_PEAKS):
        peak = min(top, max(least, top * percent // 100))
        peaks.append(peaks[-1] if peaks and 5 * peak < 6 * peaks[-1] else peak)
    return bytes(peaks)


class Canvas:
    """`light_levels` is how many levels differ on this board. The higher ones equal the top one."""

    def __init__(self, board: Board, with_palette: bool = True) -> None:
        self.pixels = bytearray(board.rings * RING_LEDS)
        self.palette = bytearray(3 * 256 if with_palette else 0)
        self._board = board
        self._peaks = _resting_peaks(board)
        self.light_levels = len(set(self._peaks[1:]))
        self._light = -1

    def set_light(self, level: int) -> None:
        """1 to 5, or 0 for asleep."""
        if level != self._light:
            self._light = level
            _mix(self.palette, _HUES, self._board.white, self._board.least_lit, self._peaks[level], level)

    def clear(self) -> None:
        fill(self.pixels, 0, len(self.pixels), 0)

    def count(self, ring: int, stones: int, shade: int) -> None:
        _count(self.pixels, ring, stones, shade)

    def counts(self, rings: bytes, stones: bytearray, shades: bytearray) -> None:
        """Every pit at once. A shade of 0 leaves its ring dark."""
        _counts(self.pixels, rings, stones, shades, len(rings))

    def over(self, ring: int, shape: int, ink: int) -> None:
        _paint(self.pixels, ring * RING_LEDS, shape & WHOLE, ink, _OVER)

    def behind(self, ring: int, shape: int, ink: int) -> None:
        """Paint only where nothing is lit, which leaves the count exact."""
        _paint(self.pixels, ring * RING_LEDS, shape & WHOLE, ink, _BEHIND)

    def spark(self, ring: int, step: int, ink: int) -> bool:
        """Light one of the ring's dark LEDs, the next for each step. False if none is dark."""
        index = ring * RING_LEDS
        dark = self.pixels.count(b"\0", index, index + RING_LEDS)
        if dark:
            for _ in range(step % dark + 1):
                index = self.pixels.find(b"\0", index) + 1
            self.pixels[index - 1] = ink
        return dark > 0

    def progress(self, percent: int) -> None:
        """Every ring fills with cyan, like a clock."""
        self.set_light(3)
        self.clear()
        for ring in range(len(self.pixels) // RING_LEDS):
            self.over(ring, arc(1 + (RING_LEDS - 1) * percent // 100), CYAN + RESTING)

    def brighten(self, ring: int) -> None:
        _paint(self.pixels, ring * RING_LEDS, WHOLE, BRIGHT, _BRIGHTEN)

    def cross(self, ring: int, shade: int) -> None:
        self.over(ring, WHOLE, 0)
        self.over(ring, CROSS, RED + shade)
