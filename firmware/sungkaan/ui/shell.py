"""Holds the current screen, and does for every screen what is the same: feedback, refusals and idling."""

import sys

from sungkaan.board import SENSOR_CHANNELS
from sungkaan.compat import TYPE_CHECKING, const
from sungkaan.ui import canvas as c
from sungkaan.ui import sounds
from sungkaan.ui.screen import DOUBLE_TAP_MS, NEW_MEANING, Context, Go, Screen
from sungkaan.ui.touch import NO_PAD, Touches

if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from sungkaan.ui.screen import Facts, Outcome

IDLE_MS = const(180_000)
DORMANT_MS = const(1_200_000)

_REFUSAL_MS = const(500)
_CLOCK_WRAP_MS = const(7_200_000)  # a multiple of every animation's period


class Shell:
    """`home` is never unloaded, so we can always go back to it. `log` is told why, if we had to."""

    def __init__(self, context: Context, home: Screen, log: "Callable[[Exception], None]") -> None:
        self.context = context
        self.screen = self.home = home
        self._board = board = context.board
        self._log = log
        self.touches = context.touches = Touches(board.pad_inputs, SENSOR_CHANNELS * len(board.sensors), self)
        self._change: Iterator[None] | None = None
        self._idle_ms = self._refusal_ms = self._deaf_ms = 0
        self._tapped_pad, self._refused_pad, self._deaf_pad = board.menu_pad, NO_PAD, NO_PAD

    def go(self, to: Go) -> None:
        """It takes a few ticks, during which the picture stands still and taps are ignored."""
        if to is not NEW_MEANING:
            self._change = self._change_screen(to)
        if self._tapped_pad != self._board.menu_pad:  # a second tap would be meant for its old meaning
            self._deaf_pad = self._tapped_pad

    def is_changing(self) -> bool:
        return self._change is not None

    def is_asleep(self) -> bool:
        return self._idle_ms >= IDLE_MS

    def is_dormant(self) -> bool:
        """Whether it has been left for so long that a board that can switch its LEDs off should."""
        return self._idle_ms >= DORMANT_MS

    def can_pause(self) -> bool:
        """Whether a pause now would go unseen, and is unlikely to swallow a tap."""
        if self._change or not self.screen.is_steady():
            return False
        return self.touches.is_quiet() or (self.screen.meant_to_skip and min(self.touches.fingers) == NO_PAD)

    def describe(self) -> "Facts":
        facts: Facts = {"offers_lessons": False, "moves": self.context.session.game.length}
        if not self.screen.is_bare:
            facts.update(
                asleep=self.is_asleep(), refusal=self.context.refusal, one_tap=self.screen.settings.one_tap
            )
        facts.update(self.screen.describe(), screen=self.screen.name)
        return facts

    # What `Touches` asks and tells

    def pressed(self, pad: int) -> bool:
        was_asleep = self.is_asleep()
        self._idle_ms = 0
        self.screen.press(pad)
        return not was_asleep and not (self._deaf_ms > 0 and pad == self._deaf_pad)

    def uses(self, pad: int) -> bool:
        return self._change is not None or self.screen.uses(pad)

    def may_overlap(self, pad: int, other: int) -> bool:
        return self._change is None and self.screen.may_overlap(pad, other)

    def refuse(self, pad: int, reason: str = "sleeve") -> None:
        """The page has words for "unused", "store", "burnt", "computer", "not your turn", "empty",
        "forbidden", "nothing to undo", "no hints", "nobody to hint", "sleeve", "not offered", "not lit" and
        "cannot load".
        """
        self.context.refusal = reason
        self._refused_pad, self._refusal_ms = pad, _REFUSAL_MS
        self.context.sound(sounds.REFUSAL)

    def tapped(self, pad: int, alone: bool) -> None:
        if self._change is None:
            self.context.refusal = None
            self._tapped_pad, self._deaf_pad, self._deaf_ms = pad, NO_PAD, DOUBLE_TAP_MS
            self._follow(self.screen.tap(pad, alone))

    # What the loop asks

    def update(self, elapsed_ms: int) -> None:
        context, screen = self.context, self.screen
        context.clock_ms = (context.clock_ms + elapsed_ms) % _CLOCK_WRAP_MS
        self.touches.update(elapsed_ms)
        if self._deaf_ms > 0:
            self._deaf_ms -= elapsed_ms
        if context.refusal:
            self._refusal_ms -= elapsed_ms
            if self._refusal_ms <= 0:
                context.refusal = None
        if self._change:
            return
        screen.update(elapsed_ms)
        if screen.is_busy() or screen.is_bare:
            self._idle_ms = 0
        elif self._idle_ms < DORMANT_MS:
            self._idle_ms += elapsed_ms
        elif screen is not self.home:
            self.go(Go(()))

    def work(self) -> bool:
        if self._change:
            if next(self._change, True):
                self._change = None
            return True
        try:
            outcome = self.screen.work()
        except MemoryError as error:  # such as in loading the game that the menu has stepped to
            if self.screen is self.home:
                raise
            self._change = self._change_screen(Go(()), error)
            return True
        if outcome is not True and outcome is not False:
            self._follow(outcome)
        return outcome is not False

    def draw(self, canvas: c.Canvas, missing_sensors: int) -> None:
        screen, clock_ms = self.screen, self.context.clock_ms
        if not screen.is_bare:
            canvas.set_light(0 if self._idle_ms >= IDLE_MS else screen.settings.light)
        if self._change:
            return
        canvas.clear()
        screen.draw(canvas, clock_ms)
        if screen.is_bare:
            return
        for pad in self.touches.fingers:
            if pad != NO_PAD:
                self._draw_feedback(canvas, pad, False)
        if self.context.refusal:
            self._draw_feedback(canvas, self._refused_pad, True)
        if missing_sensors and clock_ms % 3000 < 1500:  # in between, the position can still be read
            for ring in range(self._board.rings):
                if missing_sensors >> self._board.pad_inputs[ring] // SENSOR_CHANNELS & 1:
                    canvas.cross(ring, c.RESTING)

    def _draw_feedback(self, canvas: c.Canvas, pad: int, refused: bool) -> None:
        if pad >= self._board.rings:  # the labelled pads have no lights, so the stores answer for them
            for ring in self.screen.store_rings or self.home.store_rings:
                self._draw_feedback(canvas, ring, refused)
        elif refused:
            canvas.cross(pad, c.BRIGHT)
        else:
            canvas.brighten(pad)
            canvas.behind(pad, c.WHOLE, c.CYAN + c.DIM)

    def _follow(self, outcome: "Outcome") -> None:
        if isinstance(outcome, Go):
            self.go(outcome)
        elif outcome:
            self.refuse(self._tapped_pad, outcome)

    def _change_screen(self, to: Go, failure: Exception | None = None) -> "Iterator[None]":
        """The old screen goes before the new one comes, so there need never be room for both."""
        loader, modules = self.context.loader, to.screen[:-1]
        yield from self.screen.leave()
        self.screen = self.home
        yield
        loader.unload(modules, self.home.in_use())
        if failure:  # only now is there room to write it down
            self._log(failure)
            self.refuse(self._tapped_pad, "cannot load")
        if not modules:
            yield
            yield from self.home.enter(*to.arguments)
            return
        try:
            yield from loader.load(modules)
            kind = getattr(sys.modules["sungkaan." + modules[-1]], to.screen[-1])
            screen = kind(self.context, *to.arguments)
            yield
            yield from screen.enter()
            self.screen = screen
        except Exception as error:
            screen = kind = None  # so that they can be unloaded
            yield from self._change_screen(Go(()), error)
