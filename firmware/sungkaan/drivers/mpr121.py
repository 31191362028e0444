"""One MPR121 touch sensor. Section numbers are those of its data sheet, revision 4."""

from time import sleep_ms  # type: ignore[attr-defined]

from sungkaan.compat import TYPE_CHECKING, const

if TYPE_CHECKING:
    from machine import I2C

_STATUS = const(0x00)
_BASELINE_FILTERS = const(0x2B)
_THRESHOLDS = const(0x41)
_DEBOUNCE = const(0x5B)
_CONFIG2 = const(0x5D)
_ELECTRODES = const(0x5E)
_AUTO_CONFIG = const(0x7B)
_SOFT_RESET = const(0x80)

# 5.11: all 12 electrodes, each baseline starting just below its first reading, since one that starts too
# high is a stuck touch.
_RUNNING = const(0x8C)
_EIO = const(5)


class Mpr121:
    """Every method raises OSError if the chip is absent or is not as we left it."""

    def __init__(self, i2c: "I2C", address: int) -> None:
        self._i2c = i2c
        self._address = address
        self._status = bytearray(2)
        self._byte = bytearray(1)

    def start(self, thresholds: bytes | bytearray) -> None:
        """Reset, calibrate and run. `thresholds` is a touch and a release level for each channel."""
        self._write(_ELECTRODES, b"\x00")  # 5.1: only a stopped chip takes other writes
        self._write(_STATUS + 1, b"\x80")  # 5.2: clears an over-current stop
        self._write(_SOFT_RESET, b"\x63")
        sleep_ms(1)
        self._expect(_CONFIG2, 0x24)  # there is no ID register, so we know it by a reset value
        # 5.5, AN3891. Rising: fast, so a finger that was down at the start is soon forgotten. Falling: looks
        # once in 64 samples (0.8 s), or it would follow a slow finger down. Touched: frozen.
        self._write(_BASELINE_FILTERS, b"\x01\x01\x00\x00\x01\x01\x04\x3f\x00\x00\x00")
        self._write(_THRESHOLDS, thresholds)
        # 5.7, 5.8: two readings must agree; each is 18 x 6 samples, and one comes every 12 ms.
        self._write(_DEBOUNCE, b"\x11\x90\x29")
        # AN3889: the chip picks each pad's charge, aiming at 181 between 131 and 201 (for 3.3 V). With the
        # default charge a finger through the cover moves the reading by about one count.
        self._write(_AUTO_CONFIG, b"\x8b\x00\xc9\x83\xb5")
        self._write(_ELECTRODES, bytes((_RUNNING,)))
        self.check()

    def touched(self) -> int:
        """A bit for each channel."""
        status = self._status
        self._i2c.readfrom_mem_into(self._address, _STATUS, status)
        if status[1] & 0xF0:  # over-current, or the 0xFF of a failed read
            raise OSError(_EIO)
        return status[0] | status[1] << 8

    def check(self) -> None:
        """A dip in its supply stops the chip, yet it still answers and reports that nothing is touched."""
        self._expect(_ELECTRODES, _RUNNING)

    def registers(self) -> bytes:
        return self._i2c.readfrom_mem(self._address, 0, 0x80)

    def _expect(self, register: int, value: int) -> None:
        self._i2c.readfrom_mem_into(self._address, register, self._byte)
        if self._byte[0] != value:
            raise OSError(_EIO)

    def _write(self, register: int, values: bytes | bytearray) -> None:
        self._i2c.writeto_mem(self._address, register, values)
