"""Schematic symbols, in steps of the grid, with y downwards."""

from dataclasses import dataclass

from sungkaan_tools.hardware.drawing import Point, offset
from sungkaan_tools.hardware.part import Part

LEFT, RIGHT, UP, DOWN = (-1, 0), (1, 0), (0, -1), (0, 1)
HALF_BOX = 3
Way = tuple[int, int]
Line = tuple[Point, ...]


@dataclass(frozen=True)
class Pin:
    """A step long. `at` is the end that takes a wire, and `way` points from the body to it."""

    number: str
    name: str
    at: Point
    way: Way
    hidden: bool = False  # under another of the same name


@dataclass(frozen=True)
class Symbol:
    name: str
    lines: tuple[Line, ...]
    pins: tuple[Pin, ...]
    names_pins: bool = False
    caption: Point = (0, -2.1)  # where the reference goes, with the value under it


def frame(left: float, top: float, right: float, bottom: float) -> Line:
    return (left, top), (right, top), (right, bottom), (left, bottom), (left, top)


def _circle(radius: float) -> Line:
    return tuple(offset((0, 0), radius, 0, degrees) for degrees in range(0, 361, 15))


def _plates(gap: float, height: float) -> tuple[Line, ...]:
    leads = ((-1, 0), (-gap, 0)), ((gap, 0), (1, 0))
    return *leads, ((-gap, -height), (-gap, height)), ((gap, -height), (gap, height))


GROUND_LINES: tuple[Line, ...] = (((0, 0), (0, 0.5), (0.5, 0.5), (0, 1), (-0.5, 0.5), (0, 0.5)),)

_TWO_ENDED: dict[str, tuple[Line, ...]] = {
    "R": (frame(-1, -0.4, 1, 0.4),),
    "Fuse": (frame(-1, -0.4, 1, 0.4), ((-1, 0), (1, 0))),
    "C": _plates(0.2, 0.7),
    "C_Polarised": (*_plates(0.2, 0.7), ((-1, 0.6), (-0.5, 0.6)), ((-0.75, 0.35), (-0.75, 0.85))),
    "Piezo": (*_plates(0.5, 0.6), frame(-0.25, -0.7, 0.25, 0.7)),
    "Header": (frame(-0.8, -0.5, 0.8, 0.5), *_plates(0.4, 0.2)),
    "Schottky": (
        *_plates(0.5, 0.5),
        ((0.5, -0.5), (-0.5, 0), (0.5, 0.5)),
        ((-0.75, -0.3), (-0.75, -0.5), (-0.5, -0.5), (-0.5, 0.5), (-0.25, 0.5), (-0.25, 0.3)),
    ),
}


def symbol(part: Part) -> Symbol:
    if part.sides:
        left, right = (side.split() for side in part.sides)
        body = frame(-HALF_BOX, -1, HALF_BOX, max(len(left), len(right)))
        pins = (*_side(part, left, LEFT), *_side(part, right, RIGHT))
        return Symbol(part.symbol or part.name, (body,), pins, True, (0, -2.4))
    if part.symbol == "Touch_Pad":
        lines = (_circle(0.7), ((-1, 0), (-0.7, 0)))
        return Symbol(part.symbol, lines, (Pin("1", "1", (-2, 0), LEFT),), caption=(3, -0.45))
    if part.symbol == "Hole":
        return Symbol(part.symbol, (_circle(0.5),), ())
    pins = (Pin("1", part.pins["1"], (-2, 0), LEFT), Pin("2", part.pins["2"], (2, 0), RIGHT))
    return Symbol(part.symbol, _TWO_ENDED[part.symbol], pins)


def _side(part: Part, names: list[str], way: Way) -> list[Pin]:
    return [
        Pin(number, part.pins[number], (way[0] * (HALF_BOX + 1), row), way, copy > 0)
        for row, name in enumerate(names)
        if name != "."
        for copy, number in enumerate(part.numbers(name))
    ]
