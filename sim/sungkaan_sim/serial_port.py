"""The Pico's USB serial port, after MicroPython's mp_usbd_cdc.c, with a host that buffers nothing."""

from sungkaan.compat import TYPE_CHECKING
from sungkaan_sim.misuse import HardwareMisuse

if TYPE_CHECKING:
    from collections.abc import Callable

FIFO_BYTES = 256
RING_BYTES = 511  # one slot of its 512 is never used
STALL_US = 500_000

_PACKET_BYTES = 64
_WRITE_US = 100
_CTRL_C = 3


class SerialPort:
    """To the firmware it is `sys.stdin.buffer` and `sys.stdout.buffer`. The other methods are the host's."""

    def __init__(self, pass_time: "Callable[[int], None] | None" = None) -> None:
        self.waiting: list[int] = []  # the input ring
        self.is_open = False
        self.is_suspended = False  # the host has gone to sleep
        self.interrupted = False  # a Ctrl-C has been seen
        self.stalls = 0
        self._pass_time = pass_time
        self._held_back: list[int] = []
        self._fifo = bytearray()

    def readinto(self, buffer: bytearray) -> int:
        if len(buffer) > len(self.waiting):
            raise HardwareMisuse("this read would block")
        for index in range(len(buffer)):
            buffer[index] = self.waiting.pop(0)
        self._fill_ring()
        return len(buffer)

    def is_writable(self) -> bool:
        """What a poll says, and it promises one byte only. Suspended, it promises nothing."""
        return not self.is_open or self.is_suspended or len(self._fifo) < FIFO_BYTES

    def write(self, data: bytes) -> int:
        self._wait(_WRITE_US)
        if not self.is_open:
            self._fifo = (self._fifo + data)[-FIFO_BYTES:]
            return len(data)
        sent = 0
        while sent < len(data):
            packet = data[sent : sent + _PACKET_BYTES]
            room = FIFO_BYTES - len(self._fifo)
            if len(packet) > room:
                self.stalls += 1
                self._wait(STALL_US)
            if not room:
                break  # the rest is lost
            self._fifo += packet[:room]
            sent += len(packet[:room])
        return sent

    def open(self) -> None:
        """Whatever the FIFO still holds arrives first."""
        self.is_open = True

    def unplug(self) -> None:
        self.is_open = False
        self._held_back.clear()

    def send(self, data: bytes) -> None:
        self._held_back.extend(data)
        self._fill_ring()

    def receive(self) -> bytes:
        if not self.is_open or self.is_suspended:
            return b""
        data, self._fifo = bytes(self._fifo), bytearray()
        return data

    def _fill_ring(self) -> None:
        # Bytes are looked at as they enter the ring, so a Ctrl-C behind a full one goes unseen.
        while self._held_back and len(self.waiting) < RING_BYTES:
            byte = self._held_back.pop(0)
            if byte == _CTRL_C:
                self.waiting.clear()
                self.interrupted = True
            else:
                self.waiting.append(byte)

    def _wait(self, delay_us: int) -> None:
        if self._pass_time:
            self._pass_time(delay_us)
