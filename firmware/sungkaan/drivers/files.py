"""Files that survive a power cut at any instant. Their format is in docs/storage.md."""

import os
import struct
from binascii import crc32

from sungkaan.compat import TYPE_CHECKING, const

if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, TypeVar

    _T = TypeVar("_T")
    OpenFile = Callable[[str, str], Any]

FORMAT = const(3)  # the latest. Only a game has it: settings and calibration are in format 2.
FORMAT_3_MARK = const(b"n\x06\x04\0format\x03\0\0\0")  # the field with which such a payload begins
ASIDE = const(".aside")
SPARED = const(".spared")  # an empty file, which says that the one aside with its number is not to come back
_MAGIC = const(b"SGK")
HEAD_BYTES = const(4)
_CRC_BYTES = const(4)
_DRAFT = const("draft")
_ENOENT = const(2)
_LARGEST_SAVE = const(32768)  # that is read into memory in one piece
_PIECE_BYTES = const(512)
_UNSOUND = const("damaged, or from a newer version")


def seal(payload: bytes) -> bytes:
    return b"".join(seal_pieces([payload]))


def seal_pieces(pieces: list[bytes]) -> list[bytes]:
    """For a payload that may find no room in one piece. The first must show its format."""
    pieces, crc = [_head(pieces[0])] + pieces, 0
    for piece in pieces:
        crc = crc32(piece, crc)
    return pieces + [struct.pack("<I", crc)]


def unseal(sealed: bytes) -> bytes:
    payload = sealed[HEAD_BYTES:-_CRC_BYTES]
    if sealed != seal(payload):
        raise ValueError(_UNSOUND)
    return payload


def format_of(payload: bytes) -> int:
    """A field's kind is a small letter, and every payload in format 1 begins with a number under 24."""
    if payload.startswith(FORMAT_3_MARK):
        return 3
    return 2 if payload and payload[0] >= ord("a") else 1


def _head(payload: bytes) -> bytes:
    return _MAGIC + bytes((format_of(payload),))


class Files:
    def __init__(self, root: str, open_file: "OpenFile | None" = None) -> None:
        self._root = root
        self._open: OpenFile = open_file or open
        self._unusable: dict[str, bool] = {}  # to be renamed before anything takes their name; if spared
        # After a cut in mid-rename, littlefs 2.11 hides the next file in the folder until something is
        # changed. Asking is enough, so this also works when there is no draft.
        self.discard(_DRAFT)

    def names(self, folder: str = "") -> list[str]:
        try:
            return os.listdir(self._path(folder))
        except OSError:
            return []

    def read(self, name: str, most: int, offset: int = 0) -> bytes:
        path = self._path(name)
        left = os.stat(path)[6] - offset
        with self._open(path, "rb") as file:
            file.seek(offset)
            content: bytes = file.read(max(0, min(left, most)))
        return content

    def write(self, name: str, content: bytes, *more: bytes) -> None:
        """Replace a file in one step. On OSError the old one is still whole."""
        self._make_folder("")
        with self._open(self._path(_DRAFT), "wb") as file:
            for piece in (content,) + more:
                file.write(piece)
        self.rename(_DRAFT, name)

    def write_at(self, name: str, offset: int, content: bytes) -> None:
        """Change or extend a file. littlefs commits the change in one step, at the close."""
        self._make_folder("")
        with self._open(self._path(name), "r+b" if name in self.names() else "wb") as file:
            file.seek(offset)
            file.write(content)

    def rename(self, name: str, new_name: str) -> None:
        if new_name in self._unusable:
            self._set_aside(new_name)
        self._make_folder(new_name.rpartition("/")[0])
        # MicroPython's rename replaces the target. CPython's does not on Windows.
        getattr(os, "replace", os.rename)(self._path(name), self._path(new_name))

    def remove(self, name: str) -> None:
        os.remove(self._path(name))

    def discard(self, name: str) -> None:
        """Remove a file that may not be there, and does no harm if it stays."""
        try:
            self.remove(name)
        except OSError:
            pass

    def load(self, name: str, parse: "Callable[[bytes], _T]") -> "_T | None":
        """What a small sealed file holds. If we cannot use it, it is set aside and the answer is None."""
        return self.attempt(name, lambda name: parse(self.unsealed(name)))

    def attempt(self, name: str, use: "Callable[[str], _T]") -> "_T | None":
        """Like `load`, for a file that `use` reads for itself."""
        try:
            return use(name)
        except (OSError, ValueError, IndexError) as error:
            if isinstance(error, OSError) and error.errno == _ENOENT:
                return None
        if name in self.names():
            self._unusable.setdefault(name, False)
            try:
                self._set_aside(name)
            except OSError:
                pass  # `write` tries again, and fails rather than overwrite it
        return None

    def unsealed(self, name: str) -> bytes:
        return unseal(self.read(name, _LARGEST_SAVE))

    def payload_size(self, name: str) -> int:
        """Checks a sealed file that may be too large to read at once. Its payload begins at HEAD_BYTES."""
        size = os.stat(self._path(name))[6] - HEAD_BYTES - _CRC_BYTES
        with self._open(self._path(name), "rb") as file:
            head, piece = file.read(HEAD_BYTES), file.read(max(0, min(_PIECE_BYTES, size)))
            crc = crc32(head + piece)
            for offset in range(_PIECE_BYTES, size, _PIECE_BYTES):
                crc = crc32(file.read(min(_PIECE_BYTES, size - offset)), crc)
            if size < 1 or head != _head(piece) or file.read() != struct.pack("<I", crc):
                raise ValueError(_UNSOUND)
        return size

    def protect(self, name: str) -> None:
        """Keep this file for good, under another name, if anything is ever written in its place."""
        if name in self.names():
            self._unusable[name] = True

    def free_number(self, *stems: str) -> int:
        """The number to put after a stem, for a name that sorts after the others of its kind."""
        numbers = [0]
        for name in self.names():
            for stem in stems:
                if name.startswith(stem) and name[len(stem) :].isdigit():
                    numbers.append(int(name[len(stem) :]))
        return max(numbers) + 1

    def _set_aside(self, name: str) -> None:
        number = str(self.free_number(name + ASIDE, name + SPARED))
        if self._unusable[name]:
            self.write_at(name + SPARED + number, 0, b"")
        os.rename(self._path(name), self._path(name + ASIDE + number))
        del self._unusable[name]

    def _make_folder(self, folder: str) -> None:
        try:
            os.stat(self._path(folder))
        except OSError:
            os.mkdir(self._path(folder))

    def _path(self, name: str) -> str:
        return self._root + "/" + name if name else self._root
