"""A chain of WS2812B or SK6812 LEDs, which objects to anything that some real one would misread."""

from sungkaan.board import CONTROLLER_MA, DARK_LED_MA, FULL_CHANNEL_MA
from sungkaan_sim.pico import HardwareMisuse

# Where the data sheets of the old WS2812B, the V5 and the SK6812 overlap: 0 high, 0 low, 1 high, 1 low.
PULSE_LIMITS_NS = ((250, 380), (750, 1000), (650, 750), (580, 600))
LATCH_US = 280


def current_ma(frame: bytes | bytearray, leds: int) -> int:
    """The whole board's estimated draw, rounded up."""
    return CONTROLLER_MA + leds * DARK_LED_MA + (sum(frame) * FULL_CHANNEL_MA + 254) // 255


class LedChainModel:
    def __init__(self, leds: int, bytes_per_led: int, budget_ma: int) -> None:
        self.leds = leds
        self.budget_ma = budget_ma
        self.latched = bytearray(leds * bytes_per_led)
        self.frames = 0
        self.is_lit = False
        self.current_ma = self.peak_ma = current_ma(self.latched, leds)
        self._arriving = bytearray(len(self.latched))
        self._source: bytearray | None = None
        self._latch_at_us = 0
        self._bit_ns = 0

    def set_pulses_ns(self, pulses: list[int]) -> None:
        for pulse, (shortest, longest) in zip(pulses, PULSE_LIMITS_NS):
            if not shortest <= pulse <= longest:
                raise HardwareMisuse(f"a pulse of {pulse} ns is outside {shortest} to {longest}")
        self._bit_ns = max(pulses[0] + pulses[1], pulses[2] + pulses[3])

    def begin_frame(self, source: bytearray, length: int, now_us: int) -> None:
        self.advance(now_us)
        if self._source is not None:
            raise HardwareMisuse("a frame began before the last had latched")
        if length != len(self.latched) or length != len(source):
            raise HardwareMisuse("the frame is not the chain's length")
        self._source = source
        self._arriving[:] = source
        self._latch_at_us = now_us + length * 8 * self._bit_ns // 1000 + LATCH_US

    def advance(self, now_us: int) -> None:
        if self._source is None or now_us < self._latch_at_us:
            return
        if self._source != self._arriving:
            raise HardwareMisuse("the buffer was drawn into while DMA was reading it")
        self._source = None
        self.latched, self._arriving = self._arriving, self.latched
        self.frames += 1
        self.is_lit = any(self.latched)
        self.current_ma = current_ma(self.latched, self.leds)
        self.peak_ma = max(self.peak_ma, self.current_ma)
        if self.current_ma > self.budget_ma:
            raise HardwareMisuse(f"a frame draws {self.current_ma} mA of a budget of {self.budget_ma}")

    def power_off(self) -> None:
        self._source = None
        self.latched[:] = bytes(len(self.latched))
        self.current_ma = 0
        self.is_lit = False
