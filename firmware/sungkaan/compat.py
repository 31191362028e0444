"""Lets one source be viper on MicroPython and plain Python everywhere else.

MicroPython's compiler knows `const`, `micropython.viper` and the pointer casts by name, so there these
definitions are never called.
"""

import sys


def const(value: "_T") -> "_T":
    return value


TYPE_CHECKING = const(False)

if TYPE_CHECKING:
    from typing import Any, TypeAlias, TypeVar

    _T = TypeVar("_T")
    ptr8: TypeAlias = Any
    ptr16: TypeAlias = Any
    ptr32: TypeAlias = Any

if not TYPE_CHECKING:
    # A cast gives back its buffer, so pass arrays whose item size matches the pointer's.
    ptr8 = ptr16 = ptr32 = const

if sys.implementation.name != "micropython" or TYPE_CHECKING:

    class micropython:
        viper = staticmethod(const)
        heap_lock = heap_unlock = staticmethod(int)  # which, given nothing, does nothing

else:
    import micropython  # type: ignore[no-redef]  # noqa: F401
