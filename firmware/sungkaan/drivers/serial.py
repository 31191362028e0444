"""The USB serial port. The board speaks only when asked, since a write to an unread port would stall it."""

import select

from sungkaan.compat import TYPE_CHECKING, const

if TYPE_CHECKING:
    from typing import Any

_BYTES_A_FRAME = const(64)
_LONGEST_LINE = const(40)
_CR = const(13)
_LF = const(10)
# A question begins as a Python comment does, so it is harmless to a board that is at its REPL.
_HASH = const(35)
_QUERY = const(63)


class SerialDrain:
    """Throws input away, because Ctrl-C goes unseen once MicroPython's 512-byte buffer is full."""

    def __init__(self, stream: "Any") -> None:
        self._stream = stream
        self._byte = bytearray(1)
        self._poller: Any = select.poll()
        self._poller.register(stream, select.POLLIN)

    def drain(self) -> None:
        for _ in range(_BYTES_A_FRAME):
            for _ in self._poller.ipoll(0):
                self._stream.readinto(self._byte)
                self._hear(self._byte[0])
                break
            else:
                return

    def _hear(self, byte: int) -> None:
        pass


class SerialLine(SerialDrain):
    """Picks questions out of the input. Until the first, it allocates nothing."""

    def __init__(self, stream: "Any", out: "Any") -> None:
        super().__init__(stream)
        self._out = out
        self._out_poller: Any = select.poll()
        if out is not None:
            self._out_poller.register(out, select.POLLOUT)
        self._line = bytearray(_LONGEST_LINE)
        self._length = 0
        self.question: bytes | None = None  # the latest, until somebody takes it

    def has_room(self) -> bool:
        """For one byte. MicroPython does not tell how many more."""
        for _ in self._out_poller.ipoll(0):
            return True
        return False

    def write(self, data: bytes) -> bool:
        """Stalls for half a second unless there is room for it all. False if it gave up."""
        return bool(self._out.write(data) == len(data))

    def _hear(self, byte: int) -> None:
        line, length = self._line, self._length
        if byte in (_CR, _LF):
            self._length = 0
            if 2 < length < _LONGEST_LINE and line[0] == _HASH and line[1] == _QUERY and self._out:
                self.question = bytes(line[2:length])
        elif length < _LONGEST_LINE:
            line[length] = byte
            self._length = length + 1
