"""The time that the Pico's flash takes. While it erases or programs, no code runs and no pad is read.

The files themselves are the host's. This stands between them and the firmware, and stalls the virtual clock
for what littlefs would do to the chip.
"""

import os

from sungkaan.compat import TYPE_CHECKING, const
from sungkaan.drivers import files
from sungkaan_sim.pico import Pico
from sungkaan_sim.standins import import_firmware

if TYPE_CHECKING:
    from typing import Any

# The W25Q16JV's times to erase a block and to program a page, in microseconds.
INSTANT = (0, 0)
TYPICAL = (45_000, 400)
WORST = (400_000, 3_000)

_BLOCK_BYTES = const(4096)
_PAGE_BYTES = const(256)
_INLINE_BYTES = const(512)  # a file up to this size lives in its folder's block
_ENTRY_BYTES = const(48)  # about what littlefs adds to a change there
_LIVE_PAGES = const(9)  # what a data folder's block holds after it has been erased and written again


class Flash:
    """Fits itself to `pico`, for the files under `folder`. `timing` may be changed at any time."""

    def __init__(self, pico: Pico, folder: str, timing: tuple[int, int] = TYPICAL) -> None:
        self._pico = pico
        self.folder = folder
        self.timing = timing
        self.erases = 0
        self.stalled_us = 0
        self._folder_pages = 0  # each change to a folder takes fresh pages of its block, until that is full
        pico.flash = self
        driver: Any = files
        driver.open = import_firmware("sungkaan.loader").open = _open
        driver.os = _OS

    def stall(self, delay_us: int) -> None:
        self._pico.pass_time(delay_us)

    def change_folder(self, inline_bytes: int = 0) -> None:
        pages = _count(inline_bytes + _ENTRY_BYTES, _PAGE_BYTES)
        self._folder_pages += pages
        if self._folder_pages > _BLOCK_BYTES // _PAGE_BYTES:
            self._folder_pages = _LIVE_PAGES
            self._work(1, _LIVE_PAGES)
        else:
            self._work(0, pages)

    def change_file(self, offset: int, size: int) -> None:
        """littlefs copies a file to fresh blocks, from the first that changed to its end."""
        if size > _INLINE_BYTES:
            copied = size - offset + offset % _BLOCK_BYTES
            self._work(_count(copied, _BLOCK_BYTES), _count(copied, _PAGE_BYTES))
        self.change_folder(_inline(size))

    def _work(self, erases: int, pages: int) -> None:
        delay_us = erases * self.timing[0] + pages * self.timing[1]
        self.erases += erases
        self.stalled_us += delay_us
        self.stall(delay_us)


class _WrittenFile:
    def __init__(self, flash: Flash, path: str, mode: str) -> None:
        self._flash = flash
        self._path = path
        self._file = open(path, mode)  # noqa: SIM115
        self._offset = 0
        self.write = self._file.write
        if "w" in mode:
            flash.change_folder()

    def seek(self, offset: int) -> None:
        self._offset = min(offset, os.stat(self._path)[6])
        self._file.seek(offset)

    def __enter__(self) -> "_WrittenFile":
        return self

    def __exit__(self, *error: object) -> None:
        self._file.close()
        self._flash.change_file(self._offset, os.stat(self._path)[6])


class _Os:
    def __getattr__(self, name: str) -> "Any":
        function = getattr(os, name)
        if name not in ("rename", "replace", "remove", "mkdir"):
            return function

        def charged(*paths: str) -> None:
            function(*paths)
            flash = _flash_of(paths[-1])
            if flash:  # a small file is written out again under its new name
                flash.change_folder(_inline(os.stat(paths[1])[6]) if len(paths) > 1 else 0)

        return charged


_OS = _Os()


def _open(path: str, mode: str) -> "Any":
    flash = _flash_of(path)
    if flash and mode != "rb":
        return _WrittenFile(flash, path, mode)
    return open(path, mode)


def _flash_of(path: str) -> Flash | None:
    """The host's tools use the same driver, and take none of a board's time."""
    flash: Flash | None = getattr(Pico.current, "flash", None) if hasattr(Pico, "current") else None
    return flash if flash and path.startswith(flash.folder) else None


def _inline(size: int) -> int:
    return size if size <= _INLINE_BYTES else 0


def _count(size: int, unit: int) -> int:
    return (size + unit - 1) // unit
