"""Mirrors the simulator onto real LEDs, from a Raspberry Pi or another Blinka host."""

from sungkaan.board import Board
from sungkaan_tools.support.errors import BadInput, Failure

_EXTRA = (
    "run 'uv run --extra strip sungkaan ...', which installs Blinka, gpiod, and rpi_ws281x or on a Pi 5 "
    "Adafruit-Blinka-Raspberry-Pi5-Neopixel"
)


class Strip:
    def __init__(self, pin_name: str, layout: Board) -> None:
        self._order = layout.led_order
        self._shown = b""
        try:
            import board
            import neopixel
        except ImportError as error:
            raise Failure(f"--strip needs its extra: {_EXTRA} ({error})") from None
        except NotImplementedError as error:
            raise Failure(
                f"--strip needs a host whose pins Blinka can drive, such as a Raspberry Pi. {_advice(error)}"
            ) from None
        except (RuntimeError, OSError) as error:
            raise Failure(
                f"--strip cannot reach the pins. {_advice(error)} (If a package is missing, {_EXTRA}.)"
            ) from None
        name = f"D{pin_name}" if pin_name.isdigit() else pin_name.upper()
        if not hasattr(board, name):
            raise BadInput(f"this host has no pin {pin_name!r}; on a Raspberry Pi, try D18")
        try:
            self._pixels = neopixel.NeoPixel(
                getattr(board, name),
                layout.leds,
                bpp=len(self._order),
                pixel_order=self._order,
                auto_write=False,
            )
            self._pixels.show()
        except (RuntimeError, OSError, ValueError, AttributeError, ImportError) as error:
            raise Failure(
                f"cannot drive LEDs on {name} (before the Pi 5 it takes root). {_advice(error)}"
            ) from None

    def show(self, frame: bytes) -> None:
        """The frame has been through the firmware's limiter, so it holds the layout's budget."""
        if frame == self._shown:
            return
        self._shown = frame
        size = len(self._order)
        offsets = [self._order.index(colour) for colour in "RGBW"[:size]]
        for led in range(len(frame) // size):
            self._pixels[led] = tuple(frame[led * size + offset] for offset in offsets)
        self._pixels.show()

    def close(self) -> None:
        self._pixels.deinit()


def _advice(error: Exception) -> str:
    return f"Blinka says: {' '.join(str(error).split())}"
