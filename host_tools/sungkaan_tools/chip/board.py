"""A whole board round the emulated chip: pads on its I2C buses and LEDs on its data pin."""

from collections.abc import Iterator
from contextlib import contextmanager

from sungkaan_sim.wiring import Pads
from sungkaan_tools.chip.emulator import Chip
from sungkaan_tools.chip.i2c import I2cBus
from sungkaan_tools.chip.images import flashed_image, with_files
from sungkaan_tools.chip.leds import LedDecoder
from sungkaan_tools.layout import Layout
from sungkaan_tools.support.errors import Failure

_DARK_MS = 2000  # playing firmware sends a frame far more often


class ChipBoard:
    """Just powered on. It is touched and read as `sungkaan_sim.rig.Rig` is."""

    def __init__(self, layout: Layout, flash: bytes, pads: Pads | None = None) -> None:
        self.chip = Chip(flash)
        self.board = layout.board()
        self.pads = pads or Pads(self.board)
        self.leds = LedDecoder(self.chip, layout.led_pin, layout.led_switch_pin, self.board.least_lit)
        self._frame_bytes = layout.leds * len(layout.led_order)
        models = list(zip(layout.sensors, self.pads.sensors, strict=True))
        for bus in layout.buses:
            I2cBus(self.chip, bus, {at.address: model for at, model in models if at.i2c == bus.i2c})

    def press(self, pad: int, finger_ff: int | None = None) -> None:
        for sensor in self.pads.sensors:
            sensor.advance(self.chip.now_us)
        self.pads.press(pad, finger_ff)

    def release(self, pad: int) -> None:
        self.press(pad, 0)

    def run(self, duration_ms: float) -> None:
        self.chip.run(duration_ms)
        leds = self.leds
        if leds.faults:
            raise Failure(f"on the emulated chip {leds.faults[0]}")
        last_frame_ms = leds.frames[-1].end_ms if leds.frames else 0
        switched_ms = leds.switchings[-1][0] if leds.switchings else 0
        is_standing_by = bool(leds.switchings) and not leds.is_powered
        if not is_standing_by and self.chip.now_ms - max(last_frame_ms, switched_ms) > _DARK_MS:
            said = self.chip.usb.received.decode(errors="replace")[-400:]
            raise Failure(f"the firmware on the emulated chip has stopped sending frames. {said}")

    def run_to_next_frame(self) -> None:
        sent = len(self.leds.frames)
        while len(self.leds.frames) == sent:
            self.run(0.25)

    def frame(self) -> bytes:
        """The wire bytes that the LEDs last latched."""
        if not self.leds.frames or not self.leds.is_powered:
            return bytes(self._frame_bytes)
        data = self.leds.frames[-1].data
        if len(data) != (self._frame_bytes + 3) // 4 * 4:  # it comes in whole words
            raise Failure(f"the emulated chip sent a frame of {len(data)} bytes, not {self._frame_bytes}")
        return data[: self._frame_bytes]


def with_data(layout: Layout, flash: bytes, files: dict[str, bytes]) -> bytes:
    """The same flash with these files in /data."""
    return with_files(flash, {f"data/{name}": content for name, content in files.items()})


@contextmanager
def open_board(layout: Layout, files: dict[str, bytes]) -> Iterator[ChipBoard]:
    """A flashed board with these files in /data, run as far as its first frame."""
    board = ChipBoard(layout, with_data(layout, flashed_image(layout), files))
    board.run_to_next_frame()
    yield board
