"""One MPR121 touch sensor. Section numbers are those of its data sheet, revision 4."""

from time import sleep_ms  # type: ignore[attr-defined]

from sungkaan.board import SENSOR_CHANNELS
from sungkaan.compat import TYPE_CHECKING, const

if TYPE_CHECKING:
    from machine import I2C

_STATUS = const(0x00)
_READINGS = const(0x04)
_BASELINES = const(0x1E)
_BASELINE_FILTERS = const(0x2B)
_THRESHOLDS = const(0x41)
_DEBOUNCE = const(0x5B)
_CONFIG2 = const(0x5D)
_ELECTRODES = const(0x5E)
_CURRENTS = const(0x5F)
_TIMES = const(0x6C)
_AUTO_CONFIG = const(0x7B)
_LOWER_LIMIT = const(0x7E)
_SOFT_RESET = const(0x80)

# 5.11: all 12 electrodes, each baseline starting just below its first reading, since one that starts too
# high is a stuck touch.
_RUNNING = const(0x8C)
_RESUMED = const(0x0C)  # the same, with each baseline going on from where it is
_UNIT_CHARGE = const(77_576)  # equation 4: 1 uA for 0.25 us at 3.3 V, in counts x femtofarads
_EIO = const(5)


class Mpr121:
    """Every method raises OSError if the chip is absent or is not as we left it."""

    def __init__(self, i2c: "I2C", address: int) -> None:
        self._i2c = i2c
        self._address = address
        self._status = bytearray(2)
        self._byte = bytearray(1)
        self._readings = bytearray(2 * SENSOR_CHANNELS)
        self._baselines = bytearray(SENSOR_CHANNELS)
        self._currents = bytearray(SENSOR_CHANNELS)
        self._times = bytearray(SENSOR_CHANNELS // 2)
        self._mode = _RUNNING

    def start(self, thresholds: bytes | bytearray) -> None:
        """Reset, calibrate and run. `thresholds` is a touch and a release level for each channel."""
        self._write(_ELECTRODES, b"\x00")  # 5.1: only a stopped chip takes other writes
        self._write(_STATUS + 1, b"\x80")  # 5.2: clears an over-current stop
        self._write(_SOFT_RESET, b"\x63")
        sleep_ms(1)
        self._expect(_CONFIG2, 0x24)  # there is no ID register, so we know it by a reset value
        # 5.5, AN3891. Rising: fast, so a finger that was down at the start is soon forgotten. Falling: looks
        # once in 256 samples (3 s), or it would follow a hovering finger down. Touched: frozen.
        self._write(_BASELINE_FILTERS, b"\x01\x01\x00\x00\x01\x01\x07\xff\x00\x00\x00")
        self._write(_THRESHOLDS, thresholds)
        # 5.7, 5.8: two readings must agree; each is 18 x 6 samples, and one comes every 12 ms.
        self._write(_DEBOUNCE, b"\x11\x90\x29")
        # AN3889: the chip picks each pad's charge, aiming at 181 between 131 and 201 (for 3.3 V). With the
        # default charge a finger through the cover moves the reading by about one count.
        self._write(_AUTO_CONFIG, b"\x8b\x00\xc9\x83\xb5")
        self._run(_RUNNING)
        self.check()

    def set_thresholds(self, thresholds: bytes | bytearray) -> None:
        """Keeps the charges and baselines. A finger that is down drops out for two readings."""
        self._pause()
        self._write(_THRESHOLDS, thresholds)
        self._run(_RESUMED)

    def set_baselines(self, channels: int) -> None:
        """Take these channels, as last read, for untouched. Other fingers drop out for two readings."""
        self._pause()
        for channel in range(SENSOR_CHANNELS):
            if channels >> channel & 1:
                self._byte[0] = self.reading(channel) >> 2
                self._write(_BASELINES + channel, self._byte)
        self._run(_RESUMED)

    def touched(self) -> int:
        """A bit for each channel."""
        status = self._status
        self._i2c.readfrom_mem_into(self._address, _STATUS, status)
        if status[1] & 0xF0:  # over-current, or the 0xFF of a failed read
            raise OSError(_EIO)
        return status[0] | status[1] << 8

    def check(self) -> None:
        """A dip in its supply stops the chip, yet it still answers and reports that nothing is touched."""
        self._expect(_ELECTRODES, self._mode)

    def read_readings(self) -> bytearray:
        """Two bytes for each channel, the low one first."""
        self._i2c.readfrom_mem_into(self._address, _READINGS, self._readings)
        return self._readings

    def read_signals(self) -> None:
        """Fetch what `reading` and `baseline` give."""
        self.read_readings()
        self._i2c.readfrom_mem_into(self._address, _BASELINES, self._baselines)

    def read_charges(self) -> None:
        """Fetch what `charge` gives."""
        self._i2c.readfrom_mem_into(self._address, _CURRENTS, self._currents)
        self._i2c.readfrom_mem_into(self._address, _TIMES, self._times)

    def reading(self, channel: int) -> int:
        return self._readings[2 * channel] | (self._readings[2 * channel + 1] & 3) << 8

    def baseline(self, channel: int) -> int:
        """Up to 3 too low, as the chip hides its last two bits."""
        return self._baselines[channel] << 2

    def charge(self, channel: int) -> int:
        """What auto-configuration chose. Over the reading, it is the capacitance in femtofarads."""
        time_code = self._times[channel // 2] >> 4 * (channel & 1) & 7
        return (self._currents[channel] & 0x3F) * _UNIT_CHARGE << time_code

    def registers(self) -> bytes:
        return self._i2c.readfrom_mem(self._address, 0, 0x80)

    def _pause(self) -> None:
        self.check()  # or we might set a chip running that has lost its settings
        self._write(_ELECTRODES, b"\x00")
        self._write(_AUTO_CONFIG, b"\x8a")  # no new search for charges, which a hand would mislead
        # 5.12: a reading out of range starts a search too. A finger on thin paper takes it far below the
        # lower limit, so keep only the upper one, which mends a search that was made under a finger.
        self._write(_LOWER_LIMIT, b"\x00")

    def _run(self, mode: int) -> None:
        self._mode = self._byte[0] = mode
        self._write(_ELECTRODES, self._byte)

    def _expect(self, register: int, value: int) -> None:
        self._i2c.readfrom_mem_into(self._address, register, self._byte)
        if self._byte[0] != value:
            raise OSError(_EIO)

    def _write(self, register: int, values: bytes | bytearray) -> None:
        self._i2c.writeto_mem(self._address, register, values)
