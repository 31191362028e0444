"""`select`, for the serial port alone."""

from sungkaan_sim.pico import HardwareMisuse, SerialPort

POLLIN = 1


class poll:
    def register(self, stream: SerialPort, events: int) -> None:
        self._stream = stream
        self._ready = ((stream, events),)

    def ipoll(self, timeout_ms: int = -1) -> tuple[tuple[SerialPort, int], ...]:
        if timeout_ms != 0:
            raise HardwareMisuse("this poll would block")
        return self._ready if self._stream.waiting else ()
