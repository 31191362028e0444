"""A playing board, real or simulated, asked and touched through its serial port (docs/protocol.md)."""

import time
from base64 import b64decode
from collections.abc import Callable
from typing import Any

from sungkaan.board import Board
from sungkaan.usb.fingers import CLOCK_WRAP_MS
from sungkaan_sim.web.asker import Asker
from sungkaan_sim.web.follower import frame_in, record_text
from sungkaan_tools.support.errors import Failure

PATIENCE_S = 2.0
EMULATED_PATIENCE_S = 60.0  # the emulated chip, behind a socket, is many times slower than a Pico
FIRST_TRIES = 3
SILENT = (
    "the board does not answer; unplug it and plug it in again, with no safe-mode jumper, or update it with "
    "'sungkaan flash'"
)
TOO_OLD = "the board's firmware is too old for this; run 'sungkaan flash'"

# Sends these bytes, lets a moment pass, and gives those that have come.
Carry = Callable[[bytes], bytes]

_SLOWEST_ANSWER = 5  # times the patience: firmware that was copied as source compiles as it goes


def patience_s(device: str | None) -> float:
    return EMULATED_PATIENCE_S if device and device.startswith("socket://") else PATIENCE_S


def through(port: Any) -> Carry:
    """A pyserial port."""

    def carry(outgoing: bytes) -> bytes:
        try:
            port.write(outgoing)
            if not port.in_waiting:
                time.sleep(0.002)
            return b"".join(iter(lambda: port.read(port.in_waiting), b""))
        except OSError:
            raise Failure("lost the board; check its cable and try again") from None

    return carry


class Remote:
    """`about` is its answer to `board`. With `board` set, it is touched and read as a rig is."""

    board: Board

    def __init__(self, carry: Carry, patience_s: float) -> None:
        self._carry, self._asker = carry, Asker()
        self._patience_s = _SLOWEST_ANSWER * patience_s
        answers = (self._try("board", patience_s) for _ in range(FIRST_TRIES))
        if (about := next(filter(None, answers), None)) is None:
            raise Failure(SILENT)
        if not about.get("takes_touches"):
            raise Failure(TOO_OLD)
        self.about = about

    def ask(self, question: str) -> dict[str, Any]:
        """Only once, since a touch whose answer was lost may yet have been felt."""
        if (answer := self._try(question, self._patience_s)) is None:
            raise Failure(SILENT)
        if "error" in answer:
            raise Failure(f"the board says: {answer['error']}")
        return answer

    def press(self, pad: int) -> None:
        self.ask(f"press {pad}")

    def release(self, pad: int) -> None:
        self.ask(f"release {pad}")

    def run(self, duration_ms: int) -> None:
        """By the board's own clock, which an emulator slows."""
        start_ms = self.ask("drive")["ms"]
        while (self.ask("drive")["ms"] - start_ms) % CLOCK_WRAP_MS < duration_ms:
            pass

    def frame(self) -> bytes:
        return frame_in(self.ask("light"), self.board)

    def record(self) -> str:
        moves = b""
        while more := b64decode(self.ask(f"moves {len(moves)}")["moves"]):
            moves += more
        return record_text(self.ask("record")["lines"], moves)

    def _try(self, question: str, patience_s: float) -> dict[str, Any] | None:
        self._asker.ask(question)
        deadline_s = time.monotonic() + patience_s
        while time.monotonic() < deadline_s:
            if (answer := self._asker.hear(self._carry(self._asker.take_outgoing()))) is not None:
                return answer
        self._asker.start_again()
        return None
