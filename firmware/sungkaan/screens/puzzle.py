"""Sets puzzles with no words. Green dots in the home say "bank this many in one turn"."""

from sungkaan import screens
from sungkaan.compat import TYPE_CHECKING
from sungkaan.learning import puzzles
from sungkaan.model import bookmarks
from sungkaan.rules import position as p
from sungkaan.screens.book import FINISHED, MISSED, PREPARING, SOLVED, VERDICT_MS, Book
from sungkaan.ui import canvas as c
from sungkaan.ui import sounds
from sungkaan.ui.screen import Go
from sungkaan.ui.sowing import CHOOSING, SOWING

if TYPE_CHECKING:
    from sungkaan.ui.screen import Outcome, Task


class Puzzle(Book):
    name = "puzzle"

    def load(self) -> "Task":
        book = puzzles.book_for(self.board, self.setup)
        if book is None:
            yield Go(screens.LESSON, self.draft)
            return
        yield None
        lines = puzzles.lines_of(book)
        if not self.count:
            bookmarks.open_puzzles(self.settings, book)
            self.count = len(lines)
            self.number = self.settings.puzzle % self.count
        exercise = puzzles.exercise_from(lines[self.number], self.setup)
        yield None
        self.begin(exercise)

    def mark(self, number: int) -> None:
        self.settings.puzzle = number % self.count

    def end_move(self) -> None:
        assert self.exercise
        self.clear_choices()
        self.show(self.position, CHOOSING)
        self.is_lit = False
        if self.position.banked(0) >= self.exercise.goal:
            self.solve()
            self.context.sound(sounds.WIN)
        elif all(event[0] != p.AGAIN for event in self.animation.journal.events()):
            self.set_phase(MISSED)
            self.context.sound(sounds.REFUSAL)

    def tap_pad(self, pad: int, alone: bool) -> "Outcome":
        if pad == self.board.undo_pad:  # to this puzzle's start, and from there to the lessons
            if not self.played:
                return Go(screens.LESSON, self.draft)
            self.turn_to(self.number)
        elif self.phase == SOWING or self.meant_to_skip:
            self.animation.skip()
        elif pad == self.board.hint_pad:
            return self._hint()
        else:
            return self.tap_pit(self.pit_of(pad), alone, self.settings.speed)
        return None

    def draw(self, canvas: c.Canvas, clock_ms: int) -> None:
        if self.exercise and self.phase != PREPARING and self.phase != FINISHED:
            self._draw_puzzle(canvas, self.exercise.goal, clock_ms)
        Book.draw(self, canvas, clock_ms)

    def _draw_puzzle(self, canvas: c.Canvas, goal: int, clock_ms: int) -> None:
        home, is_late = self.store_rings[0], self.phase_ms > VERDICT_MS // 3
        if self.phase == SOLVED and is_late:  # the home alone, since a green row is a game's winner
            self.view.pulse(canvas, self.position.store(0), clock_ms)
            canvas.behind(home, c.turned(c.BEADS, clock_ms // 400), c.GREEN + c.BRIGHT)
            return
        self.draw_position(canvas, clock_ms, False)  # a spark would pass for one of the goal's dots
        if self.phase == MISSED and is_late:
            canvas.cross(home, c.BRIGHT)
        else:
            canvas.behind(home, c.arc(goal), c.GREEN + c.RESTING)

    def _hint(self) -> "Outcome":
        if not self.settings.hints:
            return "no hints"
        if self.exercise and self.played != self.exercise.houses[: len(self.played)]:
            self.turn_to(self.number)
        self.is_lit = True
        return None
