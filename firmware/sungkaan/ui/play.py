"""The game screen: turns taps and the computer's choices into moves."""

from sungkaan.board import Board
from sungkaan.compat import TYPE_CHECKING, const
from sungkaan.game import Game
from sungkaan.rules import position as p
from sungkaan.settings import LEVELS, PERSON, Settings
from sungkaan.ui import canvas as c
from sungkaan.ui.animation import Animation
from sungkaan.ui.board_view import BoardView

if TYPE_CHECKING:
    from sungkaan.engine import Thinker

_NONE = const(255)
_COMPUTER_SHOWS_MS = const((1200, 900, 700, 500, 350))  # its choice is previewed so long, for speeds 1 to 5
_RESULT_HOLDS_MS = const(1500)  # so that a tap meant to skip the last move does not ask for a rematch
_CONFIRM_MS = const(4000)


class Play:
    def __init__(self, board: Board, settings: Settings, thinker: "Thinker", game: Game) -> None:
        self._board = board
        self._settings = settings
        self._thinker = thinker
        self.animation = Animation()
        # Only Sungka lets two choose at once, so one slot for even players and one for odd is enough.
        self._selected = bytearray(2)
        self._landing = bytearray(2)
        self.start(game)

    def start(self, game: Game) -> None:
        self.game = game
        self.view = BoardView(self._board, game.position)
        self._pit_of = bytearray(bytes((_NONE,)) * (self._board.hint_pad + 1))
        for pit, ring in enumerate(self.view.seating):
            self._pit_of[ring] = pit
        self.wants_rematch = False
        self.settle()

    def settle(self, keep_selections: bool = False) -> None:
        """Take stock: after a move, an undo, or a visit to the menu."""
        position = self.game.position
        self.animation.attach(position, self.view.seating)
        self.view.settle(position)
        self._choosers = 0
        for player in range(position.players):
            if position.may_choose(player):
                self._choosers |= 1 << player
        if not keep_selections:
            self._selected[0] = self._selected[1] = self._hint_for = _NONE
        self._still_ms = 0
        self._rematch_ring = self._thinking_for = self._computer = _NONE
        self._think_next()

    def is_busy(self) -> bool:
        return self.animation.running or self._thinking_for != _NONE or self._computer != _NONE

    def may_overlap(self, pad: int, other: int) -> bool:
        """In a simultaneous opening the two players may touch their own rows at once."""
        position = self.game.position
        pit, other_pit = self._pit_of[pad], self._pit_of[other]
        if position.data[p.PHASE] != p.TOGETHER or pit == _NONE or other_pit == _NONE:
            return False
        return position.owner(pit) != position.owner(other_pit)

    def tap(self, pad: int, alone: bool) -> bool:
        """False if the tap is refused."""
        if pad == self._board.undo_pad:
            return self._undo()
        if self.animation.running:
            self.animation.skip()
            return True
        if pad == self._board.hint_pad:
            return self._hint()
        position = self.game.position
        if position.is_over():
            return self._ask_for_rematch(pad)
        pit = self._pit_of[pad]
        if pit == _NONE:
            return False
        player = position.owner(pit)
        house = pit - position.pit(player, 0)
        if self._settings.seats[player] != PERSON or not position.is_legal(house, player):
            return False
        # Two pads at once might be a sleeve, so that always takes a second tap.
        if self._selected[player & 1] == pit or (self._settings.one_tap and alone):
            self._sow(player, house)
        else:
            self._select(player, house)
        return True

    def can_replay(self) -> bool:
        return self.game.length > 0 and self.game.player_of(self.game.length - 1) is not None

    def replay(self) -> None:
        """Show the last move again, on a copy."""
        game = self.game
        last = game.length - 1
        copy = game.position_after(last)
        self._thinking_for = self._computer = _NONE
        self.view.settle(copy)
        self.animation.attach(copy, self.view.seating)
        self.animation.begin(self._settings.speed)
        copy.lift(game.house_of(last), game.player_of(last) or 0)

    def update(self, elapsed_ms: int) -> None:
        if self.animation.running:
            self.animation.update(elapsed_ms)
            if not self.animation.running:
                self.settle()
            return
        self._still_ms = min(self._still_ms + elapsed_ms, 2 * _CONFIRM_MS)
        if self._computer != _NONE and self._still_ms >= _COMPUTER_SHOWS_MS[self._settings.speed - 1]:
            player = self._computer
            self._sow(player, self._selected[player & 1] - self.game.position.pit(player, 0))
        elif self._still_ms > _RESULT_HOLDS_MS + _CONFIRM_MS:
            self._rematch_ring = _NONE

    def work(self) -> bool:
        """Do a few milliseconds of whatever goes on between frames. False if there is nothing to do."""
        if self.animation.skipping:
            self.animation.skip_a_slice()
            if not self.animation.running:
                self.settle()
            return True
        player = self._thinking_for
        if player == _NONE:
            return False
        if self._thinker.think():
            self._thinking_for = _NONE
            self._select(player, self._thinker.move)
            if self._settings.seats[player] == PERSON:
                self._hint_for = _NONE
            else:
                self._computer = player
                self._still_ms = 0
        return True

    def draw(self, canvas: c.Canvas, clock_ms: int) -> None:
        view = self.view
        animation = self.animation
        if animation.running:
            view.draw_counts(canvas, animation.stones(), 0, clock_ms)
            animation.draw(canvas, clock_ms)
            return
        data = self.game.position.data
        view.draw_counts(canvas, data, self._choosers, clock_ms)
        if not self._choosers:
            view.draw_result(canvas, clock_ms)
            if self._rematch_ring != _NONE:
                canvas.over(self._rematch_ring, c.WHOLE, c.CYAN + c.swell(clock_ms, 800, c.DIM, c.BRIGHT))
        elif data[p.PHASE] == p.TOGETHER:
            for player in range(2):
                if data[p.HAND + player]:
                    view.draw_waiting_hand(canvas, player)
                else:
                    self._draw_chooser(canvas, player, clock_ms)
        else:
            self._draw_chooser(canvas, data[p.TURN], clock_ms)
            view.draw_warning(canvas, clock_ms)

    def _draw_chooser(self, canvas: c.Canvas, player: int, clock_ms: int) -> None:
        view = self.view
        slot = player & 1
        if self._selected[slot] != _NONE:
            view.draw_choice(canvas, self._selected[slot], self._landing[slot], clock_ms)
        view.draw_turn(canvas, player, clock_ms)
        if player == self._thinking_for or player == self._hint_for:
            store = view.seating[self.game.position.store(player)]
            canvas.behind(store, c.WHOLE, c.CYAN + c.swell(clock_ms, 1000, c.FAINT, c.RESTING))

    def _select(self, player: int, house: int) -> None:
        position = self.game.position
        self._selected[player & 1] = position.pit(player, house)
        self._landing[player & 1] = position.landing(house, player)

    def _sow(self, player: int, house: int) -> None:
        self._thinking_for = self._computer = self._selected[player & 1] = _NONE
        if self._hint_for == player:
            self._hint_for = _NONE
        self.animation.begin(self._settings.speed)
        self.game.lift(house, player)
        if not self.game.position.is_moving():  # the other hand has yet to choose
            self.settle(keep_selections=self._settings.seats[1 - player] == PERSON)

    def _think_next(self) -> None:
        """The computer's own choice comes before a hint."""
        game = self.game
        seats = self._settings.seats
        player, level = self._hint_for, LEVELS
        for seat in range(game.position.players):
            if self._choosers >> seat & 1 and seats[seat] != PERSON:
                player, level = seat, seats[seat]
                break
        if player != _NONE and self._thinking_for == _NONE and self._computer == _NONE:
            self._thinking_for = player
            self._thinker.start(game.position, player, level, game.seed + game.length)

    def _hint(self) -> bool:
        position = self.game.position
        for gap in range(position.players):
            player = (position.data[p.FIRST] + gap) % position.players
            if self._choosers >> player & 1 and self._settings.seats[player] == PERSON:
                self._hint_for = player
                self._think_next()
                return True
        return False

    def _undo(self) -> bool:
        """Go back to the last choice that a person made, or the computer would only play on."""
        game = self.game
        for index in range(game.length - 1, -1, -1):
            player = game.player_of(index)
            if player is None or self._settings.seats[player] == PERSON:
                game.rewind(index)
                self.settle()
                return True
        return False

    def _ask_for_rematch(self, ring: int) -> bool:
        if self._still_ms >= _RESULT_HOLDS_MS:
            self.wants_rematch = ring == self._rematch_ring
            self._rematch_ring = ring
            self._still_ms = _RESULT_HOLDS_MS
        return True
