"""The measurements that need a finger and a logic analyser, and so are made on the emulated chip only."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

from sungkaan.board import SENSOR_CHANNELS
from sungkaan.rules import Setup
from sungkaan_sim.led_chain import LATCH_US
from sungkaan_sim.player import Player
from sungkaan_tools.chip import ChipBoard
from sungkaan_tools.chip.leds import ONE_NS, Frame
from sungkaan_tools.support.errors import Failure

TOUCHES = 14

_STEP_MS = 0.25
_PATIENCE_MS = 3000
_LOADING_MS = 500  # for the search's code, whose ticks are timed apart
_READINGS, _BASELINES = 0x04, 0x1E  # MPR121 registers


@dataclass(frozen=True)
class Response:
    latencies_ms: list[float]
    frames_per_s: float
    longest_gap_ms: float


class PinBench:
    """Takes a board that has just started a game of Sungka. Times are on the emulator's clock."""

    def __init__(self, rig: ChipBoard) -> None:
        self._rig = rig
        self._player = Player(rig, rig.board, Setup())

    def start_up_ms(self) -> float:
        """From power-on, through the sensors' calibration, until the LEDs have answered a touch."""
        rig = self._rig
        self._wait(self._calibrated, "the sensors did not calibrate")
        pad = self._player.ring(1, 0)
        self._latency_ms(pad, True)
        answered_ms = _latched_ms(rig.leds.frames[-1])
        self._latency_ms(pad, False)
        return answered_ms

    def use_the_heap(self) -> None:
        """A question over USB, the menu, the lessons and the menu again. The whole tour takes too long."""
        rig, player = self._rig, self._player
        rig.chip.usb.send(b"#?me state\n")
        player.tap(rig.board.menu_pad)
        player.tap_item("game", 2)
        player.tap_item("learn")
        for _ in range(3):
            player.tap(rig.board.menu_pad)
        player.wait()

    def response(self, thinking: bool) -> Response:
        """Touch the houses of the player who is not in turn, which leaves the game and a hint undisturbed."""
        rig = self._rig
        latencies_ms: list[float] = []
        gaps_ms: list[float] = []
        for attempt in range(3 * TOUCHES):
            if thinking and not self._is_thinking():
                self._player.tap(rig.board.hint_pad)
                rig.run(0 if latencies_ms else _LOADING_MS)
            pad = self._plain_house()
            rig.run(attempt * 5 % 17)  # to meet the frames in every phase
            first = len(rig.leds.frames) - 1
            pair_ms = [self._latency_ms(pad, True), self._latency_ms(pad, False)]
            if self._is_thinking() == thinking:
                latencies_ms += pair_ms
                gaps_ms += _gaps_ms(rig.leds.frames[first:])
            if len(latencies_ms) == 2 * TOUCHES:
                return Response(latencies_ms, 1000 * len(gaps_ms) / sum(gaps_ms), max(gaps_ms))
        raise Failure("the computer did not think for long enough to be measured")

    def save_gap_ms(self) -> float:
        """The longest wait for a frame while a move is made, skipped to its end and saved."""
        first = len(self._rig.leds.frames) - 1
        self._player.sow(0, 1)
        self._player.wait()
        self._rig.run(100)
        return max(_gaps_ms(self._rig.leds.frames[first:]))

    def shortest_latch_gap_us(self) -> float:
        return 1000 * min(
            later.start_ms - earlier.end_ms for earlier, later in pairwise(self._rig.leds.frames)
        )

    def pulse_widths_ns(self) -> list[set[int]]:
        """Every width seen so far of a 0 bit's high and low, and of a 1 bit's."""
        pulses = self._rig.leds.pulses_ns
        return [
            {pulse[part] for pulse in pulses if (pulse[0] > ONE_NS) == bit}
            for bit in (0, 1)
            for part in (0, 1)
        ]

    def _latency_ms(self, pad: int, down: bool) -> float:
        """From the status bit to the latch of the frame with the finger's cyan, or the refusal's red."""
        rig = self._rig
        sensor, channel = rig.pads.locate(pad)

        def status_has_changed() -> bool:
            sensor.advance(rig.chip.now_us)
            return bool(sensor.registers[channel // 8] >> channel % 8 & 1) == down

        (rig.press if down else rig.release)(pad)
        self._wait(status_has_changed, "a sensor missed a touch")
        status_ms = rig.chip.now_ms - _STEP_MS  # the earliest that it can have been
        self._wait(lambda: ("c" if down else "r") in self._player.look(pad), "the LEDs ignored a touch")
        return _latched_ms(rig.leds.frames[-1]) - status_ms

    def _plain_house(self) -> int:
        """One that shows neither an earlier refusal nor the end of a hint's preview."""

        def plain() -> list[int]:
            rings = (self._player.ring(1, house) for house in range(self._player.setup.holes))
            return [ring for ring in rings if set(self._player.look(ring)) == {"a", "."}]

        self._wait(plain, "no house showed its bare count")
        return plain()[0]

    def _is_thinking(self) -> bool:
        """Cyan fills the dark part of the store."""
        return "." not in self._player.look(self._player.ring(0, self._player.setup.holes))

    def _calibrated(self) -> bool:
        """Each baseline has risen to its reading."""
        for sensor in self._rig.pads.sensors:
            for channel in range(SENSOR_CHANNELS):
                at = _READINGS + 2 * channel
                reading = int.from_bytes(sensor.registers[at : at + 2], "little")
                if not reading or sensor.registers[_BASELINES + channel] < reading >> 2:
                    return False
        return True

    def _wait(self, condition: Callable[[], object], otherwise: str) -> None:
        for _ in range(int(_PATIENCE_MS / _STEP_MS)):
            if condition():
                return
            self._rig.run(_STEP_MS)
        raise Failure(f"on the emulated chip, {otherwise}")


def _latched_ms(frame: Frame) -> float:
    return frame.end_ms + LATCH_US / 1000


def _gaps_ms(frames: list[Frame]) -> list[float]:
    return [later.start_ms - earlier.start_ms for earlier, later in pairwise(frames)]
