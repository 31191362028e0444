"""The measurements that a Pico can make of itself. `board` sends this text; nothing imports it."""

import gc
from time import sleep_ms, ticks_diff, ticks_ms, ticks_us  # type: ignore[attr-defined]

from machine import Pin
from neopixel import NeoPixel

from sungkaan.compat import TYPE_CHECKING
from sungkaan.ui.canvas import BLUE, BRIGHT, fill

if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_REPEATS = 4


def _allocated_bytes() -> int:
    return gc.mem_alloc()  # type: ignore[attr-defined, no-any-return]


class Probe:
    """Takes a `Hand` on a new game. Call the methods in order."""

    def __init__(self, hand: "Any") -> None:
        self._hand = hand
        self.app = app = hand.app
        self._frames = self._frame_at_us = 0
        self._show = app.leds.show
        self._check()

    def full_frame(self) -> dict[str, int]:
        """Draw a count on every ring, limit it and start sending it, with no LED as it was before."""
        app = self.app
        canvas, leds, rings = app.canvas, app.leds, app.board.rings
        canvas.set_light(5)
        seating, counts = bytes(range(rings)), bytearray([12] * rings)
        shades = bytearray([BRIGHT] * rings)
        longest_us = 0
        for frame in range(_REPEATS):
            before = bytes(leds.wire)
            sleep_ms(leds.frame_us // 1000 + 1)
            start_us = ticks_us()
            canvas.clear()
            canvas.counts(seating, counts, shades)
            if frame & 1:  # no count is all blue, so paint over it: that is more work, not less
                fill(canvas.pixels, 0, len(canvas.pixels), BLUE + BRIGHT)
            leds.show(canvas.pixels, canvas.palette)
            longest_us = max(longest_us, ticks_diff(ticks_us(), start_us))
        size = len(app.board.led_order)
        changed = sum(
            before[at : at + size] != leds.wire[at : at + size] for at in range(0, len(before), size)
        )
        asked = sum(sum(canvas.palette[3 * ink : 3 * ink + 3]) for ink in canvas.pixels)
        return {"us": longest_us, "changed": changed, "limited": sum(leds.wire) < asked}

    def animation(self) -> dict[str, int]:
        """A second of the first move, at the top speed."""
        play = self._hand.screen
        play.settings.speed = play.settings.hint_level = 5
        self._hand.sow(play.position.turn(), 1)
        return self._watch(play.is_busy)

    def thinking(self) -> dict[str, int]:
        """A second of a hint from the strongest level."""
        hand = self._hand
        hand.tap(self.app.board.undo_pad)
        hand.rest()
        hand.tap(self.app.board.hint_pad)
        hand.until(lambda: hand.screen.adviser.thinker)
        return self._watch(hand.screen.is_busy)

    def neopixel_us(self) -> int:
        """Set every pixel and write, with the built-in driver. This stops the firmware."""
        self.app.close()
        board = self.app.board
        count = board.leds
        strip = NeoPixel(Pin(board.led_pin), count, bpp=len(board.led_order))
        colour = (1, 0, 0, 0)[: len(board.led_order)]  # it has no limiter, so stay dim
        start_us = ticks_us()
        for led in range(count):
            strip[led] = colour
        strip.write()
        return ticks_diff(ticks_us(), start_us)  # type: ignore[no-any-return]

    def _watch(self, going: "Callable[[], bool]") -> dict[str, int]:
        app = self.app
        app.leds.show = self._counted_show
        app.tick(ticks_ms())
        self._frames = first_us = longest_us = 0
        app.loader.collect()
        before = _allocated_bytes()
        gc.disable()
        while going() and (not self._frames or ticks_diff(self._frame_at_us, first_us) < 1_000_000):
            start_us = ticks_us()
            wait_ms = app.tick(ticks_ms())
            longest_us = max(longest_us, ticks_diff(ticks_us(), start_us))
            if self._frames == 1:
                first_us = self._frame_at_us
            sleep_ms(wait_ms)
        allocated = _allocated_bytes() - before
        gc.enable()
        self._check()
        return {
            "frames": self._frames - 1,
            "us": ticks_diff(self._frame_at_us, first_us),
            "longest_tick_us": longest_us,
            "allocated": allocated,
        }

    def _counted_show(self, pixels: bytearray, palette: bytearray) -> None:
        self._show(pixels, palette)
        self._frames += 1
        self._frame_at_us = ticks_us()

    def _check(self) -> None:
        if self.app.crashes:
            raise RuntimeError(self.app.store.crash_log().decode())
