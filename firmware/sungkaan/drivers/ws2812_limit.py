"""Fits a picture into the current budget, and keeps it readable on real LEDs.

It dims the few inks that a picture uses, not its hundreds of LEDs. The ways of dimming form a ladder, and
each frame takes the highest rung that fits. docs/light.md describes the rungs.
"""

# Viper refuses `-> None`, so its procedures are declared to return an object.
# mypy: disable-error-code="return"

from array import array

from sungkaan.board import LEAST_LIT
from sungkaan.compat import const, micropython, ptr8, ptr16

LEAST_READABLE = const(7)  # where a WS2812B-V5 first gives 0.5% of its light

FIRST_SIGN_INK = const(160)  # inks below this show counts, and are the last to be dimmed

# The low rungs, from the bottom. Each has the most for a count's strongest colour, for its other colours,
# and for a sign.
_LOW_RUNGS = const(
    b"\0\0\0"  # dark: the budget always wins
    b"\3\0\3"  # one colour an LED, which is all that the least budget of a layout can promise
    b"\3\3\3"
    b"\5\3\3"  # from here up, amber is amber
    b"\5\4\3"
    b"\6\4\3"
    b"\7\4\3"  # from here up, counts are readable
    b"\7\5\3"
    b"\7\7\3"
    b"\7\7\5"
)
_LOW = const(10)
# The rungs above those keep more and more of what lies above LEAST_READABLE, in steps of 1/64.
_STEPS = const(64)
_TOP = const(_LOW + _STEPS)


@micropython.viper
def _tally(pixels: ptr8, leds: int, uses: ptr16, inks: ptr8) -> int:
    """Count the LEDs of each ink into `uses`, list the inks in `inks`, and return how many there are."""
    found = 0
    while leds:
        leds -= 1
        ink = pixels[leds]
        if uses[ink] == 0:
            inks[found] = ink
            found += 1
        uses[ink] = uses[ink] + 1
    return found


@micropython.viper
def _forget(uses: ptr16, inks: ptr8, found: int) -> object:
    while found:
        found -= 1
        uses[inks[found]] = 0


@micropython.viper
def _dim(fitted: ptr8, palette: ptr8, uses: ptr16, inks: ptr8, found: int, least: int, rung: int) -> int:
    """Write each ink's colour at this rung into `fitted`, and return the sum of the picture's bytes."""
    low_rungs = ptr8(_LOW_RUNGS)
    total = 0
    while found:
        found -= 1
        ink = inks[found]
        first = 3 * ink
        strongest = first + 2
        if palette[first + 1] > palette[strongest]:
            strongest = first + 1
        if palette[first] > palette[strongest]:
            strongest = first
        wanted = peak = others = palette[strongest]
        if rung < _LOW:
            most = low_rungs[3 * rung + (2 if ink >= FIRST_SIGN_INK else 0)]
            peak = most if most < wanted else wanted
            others = low_rungs[3 * rung + 1]
        elif wanted > LEAST_READABLE:
            kept = rung - _LOW
            if ink >= FIRST_SIGN_INK:
                kept = kept * kept >> 6  # signs give way sooner
            peak = LEAST_READABLE + ((wanted - LEAST_READABLE) * kept >> 6)
        at = first
        while at < first + 3:
            level = palette[at]
            if level:
                if peak < wanted:
                    level = (level * peak + (wanted - 1 >> 1)) // wanted  # to the nearest, and a half down
                if level < least:
                    level = least
                if rung < _LOW and level > others and (at != strongest or rung == 0):
                    level = others
                total += level * uses[ink]
            fitted[at] = level
            at += 1
    return total


@micropython.viper
def _climb(
    fitted: object, palette: object, uses: object, inks: object, found: int, least: int, allowed: int
) -> object:
    """Leave in `fitted` the highest rung that fits."""
    if int(_dim(fitted, palette, uses, inks, found, least, _TOP)) > allowed:
        fits = 0
        too_high = _TOP
        while too_high - fits > 1:
            rung = fits + too_high >> 1
            if int(_dim(fitted, palette, uses, inks, found, least, rung)) > allowed:
                too_high = rung
            else:
                fits = rung
        _dim(fitted, palette, uses, inks, found, least, fits)


class Limiter:
    def __init__(self, allowed: int, least_lit: int = LEAST_LIT) -> None:
        """`allowed` is the most that a frame's bytes may add up to."""
        self._allowed = allowed
        self._least_lit = least_lit
        self._fitted = bytearray(3 * 256)
        self._uses = array("H", bytes(2 * 256))
        self._inks = bytearray(256)

    def fit(self, pixels: bytearray, palette: bytearray) -> bytearray:
        """The palette with which to send these pixels. No lit colour in it is under the least lit byte."""
        found = _tally(pixels, len(pixels), self._uses, self._inks)
        _climb(self._fitted, palette, self._uses, self._inks, found, self._least_lit, self._allowed)
        _forget(self._uses, self._inks, found)
        return self._fitted
