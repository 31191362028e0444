"""Writes a design in KiCad 6's formats: the board, with its pours unfilled, its footprints and its rules."""

import itertools
import json
from collections.abc import Iterator

from sungkaan_tools.hardware import areas, fit
from sungkaan_tools.hardware.drawing import Point, offset
from sungkaan_tools.hardware.netlist import GROUND, Component
from sungkaan_tools.hardware.part import Footprint, Land
from sungkaan_tools.pcb.footprints import LED_WINDOW_CORNER_MM, LED_WINDOW_MM
from sungkaan_tools.pcb.model import FINE_MM, SIGNAL_MM, VIA_DRILL_MM, VIA_MM, Design
from sungkaan_tools.pcb.pours import POUR_GAP_MM
from sungkaan_tools.pcb.sexpr import LIBRARY, identity, number, pair, quoted

CLEARANCE_MM = 0.18
EDGE_CLEARANCE_MM = 0.2

_CENTRE = (297.0, 210.0)  # of an A2 page
# Order files count from the lower left corner of the rectangle round the board.
ORIGIN: Point = (-fit.HALF_WIDTH_MM, fit.NEAR_EDGE_MM)

_COPPER = {"top": "F.Cu", "back": "B.Cu"}
_LAYERS = {34: "B.Paste", 35: "F.Paste", 36: "B.SilkS", 37: "F.SilkS", 38: "B.Mask", 39: "F.Mask"}
_LAYERS |= {44: "Edge.Cuts", 45: "Margin", 46: "B.CrtYd", 47: "F.CrtYd", 48: "B.Fab", 49: "F.Fab"}


def board_text(design: Design, paths: dict[str, str]) -> str:
    """`paths` gives each reference's symbol in the schematic."""
    nets = {net: index for index, net in enumerate(sorted(design.netlist()), 1)}
    lines = [
        "(kicad_pcb (version 20211014) (generator sungkaan)",
        f'(general (thickness {fit.THICKNESS_MM})) (paper "A2")',
        f'(title_block (title {quoted(design.layout.name)}) (rev "unbuilt"))',
        '(layers (0 "F.Cu" signal) (31 "B.Cu" signal)',
        *(f'  ({index} "{name}" user)' for index, name in _LAYERS.items()),
        f") (setup (pad_to_mask_clearance 0) (aux_axis_origin {_page(ORIGIN)}))",
        '(net 0 "")',
        *(f"(net {index} {quoted(net)})" for net, index in nets.items()),
    ]
    for component in design.components.values():
        lines += _placed(component, nets, paths[component.reference])
    lines += (f"({item} (tstamp {identity(item)}))" for item in _items(design, nets))
    return "\n".join([*lines, ")", ""])


def footprint_text(footprint: Footprint) -> str:
    head = f'(footprint {quoted(footprint.name)} (version 20211014) (generator sungkaan) (layer "F.Cu")'
    items = [*_names("REF**", footprint.name, "F"), *_graphics(footprint, "F")]
    items += (_land(land, "F", 0, "") for land in footprint.lands)
    return "\n".join([head, *(f"  ({item})" for item in items), ")", ""])


def project_text() -> str:
    """The design rules lie inside what board houses make at their lowest price. Every warning is an error."""
    rules = {
        "min_clearance": CLEARANCE_MM,
        "min_copper_edge_clearance": EDGE_CLEARANCE_MM,
        "min_hole_clearance": CLEARANCE_MM,
        "min_hole_to_hole": 0.5,
        "min_through_hole_diameter": VIA_DRILL_MM,
        "min_track_width": FINE_MM,
        "min_via_annular_width": 0.15,
        "min_via_diameter": VIA_MM,
        "max_error": 0.02,
    }
    warnings = ("isolated_copper", "silk_over_copper", "silk_overlap", "track_dangling", "via_dangling")
    default = {"name": "Default", "clearance": CLEARANCE_MM, "track_width": SIGNAL_MM}
    default |= {"via_diameter": VIA_MM, "via_drill": VIA_DRILL_MM}
    settings = {"meta": {"version": 2}, "rules": rules, "rule_severities": dict.fromkeys(warnings, "error")}
    project = {
        "meta": {"version": 1},
        "board": {"design_settings": settings},
        "net_settings": {"meta": {"version": 2}, "classes": [default]},
    }
    return json.dumps(project, indent=2) + "\n"


def _page(point: Point) -> str:
    return pair((_CENTRE[0] + point[0], _CENTRE[1] - point[1]))


def _polygon(points: tuple[Point, ...] | list[Point]) -> str:
    return f"(polygon (pts {' '.join(f'(xy {_page(point)})' for point in points)}))"


