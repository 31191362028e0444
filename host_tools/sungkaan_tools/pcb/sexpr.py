"""The words of KiCad's files."""

import uuid

from sungkaan_tools.hardware import render

LIBRARY = "sungkaan"


def number(value: float) -> str:
    """To a tenth of a micrometre."""
    return render.number(value, 4)


def pair(point: tuple[float, float]) -> str:
    return f"{number(point[0])} {number(point[1])}"


def quoted(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n") + '"'


def identity(name: str) -> str:
    """KiCad ties a footprint to its symbol by these. They follow from names, so that files repeat."""
    return str(uuid.uuid5(uuid.NAMESPACE_OID, f"{LIBRARY}/{name}"))
