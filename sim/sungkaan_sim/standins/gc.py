"""`gc`, whose work stalls the firmware for as long as it does on the chip."""

import gc
import sys

from sungkaan_sim.pico import Pico

_COLLECTION_US = 25_000
_COUNTING_US = 2500
_IS_MICROPYTHON = sys.implementation.name == "micropython"

# CPython's heap says nothing about a Pico's. There, every look finds a little more garbage.
_HEAP_BYTES = 240_000
_FREE_BYTES = 30_000
_GARBAGE_BYTES = 200
_free = _FREE_BYTES


def collect() -> None:
    global _free
    Pico.current.pass_time(_COLLECTION_US)
    _free = _FREE_BYTES
    if _IS_MICROPYTHON:
        gc.collect()


def mem_free() -> int:
    """On the unix port pointers are twice the size, so the figures are halved."""
    global _free
    Pico.current.pass_time(_COUNTING_US)
    _free -= _GARBAGE_BYTES
    return gc.mem_free() // 2 if _IS_MICROPYTHON else _free  # type: ignore[attr-defined]


def mem_alloc() -> int:
    return gc.mem_alloc() // 2 if _IS_MICROPYTHON else _HEAP_BYTES - _free  # type: ignore[attr-defined]


def threshold(allocated: int) -> None:
    if _IS_MICROPYTHON:
        gc.threshold(2 * allocated)  # type: ignore[attr-defined]
