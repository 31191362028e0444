"""The Pico's own LED, which blinks a number when something is wrong."""

from machine import Pin

from sungkaan.compat import const

SENSOR_FAULT = const(2)
SAVE_FAULT = const(3)
CRASH_FAULT = const(4)

_HALF_BLINK_MS = const(250)
_CYCLE_MS = const(3500)


class StatusLed:
    def __init__(self) -> None:
        self._pin: Pin | None = None
        self._phase_ms = 0

    def update(self, elapsed_ms: int, blinks: int) -> None:
        if self._pin is None:
            if not blinks:
                return
            self._pin = Pin("LED", Pin.OUT)  # only now: on a Pico W this starts the radio chip
        self._phase_ms = (self._phase_ms + elapsed_ms) % _CYCLE_MS
        half = self._phase_ms // _HALF_BLINK_MS
        self._pin.value(half < 2 * blinks and not half & 1)
