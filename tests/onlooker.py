"""A canvas and the limiter, without the time that a rig takes."""

from boards import layout_table
from sungkaan.board import Board
from sungkaan.drivers.ws2812_limit import Limiter
from sungkaan.ui import canvas as c
from sungkaan_sim.light import SK6812, V5, curve_of


def board_of(layout="oval", **changes):
    return Board(**layout_table(layout) | changes)


class Onlooker:
    """`curves` are those that the board's LEDs may have."""

    def __init__(self, board):
        self.board = board
        self.curves = (V5, SK6812) if curve_of(board) is V5 else (curve_of(board),)
        self.canvas = c.Canvas(board)
        self.allowed = board.light_sum()
        self._limiter = Limiter(self.allowed, board.least_lit)

    def colours(self):
        """The bytes sent for each ink in the picture."""
        pixels = self.canvas.pixels
        fitted = self._limiter.fit(pixels, self.canvas.palette)
        colours = {ink: tuple(fitted[3 * ink : 3 * ink + 3]) for ink in set(pixels) - {0}}
        assert sum(sum(colour) * pixels.count(ink) for ink, colour in colours.items()) <= self.allowed
        return colours

    def everywhere(self, count, shade):
        self.canvas.count(0, count, shade)
        self.canvas.pixels[12:] = self.canvas.pixels[:12] * (self.board.rings - 1)
        return self.colours()
