"""Which game is played, and with what options."""

from sungkaan.rules.kalah import Kalah
from sungkaan.rules.kara import Kara
from sungkaan.rules.position import Position
from sungkaan.rules.sungka import Sungka

# Saves hold an index into this, so only ever add to its end.
GAMES = ("sungka", "sungka-modern", "kara", "kara-davies", "kalah")


class Setup:
    """A checked choice of game. Options left out take the game's usual value; bad ones raise ValueError."""

    def __init__(
        self,
        game: str = "sungka",
        holes: int | None = None,
        players: int | None = None,
        stones: int | None = None,
        first: int = 0,
        together: bool = False,
        match: bool = False,
    ) -> None:
        self.game = game
        self.family = family = game.split("-")[0]
        self._need(game in GAMES, "is not one of " + ", ".join(GAMES))
        kara = family == "kara"
        sungka = family == "sungka"
        self.holes = holes = (3 if kara else 7 if sungka else 6) if holes is None else holes
        self.players = players = (4 if kara else 2) if players is None else players
        self.stones = stones = (7 if kara else holes if sungka else 4) if stones is None else stones
        self.first = first
        self.together = together
        self.match = match
        if kara:
            self._need(2 <= players <= 12, "takes 2 to 12 players")
            self._need(holes == 3, "has 3 holes a player")
        else:
            self._need(players == 2, "takes 2 players")
            self._need(holes in (5, 7) or not sungka, "has 5 or 7 holes")
            self._need(1 <= holes <= 7, "has 1 to 7 holes")
        most = 255 // (players * holes)  # any count must fit a byte
        self._need(1 <= stones <= most, f"takes 1 to {most} stones a house at this size")
        self._need(0 <= first < players, f"needs a first player from 1 to {players}")
        self._need(sungka or not (together or match), "has no simultaneous opening or match")

    def _need(self, condition: bool, complaint: str) -> None:
        if not condition:
            raise ValueError(f"game {self.game!r} {complaint}")

    def size(self) -> int:
        """The one number that varies on a board: players in Kara, holes otherwise."""
        return self.players if self.family == "kara" else self.holes

    def start(self) -> Position:
        return (Kara if self.family == "kara" else Sungka if self.family == "sungka" else Kalah)(self)
