"""A WS2812 chain that knows only the voltages on its data pin and its supply switch."""

import operator
from dataclasses import dataclass

from rp2040py.gpio_pin import GPIOPinState

from sungkaan.board import LEAST_LIT
from sungkaan_sim.led_chain import SOFT_START_US, has_dark_level
from sungkaan_tools.chip.emulator import Chip

ONE_NS = 515  # a longer high is a 1: midway between the longest 0 and the shortest 1
_QUIET_NS = 50_000  # the shortest reset of any part, so whatever pause could latch one ends a frame here


@dataclass(frozen=True)
class Frame:
    data: bytes
    start_ms: float
    end_ms: float


class LedDecoder:
    """`frames` holds all that were sent, whole or not. `pulses_ns` holds every width that was seen.

    `faults` says what real LEDs would have minded, and `switchings` is each (time_ms, on) of their supply.
    """

    def __init__(
        self, chip: Chip, pin: int, switch_pin: int | None = None, least_lit: int = LEAST_LIT
    ) -> None:
        self._is_dark_when_low = least_lit > 1
        self.faults: list[str] = []
        self.switchings: list[tuple[float, bool]] = []
        self.is_powered = switch_pin is None
        self._ready_ns = 0.0
        self.frames: list[Frame] = []
        self.pulses_ns: set[tuple[int, int]] = set()  # (high, the low after it), within frames
        self._chip = chip
        self._edges_ns: list[float] = []
        self._quiet = chip.clock.create_alarm(self._latch)
        chip.rp2040.gpio[pin].add_listener(self._on_change)
        if switch_pin is not None:
            chip.rp2040.gpio[switch_pin].add_listener(self._on_switch)

    def _on_switch(self, state: GPIOPinState, before: GPIOPinState) -> None:
        on = state is GPIOPinState.HIGH
        if on != self.is_powered:
            self.is_powered = on
            now_ns = self._chip.clock.nanos
            self.switchings.append((now_ns / 1e6, on))
            self._ready_ns = now_ns + SOFT_START_US * 1000
            if self._edges_ns and not on:
                self._fault("the supply was cut in the middle of a frame")

    def _fault(self, what: str) -> None:
        self.faults.append(f"at {self._chip.clock.nanos / 1e6:.1f} ms {what}")

    def _on_change(self, state: GPIOPinState, before: GPIOPinState) -> None:
        if state is GPIOPinState.HIGH or before is GPIOPinState.HIGH:
            if not self._edges_ns:
                self._quiet.schedule(_QUIET_NS)
                if not self.is_powered or self._chip.clock.nanos < self._ready_ns:
                    self._fault("data was sent while the supply was off, or still rising")
            self._edges_ns.append(self._chip.pin_ns)

    def _latch(self) -> None:
        edges = self._edges_ns
        left_ns = edges[-1] + _QUIET_NS - self._chip.clock.nanos
        if left_ns >= 1 or len(edges) % 2:
            self._quiet.schedule(left_ns if left_ns >= 1 else _QUIET_NS)
            return
        widths = list(map(round, map(operator.sub, edges[1:], edges)))
        highs = widths[::2]
        self.pulses_ns.update(zip(highs, widths[1::2], strict=False))
        bits = "".join(["1" if high > ONE_NS else "0" for high in highs])
        data = (int(bits, 2) >> len(bits) % 8).to_bytes(len(bits) // 8, "big")
        if self._is_dark_when_low and has_dark_level(data):
            self._fault("a colour was sent at 1 or 2")
        self.frames.append(Frame(data, edges[0] / 1e6, edges[-1] / 1e6))
        edges.clear()
