"""The games that a board can start, and the one that the menu is setting up."""

from sungkaan.board import Board
from sungkaan.compat import TYPE_CHECKING
from sungkaan.model.settings import ADAPTIVE, OWN_RULES, Settings
from sungkaan.rules import GAMES, Setup, variant

if TYPE_CHECKING:
    from typing import Any

    from sungkaan.model.session import Session

_IDENTITY = ("game", "holes", "players", "together", "match") + OWN_RULES


def fitting_size(board: Board, game: str) -> int | None:
    """The game's usual size, or the nearest that the board has room for."""
    kind = variant(game)
    usual, sizes = getattr(kind, kind.size_option), board.sizes(kind.family)
    return min(sizes, key=lambda size: abs(size - usual)) if sizes else None


def fitting_setup(board: Board, game: str) -> Setup | None:
    size = fitting_size(board, game)
    arguments: dict[str, Any] = {variant(game).size_option: size}
    return Setup(game, **arguments) if size else None


def next_setup(last: Setup, settings: Settings, first: int, match: bool) -> Setup:
    """The same game and size again, with whichever of the settings it takes."""
    stones = None if last.position else last.stones  # there they may be more than a full board has room for
    return setup_for(last.game, last.size(), settings, first % last.players, match, stones)


def first_setup(board: Board, settings: Settings) -> Setup:
    for game in GAMES:
        size = fitting_size(board, game)
        if size:
            return setup_for(game, size, settings)
    raise ValueError("the layout has room for no game")


def setup_for(
    game: str, size: int, settings: Settings, first: int = 0, match: bool = False, stones: int | None = None
) -> Setup:
    arguments: dict[str, Any] = {"first": first, "stones": stones, variant(game).size_option: size}
    arguments.update(stored_options(game, settings, settings.opens_together(), match))
    return Setup(game, **arguments)


def stored_options(game: str, settings: Settings, together: bool, match: bool) -> "dict[str, Any]":
    """The arguments of Setup that the settings give this game, and those of the other two that it takes."""
    kind = variant(game)
    # The named sets are for the games whose menu offers them.
    wishes = settings.house_rules() if "direction" in kind.options or settings.rules == "own" else {}
    if not match:
        wishes.pop("next", None)
        wishes.pop("rounds", None)
    wishes.update(together=together, match=match, finish=settings.finish)
    taken = dict(wish for wish in wishes.items() if wish[0] in kind.options and wish not in kind.barred)
    if kind.stones_vary and settings.stones:
        taken["stones"] = settings.stones
    return taken


class Draft:
    """The menu's items change its attributes, and then `refresh` brings `setup` up to date."""

    def __init__(self, board: Board, session: "Session") -> None:
        self._board = board
        self._in_play = session.game
        self.setup = playing = session.game.setup
        self.game, self.size, self.match = playing.game, playing.size(), playing.match
        self.settings = session.settings.copy()  # only its seats, opening and rules count
        self.seats_as_found = bytes(session.settings.seats)
        self._seats_for_another_board = bytearray(self.seats_as_found)
        self.is_begun = session.game.is_begun()  # the first move passes on only from a game that was

    @property
    def together(self) -> bool:
        return self.settings.opens_together()

    @together.setter
    def together(self, together: bool) -> None:
        self.settings.set_opening(together)

    @property
    def rules(self) -> "Any":
        return self.settings.rules

    @rules.setter
    def rules(self, rules: str) -> None:
        self.settings.rules = rules

    def takes(self, option: str) -> bool:
        return option in self.setup.variant.options

    def sizes(self) -> list[int]:
        sizes = self._board.sizes(self.setup.family)
        return [size for size in sizes if size in self.setup.variant.menu_sizes] or sizes

    @property
    def can_resize(self) -> bool:
        return self.sizes() != [self.size]

    def step_seat(self, player: int) -> None:
        who = self._seats_for_another_board[player] = (self.settings.seats[player] + 1) % (ADAPTIVE + 1)
        if self._has_the_board_in_play():
            self._in_play.seat(player, who)

    def refresh(self) -> None:
        if variant(self.game).family != self.setup.family:
            self.size = fitting_size(self._board, self.game) or self.size
        seats = self._in_play.seats if self._has_the_board_in_play() else self._seats_for_another_board
        self.settings.seats[:] = seats
        self.setup = self.to_setup(self.is_begun)

    def to_setup(self, passes_first_move: bool) -> Setup:
        playing, kind = self._in_play.setup, variant(self.game)
        first = (playing.first + passes_first_move) % playing.players
        if self._has_the_board_in_play():
            return next_setup(playing, self.settings, first, self.match)
        players = self.size if kind.size_option == "players" else kind.players
        is_same_table = kind.family == playing.family and players == playing.players
        return setup_for(self.game, self.size, self.settings, first * is_same_table, self.match)

    def is_another_game(self) -> bool:
        return any(getattr(self.setup, name) != getattr(self._in_play.setup, name) for name in _IDENTITY)

    def _has_the_board_in_play(self) -> bool:
        return self.game == self._in_play.setup.game and self.size == self._in_play.setup.size()
