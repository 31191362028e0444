"""A chain of WS2812B or SK6812 LEDs, which objects to anything that some real one would misread."""

from sungkaan.board import CONTROLLER_MA, USUAL_KIND
from sungkaan_sim.light import V5, Curve
from sungkaan_sim.pico import HardwareMisuse, Pico

# Where the data sheets of the old WS2812B, the V5, the SK6812 and the SK6812MINI-E overlap:
# 0 high, 0 low, 1 high, 1 low.
PULSE_LIMITS_NS = ((250, 380), (800, 1000), (700, 750), (580, 600))
LATCH_US = 280
SOFT_START_US = 45_000  # from closing the supply switch until the LEDs take data


def current_ma(frame: bytes | bytearray, leds: int, currents_ua: tuple[int, int] = USUAL_KIND[:2]) -> int:
    """The whole board's estimated draw, rounded up. An LED's currents are dark, and for a colour at 255."""
    dark_ua, full_ua = currents_ua
    return CONTROLLER_MA + (leds * dark_ua + (sum(frame) * full_ua + 254) // 255 + 999) // 1000


def has_dark_level(frame: bytes | bytearray) -> bool:
    """Whether a colour is at 1 or 2, where some LEDs are lit and others dark."""
    return frame.find(b"\1") >= 0 or frame.find(b"\2") >= 0


class LedChainModel:
    """`curve` is the light that it gives. With a `switch_pin`, it has power only while that pin is high."""

    def __init__(
        self,
        leds: int,
        bytes_per_led: int,
        budget_ma: int,
        curve: Curve = V5,
        switch_pin: int | None = None,
        currents_ua: tuple[int, int] = USUAL_KIND[:2],
    ) -> None:
        self.leds = leds
        self.curve = curve
        self._currents_ua = currents_ua
        self._is_dark_when_low = not curve[2]
        self.is_powered = switch_pin is None
        self.budget_ma = budget_ma
        self.latched = bytearray(leds * bytes_per_led)
        self.frames = 0
        self.is_lit = False
        self.current_ma = self.peak_ma = current_ma(self.latched, leds, currents_ua)
        self._arriving = bytearray((len(self.latched) + 3) // 4 * 4)  # it comes in whole words
        self._taken = memoryview(self._arriving)[: len(self.latched)]
        self._source: bytearray | None = None
        self._latch_at_us = 0
        self._bit_ns = 0
        self._switch_pin = switch_pin
        self._dark = bytes(len(self.latched))
        self._now_us = self._ready_at_us = 0

    def light(self) -> list[float]:
        """The light of each latched byte, from 0 to 1."""
        return [self.curve[byte] for byte in self.latched]

    def set_pulses_ns(self, pulses: list[int]) -> None:
        for pulse, (shortest, longest) in zip(pulses, PULSE_LIMITS_NS):
            if not shortest <= pulse <= longest:
                raise HardwareMisuse(f"a pulse of {pulse} ns is outside {shortest} to {longest}")
        self._bit_ns = max(pulses[0] + pulses[1], pulses[2] + pulses[3])

    def begin_frame(self, source: bytearray, length: int, now_us: int) -> None:
        self.advance(now_us)
        if self._source is not None:
            raise HardwareMisuse("a frame began before the last had latched")
        if not self.is_powered or now_us < self._ready_at_us:
            raise HardwareMisuse("data was sent to LEDs whose supply is off, or still rising")
        if self._is_dark_when_low and has_dark_level(source):
            raise HardwareMisuse("a colour was sent at 1 or 2, where a WS2812B-V5 is dark")
        if length != len(self._arriving) or length != len(source):
            raise HardwareMisuse("the frame is not the chain's length")
        self._source = source
        self._arriving[:] = source
        self._latch_at_us = now_us + length * 8 * self._bit_ns // 1000 + LATCH_US

    def advance(self, now_us: int) -> None:
        if self._switch_pin is not None:
            self._follow_switch(bool(Pico.current.pin_levels.get(self._switch_pin)))
        self._now_us = now_us
        if self._source is None or now_us < self._latch_at_us:
            return
        if self._source != self._arriving:
            raise HardwareMisuse("the buffer was drawn into while DMA was reading it")
        self._source = None
        self.latched[:] = self._taken
        self.frames += 1
        self.is_lit = any(self.latched)
        self.current_ma = current_ma(self.latched, self.leds, self._currents_ua)
        self.peak_ma = max(self.peak_ma, self.current_ma)
        if self.current_ma > self.budget_ma:
            raise HardwareMisuse(f"a frame draws {self.current_ma} mA of a budget of {self.budget_ma}")

    def power_off(self) -> None:
        self._source = None
        self.latched[:] = self._dark
        self.current_ma = 0
        self.is_lit = False
        self.is_powered = self._switch_pin is None

    def _follow_switch(self, on: bool) -> None:
        """Firmware takes no time between two advances, so the pin changed at the last one."""
        if on and not self.is_powered:
            self.is_powered = True
            self._ready_at_us = self._now_us + SOFT_START_US
            self.current_ma = current_ma(self.latched, self.leds, self._currents_ua)
        elif not on:
            if self._source is not None:
                raise HardwareMisuse("the LEDs' supply was cut in the middle of a frame")
            self.power_off()
            self.current_ma = CONTROLLER_MA
