"""The whole of what players see and touch: the game or the menu, with feedback and idle dimming on top."""

from sungkaan.board import SENSOR_CHANNELS, Board
from sungkaan.compat import TYPE_CHECKING, const
from sungkaan.game import Game
from sungkaan.rules import GAMES, Setup
from sungkaan.settings import Settings
from sungkaan.ui import canvas as c
from sungkaan.ui import menu
from sungkaan.ui.play import Play
from sungkaan.ui.touch import NO_PAD, Touches

if TYPE_CHECKING:
    from sungkaan.engine import Thinker

IDLE_MS = const(180_000)
_REFUSAL_MS = const(500)
_CLOCK_WRAP_MS = const(7_200_000)  # a multiple of every animation's period


class Table:
    def __init__(self, board: Board, settings: Settings, thinker: "Thinker", game: Game | None) -> None:
        self._board = board
        self.settings = settings
        self.touches = Touches(board.pad_inputs, SENSOR_CHANNELS * len(board.sensors), self)
        self.play = Play(board, settings, thinker, game or Game(self._first_setup()))
        self.menu = menu.Menu(board, settings)
        self.in_menu = self._meant_to_skip = False
        self._clock_ms = self._idle_ms = self._refusal_ms = 0
        self._refused_pad = NO_PAD

    def is_done(self) -> bool:
        return False

    def is_asleep(self) -> bool:
        return self._idle_ms >= IDLE_MS

    def pressed(self, pad: int) -> bool:
        was_asleep = self.is_asleep()
        self._idle_ms = 0
        self._meant_to_skip = self.play.animation.running and pad < self._board.rings
        return not was_asleep

    def may_overlap(self, pad: int, other: int) -> bool:
        return not self.in_menu and self.play.may_overlap(pad, other)

    def refuse(self, pad: int) -> None:
        self._refused_pad = pad
        self._refusal_ms = _REFUSAL_MS

    def tapped(self, pad: int, alone: bool) -> None:
        play = self.play
        self._refusal_ms = 0
        if pad == self._board.menu_pad:
            self._toggle_menu()
        elif self.in_menu:
            self._tap_menu(pad)
        elif self._meant_to_skip and not play.animation.running:
            return  # the stones stopped under the finger
        elif not play.tap(pad, alone):
            self.refuse(pad)
        elif play.wants_rematch:
            last = play.game.setup
            self._start(menu.next_setup(last, self.settings, last.first + 1, last.match))

    def update(self, elapsed_ms: int) -> None:
        self._clock_ms = (self._clock_ms + elapsed_ms) % _CLOCK_WRAP_MS
        if self._refusal_ms > 0:
            self._refusal_ms -= elapsed_ms
        if self.in_menu:
            self.menu.update(elapsed_ms)
        else:
            self.play.update(elapsed_ms)
        if not self.in_menu and self.play.is_busy():
            self._idle_ms = 0
        elif self._idle_ms < IDLE_MS:
            self._idle_ms += elapsed_ms

    def work(self) -> bool:
        return not self.in_menu and self.play.work()

    def draw(self, canvas: c.Canvas, missing_sensors: int) -> None:
        canvas.set_light(0 if self._idle_ms >= IDLE_MS else self.settings.light)
        if self.in_menu:
            self.menu.draw(canvas, self._clock_ms)
        else:
            canvas.clear()
            self.play.draw(canvas, self._clock_ms)
        for pad in self.touches.fingers:
            if pad != NO_PAD:
                self._draw_feedback(canvas, pad, False)
        if self._refusal_ms > 0:
            self._draw_feedback(canvas, self._refused_pad, True)
        if missing_sensors and self._clock_ms % 3000 < 1500:  # in between, the position can still be read
            for ring in range(self._board.rings):
                if missing_sensors >> self._board.pad_inputs[ring] // SENSOR_CHANNELS & 1:
                    canvas.cross(ring, c.RESTING)

    def _draw_feedback(self, canvas: c.Canvas, pad: int, refused: bool) -> None:
        if pad >= self._board.rings:  # the labelled pads have no lights, so the stores answer for them
            position = self.play.game.position
            for player in range(position.players):
                self._draw_feedback(canvas, self.play.view.seating[position.store(player)], refused)
        elif refused:
            canvas.cross(pad, c.BRIGHT)
        else:
            canvas.brighten(pad)
            canvas.behind(pad, c.WHOLE, c.CYAN + c.DIM)

    def _toggle_menu(self) -> None:
        play = self.play
        if not self.in_menu:
            play.animation.finish()
            self.menu.open(play.game, play.can_replay())
            self.in_menu = True
        elif self.menu.describes_another_game() and not self.menu.would_lose_a_game():
            self._start(self.menu.chosen(False))
        else:
            self._resume()

    def _tap_menu(self, pad: int) -> None:
        wish = self.menu.tap(pad)
        if wish == menu.REFUSED:
            self.refuse(pad)
        elif wish == menu.NEW_GAME:
            played = self.play.game.length > 0
            self._start(self.menu.chosen(played or not self.menu.describes_another_game()))
        elif wish == menu.STOP:
            self.play.game.stop()
            self._resume()
        elif wish == menu.REPLAY:
            self._resume()
            self.play.replay()

    def _resume(self) -> None:
        self.in_menu = False
        self.play.settle()

    def _start(self, setup: Setup) -> None:
        game = Game(setup, self._clock_ms)  # when a person happens to tap is the only chance we have
        game.unsaved = True
        self.in_menu = False
        self.play.start(game)

    def _first_setup(self) -> Setup:
        for game in GAMES:
            setup = menu.fitting_setup(self._board, game)
            if setup:
                return menu.next_setup(setup, self.settings, 0, False)
        raise ValueError("the layout has room for no game")
