"""The wiring diagram of a board with rings: where each part of its circuit goes on the page."""

from sungkaan_tools.hardware.circuit import Circuit
from sungkaan_tools.hardware.drawing import QUIET, Drawing, Shape, on_paper
from sungkaan_tools.hardware.netlist import GROUND
from sungkaan_tools.hardware.plan import Plan
from sungkaan_tools.hardware.sheet import Places, Sheet
from sungkaan_tools.hardware.sheet_drawing import DATA, LOGIC_POWER, POWER, SCL, SDA, Pen

__all__ = ["DATA", "LOGIC_POWER", "POWER", "QUIET", "SCL", "SDA", "schematic"]

_STEP_MM = 3.8
_WIDTH = 102
_SENSORS_A_ROW = 2
# From each section's own corner. What faces each other along a row gets a wire.
_PLACES: Places = {
    **{"J1": (3, 5, 0), "F1": (13, 5, 0), "C1": (19, 8, 270), "D1": (27, 8, 90), "F2": (44, 9, 0)},
    **{"JP1": (52, 5, 0), "R4": (11, 11, 0), "Q2": (21, 11, 0), "R5": (30, 11, 0), "R6": (36, 8, 270)},
    **{"Q1": (46, 5, 0), "C3": (54, 8, 270), "R2": (9, 8, 270), "U1": (22, 5, 0), "C2": (38, 8, 270)},
    **{"J2": (9, 5, 0), "R1": (16, 5, 0), "JP2": (12, 4, 0), "JP3": (12, 8, 0), "R3": (10, 4, 0)},
    "BZ1": (15, 4, 0),
}


def schematic(plan: Plan) -> Drawing:
    circuit, title = plan.circuit, f"{plan.layout.name}: wiring"
    pico = circuit.components["Pico"]
    pen = Pen(_STEP_MM, {net: pico.pin_name(number) for number, net in pico.nets.items() if net != GROUND})
    note = "Simulated, not yet built. Wires of one name are joined, and so are all grounds, inside the Pico."
    shapes: list[Shape] = [pen.text(title, (2, 3), 1, size=1.8, room=_WIDTH - 4)]
    shapes.append(pen.text(note, (2, 5), 1, QUIET, room=_WIDTH - 4))
    shapes += Pen(1.25 * _STEP_MM).sheet(_sheet(circuit, {"Pico": (12, 0, 0)}, 0, 9))
    tops = {2: 40.0, 32: 8.0}  # of the next section in each column, by its left edge
    for section in dict.fromkeys(component.section for component in circuit.components.values()):
        if places := _places(circuit, section):
            left = 2 if section in ("Jumpers", "Sound") else 32
            sheet = _sheet(circuit, places, left, tops[left])
            foot = max(end.at[1] + 2 * (end.way[1] > 0) for end in sheet.ends()) + 2.5
            sheet.note(left, foot, *circuit.notes[section])
            shapes += [pen.text(section, (left, tops[left]), 1, size=1.2, room=60), *pen.sheet(sheet)]
            tops[left] = foot + 1.2 * len(sheet.notes) + 2.5
    return on_paper(title, shapes, (0, -_STEP_MM * max(tops.values()), _STEP_MM * _WIDTH, 0))


def _places(circuit: Circuit, section: str) -> Places:
    """Of the rings, only the first two and the last are drawn. Pads are shown by their nets' names."""
    own = [name for name, component in circuit.components.items() if component.section == section]
    places = {name: _PLACES[name] for name in own if name in _PLACES}
    if section == "Rings":
        places |= {name: (x, 5, 0) for name, x in zip((*own[2:4], own[-1]), (27, 39, 59), strict=True)}
    for index, name in enumerate(name for name in own if name.startswith("sensor ")):
        row, column = divmod(index, _SENSORS_A_ROW)
        places[name] = 13 + 31 * column, 5 + 17 * row, 0
    return places


def _sheet(circuit: Circuit, places: Places, left: float, top: float) -> Sheet:
    sheet = Sheet(circuit)
    sheet.put({name: (left + x, top + y, turn) for name, (x, y, turn) in places.items()})
    sheet.finish()
    return sheet