def _items(design: Design, nets: dict[str, int]) -> Iterator[str]:
    outline = fit.outline(design.layout)
    for a, b in itertools.pairwise([*outline, outline[0]]):
        yield f'gr_line (start {_page(a)}) (end {_page(b)}) (layer "Edge.Cuts") (width 0.05)'
    for a, b in itertools.chain.from_iterable(map(itertools.pairwise, design.drawings)):
        yield f'gr_line (start {_page(a)}) (end {_page(b)}) (layer "B.SilkS") (width 0.2)'
    for text in design.texts:
        font = f"(font (size {text.height_mm} {text.height_mm}) (thickness {number(text.height_mm * 0.16)}))"
        words = quoted(text.words)
        yield f'gr_text {words} (at {_page(text.at)}) (layer "B.SilkS") (effects {font} (justify mirror))'
    for track in design.tracks:
        kind = f'(width {track.width_mm}) (layer "{_COPPER[track.side]}") (net {nets[track.net]})'
        for a, b in itertools.pairwise(track.points):
            yield f"segment (start {_page(a)}) (end {_page(b)}) {kind}"
    for via in design.vias:
        kind = f'(size {VIA_MM}) (drill {VIA_DRILL_MM}) (layers "F.Cu" "B.Cu")'
        yield f"via (at {_page(via.at)}) {kind} (net {nets[via.net]})"
    for layer in _COPPER.values():
        yield (
            f'zone (net {nets[GROUND]}) (net_name "{GROUND}") (layer "{layer}") (hatch edge 0.5) '
            f"(connect_pads (clearance {POUR_GAP_MM})) (min_thickness 0.3) "
            f"(fill yes (thermal_gap 0.4) (thermal_bridge_width 0.4)) {_polygon(outline)}"
        )
    for clearing in design.clearings:
        yield (
            f'zone (net 0) (net_name "") (layers {" ".join(_COPPER[side] for side in clearing.sides)}) '
            "(hatch edge 0.5) (keepout (tracks allowed) (vias allowed) (pads allowed) "
            f"(copperpour not_allowed) (footprints allowed)) {_polygon(clearing.points)}"
        )


def _placed(component: Component, nets: dict[str, int], path: str) -> list[str]:
    footprint = component.part.footprint
    side = "F" if footprint.on_top else "B"
    kind = "smd" if component.part.listing.number else "exclude_from_pos_files exclude_from_bom"
    items = [*_names(component.reference, component.part.name, side), *_graphics(footprint, side)]
    for land in footprint.lands:
        net = component.nets.get(land.number)
        items.append(_land(land, side, component.turn, f" (net {nets[net]} {quoted(net)})" if net else ""))
    return [
        f'(footprint "{LIBRARY}:{footprint.name}" (layer "{side}.Cu") (tstamp {identity(path)})',
        f'  (at {_page(component.at)} {number(component.turn)}) (path "{path}") (attr {kind})',
        *(f"  ({item})" for item in items),
        ")",
    ]


def _local(point: Point, side: str) -> str:
    """KiCad keeps a footprint on the back with its y reversed."""
    return pair((point[0], -point[1] if side == "B" else point[1]))


def _names(reference: str, value: str, side: str) -> Iterator[str]:
    effects = f"(effects (font (size 0.5 0.5) (thickness 0.08)){' (justify mirror)' * (side == 'B')})"
    yield f'fp_text reference {quoted(reference)} (at 0 0) (layer "{side}.Fab") {effects}'
    yield f'fp_text value {quoted(value)} (at 0 0) (layer "{side}.Fab") hide {effects}'


def _graphics(footprint: Footprint, side: str) -> Iterator[str]:
    def between(shape: str, start: Point, end: Point, layer: str, width_mm: float) -> str:
        ends = f"(start {_local(start, side)}) (end {_local(end, side)})"
        return f'fp_{shape} {ends} (layer "{layer}") (width {width_mm})'

    yield between("rect", footprint.courtyard[:2], footprint.courtyard[2:], f"{side}.CrtYd", 0.05)
    for mark in footprint.marks:
        yield from (between("line", a, b, f"{side}.SilkS", 0.16) for a, b in itertools.pairwise(mark))
    if footprint.has_window:
        yield from (between("line", a, b, "Edge.Cuts", 0.05) for a, b in itertools.pairwise(_window()))


def _window() -> tuple[Point, ...]:
    """Its corners are short lines, since KiCad 6 can plot a footprint's arc the long way round."""
    core = areas.box((0, 0), offset(LED_WINDOW_MM, -2 * LED_WINDOW_CORNER_MM, -2 * LED_WINDOW_CORNER_MM))
    return areas.points_of(core.buffer(LED_WINDOW_CORNER_MM, quad_segs=2).exterior)


def _land(land: Land, side: str, turn: float, net: str) -> str:
    kind, layers = {
        "soldered": ("smd rect", f'"{side}.Cu" "{side}.Paste" "{side}.Mask"'),
        "covered": ("smd rect", f'"{side}.Cu"'),
        "disc": ("smd circle", f'"{side}.Cu"'),
        "fiducial": ("smd circle", f'"{side}.Cu" "{side}.Mask"'),
        "slot": ("thru_hole oval", f'*.Cu *.Mask "{side}.Paste"'),
        "hole": ("np_thru_hole circle", "*.Cu *.Mask"),
    }[land.kind]
    drill = ""
    if land.drill:
        drill = f" (drill oval {pair(land.drill)})" if land.kind == "slot" else f" (drill {land.drill[0]})"
    place = f"(at {_local(land.at, side)} {number(turn)}) (size {pair(land.size)})"
    bare = " (solder_mask_margin 0.5) (clearance 0.7)" * (land.kind == "fiducial")
    return f'pad "{land.number}" {kind} {place}{drill} (layers {layers}){bare}{net}'
