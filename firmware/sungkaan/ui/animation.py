"""Plays a move out a stone at a time, with a picture for each thing that happens."""

from sungkaan.compat import const
from sungkaan.rules import Position
from sungkaan.rules import position as p
from sungkaan.ui import canvas as c

_BEAT_MS = const((520, 380, 280, 200, 130))  # for speeds 1 to 5
_STEADY_DROPS = const(8)  # after these the hand speeds up
_FASTEST_LAP_MS = const(400)  # so that no ring lights up more than three times a second
_ROUND_RESULT_MS = const(5000)
_STEPS_A_SLICE = const(6)
_MOST_MARKS = const(48)  # one landing can touch no more than every pit


class Animation:
    def __init__(self) -> None:
        self.running = False
        self.skipping = False
        self._marks = bytearray(3 * _MOST_MARKS)  # event, player and pit of all that this beat shows
        self._marked = 0
        self._before = bytearray(p.SIZE)
        self._captured = False
        self._beat_ms = self._calm_beat_ms = self._pause_ms = self._age_ms = self._drops = 0
        self._listener = self._on_event  # binding a method allocates, so do it once

    def attach(self, position: Position, seating: bytes) -> None:
        self.position = position
        self._seating = seating
        position.listener = self._listener
        self.running = self.skipping = False

    def begin(self, speed: int) -> None:
        """Call this just before the lift."""
        self._beat_ms = self._calm_beat_ms = _BEAT_MS[speed - 1]
        self._drops = 0
        self._new_beat()
        self.running = True

    def update(self, elapsed_ms: int) -> None:
        self._age_ms += elapsed_ms
        if not self.skipping and self._age_ms >= self._pause_ms:
            self._step()

    def skip(self) -> None:
        if self._shows_round_result():
            self._step()
        else:
            self.skipping = True

    def skip_a_slice(self) -> None:
        """A long relay is too much work for one frame. A round's result is not skipped with it."""
        for _ in range(_STEPS_A_SLICE):
            self._step()
            if not self.running or self._shows_round_result():
                self.skipping = False
                return

    def finish(self) -> None:
        while self.running:
            self._step()
        self.skipping = False

    def stones(self) -> bytearray:
        """The counts to show. Captured stones stay in sight for a moment, so that all can see what goes."""
        lingering = (
            self.running and self._captured and not self.skipping and self._age_ms < self._pause_ms // 2
        )
        return self._before if lingering else self.position.data

    def draw(self, canvas: c.Canvas, clock_ms: int) -> None:
        if self.skipping:
            return
        marks = self._marks
        for index in range(0, self._marked, 3):
            self._draw_event(canvas, marks[index], marks[index + 1], marks[index + 2], clock_ms)

    def _draw_event(self, canvas: c.Canvas, event: int, player: int, pit: int, clock_ms: int) -> None:
        position = self.position
        ring = self._seating[pit]
        twelfths = min(12, 1 + 13 * self._age_ms // self._pause_ms)
        if event <= p.DROP:
            canvas.brighten(ring)
            canvas.behind(ring, c.BEADS if player and position.setup.together else c.WHOLE, c.CYAN + c.DIM)
        elif event <= p.SWEEP:
            if event == p.HANTUK:
                shape, ink = c.turned(c.SPOKES, clock_ms // 100), c.RED + c.BRIGHT
            elif event == p.EAT:
                jaw = twelfths // 2
                shape, ink = c.turned(c.arc(2 * jaw), 6 - jaw), c.VIOLET + c.BRIGHT
            else:
                shape, ink = c.arc(twelfths), c.VIOLET + c.RESTING
            canvas.brighten(ring)
            canvas.behind(ring, shape, ink)
            store = self._seating[position.store(player)]
            canvas.brighten(store)
            canvas.behind(store, shape, ink)
        elif event == p.AGAIN:
            canvas.over(ring, c.turned(c.arc(3), twelfths), c.GREEN + c.BRIGHT)
        else:
            for house in range(position.holes):
                ring = self._seating[position.pit(player, house)]
                if event == p.ROUND:
                    canvas.behind(ring, c.turned(c.arc(6), clock_ms // 120), c.CYAN + c.RESTING)
                elif house * 12 < twelfths * position.holes:
                    canvas.over(ring, c.DASH, c.RED + c.BRIGHT)

    def _shows_round_result(self) -> bool:
        return self.position.data[p.PHASE] == p.ROUND_OVER

    def _new_beat(self) -> None:
        self._marked = self._age_ms = 0
        self._captured = False
        self._pause_ms = self._beat_ms

    def _step(self) -> None:
        position = self.position
        if not position.is_moving():
            self.running = False
            return
        self._new_beat()
        if position.data[p.LANDED]:
            self._before[:] = position.data
        position.step()
        if not self._marked:
            self._pause_ms = 1

    def _on_event(self, event: int, player: int, pit: int, stones: int) -> None:
        self._marks[self._marked] = event
        self._marks[self._marked + 1] = player
        self._marks[self._marked + 2] = pit
        self._marked += 3
        if event == p.DROP:
            self._drops += 1
            if self._drops > _STEADY_DROPS:
                self._beat_ms = self._beat_ms * 15 // 16
            self._pause_ms = self._beat_ms = max(self._beat_ms, self._fastest_beat_ms())
        elif event == p.ROUND:
            self._captured = False
            self._pause_ms = _ROUND_RESULT_MS
        elif event != p.LIFT:
            self._captured = self._captured or event <= p.SWEEP
            self._pause_ms = 300 + 3 * self._calm_beat_ms

    def _fastest_beat_ms(self) -> int:
        position = self.position
        data = position.data
        lap = data[p.OPEN] + data[p.OPEN + 1] + 3 * (position.players - 2)
        hands = 3 if data[p.PHASE] == p.TOGETHER else 1  # two hands may pass a ring in quick succession
        return max(self._calm_beat_ms // 6, hands * _FASTEST_LAP_MS // lap)
