"""The command, KiCad's verdict, and the files that are shipped for ordering."""

import csv
import io
import math
import os
import re
import zipfile

import pypdf
import pytest
from shapely import Point, Polygon, STRtree
from shapely.ops import polygonize

from boards import ROOT
from sungkaan_tools.cli import main
from sungkaan_tools.commands import pcb as command
from sungkaan_tools.pcb import board_file, kicad, outputs
from sungkaan_tools.pcb.model import Design
from sungkaan_tools.support.errors import Failure

pytestmark = pytest.mark.slow

SHIPPED = ROOT / "hardware/oval-pcb"
STALE = "run: sungkaan pcb --out hardware/oval-pcb"


def unzipped(contents):
    with zipfile.ZipFile(io.BytesIO(contents)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def rows(contents):
    return list(csv.DictReader(io.StringIO(contents.decode())))


def placed_at(row, x, y):
    """Where a row of the placement file puts this point of its part, seen from the back with y upwards."""
    middle = complex(-float(row["Mid X"][:-2]), float(row["Mid Y"][:-2]))
    return middle + complex(x, y) * 1j ** (float(row["Rotation"]) / 90)


def plotter_of(order):
    return re.search(r"plotted by KiCad (.*)\.\n", order["README.txt"].decode())[1]


@pytest.fixture(scope="module")
def order():
    return unzipped((SHIPPED / "order.zip").read_bytes())


@pytest.fixture(scope="module")
def made(with_kicad, tmp_path_factory):
    """One run of the command: its exit code, its folder, and what KiCad made of the board."""
    out, plots, plot = tmp_path_factory.mktemp("pcb"), [], kicad.plot
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(kicad, "plot", lambda *args: plots.append(plot(*args)) or plots[0])
        return main(["pcb", "--out", str(out)]), out, plots[0]


def test_the_shipped_files_are_current(design, project, order):
    texts = outputs.order_texts(design, project, plotter_of(order))
    assert order.keys() == {"gerbers.zip", *texts}
    assert all(order[name] == contents for name, contents in texts.items()), STALE
    documents = outputs.documents(design)
    for name in ("README.md", "back.svg"):
        assert (SHIPPED / name).read_text("utf-8") == documents[name].decode(), STALE


def test_the_shipped_schematic_is_current(design):
    def drawn(contents):
        return [page.get_contents().get_data() for page in pypdf.PdfReader(io.BytesIO(contents)).pages]

    assert drawn((SHIPPED / "schematic.pdf").read_bytes()) == drawn(
        outputs.documents(design)["schematic.pdf"]
    ), STALE


def test_the_two_lists_name_the_same_parts_and_each_has_a_makers_number(order):
    bought = rows(order["parts.csv"])
    references = [reference for row in bought for reference in row["Designator"].split(",")]
    assert sorted(references) == sorted(row["Designator"] for row in rows(order["placement.csv"]))
    assert len(set(references)) == sum(int(row["Quantity"]) for row in bought) > 2 * 252
    assert all(row["Manufacturer"] and row["MPN"] and row["LCSC Part #"] for row in bought)


def test_the_guides_price_is_the_sum_of_its_lines():
    guide = (ROOT / "hardware/pcb.md").read_text("utf-8")
    *lines, total = re.findall(r"\| \**(\d+)\** \| \**(\d+)\** \|$", guide, re.MULTILINE)
    assert [sum(map(int, column)) for column in zip(*lines, strict=True)] == list(map(int, total))


def test_the_shipped_outline_has_a_window_that_each_led_fits(design, order):
    """The largest body on OPSCO's drawing is 3.3 x 2.9 mm. JLCPCB cuts to 0.2 mm, and wants copper 0.3 away.

    The Gerber file's places are in hundred-thousandths of a millimetre.
    """
    gerber = unzipped(order["gerbers.zip"])["board-Edge_Cuts.gm1"].decode()
    assert not re.search("G0[23]", gerber)  # no arcs, which this reader would miss
    left, bottom = board_file.ORIGIN
    cuts = [
        [(round(int(x) / 1e5 + left, 3), round(int(y) / 1e5 + bottom, 3)) for x, y in (cut[:2], cut[2:])]
        for cut in re.findall(r"X(-?\d+)Y(-?\d+)D02\*\s+X(-?\d+)Y(-?\d+)D01", gerber)
    ]
    *windows, board = sorted(polygonize(cuts), key=lambda polygon: polygon.area)
    assert board.bounds == (-248, -92, 248, 116)
    assert len(windows) == len(board.interiors) == 252
    tree = STRtree(windows)
    for led in (c for c in design.components.values() if c.part.footprint.has_window):
        body = Polygon([led.place(1.65 * x, 1.45 * y) for x, y in ((1, 1), (1, -1), (-1, -1), (-1, 1))])
        (index,) = tree.query(body, "within")
        assert windows[index].exterior.distance(body) >= 0.2, led.reference
        for land in led.part.footprint.lands:
            heel = led.place(land.at[0] - math.copysign(land.size[0] / 2, land.at[0]), land.at[1])
            assert windows[index].distance(Point(heel)) == pytest.approx(0.3, abs=0.002), led.reference


def test_kicad_finds_no_design_rule_error_and_no_unconnected_pad(made):
    code, _, plotted = made
    assert plotted.faults == []
    assert code == 0


def test_kicad_reads_the_pads_and_nets_that_were_designed(made, design):
    left, bottom = board_file.ORIGIN
    expected = [
        (c.reference, land.number, c.nets.get(land.number, ""), *c.place(*land.at))
        for c in design.components.values()
        for land in c.part.footprint.lands
    ]
    read = {}
    for reference, number, net, x, y in made[2].pads:
        read.setdefault((reference, number, net), []).append((x + left, y + bottom))
    assert len(made[2].pads) == len(expected)
    for *pad, x, y in expected:
        assert min(math.dist((x, y), at) for at in read[tuple(pad)]) < 0.001, pad


def test_the_placement_file_puts_each_led_on_its_lands(made, order):
    """Seen from its back, unturned, an SK6812MINI-E has its ground leg at the lower left."""
    grounds = {pad[0]: complex(-pad[3], pad[4]) for pad in made[2].pads if pad[2] == "GND"}
    leds = [row for row in rows(order["placement.csv"]) if re.fullmatch(r"D\d{3,}", row["Designator"])]
    assert len(leds) == 252
    for row in leds:
        assert abs(placed_at(row, -2.775, -0.75) - grounds[row["Designator"]]) < 0.001


@pytest.mark.parametrize(
    ("reference", "pins"),
    [
        ("U1", {"1": (1.3, -0.95), "4": (-1.3, 0.95)}),
        ("U2", {"1": (-0.95, -1.15), "4": (0.95, 1.15)}),
        ("U3", {"1": (-0.8, -1.39), "6": (1.39, -0.8)}),
        ("U4", {"1": (-0.8, -1.39), "6": (1.39, -0.8)}),
        ("D1", {"1": (-1.96, 0), "2": (1.96, 0)}),
        ("J1", {"A5": (-1.25, 2.47), "B5": (1.75, 2.47)}),
    ],
)
def test_the_placement_file_puts_jlcpcbs_drawing_on_the_lands(made, order, reference, pins):
    """The pins are where JLCPCB draws them, with y upwards. pcb/parts.py has the sources."""
    lands = {pad[1]: complex(-pad[3], pad[4]) for pad in made[2].pads if pad[0] == reference}
    row = next(row for row in rows(order["placement.csv"]) if row["Designator"] == reference)
    for number, at in pins.items():
        assert abs(placed_at(row, *at) - lands[number]) < 0.2


def test_the_shipped_gerber_files_are_what_kicad_plots(made, order):
    fresh = unzipped((made[1] / "order.zip").read_bytes())
    if plotter_of(fresh) != plotter_of(order):
        pytest.skip(f"the shipped files are from KiCad {plotter_of(order)}, and others plot differently")
    shipped, plotted = unzipped(order["gerbers.zip"]), unzipped(fresh["gerbers.zip"])
    assert len(shipped) == 9
    assert [name for name in plotted if plotted[name] != shipped[name]] == [], STALE


def test_kicads_check_can_fail(with_kicad, design):
    """One LED and its capacitor, with a track from supply to ground and none to join them."""
    pair = {name: design.components[name] for name in ("D101", "C101")}
    broken = Design(design.layout, pair)
    broken.route("LED_5V", 0.25, pair["C101"].pin("1"), pair["C101"].pin("2"))
    board = board_file.board_text(broken, {name: f"/{name}" for name in pair})
    faults = kicad.plot("broken", board, board_file.project_text()).faults
    assert {"[clearance]:", "[unconnected_items]:"} <= {fault.split()[0] for fault in faults}


def test_a_report_that_cannot_be_read_is_not_a_pass():
    counts = "** Found 1 DRC violations **\n** Found 0 unconnected pads **\n** Found 0 Footprint errors **\n"
    for report in ("", counts):
        with pytest.raises(Failure, match="unchecked"):
            kicad.faults_in(report)


@pytest.mark.skipif(
    not os.environ.get("SUNGKAAN_REQUIRE_ALL"), reason="slow, so only with SUNGKAAN_REQUIRE_ALL"
)
def test_a_layout_whose_traces_would_cross_gets_no_files(with_kicad, sungkaan, changed, tmp_path):
    path = changed(
        ('"A", channel = 3,', '"A", channel = 99,'),
        ('"A", channel = 6,', '"A", channel = 3,'),
        ("channel = 99,", "channel = 6,"),
    )
    code, _, error = sungkaan("pcb", "--layout", path, "--out", tmp_path / "out")
    assert (code, error.count("\n")) == (2, 1)
    assert "do not fit" in error
    assert "PAD_A" in error
    assert not (tmp_path / "out").exists()


def test_names_of_any_length_fit_the_board(with_kicad, sungkaan, changed, tmp_path):
    names = ("x", "m" * 10, "m" * 18, "the first house of the far side", "W" * 80, "家" * 80)
    pads = ((f'"far {number}"', f'"{name}"') for number, name in enumerate(names, 1))
    path = changed(*pads, ('"B"', f'"{"m" * 80}"'))
    code, _, error = sungkaan("pcb", "--layout", path, "--out", tmp_path / "out")
    assert (code, error) == (0, "")


@pytest.mark.parametrize(
    ("change", "named"),
    [
        (('build = "pcb"', ""), 'build = "pcb"'),
        (("width_mm = 540", "width_mm = 560"), "540 x 260"),
        (("switch_pin = 2", ""), "switch_pin"),
        (('order = "GRB"', 'order = "RGB"'), "GRB"),
        (('"anticlockwise"', '"clockwise"'), "anticlockwise"),
        (("ring_mm = 40", "ring_mm = 37"), "ring_mm"),
        (("0x5B", "0x5C"), "0x5A and 0x5B"),
        (('"usb"\nbudget_ma = 500', '"5v"\nbudget_ma = 2000'), "at most 1500"),
    ],
)
def test_a_layout_that_the_board_cannot_be_is_refused(sungkaan, changed, tmp_path, change, named):
    code, _, error = sungkaan("pcb", "--layout", changed(change), "--out", tmp_path / "out")
    assert (code, error.count("\n")) == (2, 1)
    assert named in error


def test_without_kicad_it_points_to_the_shipped_files(sungkaan, monkeypatch, tmp_path):
    monkeypatch.setenv(kicad.VARIABLE, str(tmp_path / "no-such-python"))
    code, _, error = sungkaan("pcb", "--out", tmp_path / "out")
    assert (code, error.count("\n")) == (1, 1)
    assert "order.zip" in error


def test_it_replaces_its_own_files_and_nobodys_work(sungkaan, monkeypatch, design, tmp_path):
    files = {"README.md": b"# Circuit board: x", "order.zip": b"1", "kicad/board.kicad_pcb": b"2"}
    monkeypatch.setattr(command, "design_board", lambda layout: design)
    monkeypatch.setattr(command, "build_files", lambda design: dict(files))
    assert sungkaan("pcb", "--out", tmp_path)[0] == 0
    files["kicad/board.kicad_pcb"] = b"3"
    assert sungkaan("pcb", "--out", tmp_path)[0] == 0
    for name, named in (("kicad/board.kicad_pcb", "has been edited"), ("README.md", "not written by this")):
        (tmp_path / name).write_text("mine")
        code, _, error = sungkaan("pcb", "--out", tmp_path)
        assert (code, (tmp_path / name).read_text()) == (2, "mine")
        assert named in error
    assert sungkaan("pcb", "--out", tmp_path / "README.md")[0] == 2
