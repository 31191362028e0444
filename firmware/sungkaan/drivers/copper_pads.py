"""A source of touches: copper pads on an MPR121, with thresholds that follow each pad's size and noise."""

# Viper refuses `-> None`, so its procedures are declared to return an object.
# mypy: disable-error-code="return"

from array import array

from sungkaan.board import SENSOR_CHANNELS
from sungkaan.compat import TYPE_CHECKING, const, micropython, ptr8, ptr32
from sungkaan.drivers.mpr121 import Mpr121
from sungkaan.drivers.thresholds import LEAST_NOISE, USUAL, choose

if TYPE_CHECKING:
    from machine import I2C

_DEAF = b"\xff" * (2 * SENSOR_CHANNELS)
_LOOKS = const(14)  # polls in one spell of listening
_CHANNELS_A_JOB = const(2)  # measuring more would hold up a frame
_BLIND_MS = const(50)  # after a pause, the chip needs two readings to find a finger again
_SETTLING_MS = const(100)  # from a change in the pads' surroundings until their readings can be trusted
_DRIFT = const(32)  # a pad is measured afresh once it has changed by one part in this many
_DEEP_EIGHTHS = const(7)  # a reading under this much of its baseline is a finger on paper, and no drift
_USUAL_PAD_FF = const(16_500)  # until it is measured
_USUAL_READING = const(724)


@micropython.viper
def _note_zigzags(readings: ptr8, earlier: ptr32, zigzags: ptr8, baselines: ptr8, channel: int) -> object:
    """Keep each channel's largest turn from one reading to the next. A hand moves smoothly, unlike noise.

    A finger in contact does tremble, so deep readings are left out.
    """
    while channel:
        channel -= 1
        now = readings[2 * channel] | (readings[2 * channel + 1] & 3) << 8
        middle = earlier[2 * channel]
        first = earlier[2 * channel + 1]
        there = middle - first
        back = middle - now
        if there < 0:
            there = 0 - there
            back = 0 - back
        turn = there if there < back else back
        deep = baselines[channel] * _DEEP_EIGHTHS >> 1  # the chip gives a quarter of the baseline
        if turn > zigzags[channel] and first > deep and middle > deep and now > deep:
            zigzags[channel] = turn if turn < 255 else 255
        earlier[2 * channel + 1] = middle
        earlier[2 * channel] = now


