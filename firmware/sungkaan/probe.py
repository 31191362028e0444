"""Measurements for `sungkaan doctor`, which calls this from the REPL. Play never loads it."""

from time import sleep_ms  # type: ignore[attr-defined]

from sungkaan.board import SENSOR_CHANNELS, Board
from sungkaan.compat import TYPE_CHECKING, const
from sungkaan.drivers.regulator import make_quiet
from sungkaan.drivers.sensors import Sensors
from sungkaan.drivers.ws2812 import LedChain
from sungkaan.model.settings import Settings
from sungkaan.storage import opening
from sungkaan.storage.store import Store
from sungkaan.ui import canvas as c

if TYPE_CHECKING:
    from typing import Any

_SAMPLE_MS = const(12)  # how often the sensors have a new reading
_START_POLLS = const(32)  # time for the most sensors that a board has to start, listen and be tuned
_POLL_MS = const(16)


class Probe:
    def __init__(self, board: Board, data_folder: str) -> None:
        self._board = board
        store = Store(board, data_folder)
        opening.open_calibration(store)
        self._touch = opening.open_settings(store, Settings()).touch
        if board.quiet_regulator:
            make_quiet()
        self._sensors = Sensors(board)
        self._sensors.set_sensitivity(self._touch)
        self.asked: int | None = None  # the pad that the builder is to touch, whose ring `sample` turns green
        self._canvas = c.Canvas(board)
        self._canvas.set_light(5)
        self._leds = LedChain(board)
        self._frames = 0

    def survey(self) -> "dict[str, Any]":
        """The wiring as the board knows it and as it finds it. Restarts the sensors."""
        board = self._board
        sensors = self._sensors
        as_left = self.registers()
        for _ in range(_START_POLLS):
            sensors.poll(_POLL_MS, lambda sensor_input, down: None)
            sleep_ms(_POLL_MS)
        return {
            "layout": board.name,
            "sensors": board.sensors,
            "pad_inputs": board.pad_inputs,
            "touch": self._touch,
            "touch_percent": board.touch_percent,
            "stated": board.pad_thresholds,
            "thresholds": [bytes(sensors.thresholds(index)) for index in range(len(board.sensors))],
            "found": [(number, address) for number, bus in sensors.buses.items() for address in bus.scan()],
            "as_left": as_left,
        }

    def registers(self) -> list[bytes | None]:
        """Each sensor's, or None if it does not answer."""
        dumps: list[bytes | None] = []
        for chip in self._sensors.chips:
            try:
                dumps.append(chip.registers())
            except OSError:
                dumps.append(None)
        return dumps

    def sample(self, lit: bool, count: int) -> list[list[bytes | None]]:
        """Each sensor's status and readings, `count` times over. Lit, the LEDs do their worst."""
        samples = []
        canvas = self._canvas
        for _ in range(count):
            self._frames += 1
            canvas.clear()
            for ring in range(self._board.rings * lit):
                canvas.over(ring, c.turned(c.arc(9), self._frames // 8), c.WHITE + c.BRIGHT)
            if self.asked is not None and self.asked < self._board.rings:
                canvas.over(self.asked, c.WHOLE, c.GREEN + c.BRIGHT)
            self._leds.show(canvas.pixels, canvas.palette)
            sleep_ms(_SAMPLE_MS)
            samples.append([dump and dump[: 4 + 2 * SENSOR_CHANNELS] for dump in self.registers()])
        return samples

    def close(self) -> None:
        self._leds.close()
