"""Brings screens and games in and out. It is the one module that knows of the heap (docs/firmware.md).

Import it before the rest of the firmware, which it must see load.
"""

import gc
import sys

from sungkaan import shortcut
from sungkaan.compat import TYPE_CHECKING, const, micropython

if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Sequence
    from typing import Any, TypeVar

    _T = TypeVar("_T")

_PACKAGE = const("sungkaan.")
_IS_MICROPYTHON = sys.implementation.name == "micropython"
_LOOK_MS = const(100)  # between two measurements of the garbage, or less if it could fill the heap sooner
_MOST_GARBAGE_A_MS = const(500)
_AMPLE_BYTES = const(220_000)
_SCARCE_BYTES = const(40_000)
_LITTLE_GARBAGE = const(6000)
_RETRIES = const(10)
_TURNS_BETWEEN_TRIES = const(100)

# An open file takes this much in one piece, which a tight heap may lack. So room for one is set aside,
# as a tuple: a bytearray is two pieces, of which the small one could spoil the hole for the large.
_FILE_WORDS = const(286)
_file_room: "list[Any]" = [(0,) * _FILE_WORDS]

# Collected only when it is full, the heap would start out as code scattered between small holes.
# Once started, a Loader takes that over, since MicroPython's own collections land on top of other work.
gc.threshold(48_000)  # type: ignore[attr-defined]
_TIGHT_THRESHOLD = const(30_000)  # it costs a Pico W 60 ms, and leaves 48 kB in one piece in place of 27


def open_file(path: str, mode: str) -> "Any":
    try:
        return open(path, mode)
    except MemoryError:
        _file_room.clear()
        _file_room.append(open(path, mode))  # noqa: SIM115 - once closed, it keeps the room for the next
        return _file_room[0]


if _IS_MICROPYTHON:
    shortcut.take(open_file)


def is_short_of_memory() -> bool:
    """As a Pico W is, whose radio's software takes a sixth of a Pico's."""
    return bool(gc.mem_free() + gc.mem_alloc() < _AMPLE_BYTES)  # type: ignore[attr-defined]


def _run_and_unlock(work: "Callable[[_T], None]", argument: "_T") -> bool:
    try:
        work(argument)
    except MemoryError:
        return False
    finally:
        micropython.heap_unlock()
    return True


def _import_patiently(name: str) -> "Iterator[None]":
    """Viper code needs large holes, and the pieces of a long answer over USB lie in them until sent."""
    for _ in range(_RETRIES):
        try:
            __import__(name)
            return
        except MemoryError:
            pass
        for _ in range(_TURNS_BETWEEN_TRIES):
            yield
    __import__(name)


class Loader:
    """What has been imported when it is made stays for good. Modules are named from inside the package."""

    def __init__(self) -> None:
        self._resident = list(sys.modules)
        self._free = self._look_in_ms = 0  # `_free` is what was free after the last collection, or 0
        self._needs_gc = self._has_started = False
        gc.threshold(_TIGHT_THRESHOLD if is_short_of_memory() else -1)  # type: ignore[attr-defined]

    def finish_starting(self) -> None:
        gc.threshold(-1)  # type: ignore[attr-defined]
        self._needs_gc = self._has_started = True

    def load(self, modules: "Sequence[str]", stays: bool = False) -> "Iterator[None]":
        """A module at each step. What `stays` is never unloaded, and must name all that it imports."""
        names = [_PACKAGE + name for name in modules]
        missing = [name for name in names if name not in sys.modules]
        if missing and self._free and self._garbage() > _LITTLE_GARBAGE:  # code would settle between it
            yield
            self.collect()
        for name in missing:
            yield
            if self._has_started and gc.mem_free() < _SCARCE_BYTES:  # type: ignore[attr-defined]
                self.collect()  # so that small pieces of code fill the small holes, and spare the large
                yield
            yield from _import_patiently(name)
        if stays:
            self._resident += [name for name in names if name not in self._resident]
        yield

    def unload(self, spared: "Sequence[str]", in_use: "Sequence[object]") -> None:
        """Drop all modules but the residents, the `spared`, and those with the classes of `in_use`."""
        if not _IS_MICROPYTHON:  # a desktop has room, and its programs hold the modules
            return
        kept = [_PACKAGE + name for name in spared]
        for thing in in_use:
            kind = type(thing)
            while kind is not object:
                kept.append(kind.__module__)
                kind = kind.__bases__[0]
        strangers = [name for name in sys.modules if name not in self._resident and name not in kept]
        for name in strangers:  # but not packages, which are tiny
            if name.startswith(_PACKAGE) and "__path__" not in sys.modules[name].__dict__:
                del sys.modules[name]
                package, _, module = name.rpartition(".")
                delattr(sys.modules[package], module)
                self._needs_gc = True

    def run_steadily(self, work: "Callable[[_T], None]", argument: "_T") -> None:
        """With the heap locked, calls use the stack, and are as quick on a used heap as on a new one.

        Work that does allocate is done over again, unlocked.
        """
        micropython.heap_lock()
        if not _run_and_unlock(work, argument):
            work(argument)

    def collect(self) -> None:
        gc.collect()
        self._needs_gc = False
        self._free = self._look_in_ms = 0
        if not _file_room:  # it was given up for a file that then did not open
            try:
                _file_room.append((0,) * _FILE_WORDS)
            except MemoryError:  # until the next time
                pass

    def free_bytes(self) -> int:
        self.collect()
        return -self._garbage()

    def update(self, elapsed_ms: int) -> None:
        self._look_in_ms = max(0, self._look_in_ms - elapsed_ms)

    def work(self) -> bool:
        """A collection outlasts a frame, and left to itself would land on top of other work."""
        if self._needs_gc:
            self.collect()
        elif self._look_in_ms:
            return False
        elif self._free:
            garbage = self._garbage()
            self._look_in_ms = min(_LOOK_MS, 1 + (self._free - garbage) // _MOST_GARBAGE_A_MS)
            self._needs_gc = garbage > self._free // 3
        else:
            self._free = -self._garbage()
        return True

    def _garbage(self) -> int:
        return self._free - int(gc.mem_free())  # type: ignore[attr-defined]
