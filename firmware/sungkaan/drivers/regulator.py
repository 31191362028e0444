"""The Pico's 3.3 V regulator, whose ripple reaches the touch sensors."""

from machine import Pin

from sungkaan.compat import const

_POWER_SAVE_PIN = const(23)


def make_quiet() -> None:
    """Hold it in PWM mode. Left to save power it works in bursts, with more ripple (Pico data sheet, 4.4)."""
    try:
        # A Pico W keeps GPIO23 for the radio's supply, and has this pin on the radio chip, which it starts.
        Pin("WL_GPIO1", Pin.OUT, value=1)
    except ValueError:
        Pin(_POWER_SAVE_PIN, Pin.OUT, value=1)
