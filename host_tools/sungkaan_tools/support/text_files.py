"""Reads a text file however an editor saved it."""

import math
import re
from pathlib import Path

from charset_normalizer import from_bytes

from sungkaan_tools.support.errors import BadInput

# Among all code pages, a record is too short to tell which it is in.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be", "cp1252"]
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
    # With no threshold, no text is refused for looking untidy, as a short one with a few accents does.
    match = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False).best()
    # `copy` on Windows adds an end-of-file mark.
    if match is None or _CONTROL.search(text := str(match).rstrip("\x1a")):
        raise BadInput(f"{path} is not plain text; save it as UTF-8")
    return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")
