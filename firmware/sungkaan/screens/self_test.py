"""The builder's screens: a self-test, and a wizard that learns how the board was really wired."""

from sungkaan import panel, screens
from sungkaan.board import RING_LEDS, SENSOR_CHANNELS
from sungkaan.compat import TYPE_CHECKING, const
from sungkaan.drivers.thresholds import KEENEST
from sungkaan.ui import canvas as c
from sungkaan.ui.screen import Context, Go, Screen
from sungkaan.ui.touch import NO_PAD

if TYPE_CHECKING:
    from collections.abc import Iterator

    from sungkaan.ui.screen import Facts, Outcome

WALK = const("walk")
TEST = const("test")
TURN_PANEL = const("turn panel")
LEARN_PADS = const("learn pads")
TURN_RINGS = const("turn rings")
CHECK_PANEL = const("check panel")  # in place of the last, as a panel's pits have no turns of their own

HOLD_MS = const(3000)
_STUCK_MS = const(60_000)  # far longer than in play, since here people hold pads on purpose
_WALK_STEP_MS = const(40)
_THANKS_MS = const(1000)
_MARK = (c.WHITE, c.RED, c.GREEN, c.BLUE)
_GAUGE_FROM = len(_MARK)
_GAUGE_DOTS = RING_LEDS - _GAUGE_FROM

# Margins, as percentages of the least touch that the usual sensitivity feels.
_FELT = const(100)
_SAFE = const(150)
_FULL_GAUGE = const(200)


