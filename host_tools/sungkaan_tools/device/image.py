"""A Pico's whole flash: MicroPython, and a filesystem with the firmware in it."""

from contextlib import suppress
from functools import cache
from pathlib import PurePosixPath
from typing import Any

from littlefs import LittleFS, LittleFSError, UserContext

from sungkaan_tools.device import uf2
from sungkaan_tools.device.build import PICO_W, build
from sungkaan_tools.layout import Layout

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

_built = cache(build)


def with_firmware(flash: bytes, layout: Layout) -> bytes:
    """The files that `sungkaan flash` leaves, before the first start."""
    return with_files(flash, _built(layout.table_source(), PICO_W.encode() in flash))


def with_files(flash: bytes, files: dict[str, bytes]) -> bytes:
    """The same flash with these files, by their paths from the root. It runs to the filesystem's end."""
    place = uf2.filesystem_place(flash)
    flash = flash.ljust(place.stop, _ERASED)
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


def one_file(micropython: bytes, chip: str, layout: Layout) -> bytes:
    """A UF2 that writes every block of the filesystem, since littlefs would heed stale ones left there."""
    flash = uf2.flash_content(micropython, chip)
    program = flash[: uf2.filesystem_place(flash).start]  # without any files that it came with
    return uf2.with_content(micropython, chip, with_firmware(program, layout))
