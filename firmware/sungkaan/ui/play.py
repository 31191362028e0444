"""A released name. The board itself uses `sungkaan.screens.play`."""

from sungkaan.compat import TYPE_CHECKING
from sungkaan.screens import play
from sungkaan.ui.screen import Go
from sungkaan.ui.table import context_for

if TYPE_CHECKING:
    from typing import Any


class Play(play.Play):
    def __init__(self, board: "Any", settings: "Any", thinker: "Any", game: "Any") -> None:
        super().__init__(context_for(board, settings, thinker, game))
        self.settle()

    def start(self, game: "Any") -> None:
        game.seats, self.context.session.game = self.seats, game
        list(self.enter())

    def settle(self, keep_selections: bool = False) -> None:
        super().settle(keep_selections)

    def tap(self, pad: int, alone: bool) -> "Any":
        """False if the tap is refused."""
        return not isinstance(self._follow(super().tap(pad, alone)), str)

    def can_replay(self) -> bool:
        return self.game.can_replay()

    def replay(self) -> None:
        list(self.enter(True))

    def work(self) -> bool:
        return bool(self._follow(super().work()))

    def _follow(self, outcome: object) -> object:
        if isinstance(outcome, Go):
            list(self.enter())
        return outcome
