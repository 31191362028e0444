"""Touches that come over USB. They are reported as the sensors' are, so no screen can tell them apart."""

from sungkaan.board import Board
from sungkaan.compat import TYPE_CHECKING, const

if TYPE_CHECKING:
    from sungkaan.drivers.sensors import Report

LETS_GO_MS = const(5000)  # longer than the wizard's hold, and shorter than a pad takes to count as stuck
DRIVEN_MS = const(60_000)
CLOCK_WRAP_MS = const(100_000_000)


class Fingers:
    def __init__(self, board: Board) -> None:
        self._board = board
        self._left_ms: dict[int, int] = {}  # for each sensor input that is down
        self.waiting: list[tuple[int, bool | None]] = []  # changes that have yet to be reported
        self.driven_ms = 0  # for which the board is still taken to be played from USB
        self.clock_ms = 0  # by which a program can time its touches

    def obey(self, order: str, pad: int = 0) -> None:
        """Pressing a pad again only keeps it down for longer. "drive" touches nothing."""
        pads = len(self._board.pad_inputs)
        if pad >= pads:
            raise ValueError(f"there is no pad {pad}, only 0 to {pads - 1}")
        self.driven_ms = DRIVEN_MS
        sensor_input = self._board.pad_inputs[pad]
        if order in ("press", "tap"):
            if sensor_input not in self._left_ms:
                self.waiting.append((sensor_input, True))
            self._left_ms[sensor_input] = LETS_GO_MS
        if order in ("release", "tap"):
            self._lift(sensor_input, False)

    def report(self, elapsed_ms: int, report: "Report") -> None:
        """One change in a frame. A press that is never released makes no tap: its sender may be gone."""
        self.clock_ms = (self.clock_ms + elapsed_ms) % CLOCK_WRAP_MS
        self.driven_ms = max(0, self.driven_ms - elapsed_ms)
        for sensor_input in self._left_ms:
            self._left_ms[sensor_input] -= elapsed_ms
            if self._left_ms[sensor_input] <= 0:
                self._lift(sensor_input, None)
                break
        if self.waiting:
            report(*self.waiting.pop(0))

    def _lift(self, sensor_input: int, how: bool | None) -> None:
        if self._left_ms.pop(sensor_input, None) is not None:
            self.waiting.append((sensor_input, how))
