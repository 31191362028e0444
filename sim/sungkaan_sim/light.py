"""What an onlooker sees: the light that LEDs give for the bytes sent, and the count that a ring shows."""

from sungkaan.board import Board
from sungkaan_sim.wiring import ring_colours

LEAST_VISIBLE = 0.001  # of full light
LEAST_TINT = 0.15  # a colour that is weaker than this share of an LED's strongest does not change its hue


class Curve:
    """`curve[byte]` is one colour's light, from 0 to 1, on straight lines between (byte, light) points.

    `white` is the bytes that look white.
    """

    def __init__(
        self, name: str, points: tuple[tuple[int, float], ...], white: bytes = b"\xff\xff\xff"
    ) -> None:
        self.name = name
        self.gains = [max(white) / byte for byte in white]
        self._points = points

    def __getitem__(self, byte: int) -> float:
        start, low = 0, 0.0
        for end, high in self._points:
            if start <= byte <= end:
                return high - (high - low) * (end - byte) / (end - start)
            start, low = end, high
        raise IndexError(f"{byte} is not a byte")

    def with_white(self, white: bytes) -> "Curve":
        return Curve(self.name, self._points, white)

    def light(self, colour: tuple[int, int, int]) -> list[float]:
        """Red, green and blue, which are equal in white."""
        return [self[byte] * gain for byte, gain in zip(colour, self.gains)]


# As measured by cpldcpu.wordpress.com, "Does the WS2812 have integrated Gamma-Correction?" (2022).
# The V5's straight line above 10 is an assumption.
V5 = Curve("v5", ((2, 0.0), (3, 0.001), (10, 0.01), (255, 1.0)))
SK6812 = Curve("sk6812", ((255, 1.0),))
CURVES = {curve.name: curve for curve in (V5, SK6812)}

# By which of red (4), green (2) and blue (1) show: dark, blue, green, cyan, red, violet, amber, white.
_LETTERS = ".bgcrvaw"
_WORTH = {"a": 1, "w": 5, "b": 10, "v": 50}
_SIX_FIFTIES = 249  # the one count that twelve coins cannot make


def curve_of(board: Board) -> Curve:
    """That of the kind of LED that the layout names."""
    curve = V5 if board.least_lit > 1 else SK6812
    return curve if min(board.white) == 255 else curve.with_white(board.white)


def letter(colour: tuple[int, int, int], curve: Curve = V5) -> str:
    """The hue of one LED that was sent these (red, green, blue) bytes."""
    if not any(colour):
        return "."
    red, green, blue = curve.light(colour)
    strongest = max(red, green, blue)
    if strongest < LEAST_VISIBLE:
        return "."
    least = LEAST_TINT * strongest
    return _LETTERS[4 * (red >= least) + 2 * (green >= least) + (blue >= least)]


def ring_text(board: Board, frame: bytes, ring: int, curve: Curve | None = None) -> str:
    """A ring as 12 letters, clockwise from its zero mark. 28 stones are "waaa......bb"."""
    curve = curve or curve_of(board)
    colours = ring_colours(board, frame, ring)
    letters = {colour: letter(colour, curve) for colour in set(colours)}
    return "".join([letters[colour] for colour in colours])


def stones(text: str) -> int:
    """Add a ring's coins up."""
    if text.count("v") == 6:
        return _SIX_FIFTIES
    return sum(_WORTH.get(coin, 0) for coin in text)
