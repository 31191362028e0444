"""Taps a running firmware from inside, where its sensors report. It runs on MicroPython too."""

from sungkaan.compat import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_PATIENCE_TICKS = 20_000
_STRIDE_MS = 250


class Hand:
    """`tick` runs one turn of the app's loop. `pads` has each menu item's pad."""

    def __init__(self, app: "Any", tick: "Callable[[], object]", pads: dict[str, int]) -> None:
        self.app, self.tick, self._pads = app, tick, pads
        self._contacts: list[tuple[int, bool]] = []
        self._report = app.sensors.report
        app.sensors.report = self._report_with_a_finger

    @property
    def screen(self) -> "Any":
        return self.app.shell.screen

    def until(self, condition: "Callable[[], object]", hurrying: bool = False) -> None:
        """An emulated chip is slow, so when `hurrying` the screen's pauses pass faster than the clock."""
        for _ in range(_PATIENCE_TICKS):
            shell = self.app.shell
            if shell and not shell.is_changing():
                if condition():
                    return
                if hurrying and not self.screen.task:
                    shell.update(_STRIDE_MS)
            self.tick()
        raise RuntimeError(f"the board is stuck: {self.app.describe()}")

    def touch(self, pad: int, down: bool) -> None:
        self._contacts.append((self.app.board.pad_inputs[pad], down))
        while self._contacts:
            self.tick()

    def tap(self, pad: int) -> None:
        """It waits for the work that the tap sets going."""
        self.touch(pad, True)
        self.touch(pad, False)
        self.until(lambda: not self.screen.task)
        if self.app.shell.context.refusal:
            raise RuntimeError(f"pad {pad} was refused: {self.app.describe()}")

    def pause(self, duration_ms: int) -> None:
        self.app.shell.update(duration_ms)

    def tap_item(self, item: str) -> None:
        """Opens the menu if need be, and confirms if it is asked to."""
        if self.screen.name != "menu":
            self.tap(self.app.board.menu_pad)
        self.tap(self._pads[item])
        if self.screen.phase == item:
            self.pause(1000)
            self.tap(self._pads[item])
        self.pause(1000)

    def sow(self, player: int, house: int) -> None:
        screen = self.screen
        ring = screen.view.seating[screen.position.pit(player, house)]
        if screen.chosen(player) != house:
            self.tap(ring)
        self.tap(ring)

    def rest(self) -> None:
        """Skips through the stones and the computer's moves, and waits for the save."""

        def is_still() -> bool:
            self.screen.animation.skip()
            return not (self.screen.is_busy() or self.screen.task or self.app.store.is_due())

        self.until(is_still, True)
        assert not self.app.store.failing, "a save failed"

    def _report_with_a_finger(self, report: "Any") -> None:
        self._report(report)
        if self._contacts:
            report(*self._contacts.pop(0))
