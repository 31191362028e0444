"""Holds every part against every cut, and the wires to the guide's rules, for many boards."""

import functools
import itertools
import math
import os
import re
from collections import defaultdict
from pathlib import Path as FilePath

import pytest
import shapely
import shapely.affinity
from ezdxf.entities import LWPolyline
from ezdxf.path import make_path

from layout_samples import EVERY_LAYOUT, edited, with_expanders
from sungkaan_tools.hardware import areas, connections, fit, stack, wires
from sungkaan_tools.hardware.drawing import CUT, Circle, Lettering, Path, some_point
from sungkaan_tools.hardware.layers import Cutter
from sungkaan_tools.hardware.plan import CONTROLLER_MM, SENSOR_MM, make_plan
from sungkaan_tools.hardware.plates import Plates
from sungkaan_tools.hardware.underside import BUS, CHAIN, FEED, PAD_WIRE, underside
from sungkaan_tools.hardware.walls import Wall
from sungkaan_tools.layout import load_layout
from sungkaan_tools.support.errors import BadInput

pytestmark = pytest.mark.slow

WIRED = [("oval", 36.8), ("oval", 50), ("round-8", 36.8), ("wooden-16", 50)]
SPLIT = [("oval", 50, (508, 305)), ("oval-pcb", None, (300, 200))]
if os.environ.get("SUNGKAAN_EVERY_CASE"):
    WIRED = list(itertools.product(EVERY_LAYOUT, (32, 36.8, 44, 50)))
    SPLIT += [*((name, 36.8, (508, 305)) for name in EVERY_LAYOUT), ("round-8", 50, (508, 305))]
ALL = [*WIRED, ("oval-pcb", None)]
CHILDS_FINGER_MM = 5.6


@functools.cache
def planned(name, ring_mm=None, sheet_mm=None):
    return make_plan(load_layout(name, ring_mm, sheet_mm))


def area_of(shape):
    if isinstance(shape, Circle):
        return areas.disc(shape.centre, shape.radius_mm)
    if isinstance(shape, Lettering):
        return shapely.MultiPoint([point for loop in shape.contours for point in loop]).convex_hull
    if not shape.bulges:
        return shapely.Polygon(shape.points)
    line = LWPolyline.new(dxfattribs={"flags": 1})
    line.set_points([(*point, bulge) for point, bulge in zip(shape.points, shape.bulges, strict=True)], "xyb")
    return shapely.Polygon([point.vec2 for point in make_path(line).flattening(0.02)])


def cuts_in(shapes):
    return [area_of(shape) for shape in shapes if getattr(shape, "style", None) == CUT]


def from_above(plan, name):
    """A plate's cuts, and its lettering."""
    plate = Plates(plan, 0).plate(name)
    found = cuts_in(plate.shapes), [area_of(shape) for shape in plate.shapes if isinstance(shape, Lettering)]
    return [list(map(areas.mirrored, some)) for some in found] if plate.from_below else found


def clashes(some, others, gap_mm=0):
    pairs = shapely.STRtree(others).query(some, "dwithin", gap_mm).T if some and others else []
    return [
        tuple(round(mm) for mm in some[a].centroid.coords[0]) for a, b in pairs if some[a] is not others[b]
    ]


def assert_no_part_meets_a_cut(plan):
    layout = plan.layout
    outline, wall = areas.outline(layout), Wall(plan).area
    supports = [wall, *(areas.disc(post, stack.POST_MM / 2) for post in plan.posts)]
    parts = defaultdict(list)
    if plan.build.is_wired:
        parts["shelf"] = [areas.box(place, SENSOR_MM) for place in plan.sensors.values()]
        parts["base"] = [areas.box(plan.controller, CONTROLLER_MM)]
        assert clashes(parts["shelf"] + parts["base"], parts["shelf"] + parts["base"] + supports) == []
    for name in plan.build.plates:
        cuts, words = from_above(plan, name)
        assert clashes(cuts, [*cuts, outline.exterior], 2) == [], name
        assert clashes(parts[name] + words, cuts) == [], name
        openings = [cut for cut in cuts if cut.area > 9 or not shapely.contains_xy(cut, plan.screws).any()]
        if name in ("carrier", "shelf", "base"):  # the wall and the posts lie against these
            assert clashes([opening.buffer(-0.05) for opening in openings], supports) == [], name


@pytest.mark.parametrize(("name", "ring_mm"), ALL)
def test_no_part_meets_a_cut(name, ring_mm):
    assert_no_part_meets_a_cut(planned(name, ring_mm))


def test_a_board_with_no_rim_grows_a_wall(tmp_path):
    tight = ("height_mm = 210", "height_mm = 170"), ("corner_mm = 105", "corner_mm = 20")
    plan = make_plan(load_layout(edited(tmp_path, *tight)))
    assert (plan.layout.width_mm, plan.layout.height_mm) == (564, 194)
    assert_no_part_meets_a_cut(plan)


