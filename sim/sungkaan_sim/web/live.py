"""Runs a rig in real time, and turns clicks into fingers."""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from typing import Any

from sungkaan.ui.canvas import Canvas
from sungkaan_sim.player import CALIBRATION_MS, TOUCH_MS
from sungkaan_sim.rig import Rig
from sungkaan_sim.web.panel import Panel
from sungkaan_sim.wiring import ring_colours

_STEP_MS = 16
_MOST_CATCHING_UP_MS = 100
_MOST_QUEUED = 64


class LiveBoard:
    def __init__(self, rig: Rig) -> None:
        self.rig = rig
        self.mirror: Callable[[bytes], None] | None = None
        self._panel = Panel(rig)
        self._queue: deque[tuple[int, bool]] = deque()
        self._down: set[int] = set()
        self._last_was_press = False
        self._since_ms = 0
        rig.run(CALIBRATION_MS)
        canvas = Canvas(rig.board)
        canvas.set_light(5)
        self.brightest_level = max(canvas.palette)

    def touch(self, pad: int, down: bool) -> None:
        waiting = [was_down for queued, was_down in self._queue if queued == pad]
        will_be_down = waiting[-1] if waiting else pad in self._down
        if down != will_be_down and not (down and len(self._queue) >= _MOST_QUEUED):
            self._queue.append((pad, down))

    def pull_the_plug(self) -> None:
        self.rig.power_on()
        self.rig.run(CALIBRATION_MS)

    def picture(self) -> dict[str, Any]:
        board, frame = self.rig.board, self.rig.frame()
        colours = (colour for ring in range(board.rings) for colour in ring_colours(board, frame, ring))
        return {
            "leds": b"".join(map(bytes, colours)).hex(),
            "current_ma": self.rig.chain.current_ma,
            "panel": self._panel.read(),
        }

    async def run(self) -> None:
        behind_ms, last = 0.0, time.monotonic()
        while True:
            await asyncio.sleep(_STEP_MS / 2000)
            now = time.monotonic()
            behind_ms, last = min(behind_ms + (now - last) * 1000, _MOST_CATCHING_UP_MS), now
            while behind_ms >= _STEP_MS:
                behind_ms -= _STEP_MS
                self._step()
            if self.mirror:
                self.mirror(self.rig.frame())

    def _step(self) -> None:
        # A click is briefer than any finger, too brief for the sensor, so stretch it and the gap after it.
        while self._queue and (self._queue[0][1] == self._last_was_press or self._since_ms >= TOUCH_MS):
            pad, self._last_was_press = self._queue.popleft()
            self._since_ms = 0
            if self._last_was_press:
                self._down.add(pad)
                self.rig.press(pad)
            else:
                self._down.discard(pad)
                self.rig.release(pad)
        self.rig.run(_STEP_MS)
        self._since_ms += _STEP_MS
