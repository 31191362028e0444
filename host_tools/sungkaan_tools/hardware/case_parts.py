"""The parts of the case."""

import math

from sungkaan_tools.hardware import stack
from sungkaan_tools.hardware.layers import Sheet, choose_sheet
from sungkaan_tools.hardware.part import Part
from sungkaan_tools.hardware.plan import Plan

_LEG_MM = 20  # a little less than the room under a circuit board, however thin the plywood is
_BITE_MM = 9  # of a wood screw


def case_parts(plan: Plan, sheets: list[Sheet]) -> list[Part]:
    glue, glue_usd = ("Wood glue, hot glue, foam tape", 7) if plan.build.is_wired else ("Wood glue", 5)
    ties = sum(bool(notch.ties) for notch in plan.notches)
    return [
        *_sheets(plan, sheets),
        *_fastenings(plan),
        Part("Stick-on rubber foot, 4 mm tall or more", len(plan.screws), 0.15, "Felt"),
        Part("Cable tie, up to 3.6 mm wide", ties, 0.05, "Strong cord"),
        Part(f"{glue} and black acrylic paint", 1, glue_usd, "Paint fills the engraving"),
    ]


def _sheets(plan: Plan, sheets: list[Sheet]) -> list[Part]:
    width_mm, height_mm = choose_sheet(plan.layout)
    parts = []
    for stock in dict.fromkeys(sheet.stock for sheet in sheets):
        layers = [sheet.layer for sheet in sheets if sheet.stock == stock]
        name = (
            f"{stock.kind.capitalize()}, {stock.thickness_mm} mm, {width_mm:g} x {height_mm:g} mm "
            f"({', '.join(dict.fromkeys(layers))})"
        )
        each_usd = round(stock.usd_a_square_metre * width_mm * height_mm / 1e6, 1)
        parts.append(Part(name, len(layers), each_usd, stock.notes))
    return parts


def _fastenings(plan: Plan) -> list[Part]:
    build, screws = plan.build, len(plan.screws)
    if plan.layout.build == "wooden":
        long_mm = 5 * math.ceil((build.height_mm - stack.OPAL.thickness_mm + _BITE_MM) / 5)
        return [
            Part("Wood screw, 3 x 12 mm, pan head (cover)", screws, 0.05, "Brass"),
            Part(f"Wood screw, 3 x {long_mm} mm, pan head (base)", screws, 0.1, "It must miss the one above"),
        ]
    screw = Part(f"M3 x {stack.screw_mm(build)} mm screw, pan or button head", screws, 0.15, "Nylon")
    if build.is_wired:
        spacer = Part(f"M3 spacer, {build.wall.thickness_mm} mm, unthreaded", 4, 0.1, "For the test piece")
        return [screw, Part("M3 nut", screws + 4, 0.03, "Four are for the test piece"), spacer]
    return [
        screw,
        Part("M3 nut", screws, 0.03, "Plain, not self-locking"),
        Part("M3 x 8 mm nylon screw", len(plan.legs), 0.1, "Not metal: they pass near the pads' tracks"),
        Part(f"M3 x {_LEG_MM} mm nylon spacer, threaded", len(plan.legs), 0.2, "Up to 7 mm across"),
    ]