def test_touch_modules_and_buttons_have_room(tmp_path):
    plan = make_plan(load_layout(with_expanders(tmp_path)))
    assert_no_part_meets_a_cut(plan)
    assert plan.wires.strays == []
    assert len(from_above(plan, "cover")[0]) == len(plan.screws) + 12  # a stem for each of B's buttons


def test_the_circuit_board_hangs_free_inside_its_case():
    plan = planned("oval-pcb")
    layout, build = plan.layout, plan.build
    assert layout == load_layout("oval-pcb")
    assert Wall(plan).area.distance(shapely.Polygon(fit.outline(layout))) > 1
    holes = shapely.union_all(from_above(plan, "cover")[0])
    assert shapely.contains_xy(holes, fit.holes(layout)).all()
    thinnest_mm = 3.6 * build.courses - fit.THICKNESS_MM
    assert fit.BACK_MM < 20 <= round(thinnest_mm, 3)  # the legs reach past the parts, and never lift the lid


@pytest.mark.parametrize(("name", "ring_mm"), WIRED)
def test_each_spring_stands_over_its_wire_and_lands_on_its_disc(name, ring_mm):
    plan = planned(name, ring_mm)
    centres = [pad.centre for pad in plan.layout.pads]
    springs = [areas.disc(centre, stack.spring_mm(plan.layout) / 2) for centre in centres]
    assert shapely.contains_xy(shapely.union_all(from_above(plan, "shelf")[0]), centres).all()
    for layer in {"carrier", "baffle"} & set(plan.build.plates):
        assert shapely.contains(shapely.union_all(from_above(plan, layer)[0]), springs).all()
    assert 5 <= stack.spring_mm(plan.layout) < stack.spring_hole_mm(plan.layout) <= plan.layout.pad_mm


@pytest.mark.parametrize(("name", "ring_mm"), ALL)
def test_the_wall_is_closed_bonded_and_holds_every_screw(name, ring_mm):
    plan = planned(name, ring_mm)
    wall, joints_below = Wall(plan), []
    for course in range(1, plan.build.courses + 1):
        bricks = wall.bricks(course)
        assert sorted(screw for brick in bricks for screw in brick.screws) == sorted(plan.screws)
        for brick in bricks:
            assert all(
                brick.area.contains(areas.disc(at, stack.NUT_POCKET_MM / 2 + 2)) for at in brick.screws
            )
        missing = wall.area - shapely.union_all([brick.area.buffer(0.01) for brick in bricks])
        gaps = areas.polygons(missing)
        assert not any(gap.buffer(-CHILDS_FINGER_MM / 2).area for gap in gaps)
        notches = [gap for gap in gaps if gap.area > 10]
        assert len(notches) == 2 * (0 <= plan.build.tray_courses - course < plan.build.notched_courses)
        joints = [gap for gap in gaps if gap not in notches]
        assert clashes(joints, joints_below, 30) == []
        joints_below = joints
    assert all(cut.buffer(-CHILDS_FINGER_MM / 2).is_empty for cut in from_above(plan, "base")[0])
    for notch in plan.notches:
        assert [math.dist(tie, notch.place) < 25 for tie in notch.ties] == [True, True]


@pytest.mark.parametrize("build", ["plywood", "pcb"])
@pytest.mark.parametrize("thinness", [0.9, 1])
def test_the_screws_pass_their_nuts_and_end_inside_the_base(build, thinness):
    build = stack.BUILDS[build]
    course_mm = build.wall.thickness_mm * thinness
    whole_mm = build.height_mm - build.courses * (build.wall.thickness_mm - course_mm)
    nut_mm = whole_mm - build.plates["base"].thickness_mm - (stack.NUT_COURSE - 1) * course_mm
    assert nut_mm <= stack.screw_mm(build) <= whole_mm


def drawn_wires(plan):
    """The lines of underside.svg by their style, without the key's, and the boxes of its sensors."""
    drawing = underside(plan)
    lines = defaultdict(list)
    for shape in drawing.shapes:
        if (
            isinstance(shape, Path)
            and not shape.closed
            and shape.points[0][1] % (drawing.size_mm[1] / 2) > 15
        ):
            lines[shape.style].append(shapely.LineString(shape.points))
    sensors = [s for s in drawing.shapes if isinstance(s, Path) and s.style.stroke == BUS.stroke and s.closed]
    return drawing, lines, [area_of(sensor).centroid.buffer(wires.FAN_MM + 0.1) for sensor in sensors]


