"""One layout file describes one physical board. docs/layouts.md is the format's reference."""

import os
import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from sungkaan_tools.layout.checks import check
from sungkaan_tools.layout.model import RING_MM, Layout, Pad
from sungkaan_tools.layout.parse import parse
from sungkaan_tools.layout.round_boards import PLAYERS, round_source
from sungkaan_tools.support import resources
from sungkaan_tools.support.errors import BadInput
from sungkaan_tools.support.text_files import read_text

__all__ = ["Layout", "Pad", "layout_of_board", "load_layout"]

_LIMIT_BYTES = 1_000_000


def load_layout(
    name_or_path: str, ring_mm: float | None = None, sheet_mm: tuple[float, float] | None = None
) -> Layout:
    """The checked layout with this shipped name, `round-N`, or path. Raises BadInput.

    `ring_mm` and `sheet_mm` stand in for the layout's own. A round board grows to suit its rings.
    """
    source = _source(name_or_path, ring_mm)
    try:
        layout = parse(source)
        layout = replace(layout, ring_mm=ring_mm or layout.ring_mm, sheet_mm=sheet_mm or layout.sheet_mm)
        check(layout)
    except BadInput as fault:
        raise BadInput(f"layout {name_or_path}: {fault}") from None
    return layout


def layout_of_board(board: dict[str, Any], named: Layout | None) -> Layout:
    """From its answer to `board`: the one that is named, or else the shipped one that it has."""
    name = str(board["layout"])
    layout = named
    if layout is None and name.replace("-", "").isalnum():  # a board's word is never taken for a path
        with suppress(BadInput):
            layout = load_layout(name)
    if layout is None or (layout.name, len(layout.rings)) != (name, board["rings"]):
        raise BadInput(
            f"the board's layout is {name!r}, with {board['rings']} rings; name its file with --layout"
        )
    if layout.board().chain_id != board.get("chain", ""):
        raise BadInput(
            f"the board's LEDs are not laid out as in this layout {name!r}; name the file that was flashed "
            "with --layout"
        )
    return layout


def _source(name_or_path: str, ring_mm: float | None) -> str:
    shipped = {path.stem: path for path in sorted(resources.LAYOUTS.glob("*.toml"))}
    name = name_or_path.lower()
    match = re.fullmatch(r"round-([0-9]{1,9})", name)
    if match and (ring_mm or name not in shipped):
        if int(match[1]) not in PLAYERS:
            raise BadInput(
                f"layout {name_or_path}: a round board is for {PLAYERS[0]} to {PLAYERS[-1]} players"
            )
        return round_source(int(match[1]), ring_mm or RING_MM)
    if name in shipped:
        return read_text(shipped[name], _LIMIT_BYTES)
    if re.fullmatch(r"[\w-]{0,100}", name) and not os.path.isfile(name_or_path):
        names = ", ".join(name for name in sorted(shipped) if not name.startswith("round-"))
        raise BadInput(
            f"no layout is called {name_or_path!r}; use {names}, round-2 to round-12, or a TOML file"
        )
    return read_text(Path(name_or_path), _LIMIT_BYTES)
