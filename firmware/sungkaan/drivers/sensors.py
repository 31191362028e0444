"""All the board's sources of touches: polls them, and brings back any that fail."""

from time import sleep_us  # type: ignore[attr-defined]

from machine import I2C, Pin

from sungkaan.board import SENSOR_CHANNELS, Board
from sungkaan.compat import const
from sungkaan.drivers.copper_pads import CopperPads
from sungkaan.drivers.thresholds import USUAL

TYPE_CHECKING = const(False)  # its own, so that the compiler drops what it guards
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Protocol

    Report = Callable[[int, bool | None], None]

    class Source(Protocol):
        """A chip with 12 channels. Whatever talks to it raises OSError if it is not as we left it."""

        def begin(self) -> None:
            """Set the chip up from any state. A channel that is touched now counts as untouched."""

        def sense(self, elapsed_ms: int) -> int:
            """A bit for each channel that is touched."""

        def check(self) -> None:
            """Make sure that the chip has kept its settings."""

        def review(self) -> None:
            """Soon, measure the pads' size and noise again."""

        def recalibrate(self) -> None:
            """Soon, take up any shift in the pads that are not touched."""

        def forget(self, channels: int) -> None:
            """Take these channels, as they are, for untouched."""

        def tend(self, sensitivity: int) -> bool:
            """Do one job that is waiting, of a few ms. False if there was none."""

        def margin(self, channel: int) -> int:
            """The present touch, as a percentage of the least that the usual sensitivity feels."""

        def thresholds(self, sensitivity: int) -> bytearray: ...

        def registers(self) -> bytes: ...


_CHECK_MS = const(500)
_REVIEW_MS = const(1000)  # for each source in turn
# After a restart, a pad that stays down from the first of these times to the second is taken for stuck.
_SETTLED_MS = const(100)
_PATIENCE_MS = const(1000)
_TIMEOUT_US = const(5000)  # the default of 50 ms would stall three frames
_DOWN = const(-1)
_ALL = const(0xFFF)


def open_bus(number: int, sda: int, scl: int) -> I2C:
    """A sensor that was cut off in mid-byte holds SDA low, so clock it out first (NXP UM10204, 3.1.16)."""
    data = Pin(sda, Pin.OPEN_DRAIN, Pin.PULL_UP, value=1)
    clock = Pin(scl, Pin.OPEN_DRAIN, Pin.PULL_UP, value=1)
    for _ in range(9):
        if data.value():
            break
        for level in range(2):
            clock.value(level)
            sleep_us(5)
    return I2C(number, sda=data, scl=clock, freq=400_000, timeout=_TIMEOUT_US)


def open_buses(board: Board) -> dict[int, I2C]:
    """The board's I2C buses, by number."""
    return {wiring[0]: open_bus(*wiring) for wiring in board.buses}


def is_expander(address: int) -> bool:
    """Whether the chip there is an MCP23017. No MPR121 can have one of its addresses."""
    return 0x20 <= address <= 0x27


def _has_three(bits: int) -> bool:
    """Or more. Taking one from a number and masking with it clears its lowest bit."""
    bits &= bits - 1
    return bits & (bits - 1) != 0


