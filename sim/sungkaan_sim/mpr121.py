"""An MPR121 at the level of its registers, driven by each pad's capacitance.

It follows the data sheet (revision 4) and notes AN3889 to AN3892. Where they are silent we chose: refused
writes are acknowledged, and auto-configuration takes the shortest charge time that can reach its target.
They differ on whether the reading or the baseline starts a new search by leaving its range, so either does.
The proximity channel and the GPIO mode are left out.
"""

from sungkaan.rng import Random

PAD_FF = 16_500  # an 18 mm pad with its lead and the module's pin, in femtofarads
BARE_PIN_FF = 13_000  # the pin and the module are most of it
FINGER_FF = 1_000

_CHANNELS = 12
_SUPPLY_MV = 3300
_RISING, _FALLING, _TOUCHED = 0x2B, 0x2F, 0x32  # where each baseline filter's registers would begin
_ECR = 0x5E


class Mpr121:
    def __init__(self, seed: int = 0) -> None:
        self.pad_ff = [PAD_FF] * _CHANNELS
        self.finger_ff = [0] * _CHANNELS  # what hands add, once they have stopped moving
        self.noise_counts = [0] * _CHANNELS  # peak, in the reading itself
        self.noise_ff = [0] * _CHANNELS  # peak
        self.led_noise_ff = [0] * _CHANNELS  # more of it, while `leds_are_lit`
        self.leds_are_lit = False
        self.tremble_percent = 0  # by which what a finger in contact adds wanders, either way
        self.registers = bytearray(0x80)
        self._random = Random(seed)
        self._pointer: int | None = 0
        self._now_us = self._next_update_us = 0
        self._left_ff = [0] * _CHANNELS  # where a moving finger came from
        self._arrives_us = [0] * _CHANNELS
        self._travel_us = [0] * _CHANNELS
        self._baseline = [0] * _CHANNELS
        self._charge = [0] * _CHANNELS  # a reading is this over the capacitance
        self._agreeing = [0] * _CHANNELS
        self._filter = [0] * _CHANNELS
        self._samples = [0] * _CHANNELS
        self._sample_sum = [0] * _CHANNELS
        self._outliers = [0] * _CHANNELS
        self._settled_ff = [0] * _CHANNELS  # at this capacitance an update would change nothing
        self.reset()

    def reset(self) -> None:
        """What a soft reset or a dip in the supply does."""
        for register in range(0x80):
            self.registers[register] = 0
        self.registers[0x5C] = 0x10
        self.registers[0x5D] = 0x24
        self._status = self._out_of_range = 0
        for channel in range(_CHANNELS):
            self._baseline[channel] = 0

    def trip_over_current(self) -> None:
        self._status = 0
        self.registers[:0x2B] = bytes(0x2B)
        self.registers[1] = 0x80
        self.registers[_ECR] &= 0xC0

    def move_finger(self, channel: int, finger_ff: int, travel_us: int) -> None:
        """From now, what hands add to the pad changes to `finger_ff`."""
        if finger_ff != self.finger_ff[channel]:
            self._left_ff[channel] = self._finger_at(channel, self._now_us)
            self.finger_ff[channel] = finger_ff
            self._travel_us[channel] = travel_us
            self._arrives_us[channel] = self._now_us + travel_us

    def cut_wire(self, channel: int) -> None:
        self.pad_ff[channel] = self.pad_ff[channel] * 4 // 5

    def begin_write(self) -> None:
        """After a start condition, the first byte written is the register's address."""
        self._pointer = None

    def write_byte(self, value: int) -> None:
        register = self._pointer
        if register is None:
            self._pointer = value
            return
        self._pointer = (register + 1) % 0x80
        registers = self.registers
        if register == 0x80:
            if value == 0x63 and not self._running():
                self.reset()
        elif register == 1:
            registers[1] &= ~(value & 0x80)
        elif register == _ECR:
            was_running = self._running()
            registers[_ECR] = value & 0xC0 if registers[1] & 0x80 else value
            if self._running() and not was_running:
                self._start()
        elif 0x73 <= register <= 0x7A or (0x1E <= register < 0x80 and not self._running()):
            registers[register] = value
            if register < 0x1E + _CHANNELS:
                self._baseline[register - 0x1E] = value << 2

    def read_byte(self) -> int:
        register = (self._pointer or 0) % 0x80
        self._pointer = register + 1
        return self.registers[register]

    def advance(self, now_us: int) -> None:
        """Catch up with the clock. Call it before changing a capacitance and before a transfer."""
        self._now_us = now_us
        while self._next_update_us <= now_us and self._running():
            self._update(self._next_update_us)
            self._next_update_us += self._period_us

    def _running(self) -> int:
        return min(self.registers[_ECR] & 0x0F, _CHANNELS)

    def _start(self) -> None:
        registers = self.registers
        self._status = self._out_of_range = scan_half_us = 0
        for channel in range(self._running()):
            if registers[0x7B] & 1:
                self._auto_configure(channel)
            time_code = registers[0x6C + channel // 2] >> 4 * (channel & 1) & 7 or registers[0x5D] >> 5
            current_ua = registers[0x5F + channel] & 0x3F or registers[0x5C] & 0x3F
            self._charge[channel] = _charge(current_ua, time_code)
            scan_half_us += (6, 10, 18, 34)[registers[0x5C] >> 6] << time_code
            self._load_baseline(channel, registers[_ECR] >> 6)
        sample_us = max(1000 << (registers[0x5D] & 7), scan_half_us // 2)
        self._period_us = sample_us * (4, 6, 10, 18)[registers[0x5D] >> 3 & 3]
        self._next_update_us = self._now_us + self._period_us
        self._publish()

    def _load_baseline(self, channel: int, mode: int) -> None:
        if mode >= 2:
            self._baseline[channel] = self._reading(channel, self._capacitance(channel, self._now_us))
            if mode == 2:
                self._baseline[channel] &= 0x3E0
        self._agreeing[channel] = self._filter[channel] = self._settled_ff[channel] = 0

    def _auto_configure(self, channel: int) -> None:
        registers = self.registers
        capacitance = self._capacitance(channel, self._now_us)
        wanted = registers[0x7F] * 4 * capacitance
        time_code = 1
        while time_code < 7 and _charge(63, time_code) < wanted:
            time_code += 1
        step = _charge(1, time_code)
        current_ua = max(1, min(63, (wanted + step // 2) // step))
        registers[0x5F + channel] = current_ua
        shift = 4 * (channel & 1)
        registers[0x6C + channel // 2] = registers[0x6C + channel // 2] & (0x70 >> shift) | time_code << shift
        self._charge[channel] = _charge(current_ua, time_code)
        filters_match = registers[0x7B] >> 6 == registers[0x5C] >> 6
        if filters_match and self._in_range(self._reading(channel, capacitance)):
            self._out_of_range &= ~(1 << channel)
        else:
            self._out_of_range |= 1 << channel

    def _in_range(self, reading: int) -> bool:
        return self.registers[0x7E] <= reading >> 2 <= self.registers[0x7D]

    def _finger_at(self, channel: int, at_us: int) -> int:
        """Most of a finger's capacitance comes in the last of its approach, and goes first as it leaves."""
        to_go_us = self._arrives_us[channel] - at_us
        target, left = self.finger_ff[channel], self._left_ff[channel]
        if to_go_us <= 0:
            return target
        travel_us = self._travel_us[channel]
        if target < left:
            return target + (left - target) * to_go_us**2 // travel_us**2
        return left + (target - left) * (travel_us - to_go_us) ** 2 // travel_us**2

    def _capacitance(self, channel: int, at_us: int) -> int:
        moving = self._arrives_us[channel] > at_us
        finger = self._finger_at(channel, at_us) if moving else self.finger_ff[channel]
        noise = self.noise_ff[channel] + self.led_noise_ff[channel] * self.leds_are_lit
        noise += finger * self.tremble_percent // 100 if finger >= FINGER_FF else 0
        return self.pad_ff[channel] + finger + (self._wander(noise) if noise else 0)

    def _reading(self, channel: int, capacitance: int) -> int:
        reading = self._charge[channel] // capacitance
        if self.noise_counts[channel]:
            reading = max(0, reading + self._wander(self.noise_counts[channel]))
        return min(1023, reading)

    def _wander(self, peak: int) -> int:
        return self._random.below(2 * peak + 1) - peak

    def _update(self, at_us: int) -> None:
        registers = self.registers
        for channel in range(self._running()):
            capacitance = self._capacitance(channel, at_us)
            if capacitance == self._settled_ff[channel] and not self.noise_counts[channel]:
                continue
            reading = self._reading(channel, capacitance)
            self._detect(channel, reading)
            if registers[_ECR] >> 6 != 1:
                self._track(channel, reading)
            is_in_range = self._in_range(reading) and self._in_range(self._baseline[channel])
            if registers[0x7B] & 2 and not is_in_range and self._in_reach(channel):
                self._auto_configure(channel)
                self._load_baseline(channel, registers[0x7B] >> 2 & 3)
                reading = self._reading(channel, capacitance)
            settled = reading == self._baseline[channel] and not self._status >> channel & 1
            self._settled_ff[channel] = capacitance if settled else 0
            registers[4 + 2 * channel] = reading & 0xFF
            registers[5 + 2 * channel] = reading >> 8
            registers[0x1E + channel] = self._baseline[channel] >> 2
        self._publish()

    def _in_reach(self, channel: int) -> bool:
        return not self._out_of_range >> channel & 1

    def _detect(self, channel: int, reading: int) -> None:
        registers = self.registers
        touched = self._status >> channel & 1
        fall = self._baseline[channel] - reading
        changing = fall < registers[0x42 + 2 * channel] if touched else fall > registers[0x41 + 2 * channel]
        self._agreeing[channel] = self._agreeing[channel] + 1 if changing else 0
        if self._agreeing[channel] > registers[0x5B] >> 4 * touched & 7:
            self._status ^= 1 << channel
            self._agreeing[channel] = 0

    def _track(self, channel: int, reading: int) -> None:
        registers = self.registers
        baseline = self._baseline[channel]
        group = _TOUCHED if self._status >> channel & 1 else _RISING if reading >= baseline else _FALLING
        if group != self._filter[channel]:
            self._filter[channel] = group
            self._samples[channel] = self._sample_sum[channel] = self._outliers[channel] = 0
        self._samples[channel] += 1
        self._sample_sum[channel] += reading
        if self._samples[channel] <= registers[group + 3]:
            return
        gap = self._sample_sum[channel] // self._samples[channel] - baseline
        self._samples[channel] = self._sample_sum[channel] = 0
        self._outliers[channel] += 1
        if group != _TOUCHED and abs(gap) < 2 * registers[group]:
            self._baseline[channel] += gap
            self._outliers[channel] = 0
        elif self._outliers[channel] > registers[group + 2]:
            self._baseline[channel] += registers[group + 1] if gap > 0 else -registers[group + 1]
            self._outliers[channel] = 0

    def _publish(self) -> None:
        registers = self.registers
        registers[0] = self._status & 0xFF
        registers[1] = self._status >> 8
        registers[2] = self._out_of_range & 0xFF
        registers[3] = self._out_of_range >> 8 | (0x80 if self._out_of_range else 0)


def _charge(current_ua: int, time_code: int) -> int:
    """Data sheet equation 4, 1024 x I x T / VDD, in counts x femtofarads. Time is 2^(code - 2) us."""
    return (1024 * current_ua * 1_000_000 << time_code) // (4 * _SUPPLY_MV) if time_code else 0
