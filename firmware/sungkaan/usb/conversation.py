"""Answers questions from the serial port, a line at a time, and never waits for it (docs/protocol.md)."""

import json
from binascii import b2a_base64, crc32

from sungkaan.compat import TYPE_CHECKING, const
from sungkaan.usb.report import Report

if TYPE_CHECKING:
    from typing import Any

    from sungkaan.drivers.serial import SerialLine

_PIECE_BYTES = const(200)  # with the longest token and a ticket, a line still fits the port's 256-byte FIFO
_TRICKLE_BYTES = const(16)
_SLICE_BYTES = const(150)  # a piece's worth of base64, with no padding


class Conversation:
    """Each line ends in a ticket. A question that quotes it shows that the port's FIFO has been emptied."""

    def __init__(self, port: "SerialLine", report: Report) -> None:
        self._port = port
        self.report = report
        self._facts: dict[str, Any] | None = None  # gathered, but not yet encoded
        self._parts: list[bytes] = []  # of the answer, still to be sent
        self._token = self._ticket = self._unsent = b""
        self._checksum = 0

    def work(self) -> bool:
        """Gathering, and then encoding and sending, take a tick each."""
        self.report.follow()
        question, self._port.question = self._port.question, None
        if question is not None:
            self._take(question)
        elif self._facts is not None:
            facts, self._facts = self._facts, None
            self._parts = _json_parts(facts)
            self._send_piece()
        elif self._unsent:
            self._trickle()
        else:
            return False
        return True

    def _take(self, question: bytes) -> None:
        words = question.split() or [b""]
        self._token = words[0]
        self._facts, self._unsent = None, b""
        if words[1:] == [b"more"] and self._parts:
            self._send_piece()
            return
        self._parts.clear()
        try:
            self._facts = self.report.answer(
                *[word.decode() if max(word) < 128 else "?" for word in words[1:]]
            )
        except Exception as error:  # being watched must never cost the players their game
            self._facts = {"error": str(error) or repr(error)}

    def _send_piece(self) -> None:
        parts, piece = self._parts, b""
        while parts and len(piece) + len(parts[0]) <= _PIECE_BYTES:
            piece += parts.pop(0)
        # The first newline ends any line that an earlier question cut short.
        line = b"\n#!" + self._token + (b" +" if parts else b" .") + piece
        has_room = self._token == self._ticket != b""
        self._checksum = crc32(line, self._checksum)  # so that only a reader can know the ticket
        self._ticket = str(self._checksum % 1_000_000).encode()
        line += b" " + self._ticket + b"\n"
        if has_room:
            self._port.write(line)
        else:
            self._unsent = line

    def _trickle(self) -> None:
        """Once the FIFO is full we give up, since a port that is then suspended claims to have room."""
        line, self._unsent = self._unsent, b""
        for at in range(min(len(line), _TRICKLE_BYTES)):
            if not (self._port.has_room() and self._port.write(line[at : at + 1])):
                return
        self._unsent = line[_TRICKLE_BYTES:]


def _json_parts(facts: "dict[str, Any]") -> list[bytes]:
    """None is longer than a piece, since a Pico W's heap may have no large hole. Bytes become base64."""
    parts = [b"{"]
    for key, value in facts.items():
        label = (b',"' if len(parts) > 1 else b'"') + key.encode() + b'":'  # joining strings is slower
        if isinstance(value, (bytes, bytearray)):
            view = memoryview(value)
            parts.append(label + b'"')
            for at in range(0, len(view), _SLICE_BYTES):
                parts.append(b2a_base64(view[at : at + _SLICE_BYTES], newline=False))
            parts.append(b'"')
        else:
            text = label + json.dumps(value, separators=(",", ":")).encode()
            for at in range(0, len(text), _PIECE_BYTES):
                parts.append(text[at : at + _PIECE_BYTES])
    parts.append(b"}")
    return parts