class Sensors:
    """An input is 12 x a sensor's index + its channel."""

    def __init__(self, board: Board, buses: dict[int, I2C] | None = None) -> None:
        self._board = board
        self.buses = buses or open_buses(board)
        count = len(board.sensors)
        self._stated = [bytearray(SENSOR_CHANNELS) for _ in range(count)]
        self.chips = [self._open(index) for index in range(count)]
        self.missing = 0  # a bit for each sensor that would not restart
        self._touched = [_DOWN] * count
        self._reported = [0] * count
        self._cut_short = [0] * count  # touches that will end because we forgot them
        self._suspect = [0] * count  # touches that may be no more than the shift that led to a restart
        self._to_begin = 0  # a bit for each sensor
        self._sensitivity = USUAL
        self._check_in_ms = self._restarted_ms = self._unreviewed_ms = self._reviewed = 0
        self._may_work = False  # from a `read` until the `work` that follows it
        self.restart()

    def set_sensitivity(self, level: int) -> None:
        self._sensitivity = level

    def restart(self) -> None:
        """Recalibrate every pad, as after a change in its surroundings. Taps go on being felt meanwhile."""
        self.follow_wiring()
        self._restarted_ms = 0
        for index in range(len(self.chips)):
            if self._touched[index] == _DOWN:
                self._to_begin |= 1 << index
            else:
                self.chips[index].recalibrate()
                self._suspect[index] = _ALL

    def forget_touches(self) -> None:
        """Recalibrate the pads that are touched, and no others, so that a stuck one counts as untouched."""
        for index in range(len(self.chips)):
            if self._touched[index] > 0:
                self._forget(index, self._touched[index])

    def poll(self, elapsed_ms: int, report: "Report") -> None:
        self.read(elapsed_ms)
        self.work()
        self.report(report)

    def read(self, elapsed_ms: int) -> None:
        self._check_in_ms -= elapsed_ms
        check = self._check_in_ms <= 0
        if check:
            self._check_in_ms = _CHECK_MS
            self._to_begin |= self.missing
        if self._restarted_ms < _PATIENCE_MS:
            self._restarted_ms += elapsed_ms
        for index in range(len(self.chips)):
            if self._touched[index] != _DOWN and not self._sense(index, elapsed_ms, check):
                return
        self._review_in_turn(elapsed_ms)
        self._may_work = True

    def report(self, report: "Report") -> None:
        """Calls `report(input, down)` for each change. None means that we or a failure cut it short."""
        for index in range(len(self.chips)):
            if max(0, self._touched[index]) != self._reported[index]:
                self._report(index, report)

    def work(self) -> bool:
        """At most one slow thing after a `read`: a sensor's start or job, or the wait for a dead bus."""
        may_work, self._may_work = self._may_work, False
        for index in range(len(self.chips) if may_work else 0):  # noqa: SIM110 (any() would allocate)
            if self._tend(index):
                return True
        return False

    def thresholds(self, index: int) -> bytearray:
        """A touch and a release level for each of a sensor's channels."""
        return self.chips[index].thresholds(self._sensitivity)

    def margin(self, sensor_input: int) -> int:
        """The touch on this input, as a percentage of the least that the usual sensitivity feels."""
        try:
            return self.chips[sensor_input // SENSOR_CHANNELS].margin(sensor_input % SENSOR_CHANNELS)
        except OSError:
            return 0  # the next poll deals with it

    def _open(self, index: int) -> "Source":
        number, address = self._board.sensors[index]
        if not is_expander(address):
            return CopperPads(self.buses[number], address, self._stated[index], self._board.touch_percent)
        from sungkaan.drivers.mcp23017 import Mcp23017  # few boards have one

        return Mcp23017(self.buses[number], address, bool(self._board.active_high >> index & 1))

    def follow_wiring(self) -> None:
        """The wizard can move pads. Channels with no pad run too, so that it can find a stray wire."""
        board = self._board
        if not max(board.pad_thresholds):
            return
        for stated in self._stated:
            for channel in range(SENSOR_CHANNELS):
                stated[channel] = 0
        for pad in range(len(board.pad_inputs)):
            at = board.pad_inputs[pad]
            self._stated[at // SENSOR_CHANNELS][at % SENSOR_CHANNELS] = board.pad_thresholds[pad]

    def _sense(self, index: int, elapsed_ms: int, check: bool) -> bool:
        """False if the sensor failed."""
        chip = self.chips[index]
        try:
            now = chip.sense(elapsed_ms)
            if check or now != self._touched[index]:
                chip.check()
        except OSError:
            self._lose(index)
            return False
        pressed = now & ~self._touched[index]
        if pressed and self._restarted_ms < _SETTLED_MS and _has_three(pressed):  # a shift, and no hand
            chip.forget(pressed)
            now ^= pressed
        self._touched[index] = now
        if self._suspect[index] and self._restarted_ms >= _SETTLED_MS:
            self._suspect[index] &= now
            if self._restarted_ms >= _PATIENCE_MS:
                self._forget(index, self._suspect[index])
        return True

    def _report(self, index: int, report: "Report") -> None:
        now = max(0, self._touched[index])
        changed = self._reported[index] ^ now
        cut_short = self._cut_short[index] & ~now
        self._reported[index] = now
        self._cut_short[index] &= now
        for channel in range(SENSOR_CHANNELS):
            if changed >> channel & 1:
                down = None if cut_short >> channel & 1 else bool(now >> channel & 1)
                report(index * SENSOR_CHANNELS + channel, down)

    def _forget(self, index: int, channels: int) -> None:
        self._cut_short[index] |= channels & self._touched[index]
        self.chips[index].forget(channels)

    def _lose(self, index: int) -> None:
        self._cut_short[index] = self._reported[index]
        self._touched[index] = _DOWN
        self._suspect[index] = 0
        self._to_begin |= 1 << index

    def _review_in_turn(self, elapsed_ms: int) -> None:
        self._unreviewed_ms += elapsed_ms
        if self._unreviewed_ms >= _REVIEW_MS:
            self._unreviewed_ms = 0
            self._reviewed = (self._reviewed + 1) % len(self.chips)
            self.chips[self._reviewed].review()

    def _tend(self, index: int) -> bool:
        """Whether it took time."""
        if self._to_begin >> index & 1:
            self._begin(index)
            return True
        try:
            return self._touched[index] != _DOWN and self.chips[index].tend(self._sensitivity)
        except OSError:
            self._lose(index)
            return True

    def _begin(self, index: int) -> None:
        bit = 1 << index
        self._to_begin &= ~bit
        try:
            self.chips[index].begin()
            self._touched[index] = 0
            self.missing &= ~bit
        except OSError:
            self.missing |= bit
            for wiring in self._board.buses:
                if wiring[0] == self._board.sensors[index][0]:
                    open_bus(*wiring)  # the port has one I2C object a bus, so the chips' own is reopened
