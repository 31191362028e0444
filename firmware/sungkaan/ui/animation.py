"""Plays a move out a stone at a time, with a picture and a sound for each thing that happens."""

from sungkaan.board import RING_LEDS
from sungkaan.compat import TYPE_CHECKING, const
from sungkaan.rules import Position
from sungkaan.rules import position as p
from sungkaan.ui import canvas as c
from sungkaan.ui import sounds
from sungkaan.ui.journal import Journal

if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, TypeAlias

    Speaker: TypeAlias = Callable[[Any], None]  # takes a figure of `sounds`

_BEAT_MS = const((520, 380, 280, 200, 130))  # for speeds 1 to 5
_STEADY_DROPS = const(8)  # after these the hand speeds up
_FASTEST_LAP_MS = const(400)  # so that no ring lights up more than three times a second
_RELAY_BEATS = const(3)
_STEPS_A_SLICE = const(6)
_MOST_MARKS = const(48)  # one landing can touch no more than every pit


def silence(figure: object) -> None:
    pass


def is_in_mid_move(position: Position) -> bool:
    """A round's result is a resting place too: the rows refill only when somebody asks."""
    return position.is_moving() and position.data[p.PHASE] != p.ROUND_OVER


def hand_shape(position: Position, player: int) -> int:
    """When two hands sow at once, the second player's is dotted."""
    return c.BEADS if player and position.setup.together else c.WHOLE


class Animation:
    def __init__(self, speaker: "Speaker" = silence) -> None:
        self.running = False
        self.skipping = False
        self.journal = Journal()
        self._speaker = speaker
        self._marks = bytearray(3 * _MOST_MARKS)  # event, player and pit of all that this beat shows
        self._marked = 0
        self._before = bytearray(p.SIZE)
        self._captured = False
        self._beat_ms = self._calm_beat_ms = self._fastest_beat_ms = 0
        self._pause_ms = self._age_ms = self._drops = 0
        self._listener = self._on_event  # binding a method allocates, so do it once

    def attach(self, position: Position, seating: bytes) -> None:
        self.position = position
        self._seating = seating
        position.listener = self._listener
        self._marked = 0
        self.running = self.skipping = False

    def begin(self, speed: int) -> None:
        """Call this just before the lift."""
        self._beat_ms = self._calm_beat_ms = _BEAT_MS[speed - 1]
        self._fastest_beat_ms = max(self._calm_beat_ms // 6, self._shortest_safe_beat_ms())
        self._drops = 0
        self._new_beat()
        self.journal.clear()
        self.running = True

    def update(self, elapsed_ms: int) -> None:
        """`pass_time` and `work` in one, for a caller with no use for short frames."""
        self.pass_time(elapsed_ms)
        if not self.skipping:
            self.work()

    def pass_time(self, elapsed_ms: int) -> None:
        self._age_ms += elapsed_ms

    def work(self) -> bool:
        """Make the next beat, if it is due."""
        if self.skipping:
            self.skip_a_slice()
        elif self._age_ms >= self._pause_ms:
            self._step()
        else:
            return False
        return True

    def skip(self) -> None:
        self.skipping = self.running

    def skip_a_slice(self) -> None:
        """A long relay is too much work for one frame."""
        for _ in range(_STEPS_A_SLICE):
            if self.running:
                self._step()

    def finish(self) -> None:
        """All at once, however long that takes."""
        while self.running:
            self._step()

    def stones(self) -> bytearray:
        """The counts to show. Captured stones stay in sight for a moment, so that all can see what goes."""
        if self.running and self._captured and not self.skipping and self._age_ms < self._pause_ms // 2:
            return self._before
        return self.position.data

    def draw(self, canvas: c.Canvas, clock_ms: int) -> None:
        if self.skipping:
            return
        marks = self._marks
        for index in range(self._marked - 3, -1, -3):  # a landing's signs take the dark LEDs before the hand
            self._draw_event(canvas, marks[index], marks[index + 1], marks[index + 2], clock_ms)

    def _draw_event(self, canvas: c.Canvas, event: int, player: int, pit: int, clock_ms: int) -> None:
        ring = self._seating[pit]
        if event == p.AGAIN:  # the turn's spark, racing once round the home
            hours = RING_LEDS * self._age_ms // self._pause_ms
            canvas.over(ring, c.turned(c.arc(3), hours), c.GREEN + c.BRIGHT)
            return
        canvas.brighten(ring)
        if event == p.LIFT:  # the stones turn the hand's colour where they lay
            canvas.behind(ring, c.arc(min(self.position.hand(player), RING_LEDS)), c.CYAN + c.BRIGHT)
        elif event == p.DROP:
            canvas.behind(ring, hand_shape(self.position, player), c.CYAN + c.DIM)
        else:
            canvas.behind(ring, c.turned(c.SPOKES, clock_ms // 100), c.RED + c.BRIGHT)
            canvas.brighten(self._seating[self.position.store(player)])  # red there would look like a refusal

    def _new_beat(self) -> None:
        self._marked = self._age_ms = 0
        self._captured = False
        self._pause_ms = self._beat_ms

    def _step(self) -> None:
        position = self.position
        if not is_in_mid_move(position):
            self.running = self.skipping = False
            return
        marked = self._marked
        self._new_beat()
        if position.has_landed():  # the hand stays in sight, since where it ran out decides what follows
            self._marked = marked
            self._before[:] = position.data
        position.step()
        if not self._marked:
            self._pause_ms = 1

    def _on_event(self, event: int, player: int, pit: int, stones: int) -> None:
        self.journal.note(event, player, pit, stones)
        if self.skipping or event == p.SKIP or event == p.ROUND:  # the picture after the move shows these
            return
        self._marks[self._marked] = event
        self._marks[self._marked + 1] = player
        self._marks[self._marked + 2] = pit
        self._marked += 3
        if event == p.DROP:
            self._speaker(sounds.CLICK)
            self._hasten()
        elif event == p.LIFT:
            self._pause_ms = self._beat_ms * (_RELAY_BEATS if self._drops else 1)
        else:
            self._pause_ms = 300 + 3 * self._calm_beat_ms
            if event != p.AGAIN:
                self._speaker(sounds.CAPTURE)
                self._captured = True

    def _hasten(self) -> None:
        self._drops += 1
        if self._drops > _STEADY_DROPS:
            self._beat_ms = self._beat_ms * 15 // 16
        self._pause_ms = self._beat_ms = max(self._beat_ms, self._fastest_beat_ms)

    def _shortest_safe_beat_ms(self) -> int:
        position = self.position
        lap = 0
        for player in range(position.players):
            lap += position.open_houses(player)
        # Two hands may pass a ring in quick succession.
        hands = 3 if position.data[p.PHASE] == p.TOGETHER else 1
        return hands * _FASTEST_LAP_MS // lap
