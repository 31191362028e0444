"""Tagged fields, of which every file since format 2 is made. docs/storage.md has the format."""

import struct

from sungkaan.compat import TYPE_CHECKING, const

if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, TypeAlias

    Fields: TypeAlias = dict[str, Any]
    Read: TypeAlias = Callable[[int, int], bytes]  # (offset, size), giving less where there is no more
    Pages: TypeAlias = Callable[[int], bytes | None]  # a page of moves by its number, or None if it is lost

_HEAD = const("<BBH")  # the kind, the size of the name and the size of the value
_HEAD_BYTES = const(4)
_BYTES = const(0x62)  # "b"
_GROUP = const(0x67)  # "g"
_NUMBER = const(0x6E)  # "n"
_TEXT = const(0x74)  # "t"
_YES_NO = const(0x79)  # "y"
END = const(b"\0")  # of the fields, where something else follows them


def pack(fields: "Fields") -> bytes:
    """A field whose value is None is left out."""
    pieces = []
    for name in sorted(fields):  # MicroPython's dicts have no order
        if fields[name] is not None:
            kind, value = _encode(fields[name])
            tag = name.encode()
            pieces.append(struct.pack(_HEAD, kind, len(tag), len(value)) + tag + value)
    return b"".join(pieces)


def unpack(packed: bytes) -> "tuple[Fields, int]":
    """The fields, and the offset of whatever follows them."""
    fields: Fields = {}
    offset = 0
    while offset < len(packed):
        if packed[offset] == END[0]:
            return fields, offset + 1
        name_at = offset + _HEAD_BYTES
        if name_at > len(packed):
            raise ValueError("a field is cut short")
        kind, name_size, value_size = struct.unpack_from(_HEAD, packed, offset)
        value_at = name_at + name_size
        offset = value_at + value_size
        if offset > len(packed):
            raise ValueError("a field is cut short")
        fields[packed[name_at:value_at].decode()] = _decode(kind, packed[value_at:offset])
    return fields, offset


def _encode(value: "Any") -> tuple[int, bytes]:
    if isinstance(value, bool):
        return _YES_NO, bytes((value,))
    if isinstance(value, int):
        return _NUMBER, value.to_bytes(4, "little")  # one size, so that a save does not grow with its counts
    if isinstance(value, str):
        return _TEXT, value.encode()
    if isinstance(value, dict):
        return _GROUP, pack(value)
    if isinstance(value, tuple):
        return value
    return _BYTES, bytes(value)


def _decode(kind: int, value: bytes) -> "Any":
    if kind == _YES_NO:
        return any(value)
    if kind == _NUMBER:
        return int.from_bytes(value, "little")
    if kind == _TEXT:
        return value.decode()
    if kind == _GROUP:
        return unpack(value)[0]
    if kind == _BYTES:
        return value
    return kind, value  # a later version's kind, which `pack` writes back as it was
