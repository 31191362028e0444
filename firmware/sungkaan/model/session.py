"""All that the board remembers: the game in play, the game that it replaced, and the settings."""

from sungkaan.compat import const
from sungkaan.model.game import Game
from sungkaan.model.history import History
from sungkaan.model.settings import Settings
from sungkaan.rules import Setup

_PREFERENCES = const(("rules", "opening"))  # the settings that are chosen with a game, and come back with it


class Session:
    """The game in play and the settings share one list of seats.

    `histories` are the two buffers that its games take turns with.
    """

    def __init__(self, settings: Settings, games: list[Game], histories: tuple[History, ...] = ()) -> None:
        self.settings = settings
        self.previous = games[1] if len(games) > 1 else None
        self._histories = histories
        self._play(games[0])

    def games(self) -> tuple[Game, ...]:
        return (self.game, self.previous) if self.previous else (self.game,)

    def start(self, setup: Setup, seed: int, chosen: Settings) -> None:
        """Replace the game, and take up the seats and preferences that were chosen for the new one."""
        kept = self._worth_keeping()
        spare = [history for history in self._histories if not kept or history is not kept.history]
        game = Game(setup, seed, spare[0] if spare else None)
        game.seats[:] = chosen.seats
        game.preferences = {name: getattr(chosen, name) for name in _PREFERENCES}
        self._replace(game, kept)

    def bring_back(self) -> None:
        game, self.previous = self.previous, None
        assert game
        self._replace(game, self._worth_keeping())

    def _worth_keeping(self) -> Game | None:
        """A game that nobody began does not take the place of one that undo could bring back."""
        return self.game if self.game.is_begun() else self.previous

    def _replace(self, game: Game, previous: Game | None) -> None:
        self.game.preferences = {name: getattr(self.settings, name) for name in _PREFERENCES}
        self.previous = previous
        self._play(game)

    def _play(self, game: Game) -> None:
        self.game = game
        self.settings.seats = game.seats
        self.settings.update(game.preferences)
        game.preferences = {}
