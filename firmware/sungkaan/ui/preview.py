"""A chosen house, and where its stones will go."""

from sungkaan.compat import const
from sungkaan.rules import Position
from sungkaan.rules import position as p
from sungkaan.ui import canvas as c
from sungkaan.ui.animation import is_in_mid_move
from sungkaan.ui.board_view import draw_handful

_STEPS_A_SLICE = const(6)


class Preview:
    """`extent` is the setting: "none", "handful" or "path".

    A path is played out on a copy, a slice at a time, since a relay can run to hundreds of drops.
    """

    def __init__(self, position: Position, seating: bytes, extent: str) -> None:
        self._extent = extent
        self.house: int | None = None
        self.pit = 0
        self.landing: int | None = None  # the pit, once it is known
        self._seating = seating
        self._relays = 0  # a bit for each pit that is lifted on the way; only games of 16 pits relay
        self._last_drop = 0
        self._tracing = False
        if extent == "path":
            self._copy = position.copy()
            self._copy.listener = self._on_event

    def clear(self) -> None:
        self.house = self.landing = None
        self._tracing = False
        self._relays = 0

    def choose(self, position: Position, player: int, house: int) -> None:
        self.clear()
        self.house = house
        self.pit = position.pit(player, house)
        if self._extent == "path" and position.data[p.PHASE] != p.TOGETHER:  # there the other hand changes it
            self._copy.become(position)
            self._copy.lift(house, player)
            self._tracing = True
        elif self._extent != "none":
            self.landing = position.landing(house, player)

    def work(self) -> bool:
        """False if there is nothing to do."""
        if not self._tracing:
            return False
        for _ in range(_STEPS_A_SLICE):
            if not is_in_mid_move(self._copy):
                self._tracing = False
                self.landing = self._last_drop
                break
            self._copy.step()
        return True

    def draw(self, canvas: c.Canvas, clock_ms: int) -> None:
        if self.house is None:
            return
        seating = self._seating
        draw_handful(
            canvas, seating[self.pit], None if self.landing is None else seating[self.landing], clock_ms
        )
        pit, relays = 0, self._relays
        while relays:
            if relays & 1 and pit != self.landing:
                canvas.behind(seating[pit], c.BEADS, c.CYAN + c.DIM)
            relays >>= 1
            pit += 1

    def _on_event(self, event: int, player: int, pit: int, stones: int) -> None:
        if event == p.DROP:
            self._last_drop = pit
        elif event == p.LIFT and self._tracing:
            self._relays |= 1 << pit
