"""Released names. The board itself uses `sungkaan.screens.self_test`."""

from sungkaan import screens
from sungkaan.board import Board
from sungkaan.model.settings import Settings
from sungkaan.screens import self_test
from sungkaan.ui.screen import Go
from sungkaan.ui.table import Table

WALK, TEST, LEARN_PADS, TURN_RINGS, DONE = range(5)
HOLD_MS = self_test.HOLD_MS

_STAGES = (self_test.WALK, self_test.TEST, self_test.LEARN_PADS, self_test.TURN_RINGS)


class BringUp(Table):
    def __init__(self, board: Board) -> None:
        super().__init__(board, Settings(), None, None)
        self.go(Go(screens.SELF_TEST))

    @property
    def stage(self) -> int:
        return DONE if self.is_done() else _STAGES.index(self.screen.phase)

    def is_done(self) -> bool:
        return self.screen is self.home
