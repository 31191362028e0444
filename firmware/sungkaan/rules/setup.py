"""Which game is played, and with what options."""

from sungkaan.compat import const
from sungkaan.rules.position import Position
from sungkaan.rules.registry import GAMES as GAMES
from sungkaan.rules.registry import variant

TYPE_CHECKING = const(False)  # its own, so that the compiler drops what it guards
if TYPE_CHECKING:
    from typing import Any

# The arguments that take the game's own value if they are left out
_OPTIONAL = const(
    ("holes", "players", "stones", "direction", "saka", "hantuk", "ending", "next", "rounds", "finish")
)


class Setup:
    """A checked choice of game. What is left out takes the game's own value; a bad choice raises ValueError.

    `position` is each player's houses and then their store, to start from in place of full houses.
    """

    holes: int
    players: int
    stones: int
    # The house rules in force. One that means nothing in this game is None.
    direction: str
    saka: bool | None
    hantuk: str | None
    ending: str | None
    next: str | None
    rounds: int | None
    finish: str | None

    def __init__(
        self,
        game: str = "sungka",
        holes: int | None = None,
        players: int | None = None,
        stones: int | None = None,
        first: int = 0,
        together: bool = False,
        match: bool = False,
        direction: str | None = None,
        saka: bool | None = None,
        hantuk: str | None = None,
        ending: str | None = None,
        next: str | None = None,
        rounds: int | None = None,
        position: bytes | None = None,
        finish: str | None = None,
    ) -> None:
        self.game = game
        self.variant = kind = variant(game)
        self.family = kind.family
        self.first = first
        self.together = together
        self.match = match
        self.position = None if position is None else bytes(position)
        if position and kind.size_option == "players" and players is None:
            players = len(position) // (kind.holes + 1)
        elif position and kind.size_option == "holes" and holes is None:
            holes = len(position) // kind.players - 1
        values = (holes, players, stones, direction, saka, hantuk, ending, next, rounds, finish)
        given = []
        for name, value in zip(_OPTIONAL, values):
            setattr(self, name, self._usual(name) if value is None else value)
            if value is not None:
                given.append(name)
        if given or first or together or match or position is not None:
            from sungkaan.rules import options

            options.check(self, given)

    def __eq__(self, value: object) -> bool:
        return isinstance(value, Setup) and self.arguments() == value.arguments()

    def __hash__(self) -> int:
        return hash(self.game)

    def start(self) -> Position:
        """Only a game that opens together, or is a match, loads the rules for that."""
        game = self.variant
        if self.together:
            from sungkaan.rules import two_hands

            game = two_hands.extend(game)
        if self.match:
            from sungkaan.rules import match

            game = match.extend(game)
        return game(self)

    def size(self) -> int:
        """The one number that varies on a board: the game's `size_option` says which."""
        return self.players if self.variant.size_option == "players" else self.holes

    def total_stones(self) -> int:
        return sum(self.position) if self.position else self.players * self.holes * self.stones

    def arguments(self) -> "dict[str, Any]":
        """What makes this setup again, leaving out all that is the game's own."""
        arguments = {"game": self.game}
        for name in _OPTIONAL + ("first", "together", "match", "position"):
            if (getattr(self, name) or None) != (self._usual(name) or None):
                arguments[name] = getattr(self, name)
        return arguments

    def replace(self, **changes: "Any") -> "Setup":
        """Another setup, with these arguments changed. None puts one back to the game's own."""
        arguments = self.arguments()
        arguments.update(changes)
        return Setup(**arguments)

    def _usual(self, name: str) -> "Any":
        """The game's own value for an argument."""
        if name == "stones":
            return self.variant.stones or self.holes
        if name == "next" and self.match:
            return "winner"
        if name in ("holes", "players", "direction"):
            return getattr(self.variant, name)
        return dict(self.variant.presets).get(name)
