"""Flash content for the emulated chip: bare MicroPython, and MicroPython with the firmware installed."""

import os
from pathlib import Path

from sungkaan_tools.device import uf2
from sungkaan_tools.device.image import with_files as with_files
from sungkaan_tools.device.image import with_firmware
from sungkaan_tools.layout import Layout
from sungkaan_tools.support.errors import Failure


class NoImage(Failure):
    """There is no MicroPython for the emulator to boot."""


def micropython_image() -> bytes:
    named = os.environ.get("SUNGKAAN_UF2")
    path = Path(named) if named else uf2.cached_release("pico")
    if not named and not path.exists():
        raise NoImage(
            f"the emulated chip needs MicroPython: download {uf2.DOWNLOADS}/{path.name} "
            f"into {path.parent}, or name a Pico UF2 in SUNGKAAN_UF2"
        )
    return uf2.flash_content(uf2.read_image(path, "RP2040"), "RP2040")


def flashed_image(layout: Layout) -> bytes:
    """The files that `sungkaan flash` leaves, before the first start."""
    return with_firmware(micropython_image(), layout)
