"""Has the engine think for a computer's seat, or for a person who asks for a hint."""

from sungkaan.compat import TYPE_CHECKING, const
from sungkaan.model.game import Game
from sungkaan.model.settings import ADAPTIVE, PERSON, UNLIMITED

if TYPE_CHECKING:
    from collections.abc import Iterator

    from sungkaan.engine.adaptive import Opinion
    from sungkaan.engine.thinker import Thinker
    from sungkaan.ui.screen import Context

_NO_KERNEL = const("by_rules")
_LONGEST_TURN = const(64)  # moves; looking further back would only lengthen the tick


class Adviser:
    def __init__(self, context: "Context") -> None:
        self.thinking_for: int | None = None
        self.hint_for: int | None = None  # who is waiting for one
        self.thinker: Thinker | None = None
        self.opinions: dict[int, Opinion] = {}  # what each adaptive seat has learnt of its opponents
        self._context = context
        self._settings = context.session.settings
        self._loading: Iterator[None] | None = None
        self._has_started = False

    def attach(self, game: Game) -> None:
        self._game = game
        self._hinted: list[int | None] = [None, None]  # for even and odd players
        self._hinted_at = 0
        self._furthest = game.length if game.is_begun() else -1  # that the computer has chosen at

    def rest(self) -> None:
        """Let go of the engine, so that its code can be unloaded."""
        self.thinker = self._loading = self.thinking_for = self.hint_for = None

    def in_use(self) -> list[object]:
        return [game.position for game in self._context.session.games()] + list(self.opinions.values())

    def settle(self, choosers: int, keep_hints: bool) -> None:
        self.thinking_for = None
        if not keep_hints:
            self.hint_for = None
            if self._hinted_at != self._game.length:  # a hint that was paid for outlasts the menu
                self._hinted[0] = self._hinted[1] = None
        self.think_next(choosers)

    def note_move(self, player: int) -> None:
        self.forget_hint(player)
        self.thinking_for = self._hinted[player & 1] = None

    def hinted(self, player: int) -> int | None:
        return self._hinted[player & 1]

    def hints_left(self, player: int) -> int | None:
        """None if there is no limit."""
        allowance = self._settings.hints
        return None if allowance == UNLIMITED else max(0, allowance - self._game.hints[player])

    def forget_hint(self, player: int) -> None:
        """The player has chosen for themselves, and a late hint must not overrule them."""
        if self.hint_for == player:
            self.hint_for = None
            if self.thinking_for == player:
                self.thinking_for = None

    def think_next(self, choosers: int) -> None:
        """`choosers` has a bit for each player who may choose. The computer's choice comes before a hint."""
        if self.thinking_for is None and choosers:
            self.thinking_for, self._has_started = self.hint_for, False
            for player in range(self._game.setup.players - 1, -1, -1):
                if choosers >> player & 1 and self._game.seats[player] != PERSON:
                    self.thinking_for = player

    def think(self) -> int | None:
        """Work for a few milliseconds. Gives the house once it is chosen."""
        game, player, thinker = self._game, self.thinking_for or 0, self.thinker
        level = game.seats[player] or self._settings.hint_level
        if thinker is None or (level == ADAPTIVE and player not in self.opinions):
            self._loading = self._loading or self._load(player, level)
            if next(self._loading, True):
                self._loading = None
        elif not self._has_started:
            self._start(thinker, player, level)
        elif thinker.think():
            self.thinking_for = None
            if player == self.hint_for:
                self._give_hint(player, thinker.move)
            else:
                self._furthest = max(self._furthest, game.length)
            return thinker.move
        return None

    def _load(self, player: int, level: int) -> "Iterator[None]":
        loader, setup = self._context.loader, self._game.setup
        first = ["rng", "engine.pointers", "engine.search", "engine.kernels"]
        last = ["engine.moves", "engine.modesty", "engine.thinker"]
        if level == ADAPTIVE:
            last.append("engine.adaptive")
        spared = first + last + ["engine." + (setup.variant.kernel or _NO_KERNEL)]
        loader.unload(spared, self.in_use())  # such as the code of an undo: the search needs the room
        yield from loader.load(first)
        from sungkaan.engine.kernels import name_for

        yield from loader.load(["engine." + (name_for(setup) or _NO_KERNEL)] + last)
        from sungkaan.engine.thinker import Thinker, new_opinion

        thinker = self.thinker or Thinker(self._context.tables)
        thinker.load(setup, self._game.position)
        if level == ADAPTIVE:
            self.opinions[player] = self.opinions.get(player) or new_opinion()
        self.thinker, self._loading = thinker, None

    def _start(self, thinker: "Thinker", player: int, level: int) -> None:
        game, opinion = self._game, self.opinions.get(player)
        if opinion and game.length <= self._furthest:  # after an undo, it has seen this turn already
            opinion.overlook_turn()
        thinker.start(
            game.position, player, level, game.seed + game.length, self._moves_this_turn(player), opinion
        )
        self._has_started = True

    def _give_hint(self, player: int, house: int) -> None:
        if self._settings.hints != UNLIMITED:
            self._game.take_hint(player)
        self._hinted[player & 1], self._hinted_at, self.hint_for = house, self._game.length, None

    def _moves_this_turn(self, player: int) -> int:
        """From the game's own moves, so that the computer chooses alike after a power cut."""
        game = self._game
        most = min(_LONGEST_TURN, game.length - game.earliest)
        moves = 0
        while moves < most and game.player_of(game.length - 1 - moves) == player:
            moves += 1
        return moves
