"""Switches the LEDs' supply off while nobody plays, since even dark ones draw current."""

from sungkaan.compat import TYPE_CHECKING, const

if TYPE_CHECKING:
    from sungkaan.drivers.sensors import Sensors
    from sungkaan.drivers.ws2812 import LedChain

_SETTLING_MS = const(300)  # for the supply to rise or to drain
_RECALIBRATED_MS = const(1600)


class Standby:
    def __init__(self, leds: "LedChain", sensors: "Sensors") -> None:
        self.is_switched_off = False
        self._leds = leds
        self._sensors = sensors
        self._since_ms = _RECALIBRATED_MS

    def is_deaf(self) -> bool:
        """Switching off shifts the pads' capacitance, and that must not pass for the touch that wakes."""
        return self.is_switched_off and self._since_ms < _RECALIBRATED_MS

    def update(self, elapsed_ms: int, switch_off: bool) -> None:
        if switch_off != self.is_switched_off:
            self.is_switched_off = switch_off
            self._leds.set_powered(not switch_off)
            self._since_ms = 0
        elif self._since_ms < _RECALIBRATED_MS:
            if self._since_ms < _SETTLING_MS <= self._since_ms + elapsed_ms:
                self._sensors.restart()
            self._since_ms += elapsed_ms
