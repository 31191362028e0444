"""Teaches with no words: a green house says "tap here", and green dots in the home say "bank this many"."""

from sungkaan import screens
from sungkaan.compat import TYPE_CHECKING, const
from sungkaan.learning.exercise import Exercise
from sungkaan.learning.lessons import LESSONS, exercise_for
from sungkaan.model.draft import Draft
from sungkaan.model.settings import SEATS
from sungkaan.rules import GAMES
from sungkaan.rules import position as p
from sungkaan.ui import canvas as c
from sungkaan.ui import sounds
from sungkaan.ui.board_view import draw_invitation
from sungkaan.ui.screen import Context, Go
from sungkaan.ui.sowing import CHOOSING, SOWING, SowingScreen

if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from sungkaan.ui.screen import Facts, Outcome, Task

# Its phases, besides CHOOSING and SOWING
PREPARING = const("preparing")
SOLVED = const("solved")
MISSED = const("missed")

_DARK_MS = const(500)  # between two positions, so that the change is not taken for a move
_VERDICT_MS = const(2200)
_FASTEST_LESSON_SPEED = const(2)


class Lesson(SowingScreen):
    """It teaches the game that the menu has drafted, or else the one in play, which it never touches.

    Once a game's lessons are done it sets puzzles, and its name is then "puzzle".
    """

    seats = bytes(SEATS)

    def __init__(self, context: Context, draft: Draft | None = None) -> None:
        super().__init__(context)
        self._draft = draft
        self._setup = draft.setup if draft else context.session.game.setup
        self._lessons_bit = 1 << GAMES.index(self._setup.game)
        self._open_book("puzzle" if self.settings.lessons & self._lessons_bit else "lesson")

    def enter(self) -> "Iterator[None]":
        position = self._setup.start()  # so that there is something to describe meanwhile
        yield
        self.set_out(position, "none")
        self.show(position, PREPARING)

    def lift(self, house: int, player: int) -> None:
        self.position.lift(house, player)
        self._played.append(house)
        self._is_hinting = False

    def end_move(self) -> None:
        exercise = self._exercise
        assert exercise
        self.clear_choices()
        self.show(self.position, CHOOSING)
        if not exercise.goal:
            if len(self._played) == len(exercise.houses):
                self.set_phase(SOLVED)
        elif self.position.banked(0) >= exercise.goal:
            self.set_phase(SOLVED)
            self.context.sound(sounds.WIN)
            self.settings.puzzle = (self._number + 1) % self._count
        elif all(event[0] != p.AGAIN for event in self.animation.journal.events()):
            self.set_phase(MISSED)
            self.context.sound(sounds.REFUSAL)

    def tap(self, pad: int, alone: bool) -> "Outcome":
        board, is_lesson = self.board, self.name == "lesson"
        if pad == board.menu_pad:
            return Go(screens.PLAY)
        if self.phase not in (CHOOSING, SOWING):
            pass
        elif pad == board.undo_pad:
            self._step_back()
        elif self.phase == SOWING or self.meant_to_skip:
            if not is_lesson:  # a lesson's move is there to be seen
                self.animation.skip()
        elif is_lesson:
            is_lit = self.pit_of(pad) == self._lit_house()
            speed = min(self.settings.speed, _FASTEST_LESSON_SPEED)
            return self.tap_pit(self.pit_of(pad), alone, speed) if is_lit else "not lit"
        elif pad == board.hint_pad:
            return self._hint()
        else:
            return self.tap_pit(self.pit_of(pad), alone, self.settings.speed)
        return None

    def work(self) -> "Outcome | bool":
        phase = self.phase
        if phase == PREPARING and self.phase_ms >= _DARK_MS and not self.task:
            self.show(self.position, CHOOSING)
        elif phase in (SOLVED, MISSED) and self.phase_ms >= _VERDICT_MS:
            if phase == SOLVED and self._number + 1 == self._count:
                return self._finish()
            self._set(self._number + (phase == SOLVED))
        else:
            return SowingScreen.work(self)
        return True

    def draw(self, canvas: c.Canvas, clock_ms: int) -> None:
        exercise = self._exercise
        if exercise is None or self.phase == PREPARING:
            return
        view, home, is_late = self.view, self.store_rings[0], self.phase_ms > _VERDICT_MS // 2
        self.draw_position(
            canvas, clock_ms, not exercise.goal
        )  # a spark would pass for one of the goal's dots
        if self.phase != SOWING and self.position.is_over():
            view.draw_result(canvas, clock_ms)
        if self.phase == MISSED and is_late:
            canvas.cross(home, c.BRIGHT)
        elif self.phase == SOLVED and (exercise.goal or is_late):
            for pit in range(self.position.store(0) + 1):
                draw_invitation(canvas, view.seating[pit], 2 * clock_ms)
        elif exercise.goal:
            canvas.behind(home, c.arc(exercise.goal), c.GREEN + c.RESTING)
        if not exercise.goal and view.spare_ring is not None:  # a dot for each lesson that is left
            canvas.over(view.spare_ring, c.arc(self._count - self._number), c.CYAN + c.DIM)
        house = self._lit_house()
        if house is not None:
            self._draw_lit_house(canvas, house, clock_ms)

    def describe(self) -> "Facts":
        exercise, facts = self._exercise, SowingScreen.describe(self)
        facts["lesson"] = {
            "topic": exercise and exercise.topic,
            "number": self._number + 1,
            "of": self._count,
            "goal": (exercise and exercise.goal) or None,
            "state": "asking" if self.phase in (CHOOSING, SOWING) else self.phase,
            "house": self._lit_house(),
        }
        return facts

    def _draw_lit_house(self, canvas: c.Canvas, house: int, clock_ms: int) -> None:
        """Once it is chosen cyan turns in it and it pulses faster: the tap was felt, and it wants another."""
        ring = self.view.seating[house]
        self.view.pulse(canvas, house, clock_ms)
        if self.chosen(0) == house:
            canvas.behind(ring, c.turned(c.SPOKES, clock_ms // 120), c.CYAN + c.BRIGHT)
            clock_ms *= 2
        draw_invitation(canvas, ring, clock_ms)

    def _lit_house(self) -> int | None:
        """The house to try: always in a lesson, and in a puzzle after a hint."""
        exercise, played = self._exercise, len(self._played)
        if exercise is None or self.phase != CHOOSING or played >= len(exercise.houses):
            return None
        return exercise.houses[played] if self._is_hinting or not exercise.goal else None

    def _hint(self) -> "Outcome":
        if not self.settings.hints:
            return "no hints"
        if self._exercise and self._played != self._exercise.houses[: len(self._played)]:
            self._set(self._number)
        self._is_hinting = True
        return None

    def _step_back(self) -> None:
        """To this exercise's start. From there, to the lesson before, or from a puzzle to the lessons."""
        if self._played:
            self._set(self._number)
        elif self.name == "lesson":
            self._set(max(0, self._number - 1))
        else:
            self._open_book("lesson")

    def _finish(self) -> "Outcome":
        """If the lessons were of another game than the one in play, the menu is still set to start it."""
        self.settings.played = True
        self.settings.lessons |= self._lessons_bit
        draft = self._draft
        return Go(screens.MENU, draft) if draft and draft.is_another_game() else Go(screens.PLAY)

    def _open_book(self, name: str) -> None:
        self.name = name
        self._lessons: list[Any] = []
        self._count = 0
        self._set(0)

    def _set(self, number: int) -> None:
        self._number, self._is_hinting, self.choosers = number, False, 0
        self._played: list[int] = []
        self._exercise: Exercise | None = None
        self.set_phase(PREPARING)
        self.task = self._prepare()

    def _prepare(self) -> "Task":
        if self.name == "puzzle":
            yield from self._prepare_puzzle()
        else:
            yield from self._prepare_lesson()
        exercise = self._exercise
        if exercise:
            yield None
            position = exercise.setup.start()
            # Somebody who has never sown would tap the preview, so it waits for the second lesson.
            self.set_out(position, "none" if exercise.topic == "sowing" else self.settings.preview)
            waited_ms = self.phase_ms
            self.show(position, PREPARING)
            self.phase_ms = waited_ms

    def _prepare_lesson(self) -> "Task":
        lessons = self._lessons
        for lesson in () if lessons else LESSONS:
            if not (lessons and lessons[-1][0] == "winning") and exercise_for(lesson, self._setup):
                lessons.append(lesson)
            yield None
        self._count = len(lessons)
        if lessons:
            self._exercise = exercise_for(lessons[self._number], self._setup)
        else:
            yield self._finish()

    def _prepare_puzzle(self) -> "Task":
        yield from self.context.loader.load(("learning.puzzle_book", "learning.puzzles"))
        from sungkaan.learning import puzzles

        book = puzzles.book_for(self.board, self._setup)
        yield None
        if book is None:
            self._open_book("lesson")
            return
        lines = puzzles.lines_of(book)
        self._count = len(lines)
        self._number = self.settings.puzzle % len(lines)
        self._exercise = puzzles.exercise_from(lines[self._number], book, self._setup.direction)
