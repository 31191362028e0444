"""Draws the menu: a scale of dots or a switch for each item, and who sits in each seat."""

from sungkaan.board import RING_LEDS, Board
from sungkaan.compat import TYPE_CHECKING
from sungkaan.model.settings import ADAPTIVE, LEVELS, PERSON
from sungkaan.ui import canvas as c

if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from sungkaan.screens.menu_items import Item

_UNLIT = c.BLUE + c.FAINT


class MenuView:
    def __init__(self, board: Board, items: "dict[int, Item]") -> None:
        self._picture = c.Canvas(board, with_palette=False)
        self.light_levels = self._picture.light_levels
        self._ring_of = {item.name: pad for pad, item in items.items() if pad < board.rings}

    def compose(
        self,
        values: "dict[str, Any]",
        choices: "dict[str, Sequence[Any]]",
        seat_rings: "Sequence[int]",
        seats: bytearray,
        first: int,
    ) -> None:
        """A number has that many dots, and a word as many as its place among its `choices`."""
        picture = self._picture
        picture.clear()
        self._seat_rings, self._starter_ring = seat_rings, seat_rings[first]
        for item, value in values.items():
            ring = self._ring_of.get(item)
            if ring is None:
                continue
            if value is None:
                picture.over(ring, c.WHOLE if item == "new game" else c.BEADS, c.GREEN + c.RESTING)
            elif isinstance(value, bool):
                picture.over(ring, c.WHOLE, c.WHITE + c.RESTING if value else _UNLIT)
            elif isinstance(value, str):
                self._draw_scale(ring, choices[item].index(value) + 1, len(choices[item]), c.WHITE)
            else:
                self._draw_scale(ring, value, max(value, max(choices[item])), c.WHITE)
        for player, ring in enumerate(seat_rings):
            if seats[player] == PERSON:
                picture.over(ring, c.WHOLE, c.AMBER + c.RESTING)
            elif seats[player] == ADAPTIVE:
                picture.over(ring, c.BEADS, c.VIOLET + c.BRIGHT)
            else:
                self._draw_scale(ring, seats[player], LEVELS, c.VIOLET)

    def draw(self, canvas: c.Canvas, clock_ms: int) -> None:
        """The turn's spark circles the seat that will start."""
        canvas.pixels[:] = self._picture.pixels
        if not canvas.spark(self._starter_ring, clock_ms // 200, c.GREEN + c.BRIGHT):
            canvas.over(self._starter_ring, c.turned(1, clock_ms // 200), c.GREEN + c.BRIGHT)

    def draw_warning(self, canvas: c.Canvas, item: str, percent_waited: int, clock_ms: int) -> None:
        """Red winds round the item, and pulses once a second tap would count."""
        shape = c.arc(min(RING_LEDS, 1 + RING_LEDS * percent_waited // 100))
        ink = c.RED + (c.BRIGHT if percent_waited < 100 else c.swell(clock_ms, 900, c.DIM, c.BRIGHT))
        if item in self._ring_of:
            canvas.over(self._ring_of[item], c.WHOLE, 0)
            canvas.over(self._ring_of[item], shape, ink)
            return
        for ring in self._seat_rings:  # a labelled pad has no lights
            canvas.over(ring, shape, ink)

    def draw_invitation(self, canvas: c.Canvas, item: str, clock_ms: int) -> None:
        canvas.over(self._ring_of[item], c.WHOLE, c.GREEN + c.swell(clock_ms, 900, c.DIM, c.BRIGHT))

    def draw_trial(self, canvas: c.Canvas, item: str, clock_ms: int) -> None:
        canvas.behind(self._ring_of[item], c.WHOLE, c.CYAN + c.swell(clock_ms, 900, c.DIM, c.BRIGHT))

    def _draw_scale(self, ring: int, value: int, most: int, hue: int) -> None:
        self._picture.over(ring, c.arc(most), _UNLIT)
        self._picture.over(ring, c.arc(value), hue + c.BRIGHT)
