"""Answers questions over USB (docs/protocol.md). Until the first, only this file is loaded."""

from sungkaan.compat import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    from sungkaan.drivers.serial import SerialLine
    from sungkaan.drivers.ws2812 import LedChain
    from sungkaan.loader import Loader
    from sungkaan.storage.store import Store
    from sungkaan.usb.fingers import Fingers


class Answers:
    def __init__(
        self,
        port: "SerialLine",
        loader: "Loader",
        describe: "Callable[[], Any]",
        store: "Store",
        leds: "LedChain",
    ) -> None:
        self._port, self._loader, self._sources = port, loader, (describe, store, leds, loader)
        self._loading: Iterator[None] | None = None
        self._conversation: Any = None
        self.fingers: Fingers | None = None

    def work(self) -> bool:
        try:
            if self._conversation:
                self.fingers = self._conversation.report.fingers
                if self.fingers and self.fingers.waiting:  # a touch is answered once it has been felt
                    return False
                return bool(self._conversation.work())
            if self._port.question is None:
                return False
            self._loading = self._loading or self._load()
            next(self._loading, None)
        except MemoryError:  # the game comes first, and the asker will ask again
            self._loading = self._port.question = None
        return True

    def _load(self) -> "Iterator[None]":
        yield from self._loader.load(("usb.report", "usb.conversation"), stays=True)
        from sungkaan.usb.conversation import Conversation
        from sungkaan.usb.report import Report

        self._conversation = Conversation(self._port, Report(*self._sources))
