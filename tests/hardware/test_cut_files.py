"""Reads the cut files back and measures what a laser would leave."""

import io
import itertools
import math
import re
from xml.etree import ElementTree

import ezdxf
import ezdxf.path
import pytest
import shapely
import shapely.affinity

from boards import slow_except
from layout_samples import EVERY_LAYOUT, edited
from sungkaan.screens.menu_items import menu_pads
from sungkaan.ui import canvas as inks
from sungkaan.ui.canvas import Canvas
from sungkaan_tools.hardware import render
from sungkaan_tools.hardware.layers import Cutter, cover_marks
from sungkaan_tools.hardware.lettering import engraved
from sungkaan_tools.hardware.plan import KEY, make_plan
from sungkaan_tools.layout import load_layout
from sungkaan_tools.support.errors import BadInput

LAYERS = ("base", "shelf", "carrier", "baffle", "cover")
SVG = "{http://www.w3.org/2000/svg}"


def loops(dxf, layer):
    document = ezdxf.read(io.StringIO(dxf.decode()))
    assert document.units == ezdxf.units.MM
    found = []
    for entity in document.modelspace().query(f'*[layer=="{layer}"]'):
        if entity.dxftype() == "CIRCLE":
            found.append(shapely.Point(entity.dxf.center.vec2).buffer(entity.dxf.radius, quad_segs=32))
        else:
            assert entity.closed
            found.append(
                shapely.Polygon([point.vec2 for point in ezdxf.path.make_path(entity).flattening(0.01)])
            )
    return found


def burnt(dxf, kerf_mm):
    """The part and its holes as they come off the laser, about the part's centre."""
    *holes, outline = loops(dxf, "CUT")  # the outline is cut last
    x_mm, y_mm = outline.envelope.centroid.coords[0]
    grown = [outline.buffer(-kerf_mm / 2), *(hole.buffer(kerf_mm / 2) for hole in holes)]
    part, *holes = (shapely.affinity.translate(shape, -x_mm, -y_mm) for shape in grown)
    return part, holes


def size(shape):
    left, bottom, right, top = shape.bounds
    return pytest.approx((right - left, top - bottom), abs=0.03)


def hole_at(holes, x_mm, y_mm):
    (hole,) = (hole for hole in holes if math.dist(hole.centroid.coords[0], (x_mm, y_mm)) < 0.03)
    return hole


@pytest.mark.parametrize(
    ("name", "kerf_mm", "ring_mm", "size_mm"),
    [("oval", 0, 36.8, (540, 210)), ("oval", 0.4, 50, (540, 210)), ("round-8", 0.15, 36.8, (440, 440))],
)
@pytest.mark.slow
def test_the_layers_come_out_at_their_true_size_and_line_up(name, kerf_mm, ring_mm, size_mm):
    layout = load_layout(name, ring_mm)
    plan = make_plan(layout)
    drawings = Cutter(plan, kerf_mm).drawings()
    holes = {}
    for layer in LAYERS:
        part, holes[layer] = burnt(render.dxf(drawings[layer]), kerf_mm)
        assert size(part) == size_mm
        assert part.area == pytest.approx(math.prod(size_mm) - (4 - math.pi) * layout.corner_mm**2, rel=1e-3)
        if layer in ("carrier", "shelf"):  # turned over, as they are fitted
            holes[layer] = [shapely.affinity.scale(hole, -1, origin=(0, 0)) for hole in holes[layer]]
        for screw in plan.screws:
            assert size(hole_at(holes[layer], *screw)) == (3.2, 3.2)
        # No wall is too thin to survive.
        assert all(part.exterior.distance(hole) > 2 and part.contains(hole) for hole in holes[layer])
        assert len(shapely.STRtree(holes[layer]).query(holes[layer], "dwithin", 2)[0]) == len(holes[layer])
    assert len(holes["cover"]) == len(plan.screws)
    for pad in layout.pads:
        window_mm = ring_mm + 1 if pad.has_ring else 19
        assert size(hole_at(holes["baffle"], *pad.centre)) == (window_mm, window_mm)
        assert size(hole_at(holes["carrier"], *pad.centre)) == (12, 12)
        assert size(hole_at(holes["shelf"], *pad.centre)) == (4, 4)
    for ring in layout.rings:
        centre = shapely.Point(ring.centre)
        slots = [hole for hole in holes["carrier"] if 0 < hole.distance(centre) < ring_mm / 2]
        assert [centre.hausdorff_distance(slot) for slot in slots] == pytest.approx(
            [ring_mm / 2] * 3, abs=0.1
        )
        assert slots[0].distance(slots[1]) == pytest.approx(5, abs=0.03)


