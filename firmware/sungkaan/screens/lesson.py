"""Teaches a game's rules with no words. The learner taps the green house, and watches."""

from sungkaan.compat import TYPE_CHECKING, const
from sungkaan.learning.lessons import LESSONS, RIVAL_HOUSE, exercise_for, may_follow, shows_its_rule, topic_of
from sungkaan.model import bookmarks
from sungkaan.rules import GAMES
from sungkaan.screens.book import FINISHED, PREPARING, SOLVED, VERDICT_MS, Book
from sungkaan.ui import canvas as c
from sungkaan.ui.exchange import BEFORE_A_FIVE, BEFORE_A_TEN, EXCHANGE_MS, draw_exchange
from sungkaan.ui.sowing import BOTH_CHOOSE, CHOOSING, SOWING

if TYPE_CHECKING:
    from sungkaan.ui.screen import Outcome, Task

_FASTEST_SPEED = const(2)
_RIVAL_STEP_MS = const(1200)
_SLOW_MOTION = const(4)


class Lesson(Book):
    name = "lesson"

    def load(self) -> "Task":
        setup = self.setup
        if not self.count:
            yield from self.context.loader.load(("rules.two_hands",) * ("together" in setup.variant.options))
            self._lessons: list[str] = []
            for lesson in LESSONS:
                if topic_of(lesson) == "together" and self.settings.opening == "turns":
                    continue
                exercise = exercise_for(lesson, setup) if may_follow(lesson, self._lessons) else None
                yield None
                if exercise and shows_its_rule(exercise):
                    self._lessons.append(lesson)
                yield None
            self.count = len(self._lessons)
            if not self.count:
                self.mark(0)
                yield self.go_back()
            self.number = min(bookmarks.place_in(self.settings, setup.game), self.count - 1)
        exercise = exercise_for(self._lessons[self.number], setup)
        assert exercise and exercise.setup.position
        self._topic, self._banked, self._exchange_ms = exercise.topic, exercise.setup.position[setup.holes], 0
        self.is_lit = self._topic != "together"  # there the other player begins, as the computer does
        yield None
        self.begin(exercise)

    def mark(self, number: int) -> None:
        settings, game = self.settings, self.setup.game
        if number == self.count:
            settings.played = True
            settings.lessons |= 1 << GAMES.index(game)
            number = 0
        bookmarks.mark(settings, game, number)

    def end_move(self) -> None:
        assert self.exercise
        self.clear_choices()
        self.show(self.position, CHOOSING)
        self.is_lit = True
        if self.played == self.exercise.houses:
            self.solve()

    def tap_pad(self, pad: int, alone: bool) -> "Outcome":
        if pad == self.board.undo_pad:  # to this lesson's start, and from there to the one before
            self.turn_to(self.number if self.played else max(0, self.number - 1))
        elif self.lit_house() is not None and not self.meant_to_skip:  # a move is there to be seen
            pit = self.pit_of(pad)
            return self.tap_pit(pit, alone, self._speed()) if pit == self.lit_house() else "not lit"
        return None

    def update(self, elapsed_ms: int) -> None:
        if self._is_exchanging():
            self._exchange_ms += elapsed_ms
        else:
            Book.update(self, elapsed_ms // _SLOW_MOTION if self._is_passing_a_store() else elapsed_ms)

    def work(self) -> "Outcome | bool":
        if self.choosers != BOTH_CHOOSE or self.phase_ms < _RIVAL_STEP_MS:
            return Book.work(self)
        if self.chosen(1) is None:
            self.choose(1, RIVAL_HOUSE)
        else:
            self.sow(1, RIVAL_HOUSE, self._speed())
        return True

    def draw(self, canvas: c.Canvas, clock_ms: int) -> None:
        if self.phase != PREPARING and self.phase != FINISHED:
            self.draw_position(canvas, clock_ms)
            self._draw_signs(canvas, clock_ms)
        Book.draw(self, canvas, clock_ms)

    def _draw_signs(self, canvas: c.Canvas, clock_ms: int) -> None:
        view, position = self.view, self.position
        if self._is_exchanging():
            draw_exchange(canvas, self.store_rings[0], self._banked, self._exchange_ms)
        elif self._is_passing_a_store():
            canvas.cross(self.store_rings[1], c.BRIGHT)
        elif self.phase == SOLVED and position.is_over():
            view.draw_result(canvas, clock_ms)
        elif self.phase == SOLVED and self.phase_ms < VERDICT_MS // 2:  # where the last stone fell
            canvas.behind(view.seating[position.hand_pit(0)], c.WHOLE, c.CYAN + c.DIM)
            for house in range(position.holes if self._topic == "spared" else 0):  # and what it left uneaten
                canvas.cross(view.seating[position.pit(1, house)], c.BRIGHT)
        # A dot for each lesson that is left, unless a waiting hand has that ring.
        if view.spare_ring is not None and not (self.choosers and position.hand(1)):
            canvas.over(view.spare_ring, c.arc(self.count - self.number), c.CYAN + c.DIM)

    def _is_exchanging(self) -> bool:
        """Whether the move waits, while the learner's store changes its ones for a coin."""
        return (
            self.phase == SOWING
            and self._banked in (BEFORE_A_TEN, BEFORE_A_FIVE)
            and self.animation.stones()[self.position.store(0)] > self._banked
            and self._exchange_ms < EXCHANGE_MS
        )

    def _is_passing_a_store(self) -> bool:
        """Whether a lap's hand is at the other player's last house."""
        return (
            self.phase == SOWING
            and self._topic == "lap"
            and self.position.hand_pit(0) == self.position.store(1) - 1
        )

    def _speed(self) -> int:
        return int(min(self.settings.speed, _FASTEST_SPEED))
