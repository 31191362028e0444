"""The ground pours: where they keep out, and the vias that join the top one to the back one."""

from shapely import LineString, Polygon, STRtree
from shapely import Point as Spot
from shapely.geometry.base import BaseGeometry

from sungkaan_tools.hardware import fit
from sungkaan_tools.hardware.drawing import Point, Style, offset, rectangle
from sungkaan_tools.hardware.netlist import GROUND, Component
from sungkaan_tools.pcb import rings
from sungkaan_tools.pcb.footprints import LED_WINDOW_MM
from sungkaan_tools.pcb.model import Clearing, Design, Side, polar

PAD_GAP_MM = 4.5  # from a pad's edge to ground on either side
TRACE_GAP_MM: dict[Side, float] = {"top": 1.0, "back": 2.0}  # from a pad's trace to ground beside it
POUR_GAP_MM = 0.4  # from all other copper

_STITCH_MM = 14
_STITCH_ROOM_MM = 1.3


def add_clearings(design: Design) -> None:
    layout = design.layout
    for pad in layout.pads:
        design.clearings.append(
            Clearing(("top", "back"), _circle(pad.centre, layout.pad_mm / 2 + PAD_GAP_MM))
        )
    for ring in layout.rings:  # a pour among the LEDs would be all slivers, and heat their legs unevenly
        design.clearings.append(Clearing(("back",), _circle(ring.centre, rings.rail_radius_mm(layout) + 1.3)))
    # A pour that followed the windows' round corners would treble the size of the files.
    size_mm = offset(LED_WINDOW_MM, 2 * POUR_GAP_MM + 0.1, 2 * POUR_GAP_MM + 0.1)
    for led in (part for part in design.components.values() if part.part.footprint.has_window):
        design.clearings.append(Clearing(("top",), rectangle(led.at, size_mm, Style(), 0, led.turn).points))
    for track in design.tracks:
        if track.net.startswith("PAD_"):
            gap_mm = TRACE_GAP_MM[track.side] + track.width_mm / 2
            area = LineString(track.points).buffer(gap_mm, cap_style="square", join_style="mitre")
            corners = area.simplify(0.01).normalize().exterior.coords[:-1]  # type: ignore[attr-defined]
            design.clearings.append(
                Clearing((track.side,), tuple((round(x, 2), round(y, 2)) for x, y in corners))
            )


def add_stitches(design: Design) -> None:
    """The back pour carries the LEDs' return current across the slots that tracks cut in the top one."""
    taken: list[BaseGeometry] = [courtyard(component) for component in design.components.values()]
    taken += [LineString(track.points).buffer(track.width_mm / 2, 2) for track in design.tracks]
    taken += [Polygon(clearing.points) for clearing in design.clearings]
    taken += [Spot(via.at) for via in design.vias]
    tree = STRtree(taken)
    board = Polygon(fit.outline(design.layout)).buffer(-2)
    rows = (-88.5, -74, -56, -42, -18, -6, 6, 18, 26, 44, 56, 74, 82, 88.5, 95, 103, 113.5)
    columns = range(-17 * _STITCH_MM, 18 * _STITCH_MM, _STITCH_MM)
    for spot in (Spot(x, y) for y in rows for x in columns):
        if board.contains(spot) and not len(tree.query(spot, "dwithin", _STITCH_ROOM_MM)):
            design.via(GROUND, (spot.x, spot.y))


def courtyard(component: Component) -> Polygon:
    box = Polygon.from_bounds(*component.part.footprint.courtyard)
    return Polygon([component.place(x, y) for x, y in box.exterior.coords])


def _circle(centre: Point, radius_mm: float) -> tuple[Point, ...]:
    return tuple(polar(centre, radius_mm, bearing) for bearing in range(0, 360, 10))
