"""Released names. The board itself uses `sungkaan.screens.menu`."""

from sungkaan.compat import TYPE_CHECKING
from sungkaan.model import draft
from sungkaan.screens import menu
from sungkaan.ui.table import context_for

if TYPE_CHECKING:
    from typing import Any

REFUSED, STAY, NEW_GAME, STOP, REPLAY = range(5)

fitting_setup, next_setup = draft.fitting_setup, draft.next_setup


class Menu(menu.Menu):
    """Its `tap` says what is wanted, and leaves that to the caller."""

    def __init__(self, board: "Any", settings: "Any") -> None:
        self.board, self.settings = board, settings

    def open(self, game: "Any", can_replay: bool) -> None:
        super().__init__(context_for(self.board, self.settings, None, game))
        self.can_replay = can_replay
        list(self.enter())

    def chosen(self, pass_first_move: bool) -> "Any":
        return self.draft.to_setup(pass_first_move)

    def describes_another_game(self) -> bool:
        return bool(self.chosen(False) != self.game.setup)

    def tap(self, pad: int) -> "Any":  # type: ignore[override]
        outcome = super().tap(pad, True)
        while self.work():
            pass
        return outcome if isinstance(outcome, int) else REFUSED if isinstance(outcome, str) else STAY

    def new_game(self) -> "Any":
        return NEW_GAME if not self.would_lose_a_game() or self._is_confirmed("new game") else STAY

    def stop(self) -> "Any":
        return STOP if self._is_confirmed("stop") else STAY

    def replay(self) -> "Any":
        return REPLAY