class CopperPads(Mpr121):
    """`stated` holds the layout's threshold for each channel, or 0. See `sensors.Source` for the methods."""

    def __init__(self, i2c: "I2C", address: int, stated: bytearray, touch_percent: int = 100) -> None:
        super().__init__(i2c, address)
        self._stated = stated
        self._touch_percent = touch_percent
        self._levels = bytearray(2 * SENSOR_CHANNELS)
        self._usual_levels = bytearray(2 * SENSOR_CHANNELS)
        self._pad_ff = array("i", [_USUAL_PAD_FF] * SENSOR_CHANNELS)
        self._resting = array("H", [_USUAL_READING] * SENSOR_CHANNELS)
        self._noise = bytearray([LEAST_NOISE] * SENSOR_CHANNELS)
        self._earlier = array("i", [0] * (2 * SENSOR_CHANNELS))
        self._zigzags = bytearray(SENSOR_CHANNELS)
        self._last_zigzags = bytearray(SENSOR_CHANNELS)
        self._looks = 0  # taken in this spell
        self._unmeasured = 0  # channels whose spell has not been judged yet
        self._is_measured = False
        self._tuned_for = 0  # the sensitivity in the chip, or 0 if its thresholds are out of date
        self._tuned_stated = bytearray(SENSOR_CHANNELS)
        # A bit for each channel
        self._down = self._to_forget = self._forgotten = self._to_level = self._lain_on = 0
        self._blind_ms = self._level_in_ms = 0

    def begin(self) -> None:
        """It feels nothing until it has listened once, for a quarter of a second."""
        self.start(_DEAF)
        self._tuned_for = self._down = self._to_forget = self._lain_on = self._unmeasured = 0
        self._is_measured = False
        self.review()

    def sense(self, elapsed_ms: int) -> int:
        down = self.touched()
        if self._blind_ms > 0:
            self._blind_ms -= min(elapsed_ms, _BLIND_MS // 2)  # a long frame may have passed before the pause
            down = (down | self._down) & ~self._forgotten
        else:
            self._forgotten = 0
            self._lain_on &= down
        self._down = down & ~self._to_forget & ~self._lain_on
        if self._level_in_ms > 0:
            self._level_in_ms -= elapsed_ms
        if self._unmeasured and self._looks < _LOOKS:
            self._look()
        return self._down

    def review(self) -> None:
        if not self._unmeasured:
            self._unmeasured = SENSOR_CHANNELS
            self._looks = 0

    def recalibrate(self) -> None:
        self._to_level = (1 << SENSOR_CHANNELS) - 1
        self._level_in_ms = _SETTLING_MS

    def forget(self, channels: int) -> None:
        self._to_forget |= channels

    def tend(self, sensitivity: int) -> bool:
        if self._to_forget:
            self._forget()
        elif self._unmeasured and self._looks == _LOOKS:
            self._measure(_CHANNELS_A_JOB if self._is_measured else SENSOR_CHANNELS)
        elif self._is_measured and (sensitivity != self._tuned_for or self._stated != self._tuned_stated):
            self._tune(sensitivity)
        elif self._is_measured and self._to_level and self._level_in_ms <= 0:
            self._level()
        else:
            return False
        return True

    def margin(self, channel: int) -> int:
        self.read_signals()
        self._choose(self._usual_levels, channel, USUAL)
        lowest = self.baseline(channel)
        resting = min(max(lowest, self._resting[channel]), lowest + 3)  # makes up the baseline's hidden bits
        return 100 * (resting - self.reading(channel)) // (self._usual_levels[2 * channel] + 1)

    def thresholds(self, sensitivity: int) -> bytearray:
        levels = bytearray(2 * SENSOR_CHANNELS)
        for channel in range(SENSOR_CHANNELS):
            self._choose(levels, channel, sensitivity)
        return levels

    def _choose(self, levels: bytearray, channel: int, sensitivity: int) -> None:
        pad_ff, resting, noise = self._pad_ff[channel], self._resting[channel], self._noise[channel]
        choose(
            levels, channel, sensitivity, self._stated[channel], pad_ff, resting, noise, self._touch_percent
        )

    def _tune(self, sensitivity: int) -> None:
        for channel in range(SENSOR_CHANNELS):
            self._choose(self._levels, channel, sensitivity)
            self._tuned_stated[channel] = self._stated[channel]
        self.set_thresholds(self._levels)
        self._tuned_for = sensitivity
        self._blind_ms = _BLIND_MS

    def _forget(self) -> None:
        """A hand that lies on paper trembles by more than a whole tap, so its pad waits until it lifts."""
        self.read_signals()
        for channel in range(SENSOR_CHANNELS if self._touch_percent > 100 else 0):
            if 8 * self.reading(channel) < _DEEP_EIGHTHS * self.baseline(channel):
                self._lain_on |= self._to_forget & 1 << channel
        self.set_baselines(self._to_forget & ~self._lain_on)
        self._forgotten |= self._to_forget
        self._to_forget = 0
        self._blind_ms = _BLIND_MS

    def _level(self) -> None:
        """Move the baselines that have been left behind. A pad that may have a finger on waits its turn."""
        self.read_signals()
        shifted = 0
        for channel in range(SENSOR_CHANNELS):
            bit = self._to_level & ~self._down & 1 << channel
            fall = self.baseline(channel) - self.reading(channel)
            if bit and fall <= self._levels[2 * channel]:
                self._to_level ^= bit
                if abs(fall) > self._noise[channel] + 3:  # a baseline may read 3 too low
                    shifted |= bit
        if shifted:
            self.set_baselines(shifted)
            self._blind_ms = _BLIND_MS
        self._level_in_ms = _SETTLING_MS

    def _look(self) -> None:
        _note_zigzags(self.read_readings(), self._earlier, self._zigzags, self._baselines, SENSOR_CHANNELS)
        self._looks += 1
        if self._looks == 2:  # the turns so far took in readings from the spell before
            for channel in range(SENSOR_CHANNELS):
                self._zigzags[channel] = 0

    def _measure(self, channels: int) -> None:
        if self._unmeasured == SENSOR_CHANNELS:
            self.read_signals()
            self.read_charges()
        for _ in range(channels):
            self._unmeasured -= 1
            self._measure_size(self._unmeasured)
            self._measure_noise(self._unmeasured)
        self._is_measured = True

    def _measure_size(self, channel: int) -> None:
        resting = max(self.reading(channel), self.baseline(channel), 1)  # a hand lowers only the reading
        pad_ff = self.charge(channel) // resting
        has_changed = abs(pad_ff - self._pad_ff[channel]) > pad_ff // _DRIFT
        hand_has_left = self._is_measured and self._pad_ff[channel] > pad_ff + pad_ff // 4
        if hand_has_left:  # and its trembling, which was heard as noise, with it
            self._noise[channel] = self._zigzags[channel] = self._last_zigzags[channel] = LEAST_NOISE
        if has_changed or not self._is_measured:
            self._pad_ff[channel] = pad_ff
            self._resting[channel] = resting
            self._tuned_for = 0

    def _measure_noise(self, channel: int) -> None:
        """Two spells in a row must agree before it changes, so that a drumming finger is not noise."""
        heard = max(self._zigzags[channel], LEAST_NOISE)
        before = self._last_zigzags[channel] if self._is_measured else heard
        self._last_zigzags[channel] = heard
        least, most = min(heard, before), max(heard, before)
        noise = known = self._noise[channel]
        if most == LEAST_NOISE or most < known // 3:
            noise = most
        elif least > LEAST_NOISE:
            noise = max(known, min(most, 2 * least))  # a short spell seldom meets the noise's worst
        if noise != known:
            self._noise[channel] = noise
            self._tuned_for = 0
