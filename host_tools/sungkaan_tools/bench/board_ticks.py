"""Times the turns of the loop, on a Pico. `board` sends it there, with the modules that it imports."""

import sys
from time import sleep_ms, ticks_diff, ticks_ms, ticks_us  # type: ignore[attr-defined]

from sungkaan import screens
from sungkaan.compat import TYPE_CHECKING
from sungkaan.rules import Setup
from sungkaan.ui.screen import Go

if TYPE_CHECKING:
    from typing import Any

    from sungkaan_tools.bench.board_asker import Asker
    from sungkaan_tools.bench.board_hand import Hand
    from sungkaan_tools.bench.board_tour import tour
else:
    from board_asker import Asker
    from board_hand import Hand
    from board_tour import tour

_ASK_EVERY_MS = 100
_FRAMES = 20


class TickWatch:
    """Takes an `App` that has not yet run. Unless a method says otherwise, it gives its longest tick, in us.

    Ticks that write to the flash are left out, and those that load a module or collect are timed apart.
    """

    def __init__(self, app: "Any", pads: dict[str, int]) -> None:
        self.app = app
        self.hand = Hand(app, self._tick, pads)
        self.asker: Asker | None = None
        self.least_free = 1 << 29, ""  # the bytes, and the step of the tour
        self.longest_load_us = self.longest_collection_us = self._longest_us = self._asked_ms = 0
        self._collect, self._has_collected = app.loader.collect, False
        app.loader.collect = self._note_collection
        self._frames_us: list[int] | None = None

    def resume(self) -> int:
        return self._finish()

    def start(self, arguments: "dict[str, Any]") -> None:
        session = self.app.store.session
        session.start(Setup(**arguments), 0, session.settings)
        self.app.shell.go(Go(screens.PLAY))
        self._finish()

    def tour(self, asking: bool) -> int:
        self.asker = self.asker or (Asker(self.app.serial) if asking else None)
        for step in tour(self.hand):
            self.least_free = min(self.least_free, (self.app.loader.free_bytes(), step))
        return self._finish()

    def frame_us(self) -> tuple[int, int]:
        """Frames with a house chosen, and then with stones moving: the worse mean, and the longest."""
        hand, asker, self.asker = self.hand, self.asker, None
        player = hand.screen.position.turn()
        means, most = [], 0
        for _ in range(2):
            hand.tap(hand.screen.view.seating[hand.screen.position.pit(player, 1)])
            frames: list[int] = []
            self._frames_us = frames
            while len(frames) < _FRAMES:
                self._tick()
            means.append(sum(frames) // len(frames))
            most = max(most, max(frames))
        self._frames_us, self.asker = None, asker
        self.undo()
        return max(means), most

    def undo(self) -> int:
        game = self.hand.screen.game
        length = game.length
        self.hand.tap(self.app.board.undo_pad)
        assert game.length < length
        return self._finish()

    def sow_and_skip(self, house: int) -> int:
        self.hand.tap(self.hand.screen.view.seating[house])
        for _ in range(100):  # for the preview
            self._tick()
        self.hand.sow(0, house)
        return self._finish()

    def menu(self, *items: str) -> int:
        for item in items:
            self.hand.tap_item(item)
        if self.hand.screen.name != "play":
            self.hand.tap(self.app.board.menu_pad)
        return self._finish()

    def _finish(self) -> int:
        self.hand.rest()
        longest_us, self._longest_us = self._longest_us, 0
        return longest_us

    def _note_collection(self) -> None:
        self._has_collected = True
        self._collect()

    def _tick(self) -> None:
        app = self.app
        if self.asker and not 0 <= ticks_diff(ticks_ms(), self._asked_ms) < _ASK_EVERY_MS:
            self._asked_ms = ticks_ms()
            self.asker.ask()
        modules, writes, frames = len(sys.modules), app.store.writes, app.frames
        self._has_collected = False
        start_us = ticks_us()
        wait_ms = app.tick(ticks_ms())
        took_us = ticks_diff(ticks_us(), start_us)
        if app.crashes:
            raise RuntimeError(app.store.crash_log().decode())
        if app.store.writes != writes:
            pass
        elif len(sys.modules) > modules:
            self.longest_load_us = max(self.longest_load_us, took_us)
        elif self._has_collected:
            self.longest_collection_us = max(self.longest_collection_us, took_us)
        else:
            self._longest_us = max(self._longest_us, took_us)
        if self._frames_us is not None and app.frames != frames:
            self._frames_us.append(took_us)
        sleep_ms(wait_ms)
