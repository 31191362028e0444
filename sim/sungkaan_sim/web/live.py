"""Runs a rig in real time, turns clicks into fingers, and listens to its serial port."""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from typing import Any

from sungkaan.ui.canvas import Canvas
from sungkaan_sim.language import ENGLISH, Language
from sungkaan_sim.player import CALIBRATION_MS
from sungkaan_sim.rig import Rig
from sungkaan_sim.web.follower import Follower
from sungkaan_sim.web.panel import Narrator, Panel, led_colours

_STEP_MS = 16
_MOST_CATCHING_UP_MS = 100
_MOST_QUEUED = 64
_LAST_SAVE_MS = 5000
_TONES_US = 300_000  # a picture carries the tones of this long, so that a late one loses none


class LiveBoard:
    takes_touches = True

    def __init__(self, rig: Rig) -> None:
        self.rig = rig
        self.mirror: Callable[[bytes], None] | None = None
        self.follower = Follower(pause_s=0.03, patience_s=2)
        self.narrator = Narrator(self.follower)
        self._queue: deque[tuple[int, bool]] = deque()
        self._down: set[int] = set()
        self._last_was_press = False
        self._since_ms = 0
        rig.pico.serial.open()
        self.advance(CALIBRATION_MS)
        canvas = Canvas(rig.board)
        canvas.set_light(5)
        self.brightest_level = max(canvas.palette)

    def touch(self, pad: int, down: bool) -> None:
        waiting = [was_down for queued, was_down in self._queue if queued == pad]
        will_be_down = waiting[-1] if waiting else pad in self._down
        if down != will_be_down and not (down and len(self._queue) >= _MOST_QUEUED):
            self._queue.append((pad, down))

    def set_jumper(self, is_set: bool) -> None:
        """The self-test's. As on a real board, it acts at the next power-on."""
        pins = self.rig.pico.grounded_pins
        (pins.add if is_set else pins.discard)(self.rig.board.self_test_pin)

    def pull_the_plug(self) -> None:
        self.narrator.forget_the_game()
        self.rig.power_on()
        self.follower.start_again()
        self.advance(CALIBRATION_MS)

    def restart_on(self, write_save: Callable[[], None]) -> None:
        """Start again on another game. Raises OSError, with the board as it was, if a save fails."""
        if not self.finish_saving():
            raise OSError("the game in play is not saved")
        write_save()
        self.set_jumper(False)
        self.pull_the_plug()

    def finish_saving(self) -> bool:
        """The board saves once a move has ended and the pads are quiet, so let it get that far.

        What has failed gets one more try. False if something is still unsaved.
        """
        self._queue.clear()
        for pad in self._down:
            self.rig.release(pad)
        self._down.clear()
        app = self.rig.app
        app.store.retry()
        for _ in range(_LAST_SAVE_MS // _STEP_MS):
            if not app.store.is_due():
                break
            if app.shell:
                app.shell.home.animation.skip()
            self.rig.run(_STEP_MS)
        return not app.store.failing

    def picture(self, language: Language = ENGLISH) -> dict[str, Any]:
        rig = self.rig
        now_us = rig.pico.now_us
        # Whoever runs the rig without us leaves nobody asking on its port.
        panel = self.narrator.panel(language) if now_us == self._listened_us else Panel(rig).read(language)
        return {
            "leds": led_colours(rig.board, rig.frame()),
            "current_ma": rig.chain.current_ma,
            "panel": panel,
            "jumper": rig.board.self_test_pin in rig.pico.grounded_pins,
            "tones": [
                [at_us // 1000, hertz] for at_us, hertz in rig.pico.tones if now_us - at_us < _TONES_US
            ],
        }

    def advance(self, duration_ms: int) -> None:
        """Let the board's time pass, without waiting for the real clock."""
        for _ in range(0, duration_ms, _STEP_MS):
            self._move_fingers()
            self.rig.run(_STEP_MS)
            self._since_ms += _STEP_MS
            pico = self.rig.pico
            self._listened_us = pico.now_us
            pico.serial.send(self.follower.exchange(pico.serial.receive(), pico.now_us / 1e6))
            self.narrator.listen(pico.now_us / 1e6)

    async def run(self) -> None:
        behind_ms, last = 0.0, time.monotonic()
        while True:
            await asyncio.sleep(_STEP_MS / 2000)
            now = time.monotonic()
            behind_ms, last = min(behind_ms + (now - last) * 1000, _MOST_CATCHING_UP_MS), now
            steps, behind_ms = divmod(behind_ms, _STEP_MS)
            self.advance(int(steps) * _STEP_MS)
            if self.mirror:
                self.mirror(self.rig.frame())

    def _move_fingers(self) -> None:
        # A click is briefer than any finger, too brief for the sensor, so stretch it and the gap after it.
        touch_ms = self.rig.pads.touch_ms
        while self._queue and (self._queue[0][1] == self._last_was_press or self._since_ms >= touch_ms):
            pad, self._last_was_press = self._queue.popleft()
            self._since_ms = 0
            if self._last_was_press:
                self._down.add(pad)
                self.rig.press(pad)
            else:
                self._down.discard(pad)
                self.rig.release(pad)
