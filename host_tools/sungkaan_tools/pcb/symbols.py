"""Schematic symbols, in steps of 2.54 mm, with y downwards."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from sungkaan_tools.pcb.fit import Point
from sungkaan_tools.pcb.parts import Part

LEFT, RIGHT, UP, DOWN = (-1, 0), (1, 0), (0, -1), (0, 1)
Way = tuple[int, int]
Line = tuple[Point, ...]


@dataclass(frozen=True)
class Pin:
    """A step long. `at` is the end that takes a wire, and `way` points from the body to it."""

    number: str
    name: str
    at: Point
    way: Way
    kind: str = "passive"
    hidden: bool = False  # under another of the same name


@dataclass(frozen=True)
class Symbol:
    name: str
    lines: tuple[Line, ...]
    pins: tuple[Pin, ...]
    names_pins: bool = False
    caption: Point = (0, -1.7)  # where the reference goes, with the value under it


def rectangle(left: float, top: float, right: float, bottom: float) -> Line:
    return (left, top), (right, top), (right, bottom), (left, bottom), (left, top)


def _circle(radius: float) -> Line:
    return tuple(
        (radius * math.cos(n * math.pi / 12), radius * math.sin(n * math.pi / 12)) for n in range(25)
    )


def _leads(gap: float) -> tuple[Line, ...]:
    return ((-1, 0), (-gap, 0)), ((gap, 0), (1, 0))


GROUND_LINES: tuple[Line, ...] = (((0, 0), (0, 0.5), (0.5, 0.5), (0, 1), (-0.5, 0.5), (0, 0.5)),)

_TWO_ENDED: dict[str, tuple[Line, ...]] = {
    "R": (rectangle(-1, -0.4, 1, 0.4),),
    "Fuse": (rectangle(-1, -0.4, 1, 0.4), ((-1, 0), (1, 0))),
    "C": (*_leads(0.2), ((-0.2, -0.7), (-0.2, 0.7)), ((0.2, -0.7), (0.2, 0.7))),
    "Piezo": (
        *_leads(0.5),
        ((-0.5, -0.6), (-0.5, 0.6)),
        ((0.5, -0.6), (0.5, 0.6)),
        rectangle(-0.25, -0.7, 0.25, 0.7),
    ),
    "Schottky": (
        *_leads(0.5),
        ((0.5, -0.5), (0.5, 0.5), (-0.5, 0), (0.5, -0.5)),
        ((-0.75, -0.3), (-0.75, -0.5), (-0.5, -0.5), (-0.5, 0.5), (-0.25, 0.5), (-0.25, 0.3)),
    ),
}
# The pins down the left and the right side of each box. A dot leaves a gap.
_BOXES = {
    "USB-C": ("", "VBUS . . . CC1 . . CC2 . D+ D- SBU1 SBU2 SHELL GND"),
    "Jumper": ("1 . . . 3", ". . 2"),
    "TPS22810": ("VIN . . . . . . EN . GND", "VOUT QOD . . . . . CT"),
    "SN74LV1T34": ("A . NC", "Y . VCC GND"),
    "SK6812MINI-E": ("DIN . GND", "DOUT . VDD"),
    "MPR121": (
        "VDD . SCL SDA ADDR IRQ . VREG . . REXT . . VSS",
        " . ".join(f"ELE{channel}" for channel in range(12)),
    ),
    "Pico_1-20": (" ".join(map(str, range(1, 21))), ""),
    "Pico_21-40": ("", " ".join(map(str, range(40, 20, -1)))),
}
# For KiCad's electrical check. Other pins are passive.
_KINDS = {
    "TPS22810": {"GND": "power_in", "EN": "input", "VOUT": "power_out"},
    "SN74LV1T34": {"A": "input", "Y": "output", "VCC": "power_in", "GND": "power_in"},
    "SK6812MINI-E": {"DIN": "input", "DOUT": "output", "VDD": "power_in", "GND": "power_in"},
    "MPR121": {"VSS": "power_in", "SCL": "input", "SDA": "bidirectional"},  # VDD comes through a resistor
    "Pico_21-40": {"36": "power_out", "38": "power_out", "40": "power_out"},
}
HALF_BOX = 3


def symbol(part: Part) -> Symbol:
    if part.symbol in _TWO_ENDED:
        pins = (Pin("1", part.pins["1"], (-2, 0), LEFT), Pin("2", part.pins["2"], (2, 0), RIGHT))
        return Symbol(part.symbol, _TWO_ENDED[part.symbol], pins)
    if part.symbol == "Touch_Pad":
        lines = (_circle(0.7), ((-1, 0), (-0.7, 0)))
        return Symbol(part.symbol, lines, (Pin("1", "1", (-2, 0), LEFT),), caption=(3, -0.35))
    if part.symbol == "Hole":
        return Symbol(part.symbol, (_circle(0.5),), ())
    left, right = (side.split() for side in _BOXES[part.symbol])
    body = rectangle(-HALF_BOX, -1, HALF_BOX, max(len(left), len(right)))
    return Symbol(
        part.symbol, (body,), (*_side(part, left, LEFT), *_side(part, right, RIGHT)), True, (0, -2.2)
    )


def _side(part: Part, names: Sequence[str], way: Way) -> list[Pin]:
    kinds = _KINDS.get(part.symbol, {})
    return [
        Pin(
            number,
            part.pins[number],
            (way[0] * (HALF_BOX + 1), row),
            way,
            kinds.get(name, "passive"),
            copy > 0,
        )
        for row, name in enumerate(names)
        if name != "."
        for copy, number in enumerate(part.numbers(name))
    ]