@pytest.mark.parametrize(("name", "ring_mm"), WIRED)
def test_the_drawn_wires_keep_the_guides_rules(name, ring_mm):
    guide = " ".join((FilePath(__file__).parents[2] / "hardware" / "README.md").read_text("utf-8").split())
    noise_mm = int(re.search(r"(\d+) mm from any LED or I2C wire", guide)[1]) - 0.1
    apart_mm = int(re.search(r"Pad wires stay (\d+) mm apart", guide)[1]) - 0.1
    fan_mm = int(re.search(r"Within (\d+) mm of a sensor's centre", guide)[1])
    plan = planned(name, ring_mm)
    layout, build = plan.layout, plan.build
    drawing, lines, fans = drawn_wires(plan)
    leds, pads, buses = (
        lines[CHAIN] + lines[FEED],
        lines[PAD_WIRE],
        lines[BUS],
    )
    counts = len(layout.rings) - 1 + len(plan.fed_rings()), len(layout.pads), len(layout.sensors)
    assert (len(leds), len(pads), len(buses), wires.FAN_MM) == (*counts, fan_mm)

    # The LED wires, up to 2 mm thick, are a level above. Only the springs and the riser pass both levels.
    assert build.wall.thickness_mm - 2 + build.plates["shelf"].thickness_mm >= noise_mm
    starts = [shapely.Point(wire.coords[0]) for wire in pads]
    above = [shapely.affinity.translate(start, 0, drawing.size_mm[1] / 2) for start in starts]
    assert clashes(leds, above, noise_mm + stack.spring_mm(layout) / 2) == []
    riser = shapely.affinity.translate(shapely.Point(lines[FEED][0].coords[0]), 0, -drawing.size_mm[1] / 2)
    assert clashes([riser], pads, noise_mm + stack.RISER_MM / 2) == []

    pads, buses = ([wire - shapely.union_all(fans) for wire in some] for some in (pads, buses))
    assert clashes(pads, pads, apart_mm) == []
    assert clashes(pads, buses, noise_mm) == []
    assert max(map(plan.pad_wire_mm, layout.pads)) <= 270


def test_wires_that_cannot_keep_the_rules_are_owned_up_to(tmp_path):
    swaps = [('"A", channel = 1 ', '"B", channel =  1 '), ('"B", channel = 1 ', '"A", channel =  1 ')]
    swaps += [('"A", channel = 7 ', '"B", channel =  3 '), ('"B", channel = 3 ', '"A", channel =  7 ')]
    swaps += [('"A", channel = 5 ', '"B", channel =  5 '), ('"B", channel = 5 ', '"A", channel =  5 ')]
    plan = make_plan(load_layout(edited(tmp_path, *swaps)))
    assert plan.wires.strays
    assert b"have no way that keeps the rules" in connections.wiring_page(plan)


@pytest.mark.parametrize(("name", "ring_mm", "sheet_mm"), SPLIT)
def test_split_layers_are_whole_again_with_staggered_joints(name, ring_mm, sheet_mm):
    plan = planned(name, ring_mm, sheet_mm)
    cutter, outline = Cutter(plan, 0), areas.outline(plan.layout)
    joints_above = shapely.Point()
    for layer, pieces in cutter.pieces.items():
        assert sum(piece.area for piece in pieces) == pytest.approx(outline.area, abs=2)
        assert shapely.union_all(pieces).area == pytest.approx(outline.area, abs=2)
        joints = shapely.union_all([piece.exterior for piece in pieces]) & outline.buffer(-0.5)
        cuts, words = from_above(plan, layer)
        assert clashes(cuts, [joints], 1.5) == clashes(words, [joints]) == [], layer
        assert (joints & joints_above.buffer(5)).length <= 0.2 * joints.length, layer
        joints_above = joints
        if layer == "cover":
            assert all(shapely.contains_xy(piece, plan.screws + plan.legs).sum() >= 2 for piece in pieces)

        # What is on the sheets is what was planned.
        on_sheets = [cuts_in(sheet.drawing.shapes) for sheet in cutter.sheets if sheet.layer == layer]
        found = sorted(cut.area for sheet in on_sheets for cut in sheet)
        assert found == pytest.approx(sorted(area.area for area in cuts + pieces), rel=0.002)
    for sheet in cutter.sheets:
        cuts = cuts_in(sheet.drawing.shapes)
        parts = [cut for cut in cuts if shapely.contains(cuts, cut).sum() == 1]
        width_mm, height_mm = sheet.drawing.size_mm
        assert sorted(sheet.drawing.size_mm) == sorted(sheet_mm)
        assert shapely.contains(shapely.box(4.9, 4.9, width_mm - 4.9, height_mm - 4.9), parts).all()
        assert clashes(parts, parts, 2) == [], sheet.name
        marks = [some_point(shape) for shape in sheet.drawing.shapes]
        assert shapely.contains_xy(shapely.union_all(parts).buffer(7.1), marks).all()


def test_a_cover_is_not_split_into_pieces_that_would_lie_loose(monkeypatch):
    monkeypatch.setattr("sungkaan_tools.hardware.layers._LEAST_SCREWS", 9)
    monkeypatch.setattr("sungkaan_tools.hardware.seams._ATTEMPTS", 2)
    with pytest.raises(BadInput, match=r"508 x 305 mm sheet is too small .* the cover cannot be split"):
        Cutter(planned("oval", 50, (508, 305)), 0).drawings()
