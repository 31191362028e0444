"""Turns text into outlines for engraving, in the Bitstream Vera font that comes with ReportLab."""

import functools
import importlib.resources
import io
import math
from dataclasses import replace
from typing import Any

from ezdxf.fonts.ttfonts import PathPen
from fontTools.ttLib import TTFont

from sungkaan_tools.hardware.drawing import ENGRAVE, INK, Lettering, Point, Text, offset

_BASELINE_DROP = 0.3  # in ems: puts the middle of a line of small letters on the given point
_STRAY = 0.05  # in ems. Vera's curves are short, so two chords stray far less


@functools.cache
def _font() -> Any:
    return TTFont(io.BytesIO((importlib.resources.files("reportlab") / "fonts" / "Vera.ttf").read_bytes()))


@functools.cache
def _glyph(letter: str) -> tuple[float, list[list[Point]]] | None:
    """The letter's advance and contours, in ems."""
    if (name := _font().getBestCmap().get(ord(letter))) is None:
        return None
    glyphs, em = _font().getGlyphSet(), _font()["head"].unitsPerEm
    glyphs[name].draw(pen := PathPen(glyphs))
    loops = (list(loop.flattening(_STRAY * em, segments=2))[:-1] for loop in pen.path.sub_paths())
    return glyphs[name].width / em, [[(x / em, y / em) for x, y in loop] for loop in loops if len(loop) > 2]


def missing_letters(text: str) -> list[str]:
    return [letter for letter in dict.fromkeys(text) if _glyph(letter) is None]


def width_mm(text: str, size_mm: float) -> float:
    return size_mm * sum(glyph[0] if (glyph := _glyph(letter)) else 1 for letter in text)


def size_to_fit(text: str, size_mm: float, room_mm: float) -> float:
    return min(size_mm, room_mm / width_mm(text, 1))


def fitted(
    text: str, at: Point, size_mm: float, room_mm: float = math.inf, ink: str = INK, degrees: float = 0
) -> Text:
    """Live text about a point, made smaller if it needs to be."""
    size_mm = size_to_fit(text, size_mm, room_mm)
    start = offset(at, 0, -_BASELINE_DROP * size_mm, degrees)
    return Text(text, start, size_mm, "middle", ink, degrees=degrees)


def engraved(text: str, centre: Point, size_mm: float, degrees: float = 0) -> Lettering | Text:
    """Text in a script that the font lacks stays live, for the laser's software to set."""
    baseline_mm = -_BASELINE_DROP * size_mm
    pen_mm = -width_mm(text, size_mm) / 2
    contours = []
    for letter in text:
        if (glyph := _glyph(letter)) is None:
            return replace(fitted(text, centre, size_mm, ink="#000000", degrees=degrees), layer=ENGRAVE.layer)
        origin = offset(centre, pen_mm, baseline_mm, degrees)
        contours += [tuple(offset(origin, x * size_mm, y * size_mm, degrees) for x, y in c) for c in glyph[1]]
        pen_mm += glyph[0] * size_mm
    return Lettering(text, tuple(contours))
