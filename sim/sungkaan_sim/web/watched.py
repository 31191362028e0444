"""A real board, followed through its serial port. It is never interrupted, and may be unplugged."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from copy import copy
from typing import Any, Protocol

from sungkaan.board import RING_LEDS, Board
from sungkaan.usb.report import PROTOCOL
from sungkaan_sim.language import ENGLISH, Language
from sungkaan_sim.led_chain import current_ma
from sungkaan_sim.web.follower import Follower, frame_in
from sungkaan_sim.web.panel import Narrator, led_colours
from sungkaan_sim.web.words import Words

_POLL_S = 0.004
_REOPEN_S = 0.5
_PAUSE_S = 0.05  # between rounds of questions, which take time from the computer player's thinking


class Port(Protocol):
    """Neither reading nor writing waits, and both raise OSError once the board is gone."""

    def read(self, size: int) -> bytes: ...
    def write(self, data: bytes) -> object: ...
    def close(self) -> None: ...


class Connection:
    """`reopen` gives None while there is no board."""

    def __init__(self, port: Port, reopen: Callable[[], Port | None], patience_s: float) -> None:
        self.follower = Follower(_PAUSE_S, patience_s, with_light=True)
        self.patience_s = patience_s
        self._port: Port | None = port
        self._reopen = reopen

    async def step(self) -> None:
        if self._port is None:
            await asyncio.sleep(_REOPEN_S)
            self._port = await asyncio.to_thread(self._reopen)
            return
        try:
            if question := self.follower.exchange(self._port.read(4096), time.monotonic()):
                self._port.write(question)
        except OSError:
            self.close()
            self.follower.start_again()
        await asyncio.sleep(_POLL_S)

    def close(self) -> None:
        port, self._port = self._port, None
        if port:
            with suppress(OSError):
                port.close()


class WatchedBoard:
    brightest_level = 255

    def __init__(self, connection: Connection, board: Board, takes_touches: bool = False) -> None:
        self.follower = connection.follower
        self.follower.drives = self.takes_touches = takes_touches
        self._connection = connection
        self._board = copy(board)
        self.narrator = Narrator(self.follower)

    def touch(self, pad: int, down: bool) -> None:
        if self._is_ours():
            self.follower.touch(pad, down)

    def picture(self, language: Language = ENGLISH) -> dict[str, Any]:
        board, light = self._board, self.follower.light
        if "frame" not in light or not self._is_ours():
            dark = "000000" * board.rings * RING_LEDS
            return {"leds": dark, "current_ma": 0, "panel": self._panel(language), "tones": []}
        frame = frame_in(light, board)
        drawn_ma = current_ma(frame, board.leds, (board.dark_ua, board.full_ua))
        return {
            "leds": led_colours(board, frame),
            "current_ma": drawn_ma,
            "panel": self._panel(language),
            "tones": [],
        }

    async def run(self) -> None:
        while True:
            await self._connection.step()
            self.narrator.listen(time.monotonic())

    def _is_ours(self) -> bool:
        said = self.follower.board
        ours = {"protocol": PROTOCOL, "layout": self._board.name, "rings": self._board.rings}
        return ours.items() <= said.items() and said.get("chain", "") == self._board.chain_id

    def _panel(self, language: Language) -> dict[str, Any]:
        if "protocol" in self.follower.board and not self._is_ours():
            return self.narrator.panel_for({"screen": "stranger"}, language)
        panel = self.narrator.panel(language)
        has_no_sensors = panel["missing_sensors"] == (1 << len(self._board.sensors)) - 1
        if self.takes_touches and has_no_sensors:  # a bare Pico, which is as it should be
            return panel | {"faults": Words(self.follower.state | {"missing_sensors": 0}, language).faults()}
        return panel
