"""Flash content for the emulated chip: bare MicroPython, and MicroPython with the firmware installed."""

import os
from contextlib import suppress
from functools import cache
from pathlib import Path, PurePosixPath
from typing import Any

from littlefs import LittleFS, LittleFSError, UserContext

from sungkaan_tools.chip.emulator import FLASH_BYTES
from sungkaan_tools.device import uf2
from sungkaan_tools.device.build import PICO_W, build
from sungkaan_tools.layout import Layout
from sungkaan_tools.support.errors import Failure

# How MicroPython formats its filesystem (ports/rp2/modules/_boot.py).
_BLOCK_BYTES = 4096
_GEOMETRY: dict[str, Any] = {
    "read_size": 32,
    "prog_size": 256,
    "cache_size": 1024,
    "lookahead_size": 32,
    "block_cycles": 100,
}
_ERASED = b"\xff"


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
    flash = micropython_image()
    return with_files(flash, _built(layout.table_source(), PICO_W.encode() in flash))


def with_files(flash: bytes, files: dict[str, bytes]) -> bytes:
    """The same flash with these files, by their paths from the root. The emulator would take minutes."""
    flash = flash.ljust(FLASH_BYTES, _ERASED)
    place = uf2.filesystem_place(flash)
    disk = UserContext(buffer=bytearray(flash[place]))
    blocks = len(disk.buffer) // _BLOCK_BYTES
    filesystem = LittleFS(disk, mount=False, block_size=_BLOCK_BYTES, block_count=blocks, **_GEOMETRY)
    try:
        filesystem.mount()
    except LittleFSError:
        filesystem.format()
        filesystem.mount()
    for name, content in files.items():
        for folder in reversed(PurePosixPath("/", name).parents[:-1]):
            with suppress(FileExistsError):
                filesystem.mkdir(str(folder))
        with filesystem.open(f"/{name}", "wb") as file:
            file.write(content)
    filesystem.unmount()
    return flash[: place.start] + bytes(disk.buffer) + flash[place.stop :]


_built = cache(build)
