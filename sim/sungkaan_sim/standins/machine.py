"""`machine`: pins and I2C."""

from sungkaan.compat import TYPE_CHECKING
from sungkaan_sim.pico import HardwareMisuse, Pico
from sungkaan_sim.standins.pwm import PWM as PWM

if TYPE_CHECKING:
    from sungkaan_sim.wiring import Device

_EIO = 5
_ETIMEDOUT = 110
_PINS = {"LED": 25}
_W_PINS = {"LED": 100, "WL_GPIO1": 101}  # the radio chip's own, numbered here from 100
_RADIO_PINS = (23, 24, 25, 29)


class Pin:
    IN = 0
    OUT = 1
    OPEN_DRAIN = 2
    PULL_UP = 1

    def __init__(self, id: int | str, mode: int = -1, pull: int = -1, *, value: int | None = None) -> None:
        self._pico = Pico.current
        names = _W_PINS if self._pico.has_radio else _PINS
        self.id = names.get(id, -1) if isinstance(id, str) else id
        if self.id not in range(30) and id not in names:
            raise ValueError("invalid pin")
        if self._pico.has_radio and self.id in _RADIO_PINS:
            raise HardwareMisuse(f"on a Pico W, GPIO {self.id} belongs to the radio")
        self._pulled_up = pull == Pin.PULL_UP
        self._level = 1 if value is None else value
        if mode >= 0:
            self._pico.opened_pins[self.id] = ("input", "output", "open drain")[mode]
        if mode == Pin.OUT:
            levels = self._pico.pin_levels
            levels[self.id] = levels.get(self.id, 0) if value is None else int(bool(value))

    def value(self, level: int | None = None) -> int:
        pico = self._pico
        if level is not None:
            for wires in pico.i2c:
                if wires.scl == self.id and wires.clocks_to_free_sda and level and not self._level:
                    wires.clocks_to_free_sda -= 1
            if self.id in (_PINS["LED"], _W_PINS["LED"]):
                pico.led_is_on = bool(level)
            if self.id in pico.pin_levels:
                pico.pin_levels[self.id] = int(bool(level))
            self._level = level
            return level
        if self.id in pico.pin_levels:
            return pico.pin_levels[self.id]
        for wires in pico.i2c:
            if wires.sda == self.id and wires.clocks_to_free_sda:
                return 0
        return int(self._pulled_up and self._level and self.id not in pico.grounded_pins)


class I2C:
    def __init__(self, id: int, *, scl: Pin, sda: Pin, freq: int = 400_000, timeout: int = 50_000) -> None:
        if id not in (0, 1):
            raise ValueError(f"I2C({id}) doesn't exist")
        if scl.id % 4 != 2 * id + 1:
            raise ValueError("bad SCL pin")
        if sda.id % 4 != 2 * id:
            raise ValueError("bad SDA pin")
        self._pico = pico = Pico.current
        pico.opened_pins[sda.id] = f"I2C{id} SDA"
        pico.opened_pins[scl.id] = f"I2C{id} SCL"
        wired = [wires for wires in pico.i2c if (wires.sda, wires.scl) == (sda.id, scl.id)]
        self._wires = wired[0] if wired and freq <= 400_000 else None
        self._byte_us = 9_000_000 // freq
        self._timeout_us = timeout

    def scan(self) -> list[int]:
        wires = self._wires
        return sorted(wires.devices) if wires and not wires.clocks_to_free_sda else []

    def readfrom_mem_into(self, address: int, register: int, buffer: bytearray) -> None:
        device = self._address(address, register, len(buffer) + 3)
        garbled = self._wires and self._wires.reads_ff
        for index in range(len(buffer)):
            buffer[index] = 0xFF if garbled else device.read_byte()

    def readfrom_mem(self, address: int, register: int, length: int) -> bytes:
        buffer = bytearray(length)
        self.readfrom_mem_into(address, register, buffer)
        return bytes(buffer)

    def writeto_mem(self, address: int, register: int, values: bytes | bytearray) -> None:
        device = self._address(address, register, len(values) + 2)
        for value in values:
            device.write_byte(value)

    def _address(self, address: int, register: int, length: int) -> "Device":
        wires = self._wires
        if wires and wires.clocks_to_free_sda:
            self._pico.pass_time(self._timeout_us)
            raise OSError(_ETIMEDOUT)
        if not wires or address not in wires.devices:
            raise OSError(_EIO)
        self._pico.pass_time(length * self._byte_us)
        device = wires.devices[address]
        device.begin_write()
        device.write_byte(register)
        return device
