"""Reads a text file however an editor saved it."""

import re
from pathlib import Path

import chardet

from sungkaan_tools.support.errors import BadInput

# Among all code pages, a record is too short to tell which it is in.
_ENCODINGS = [
    "utf_8",
    "utf_8_sig",
    "utf_16",
    "utf_16_le",
    "utf_16_be",
    "utf_32",
    "utf_32_le",
    "utf_32_be",
    "cp1252",
]
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f]")


def read_text(path: Path, limit_bytes: int) -> str:
    """The file's text, with "\\n" for every line end and no byte-order mark."""
    try:
        with path.open("rb") as file:
            data = file.read(limit_bytes + 1)  # a pipe has no size to ask for
    except (OSError, ValueError) as error:
        raise BadInput(f"cannot read {path}: {getattr(error, 'strerror', None) or error}") from None
    if len(data) > limit_bytes:
        raise BadInput(f"{path} is too large: the limit is {limit_bytes:,} bytes")
    data = data.removesuffix(b"\x1a")  # the end-of-file mark that `copy` adds on Windows
    encoding = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=limit_bytes)["encoding"]
    try:
        text = data.decode(encoding) if encoding else None
    except UnicodeDecodeError:
        text = None
    if text is None or _CONTROL.search(text):
        raise BadInput(f"{path} is not plain text; save it as UTF-8")
    return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")