@pytest.mark.slow
def test_svg_and_dxf_agree_and_lie_on_the_sheet(files_for):
    files = files_for("oval")
    for layer in LAYERS:
        root = ElementTree.fromstring(files[f"{layer}.svg"])
        assert (root.get("width"), root.get("height"), root.get("viewBox")) == (
            "600mm",
            "300mm",
            "0 0 600 300",
        )
        cut = root[-1]
        assert {element.get("stroke") for element in cut} == {"#ff0000"}
        for element, loop in zip(cut, loops(files[f"{layer}.dxf"], "CUT"), strict=True):
            assert shapely.box(0, 0, 600, 300).contains(loop)
            if element.tag == SVG + "circle":
                on_edge = [(float(element.get("cx")) + float(element.get("r")), float(element.get("cy")))]
            else:
                on_edge = [
                    map(float, end) for end in re.findall(r"([\d.]+) ([\d.]+)(?=[ALZ])", element.get("d"))
                ]
            assert on_edge
            assert all(loop.exterior.distance(shapely.Point(x, 300 - y)) < 0.05 for x, y in on_edge)


def test_the_copper_discs_have_no_kerf_and_three_spares(files_for):
    discs = loops(files_for("oval")["pads.dxf"], "CUT")
    assert [size(disc) for disc in discs] == [(18, 18)] * 27


def test_the_test_piece_has_the_boards_window_and_a_kerf_gauge(files_for):
    sizes = [size(loop) for loop in loops(files_for("oval")["test-piece.dxf"], "CUT")]
    assert sizes.count((62.15, 62.15)) == 4
    assert sizes.count((20, 20)) == sizes.count((37.65, 37.65)) == 1


def test_each_zero_mark_points_away_from_player_1(files_for):
    triangles = [
        loop for loop in loops(files_for("oval")["cover.dxf"], "ENGRAVE") if len(loop.exterior.coords) == 4
    ]
    tips = {max(loop.exterior.coords, key=lambda point: point[1]) for loop in triangles if loop.area > 5}
    assert tips == {(ring.x_mm + 275, round(ring.y_mm + 110 + 11.7, 3)) for ring in load_layout("oval").rings}


@pytest.mark.parametrize("name", slow_except(EVERY_LAYOUT, "oval", "round-5"))
def test_all_that_is_planned_has_room(name):
    layout = load_layout(name)
    plan = make_plan(layout)
    areas = [label.area() for label in plan.labels] + [shapely.Point(s).buffer(4) for s in plan.screws]
    assert not any(one.intersects(other) for one, other in itertools.combinations(areas, 2))
    assert all(layout.edge_distance_mm(*point) > 0 for area in areas for point in area.exterior.coords)
    labels = {label.text: label for label in plan.labels}
    assert KEY in labels
    for pad, item in menu_pads(layout.board()).items():
        assert min(layout.pads, key=lambda p: math.dist(p.centre, labels[item].centre)) == layout.pads[pad]
    assert max(map(plan.pad_wire_mm, layout.pads)) <= 240
    for sensor, pad in itertools.product(plan.sensors.values(), layout.pads):
        assert math.dist(sensor, pad.centre) > layout.diameter_mm(pad) / 2 + 10


def test_the_covers_key_gives_the_worth_of_the_firmwares_coins():
    worth = {name: int(stones) for name, stones in re.findall(r"(\w+) (\d+)", KEY)}
    canvas = Canvas(load_layout("oval").board())
    for stones in (7, 18, 96):
        canvas.count(0, stones, 1)
        hues = [ink - 1 for ink in canvas.pixels[:12]]
        assert sum(value * hues.count(getattr(inks, name.upper())) for name, value in worth.items()) == stones


def test_a_crowded_board_keeps_its_menu_inside_the_rings(tmp_path):
    snug = (("height_mm = 150", "height_mm = 128"), ("corner_mm = 75", "corner_mm = 30"))
    layout = load_layout(edited(tmp_path, *snug, base="wooden-16"), ring_mm=54)
    plan = make_plan(layout)
    (speed,) = (label for label in plan.labels if label.text == "speed")
    assert speed.centre in [ring.centre for ring in layout.rings]
    assert "speed" in [getattr(mark, "text", None) for mark in cover_marks(plan)]


def test_a_board_with_no_room_for_screws_says_so(monkeypatch):
    monkeypatch.setattr("sungkaan_tools.hardware.plan._SCREW_ROOM_MM", 40)
    with pytest.raises(BadInput, match="no room for screws"):
        make_plan(load_layout("wooden-16"))


def test_lettering_is_outlines_unless_the_font_lacks_the_script():
    assert len(engraved("oâ", (0, 0), 5).contours) == 5
    assert not hasattr(engraved("ᜐ", (0, 0), 5), "contours")
