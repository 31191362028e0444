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
        kara = family == "kara"
        sungka = family == "sungka"
        self.holes = holes = (3 if kara else 7 if sungka else 6) if holes is None else holes
        self.players = players = (4 if kara else 2) if players is None else players
        self.stones = stones = (7 if kara else holes if sungka else 4) if stones is None else stones
        self.first = first
        self.together = together
        self.match = match
        if game not in GAMES:
            wrong = "game"
        elif not 2 <= players <= (12 if kara else 2):
            wrong = "players"
        elif not (holes == 3 if kara else holes in (5, 7) if sungka else 1 <= holes <= 7):
            wrong = "holes"
        elif not 1 <= stones * players * holes <= 255:  # any count must fit a byte
            wrong = "stones"
        elif not 0 <= first < players:
            wrong = "first"
        elif (together or match) and not sungka:
            wrong = "match"
        else:
            return
        from sungkaan.rules import complaints  # only now, to keep its words off a board's heap

        raise ValueError(complaints.text(self, wrong))

    def size(self) -> int:
        """The one number that varies on a board: players in Kara, holes otherwise."""
        return self.players if self.family == "kara" else self.holes

    def start(self) -> Position:
        return (Kara if self.family == "kara" else Kalah if self.family == "kalah" else Sungka)(self)
