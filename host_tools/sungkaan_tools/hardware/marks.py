"""What is engraved on the cover, and the copper discs that go under it."""

import math

from sungkaan_tools.hardware import drawing
from sungkaan_tools.hardware.drawing import CUT, ENGRAVE, SCORE, Circle, Drawing, Shape, degrees_to, offset
from sungkaan_tools.hardware.lettering import engraved
from sungkaan_tools.hardware.plan import RIM_MM, Plan
from sungkaan_tools.hardware.stack import SPARE_PADS
from sungkaan_tools.layout.checks import RING_BAND_MM
from sungkaan_tools.layout.model import Layout, Pad
from sungkaan_tools.layout.places import dots_mm
from sungkaan_tools.layout.seating import sectors, with_role

_PADS_A_ROW = 7  # narrow enough for A4 paper and for a craft cutter's mat


def cover_marks(plan: Plan) -> list[Shape]:
    layout = plan.layout
    marks = [mark for pad in layout.pads for mark in drawing.moved(pit_marks(layout, pad), *pad.centre)]
    marks += [engraved(label.text, label.centre, label.size_mm, label.degrees) for label in plan.labels]
    # Where each store has its own three houses, lines join them.
    stores = with_role(layout.rings, "store")
    for houses in sectors(layout.rings):
        store = min(stores, key=lambda store: math.dist(store.centre, houses[1].centre))
        for house in houses:
            degrees = degrees_to(store.centre, house.centre)
            rim_mm = layout.ring_mm / 2 + RIM_MM
            ends = offset(store.centre, rim_mm, 0, degrees), offset(house.centre, -rim_mm, 0, degrees)
            marks.append(drawing.line(SCORE, *ends))
    return marks


def pit_marks(layout: Layout, pad: Pad) -> list[Shape]:
    """The circle to stick the pad to and, for a ring, a rim and a dial just inside the LEDs."""
    marks: list[Shape] = [Circle((0, 0), layout.pad_mm / 2, SCORE)]
    if pad.has_ring:
        marks.append(Circle((0, 0), layout.ring_mm / 2 + RIM_MM, SCORE))
        if pad.role != "house":
            marks.append(Circle((0, 0), layout.ring_mm / 2 + RIM_MM - 0.9, SCORE))
        dial_mm = layout.ring_mm / 2 - RING_BAND_MM
        zero, *others = dot_degrees(layout, pad)
        marks.append(drawing.arrowhead(offset((0, 0), dial_mm, 0, zero), zero, 4.5, ENGRAVE))
        for stones, degrees in enumerate(others, 2):
            length_mm, width_mm = (1.4, 0.4) if stones % 5 else (2.7, 0.9)
            if stones % 5 == 0:
                marks.append(engraved(str(stones), offset((0, 0), dial_mm - 5.3, 0, degrees), 2.8))
            centre = offset((0, 0), dial_mm - length_mm / 2, 0, degrees)
            marks.append(drawing.rectangle(centre, (length_mm, width_mm), ENGRAVE, degrees=degrees))
    return marks


def dot_degrees(layout: Layout, ring: Pad) -> list[float]:
    """From the zero mark. On a ring of 16, say, the twelve dots are not evenly spaced."""
    return [round(degrees_to(ring.centre, dot), 6) for dot in dots_mm(layout, ring)]


def disc_count(layout: Layout) -> int:
    """With spares. A button needs no disc."""
    needed = sum(pad.sensor.inputs != "buttons" for pad in layout.pads)
    return needed and needed + SPARE_PADS


def pad_discs(layout: Layout, count: int) -> Drawing:
    """For scissors or a craft cutter, which have no kerf. A laser must not cut copper."""
    pitch_mm = layout.pad_mm + 5
    size_mm = _PADS_A_ROW * pitch_mm, math.ceil(count / _PADS_A_ROW) * pitch_mm
    cells = (divmod(index, _PADS_A_ROW) for index in range(count))
    centres = (((column + 0.5) * pitch_mm, size_mm[1] - (row + 0.5) * pitch_mm) for row, column in cells)
    return Drawing(
        f"{layout.name}: copper pads", size_mm, [Circle(c, layout.pad_mm / 2, CUT) for c in centres]
    )
