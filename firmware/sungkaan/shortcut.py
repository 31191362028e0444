"""A quicker way to the package's compiled modules, which takes a quarter off the time to start.

For each import MicroPython looks for a folder, a .py and a .mpy, and then opens the file, and littlefs takes
4 ms over each. Here the .mpy is opened at once, and the rest is answered from that.
"""

import os
import sys

from sungkaan.compat import TYPE_CHECKING, const

if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_PLACE = const("/sgk")
_BUILT_IN = const(("array", "binascii", "machine", "struct", "time"))
_ENOENT = const(2)
_A_FILE = const((0x8000, 0, 0, 0, 0, 0, 0, 0, 0, 0))  # as `os.stat` would describe it


class Shortcut:
    """As much of a filesystem as `import` needs, in front of one folder."""

    def __init__(self, folder: str, open_file: "Callable[[str, str], Any]") -> None:
        self._folder, self._open_file = folder, open_file
        self._opened: dict[str, Any] = {}  # the file of the import that is under way

    def mount(self, *_: object) -> None:
        pass

    def stat(self, path: str) -> "Any":
        if "." not in path or path.endswith("/__init__.py"):  # the first question about a module
            compiled = path.split(".")[0] + ".mpy"
            self._opened.clear()
            try:
                self._opened[compiled] = self.open(compiled, "rb")
            except OSError:
                pass
        if not self._opened:
            return os.stat(self._folder + path)
        if path not in self._opened:
            raise OSError(_ENOENT)
        return _A_FILE

    def open(self, path: str, mode: str) -> "Any":
        return self._opened.pop(path, None) or self._open_file(self._folder + path, mode)


def take(open_file: "Callable[[str, str], Any]") -> None:
    """It lasts until the next reset."""
    import vfs

    for name in _BUILT_IN:  # or else each import of one would first look for a file of that name
        sys.modules[name] = __import__(name)
    package: Any = sys.modules["sungkaan"]
    try:
        vfs.mount(Shortcut(package.__path__, open_file), _PLACE)
    except OSError:  # the place is taken, and the usual way still works
        return
    package.__path__ = _PLACE