class SelfTest(Screen):
    """Its pads are raw sensor inputs, since the layout's idea of them is what is in doubt."""

    name = "self-test"
    is_bare = True

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._learnt: list[int] = []
        self._last_ring = self._thanks_ms = self._wirings_tried = 0
        self.set_phase(WALK)

    def enter(self) -> "Iterator[None]":
        self.context.touches.rewire(bytes(range(SENSOR_CHANNELS * len(self.board.sensors))), _STUCK_MS)
        return iter(())

    def leave(self) -> "Iterator[None]":
        self.context.touches.rewire(self.board.pad_inputs)
        if self.context.sensors:
            self.context.sensors.restart()
        return iter(())

    def sensitivity(self) -> int:
        return KEENEST

    def is_steady(self) -> bool:
        """Half-learnt wiring must not be saved."""
        return self.phase == TEST

    def press(self, pad: int) -> None:
        if self.phase == WALK:
            self.set_phase(TEST)

    def may_overlap(self, pad: int, other: int) -> bool:
        return self.phase == TEST  # two rings lighting for one finger is how a short shows

    def tap(self, pad: int, alone: bool) -> "Outcome":
        if alone and self.context.touches.since_press_ms >= HOLD_MS:
            self._held(pad)
        elif self.phase == TURN_PANEL:
            self._try_next_wiring()
        elif self.phase == LEARN_PADS:
            return self._learn(pad)
        elif self.phase == TURN_RINGS and pad in self._learnt:
            return self._turn(self._learnt.index(pad))
        elif self.phase == CHECK_PANEL and pad == self._learnt[self.board.menu_pad]:
            return Go(screens.PLAY)
        return None

    def update(self, elapsed_ms: int) -> None:
        Screen.update(self, elapsed_ms)
        self._thanks_ms = max(0, self._thanks_ms - elapsed_ms)
        if self.phase == WALK and self.phase_ms >= _WALK_STEP_MS * RING_LEDS * self.board.rings:
            self.set_phase(TEST)

    def describe(self) -> "Facts":
        asked = len(self._learnt) if self.phase == LEARN_PADS else None
        return {"wizard": {"stage": self.phase, "asked": asked}}

    def draw(self, canvas: c.Canvas, clock_ms: int) -> None:
        canvas.set_light(4)
        holder = self._holder()
        if self.phase == WALK:
            step = self.phase_ms // _WALK_STEP_MS
            canvas.over(step // RING_LEDS, 1 << step % RING_LEDS, c.WHITE + c.BRIGHT)
        elif holder != NO_PAD:  # "let go"
            self._draw_beads(canvas, c.RED if self._resets(holder) else c.CYAN)
        elif self._thanks_ms:
            self._draw_beads(canvas, c.GREEN)
        elif self.phase == LEARN_PADS:
            self._draw_question(canvas, clock_ms)
        else:
            self._draw_marks(canvas, clock_ms)

    def _holder(self) -> int:
        """The input whose release would now end a hold, or NO_PAD."""
        touches = self.context.touches
        is_held = touches.since_press_ms >= HOLD_MS and touches.is_alone()
        return min(touches.fingers) if is_held else NO_PAD

    def _resets(self, sensor_input: int) -> bool:
        return self.phase == TEST and sensor_input == self.board.pad_inputs[self.board.undo_pad]

    def _draw_beads(self, canvas: c.Canvas, hue: int) -> None:
        for ring in range(self.board.rings):
            canvas.over(ring, c.BEADS, hue + c.RESTING)

    def _draw_marks(self, canvas: c.Canvas, clock_ms: int) -> None:
        board = self.board
        missing_sensors = self.context.sensors.missing if self.context.sensors else 0
        opposite_the_mark = c.turned(c.arc(3), RING_LEDS // 2)
        for ring in range(board.rings):
            for hour, hue in enumerate(_MARK):
                canvas.over(ring, 1 << hour, hue + c.BRIGHT)
            if missing_sensors >> board.pad_inputs[ring] // SENSOR_CHANNELS & 1:
                shade = c.swell(clock_ms, 2000, c.RESTING, c.BRIGHT)
                canvas.behind(ring, opposite_the_mark, c.RED + shade)
        for finger in self.context.touches.fingers:
            if finger != NO_PAD:
                self._draw_finger(canvas, finger)

    def _draw_finger(self, canvas: c.Canvas, sensor_input: int) -> None:
        """A labelled pad has no ring. The last shows its margin, and the others 1 to 3 dots to name it."""
        rings = self.board.rings
        pad = self.board.pad_inputs.find(bytes((sensor_input,)))
        if 0 <= pad < rings:
            self._draw_margin(canvas, pad, sensor_input)
            return
        dots = pad - rings + 1 if pad >= 0 else _GAUGE_DOTS
        for ring in range(rings - 1):
            canvas.behind(ring, c.arc(dots) << _GAUGE_FROM, c.CYAN + c.RESTING)
        self._draw_margin(canvas, rings - 1, sensor_input)

    def _draw_margin(self, canvas: c.Canvas, ring: int, sensor_input: int) -> None:
        margin = self.context.sensors.margin(sensor_input) if self.context.sensors else _FULL_GAUGE
        dots = max(1, min(_GAUGE_DOTS, margin * _GAUGE_DOTS // _FULL_GAUGE))
        hue = c.RED
        if margin >= _FELT:
            hue = c.GREEN if margin >= _SAFE else c.AMBER
        canvas.behind(ring, c.arc(dots) << _GAUGE_FROM, hue + c.RESTING)

    def _draw_question(self, canvas: c.Canvas, clock_ms: int) -> None:
        rings = self.board.rings
        asked = len(self._learnt)
        shade = c.swell(clock_ms, 1200, c.RESTING, c.BRIGHT)
        for ring in range(rings):
            if asked >= rings:
                canvas.over(ring, c.arc(asked - rings + 1), c.WHITE + shade)
            elif ring == asked:
                canvas.over(ring, c.WHOLE, c.WHITE + shade)
            if self.context.refusal and (ring == asked or asked >= rings):
                canvas.cross(ring, c.BRIGHT)

    def _held(self, sensor_input: int) -> None:
        """A hold accepts a panel's wiring. Later it goes back: to that pad's question, or else one step."""
        if self._resets(sensor_input):
            self.settings.reset()
            self._thanks_ms = _THANKS_MS
            return
        learnt = self._learnt
        is_first_step = self.phase != TURN_PANEL and not learnt
        back_to = learnt.index(sensor_input) if sensor_input in learnt else -1
        del learnt[back_to:]
        self.set_phase(TURN_PANEL if self.board.panel and is_first_step else LEARN_PADS)

    def _try_next_wiring(self) -> None:
        """The panel comes first, since a pad is learnt from the pit that lights beside it."""
        assert self.board.panel
        at_first = self.board.panel[2] ^ self._wirings_tried
        self._wirings_tried = (self._wirings_tried + 1) % panel.WIRINGS
        panel.rewire(self.board, at_first ^ self._wirings_tried)

    def _learn(self, sensor_input: int) -> "Outcome":
        learnt = self._learnt
        if sensor_input in learnt:
            return "taken"
        learnt.append(sensor_input)
        if len(learnt) == len(self.board.pad_inputs):
            self.board.pad_inputs = bytes(learnt)
            self.set_phase(CHECK_PANEL if self.board.panel else TURN_RINGS)
        return None

    def _turn(self, pad: int) -> "Outcome":
        board = self.board
        turns = bytearray(board.ring_turns)
        if pad < board.rings:
            self._last_ring = pad
        reverse, hour = divmod(turns[self._last_ring], RING_LEDS)
        if pad == board.menu_pad:
            return Go(screens.PLAY)
        if pad == board.undo_pad:  # mirrors the ring about its white dot, which stays put
            turns[self._last_ring] = (1 - reverse) * RING_LEDS + -hour % RING_LEDS
        elif pad == board.hint_pad:
            turns = bytearray((turns[self._last_ring],) * board.rings)
        else:
            turns[pad] = reverse * RING_LEDS + (hour - 1) % RING_LEDS
        board.ring_turns = bytes(turns)
        return None
