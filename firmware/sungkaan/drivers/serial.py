"""The USB serial port, which the firmware never writes to: one that is open but unread would stall it."""

import select

from sungkaan.compat import TYPE_CHECKING, const

if TYPE_CHECKING:
    from typing import Any

_BYTES_A_FRAME = const(64)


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
                break
            else:
                return
