"""Asks a running firmware questions from inside. It runs on MicroPython too."""

_QUESTIONS = (b"changes", b"light", b"changes", b"moves 0", b"changes", b"light", b"record")


class Asker:
    """Stands in for `sungkaan watch` at the far end of the serial port: `ask` now and then."""

    def __init__(self, port: object) -> None:
        self.answers = 0
        self._port = port
        self._line: bytes | None = b" . first"
        port.write = self._hear  # type: ignore[attr-defined]
        port.has_room = lambda: True  # type: ignore[attr-defined]

    def ask(self) -> None:
        line, self._line = self._line, None
        if line:
            has_more = line.split()[1][:1] == b"+"
            self.answers += not has_more
            question = b"more" if has_more else _QUESTIONS[self.answers % len(_QUESTIONS)]
            self._port.question = line.split()[-1] + b" " + question  # type: ignore[attr-defined]
            self._heard = b""

    def _hear(self, data: bytes) -> bool:
        self._heard += data
        if len(self._heard) > 1 and self._heard.endswith(b"\n"):
            self._line = self._heard
        return True
