"""A released name. The board itself uses `sungkaan.model.game`."""

from sungkaan.compat import TYPE_CHECKING
from sungkaan.model import game as model
from sungkaan.model.history import History
from sungkaan.storage import archive, game_files, opening, reading

if TYPE_CHECKING:
    from typing import Any


class Game(model.Game):
    """One that keeps all its moves in memory, and can write itself out."""

    previous: "Game | None" = None

    def with_previous(self) -> "list[Game]":
        return [self, self.previous] if self.previous else [self]

    def record(self) -> str:
        """The text that `sungkaan replay` reads."""
        return "".join(archive.pieces(self))

    def to_bytes(self) -> bytes:
        return game_files.game_bytes(self.with_previous(), uses_logs=False)

    @staticmethod
    def from_bytes(saved: bytes) -> "Game":
        return whole(reading.read_games(lambda at, size: bytes(saved[at : at + size]), len(saved), Game))


def whole(saved: list[reading.SavedGame]) -> Game:
    for each in saved:
        for _ in opening.fetch_moves(each, History()):
            pass
    games: Any = [each.game for each in saved] + [None]
    games[0].previous = games[1]
    return games[0]  # type: ignore[no-any-return]
