"""The two lists that a board house wants with the Gerber files, under the headings that JLCPCB reads."""

from sungkaan_tools.hardware.drawing import Point
from sungkaan_tools.hardware.netlist import Component, by_part
from sungkaan_tools.hardware.tables import csv_table
from sungkaan_tools.pcb.board_file import ORIGIN
from sungkaan_tools.pcb.model import Design
from sungkaan_tools.pcb.sexpr import number

_PARTS_HEADING = ("Comment", "Designator", "Footprint", "Quantity", "Manufacturer", "MPN", "LCSC Part #")
_MOST_IN_A_ROW = 150  # order forms limit the length of a cell


def fitted(design: Design) -> list[Component]:
    """What the board house solders, in the order of the references."""
    bought = (component for component in design.components.values() if component.part.listing.number)
    return sorted(bought, key=lambda c: (c.reference.rstrip("0123456789"), len(c.reference), c.reference))


def ordered_place(point: Point) -> tuple[str, str]:
    """As the Gerber files measure it."""
    return f"{number(point[0] - ORIGIN[0])}mm", f"{number(point[1] - ORIGIN[1])}mm"


def parts_csv(design: Design) -> bytes:
    rows = []
    for group in by_part(fitted(design)):
        part = group[0].part
        for first in range(0, len(group), _MOST_IN_A_ROW):
            references = [component.reference for component in group[first : first + _MOST_IN_A_ROW]]
            what = (part.name, ",".join(references), part.footprint.name, len(references))
            rows.append((*what, *part.listing[:3]))
    return csv_table(_PARTS_HEADING, rows)


def placement_csv(design: Design) -> bytes:
    """Places are seen from above, as in the Gerber files. Turns are anticlockwise, seen from the back."""
    rows = []
    for component in fitted(design):
        x, y = ordered_place(component.place(*component.part.listing.origin))
        # As bennymeg/Fabrication-Toolkit, plugins/process.py, lists a part on the back.
        turn = (180 - component.turn + component.part.listing.turn) % 360
        rows.append((component.reference, x, y, "Bottom", number(turn)))
    return csv_table(("Designator", "Mid X", "Mid Y", "Layer", "Rotation"), rows)
