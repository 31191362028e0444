"""What a case needs to know of the circuit board, in the layout's coordinates, seen from above."""

import shapely

from sungkaan_tools.hardware import areas
from sungkaan_tools.hardware.drawing import Box, Point, Style
from sungkaan_tools.layout.model import Layout

THICKNESS_MM = 1.6
BACK_MM = 18.0  # down to the far side of a plug in the socketed Pico
HOLE_MM = 3.2
POST_MM = 15.0  # kept free of parts round each hole

# Board houses take 500 mm, and charge by the area of the rectangle round a board.
HALF_WIDTH_MM = 248.0
NEAR_EDGE_MM = -92.0
INSET_MM = 14.0  # from the layout's outline
NOTCH: Box = (52.0, 92.0, 100.0, 116.0)  # in the far edge, for the supply's plug

# The controller lies along the far edge.
PICO_PIN_1_X_MM = -6.5
PICO_Y_MM = 100.0
SUPPLY_SOCKET: Point = (49.0, 102.0)
POWER_JUMPER: Point = (13.0, 108.89)
SAFE_MODE_JUMPER: Point = (-100.0, 93.0)
SELF_TEST_JUMPER: Point = (-100.0, 106.0)
PIEZO: Point = (-78.0, 108.0)

_PLUG_MM = 30.0


def outline(layout: Layout) -> list[Point]:
    """The layout's outline, inset, cut off at the near side and the ends, and notched."""
    kept = shapely.box(-HALF_WIDTH_MM, NEAR_EDGE_MM, HALF_WIDTH_MM, NOTCH[3]) - shapely.box(*NOTCH)
    edge = areas.edge(areas.outline(layout, INSET_MM, stray_mm=0.01) & kept, Style())
    return [(round(x, 3), round(y, 3)) for x, y in edge.points]


def holes(layout: Layout) -> list[Point]:
    """Screws through these press the cover on the pads."""
    in_rows = [(x, y) for x in (-210.0, -140.0, -28.0, 28.0, 140.0, 210.0) for y in (-62.0, 62.0)]
    return [*in_rows, (-84.0, 0.0), (84.0, 0.0)]


def plugs(layout: Layout) -> dict[str, Point]:
    """Where each lead leaves its plug. Both point to +x."""
    return {
        "USB": (PICO_PIN_1_X_MM + 2.7 + _PLUG_MM, PICO_Y_MM),
        "supply": (NOTCH[0] + _PLUG_MM, SUPPLY_SOCKET[1]),
    }
