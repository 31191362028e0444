"""`sungkaan hardware`: writes the cut files, the wiring and the parts list of a layout."""

import argparse
import errno
import os
import re
from dataclasses import replace
from pathlib import Path

from sungkaan_tools.hardware import build_files, remarks
from sungkaan_tools.hardware.folder import COPY, Options, options_in, replace_files, with_options
from sungkaan_tools.hardware.layers import choose_sheet
from sungkaan_tools.layout import Layout, load_layout
from sungkaan_tools.layout.parse import KERF_RANGE_MM, RING_RANGE_MM, SHEET_RANGE_MM
from sungkaan_tools.support.errors import BadInput, Failure


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--layout", metavar="L", help=f"a layout's name or file (default: the {COPY} in DIR, or else oval)"
    )
    parser.add_argument("--out", required=True, type=Path, metavar="DIR", help="the folder to write to")
    parser.add_argument(
        "--kerf",
        type=lambda text: _millimetres(text, *KERF_RANGE_MM),
        metavar="MM",
        help="the width that the laser burns away (default: the layout's, or 0.15)",
    )
    parser.add_argument(
        "--ring",
        type=lambda text: _millimetres(text, *RING_RANGE_MM),
        metavar="MM",
        help="the LED rings' outer diameter (default: the layout's)",
    )
    parser.add_argument(
        "--sheet",
        type=_sheet,
        metavar="WxH",
        help="the sheet in mm, such as 600x400; larger layers are split "
        "(default: the layout's, or a common size that fits)",
    )


def run(args: argparse.Namespace) -> None:
    out: Path = args.out
    given = {name: vars(args)[name] for name in ("ring", "sheet", "kerf") if vars(args)[name] is not None}
    layout, copy = _layout_and_copy(args.layout, out / COPY, given)
    files = build_files(layout)
    if copy is not None:
        files[COPY] = copy.encode()
    try:
        replace_files(out, files)
    except (FileExistsError, NotADirectoryError):
        raise BadInput(f"--out {out} is not a folder") from None
    except OSError as error:
        fault = BadInput if error.errno in (errno.ENAMETOOLONG, errno.EINVAL) else Failure
        raise fault(f"cannot write to {out}: {error.strerror}") from None
    for remark in remarks(layout):
        print(remark)
    written = f"Wrote {len(files)} files for {layout.name} ({_sizes(layout)}) to {out}."
    print(f"{written} Start with {out / 'README.md'}.")


def _sizes(layout: Layout) -> str:
    if layout.panel:
        return f"a panel of {layout.panel.rows} x {layout.panel.columns} LEDs"
    width_mm, height_mm = choose_sheet(layout)
    return f"{layout.ring_mm:g} mm rings, {width_mm:g} x {height_mm:g} mm sheets, {layout.kerf_mm:g} mm kerf"


def _layout_and_copy(named: str | None, path: Path, given: Options) -> tuple[Layout, str | None]:
    """The layout to build, and the text for the folder's copy of it, or None to leave that alone.

    The copy remembers the options of earlier runs. A builder edits it, so no edit is ever lost.
    """
    if not os.path.isfile(path):
        layout = _load("oval" if named is None else named, given)
        return layout, layout.source
    if named is None or (os.path.isfile(named) and path.samefile(named)):
        layout = _load_copy(path, given)
        return layout, layout.source if given else None
    layout, copy = _load(named, given), _if_sound(str(path), {})
    if copy is not None:
        if copy.name == layout.name:
            layout = _load(named, options_in(copy.source) | given)
        if _is_untouched(copy, named) or _is_untouched(copy, copy.name):
            return layout, layout.source
    print(f"Kept {path}, which differs from {named}. To use it, leave out --layout.")
    if copy is not None and copy.name == layout.name and given:
        return layout, with_options(copy.source, given)
    return layout, None


def _load_copy(path: Path, given: Options) -> Layout:
    copy = _if_sound(str(path), {})
    if copy is not None and _is_untouched(copy, copy.name):  # by its name, a round board can still grow
        return _load(copy.name, options_in(copy.source) | given)
    return _load(str(path), given)


def _load(named: str, options: Options) -> Layout:
    if options and (plain := _if_sound(named, {})) and plain.panel:
        raise BadInput(f"--{min(options)} does not apply to {plain.name}, which has a panel and no cut files")
    layout = load_layout(named, options.get("ring"), options.get("sheet"))
    if layout.build == "pcb" and "ring" in options:
        raise BadInput(f"--ring does not apply to {layout.name}, whose LEDs are on its circuit board")
    source = with_options(layout.source, options)
    return replace(layout, kerf_mm=options.get("kerf", layout.kerf_mm), source=source)


def _if_sound(named: str, options: Options) -> Layout | None:
    try:
        return _load(named, options)
    except BadInput:
        return None


def _is_untouched(copy: Layout, origin: str) -> bool:
    original = _if_sound(origin, options_in(copy.source))
    return original is not None and original.source == copy.source


def _millimetres(text: str, low: float, high: float) -> float:
    match = re.fullmatch(r"\s*([0-9]*[.,]?[0-9]+)\s*(mm)?\s*", text, re.IGNORECASE)
    if not match or not low <= (length_mm := float(match[1].replace(",", "."))) <= high:
        raise argparse.ArgumentTypeError(f"must be from {low:g} to {high:g} mm, not {text!r}")
    return length_mm


def _sheet(text: str) -> tuple[float, float]:
    sides = re.split("[xX\N{MULTIPLICATION SIGN}]", text)
    if len(sides) != 2:
        raise argparse.ArgumentTypeError(f"must be a width and a height in mm, such as 600x400, not {text!r}")
    return _millimetres(sides[0], *SHEET_RANGE_MM), _millimetres(sides[1], *SHEET_RANGE_MM)
