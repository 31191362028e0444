"""What lessons and puzzles share: exercises in order, in which a green house says "tap here"."""

from sungkaan import screens
from sungkaan.board import RING_LEDS
from sungkaan.compat import TYPE_CHECKING, const
from sungkaan.learning.exercise import Exercise
from sungkaan.model.draft import Draft
from sungkaan.model.settings import SEATS
from sungkaan.ui import canvas as c
from sungkaan.ui import sounds
from sungkaan.ui.board_view import draw_invitation
from sungkaan.ui.screen import Context, Go, Screen
from sungkaan.ui.sowing import CHOOSING, SOWING, SowingScreen

if TYPE_CHECKING:
    from collections.abc import Iterator

    from sungkaan.ui.screen import Facts, Outcome, Task

# Its phases, besides CHOOSING and SOWING
PREPARING = const("preparing")
SOLVED = const("solved")
MISSED = const("missed")
FINISHED = const("finished")

VERDICT_MS = const(2600)
_DARK_MS = const(500)  # between two positions, so that the change is not taken for a move
_FIRST_TAP_MS = const(700)


class Book(SowingScreen):
    """It is about the game that the menu has drafted, or else the one in play, which it never touches.

    A subclass writes `load`, `mark`, `end_move` and `tap_pad`. `number` counts from 0.
    """

    seats = bytes(SEATS)

    def __init__(self, context: Context, draft: Draft | None = None) -> None:
        super().__init__(context)
        self.draft = draft
        self.setup = draft.setup if draft else context.session.game.setup
        self.count = 0
        self.turn_to(0)

    def load(self) -> "Task":
        """`begin` an exercise. While `count` is 0, first set that, and `number` to the learner's place."""
        raise NotImplementedError

    def mark(self, number: int) -> None:
        """Remember that this exercise is the next. After the last it is `count`."""
        raise NotImplementedError

    def tap_pad(self, pad: int, alone: bool) -> "Outcome":
        """Any but menu, while a house is being chosen or sown."""
        raise NotImplementedError

    def enter(self) -> "Iterator[None]":
        position = self.setup.start()  # so that there is something to describe meanwhile
        yield
        self.set_out(position, "none")
        self.show(position, PREPARING)

    def turn_to(self, number: int) -> None:
        self.number, self.choosers, self.is_lit = number, 0, False
        self.played: list[int] = []
        self.exercise: Exercise | None = None
        self.set_phase(PREPARING)
        self.task = self.load()

    def begin(self, exercise: Exercise) -> None:
        self.exercise, position, waited_ms = exercise, exercise.setup.start(), self.phase_ms
        # Somebody who has never sown would tap the preview, so it waits for the second lesson.
        self.set_out(position, "none" if exercise.topic == "sowing" else self.settings.preview)
        self.show(position, PREPARING)
        self.phase_ms = waited_ms

    def solve(self) -> None:
        self.mark(self.number + 1)
        self.set_phase(SOLVED)

    def go_back(self) -> Go:
        """If the book was of another game than the one in play, the menu is still set to start it."""
        draft = self.draft
        return Go(screens.MENU, draft) if draft and draft.is_another_game() else Go(screens.PLAY)

    def lit_house(self) -> int | None:
        exercise = self.exercise
        if exercise and self.is_lit and self.phase == CHOOSING and len(self.played) < len(exercise.houses):
            return exercise.houses[len(self.played)]
        return None

    def choose(self, player: int, house: int) -> None:
        SowingScreen.choose(self, player, house)
        self.phase_ms = 0

    def lift(self, house: int, player: int) -> None:
        self.position.lift(house, player)
        if player == 0:
            self.played.append(house)

    def tap(self, pad: int, alone: bool) -> "Outcome":
        if pad == self.board.menu_pad:
            return Go(screens.PLAY)
        return self.tap_pad(pad, alone) if self.phase in (CHOOSING, SOWING) else None

    def work(self) -> "Outcome | bool":
        phase = self.phase
        if self.task:  # by the shortest way, since making a position needs most of a Pico's stack
            return Screen.work(self)
        if phase == PREPARING and self.phase_ms >= _DARK_MS:
            self.show(self.position, CHOOSING)
        elif phase not in (SOLVED, MISSED, FINISHED) or self.phase_ms < VERDICT_MS:
            return SowingScreen.work(self)
        elif phase == FINISHED:
            return self.go_back()
        elif phase == SOLVED and self.number + 1 == self.count:
            self.set_phase(FINISHED)
            self.context.sound(sounds.WIN)
        else:
            self.turn_to(self.number + (phase == SOLVED))
        return True

    def draw(self, canvas: c.Canvas, clock_ms: int) -> None:
        """What a subclass puts on top of its position: the lit house, or the sign of the book's end."""
        house = self.lit_house()
        if self.phase == FINISHED:
            filled = c.arc(min(RING_LEDS, 1 + 2 * RING_LEDS * self.phase_ms // VERDICT_MS))
            for ring in range(self.board.rings):
                canvas.over(ring, filled, c.GREEN + c.RESTING)
        elif house is not None:
            self._draw_lit_house(canvas, house, clock_ms)

    def describe(self) -> "Facts":
        exercise, facts = self.exercise, SowingScreen.describe(self)
        facts["lesson"] = {
            "topic": exercise and exercise.topic,
            "number": self.number + 1,
            "of": self.count,
            "goal": (exercise and exercise.goal) or None,
            "state": "asking" if self.phase in (CHOOSING, SOWING) else self.phase,
            "house": self.lit_house(),
        }
        return facts

    def _draw_lit_house(self, canvas: c.Canvas, house: int, clock_ms: int) -> None:
        """A first tap puts the green out for a moment, so that its return asks for a second."""
        ring, is_chosen = self.view.seating[house], self.chosen(0) == house
        if is_chosen and self.phase_ms < _FIRST_TAP_MS:
            return
        self.view.pulse(canvas, house, clock_ms)
        if RING_LEDS - 1 <= self.position.data[house] <= RING_LEDS and clock_ms % 1200 < 400:
            canvas.over(ring, c.WHOLE, 0)  # its stones leave no room for the green
        elif is_chosen:
            canvas.behind(ring, c.turned(c.SPOKES, clock_ms // 120), c.CYAN + c.BRIGHT)
        draw_invitation(canvas, ring, clock_ms)
