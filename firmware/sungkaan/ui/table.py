"""Released names. The board itself uses `sungkaan.ui.shell`."""

from sungkaan import screens
from sungkaan.board import Board
from sungkaan.compat import TYPE_CHECKING
from sungkaan.model.draft import first_setup
from sungkaan.model.game import Game
from sungkaan.model.session import Session
from sungkaan.model.settings import Settings
from sungkaan.screens.play import Play
from sungkaan.ui import shell
from sungkaan.ui.animation import silence
from sungkaan.ui.screen import Context, Go

if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

IDLE_MS = shell.IDLE_MS


class Table(shell.Shell):
    def __init__(self, board: Board, settings: Settings, thinker: "Any", game: Game | None) -> None:
        context = context_for(board, settings, thinker, game)
        super().__init__(context, Play(context), _raise)
        self.go(Go(screens.PLAY))

    def go(self, to: Go) -> None:
        """At once."""
        super().go(to)
        while self.is_changing():
            self.work()

    def is_done(self) -> bool:
        return False


class _Importer:
    """Stands in for the loader, in a program that looks after its own memory."""

    def load(self, modules: "Any") -> "Iterator[None]":
        for name in modules:
            __import__("sungkaan." + name)
        return iter(())

    def unload(self, spared: "Any", in_use: "Any") -> None:
        pass


def context_for(board: Board, settings: Settings, thinker: "Any" = None, game: Game | None = None) -> Context:
    game = game or Game(first_setup(board, settings))
    settings.seats, game.seats = game.seats, settings.seats  # the session has them share the game's
    context = Context(board, Session(settings, [game]), _Importer(), silence)  # type: ignore[arg-type]
    context.tables = thinker and thinker.tables
    return context


def _raise(error: Exception) -> None:
    raise error
