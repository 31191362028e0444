"""A hand-wired build's list, parts and diagram are one circuit, and so are the starter's."""

import ast
import csv
import io
import itertools
import re
from collections import Counter
from pathlib import Path

import networkx
import pytest

from boards import ROOT
from layout_samples import ODD_NAME, edited, with_expanders
from sungkaan_tools import hardware
from sungkaan_tools.hardware import connections, estimate, starter
from sungkaan_tools.hardware.breadboard import Breadboard
from sungkaan_tools.hardware.breadboard_picture import breadboard_picture
from sungkaan_tools.hardware.circuit import make_circuit
from sungkaan_tools.hardware.drawing import Path as Line
from sungkaan_tools.hardware.drawing import Text
from sungkaan_tools.hardware.plan import make_plan
from sungkaan_tools.hardware.schematic import schematic
from sungkaan_tools.hardware.sheet_drawing import Pen
from sungkaan_tools.layout import load_layout

SUPPLY = ('"usb"\nbudget_ma = 500', '"5v"\nbudget_ma = 3000')
EXTRAS = ("pin = 22", "pin = 22\nswitch_pin = 2"), ("[jumpers]", "[sound]\npin = 10\n[jumpers]")
ONE_BUS = (
    ("  { i2c = 1, sda_pin = 6, scl_pin = 7 },\n", ""),
    ("i2c = 1, address = 0x5A", "i2c = 0, address = 0x5C"),
)
PANELS = {
    "as shipped": (),
    "on a supply": (SUPPLY,),
    "on one bus": ONE_BUS,
    "with a switch and sound": EXTRAS,
    "with all of those": (SUPPLY, *EXTRAS, *ONE_BUS),
    "with buttons and modules": (
        ("address = 0x5A", 'chip = "mcp23017", inputs = "ttp223", address = 0x20'),
        ("address = 0x5A", 'chip = "mcp23017", address = 0x25'),
    ),
    "with one ground for all": (*ONE_BUS, ("_pin = 14", "_pin = 6"), ("_pin = 18", "_pin = 7")),
    "on other pins": (
        ("pin = 22", "pin = 0"),
        ("= 4, scl_pin = 5", "= 20, scl_pin = 21"),
        ("_pin = 18", "_pin = 28"),
    ),
}


def table(page, heading):
    """The rows of every table whose heading starts so."""
    blocks = (block for block in page.decode().split("\n\n") if block.startswith(f"| {heading} |"))
    return [line.replace("\\", "")[2:-2].split(" | ") for block in blocks for line in block.splitlines()[2:]]


def joined(pairs, pins):
    """The sets of these pins that the pairs join."""
    graph = networkx.Graph(list(pairs))
    return {
        frozenset(group & set(pins)) for group in networkx.connected_components(graph) if group & set(pins)
    }


def nets_of(circuit):
    return {circuit.pin_name(*pin): net for net, pins in circuit.netlist().items() for pin in pins}


def test_hardware_does_not_import_pcb():
    for path in Path(hardware.__file__).parent.glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                assert not re.search(r"\bpcb\b", ast.unparse(node)), path.name


@pytest.fixture(
    scope="module", params=["oval", "expanders", pytest.param("round-12", marks=pytest.mark.slow)]
)
def plan(request, tmp_path_factory):
    named = (
        with_expanders(tmp_path_factory.mktemp("layout")) if request.param == "expanders" else request.param
    )
    return make_plan(load_layout(named))


def test_the_wiring_list_joins_what_the_netlist_joins(plan):
    page, nets = connections.wiring_page(plan), nets_of(plan.circuit)
    wires = [
        pair for _, start, to in table(page, "Wire") for pair in itertools.pairwise([start, *to.split(", ")])
    ]
    listed = {pin for wire in wires for pin in wire}
    assert joined(wires, listed) == joined(nets.items(), listed)
    for _, name, _, sensor, _, _, channel, _ in table(page, "Ring"):
        module = plan.circuit.components[f"sensor {sensor}"]
        pin = module.pin_name(module.part.sides[1].split()[int(channel)])
        assert nets[pin] == f"pad {name}"
        listed.add(pin)
    assert {pin.split()[0] for pin in nets.keys() - listed} <= {"pad", "TTP223"}  # the notes cover these


def test_the_diagram_joins_what_the_netlist_joins(plan, monkeypatch):
    sheets, draw = [], Pen.sheet
    monkeypatch.setattr(Pen, "sheet", lambda pen, sheet: sheets.append(sheet) or draw(pen, sheet))
    schematic(plan)
    drawn, pins = [], set()
    for page, sheet in enumerate(sheets):
        drawn += [((page, start), (page, end)) for start, end in sheet.wires]
        drawn += [((page, label.at), ("label", label.net)) for label in sheet.labels]
        for end in (end for end in sheet.ends() if end.at not in sheet.unused):
            pins.add(name := plan.circuit.pin_name(end.reference, end.pin.number))
            drawn.append(((page, end.at), name))
    nets = nets_of(plan.circuit)
    assert joined(drawn, pins) == joined(nets.items(), pins)
    assert {pin.split()[0] for pin in nets.keys() - pins} <= {"ring", "pad", "TTP223"}


def test_every_part_that_is_wired_is_bought_and_none_besides(plan):
    bought = [part for parts in estimate.circuit_parts(plan.circuit).values() for part in parts]
    marks = [mark for part in bought for mark in re.findall(r"\b[A-Z]+\d\b(?=.*: )", part.name)]
    wired = re.findall(r"(?<=[|,] )[A-Z]+\d(?= [^(|])", connections.wiring_page(plan).decode())
    assert sorted(marks) == sorted(set(wired))
    for word, count in (("Ring of", len(plan.layout.rings) + 2), ("Pico", 1)):
        assert [part.quantity for part in bought if word in part.name] == [count]


def test_the_sensors_and_the_leds_have_separate_ways_to_ground(plan):
    parts = plan.circuit.components
    assert parts["J2"].net("GND-in") == parts["Pico"].nets["38"] != parts["sensor A"].net("GND")


@pytest.fixture(params=PANELS)
def board(request, tmp_path):
    return Breadboard(make_circuit(load_layout(edited(tmp_path, *PANELS[request.param], base="matrix-8x32"))))


def strip(place):
    """What a breadboard joins: a rail, or five holes of a column."""
    hole = re.fullmatch(r"([a-j])(\d+)", place)
    return (int(hole[2]), hole[1] > "e") if hole else place


def followed(page, circuit):
    """What a builder joins by following the page, and the holes that they fill."""
    joins, holes = [], []
    for mark, _, where in table(page, "Mark"):
        component, places = circuit.components[mark], re.findall(r"\b[a-j]\d+|\w+ [+-] rail", where)
        if (count := len(component.part.pins)) > 2:  # a DIP's pins count anticlockwise from above
            (low, high), first = (place[0] for place in places), int(places[0][1:])
            assert (low, high) == {40: ("c", "h"), 14: ("e", "f")}[count]  # 0.7 and 0.3 inch
            columns = range(first, first + count // 2)
            places = [f"{low}{n}" for n in columns] + [f"{high}{n}" for n in reversed(columns)]
            holes += [f"{row}{n}" for row in "abcdefghij" if low < row < high for n in columns]
        joins += [(component.pin_name(str(n)), strip(place)) for n, place in enumerate(places, 1)]
        holes += places
    for *_, start, end in table(page, "Number"):
        joins.append((strip(start), strip(end)))
        holes += [start, end]
    return joins, [hole for hole in holes if strip(hole) != hole]


def test_following_the_starters_list_makes_its_circuit(board):
    joins, holes = followed(starter.wiring_page(board), board.circuit)
    nets = nets_of(board.circuit)
    open_pins = {board.circuit.pin_name(name, pin) for name, legs in board.legs.items() for pin in legs} - {
        *nets
    }
    assert joined(joins, {*nets, *open_pins}) == joined(nets.items(), nets) | {
        frozenset([p]) for p in open_pins
    }
    assert [hole for hole, count in Counter(holes).items() if count > 1] == []
    assert max(strip(hole)[0] for hole in holes) <= board.columns


def test_the_starters_picture_has_each_lead_of_the_list_in_its_hole(board):
    shapes = breadboard_picture(board).shapes
    marks = {s.text: s.at for s in shapes if isinstance(s, Text) and s.colour == "#6b6b6b"}
    lines = [s for s in shapes if isinstance(s, Line) and s.style.width_mm == 0.2]
    rows = [row for row in table(starter.wiring_page(board), "Number") if row[2] != "for a pad"]
    for line, (number, _, _, *ends) in zip(lines, rows, strict=True):
        assert next(s for s in shapes[shapes.index(line) :] if isinstance(s, Text)).text == number
        for hole in (end for end in ends if strip(end) != end):
            at = marks[hole[1:]][0], marks[hole[0]][1]
            assert pytest.approx(at, abs=0.3) in (line.points[0], line.points[-1])


def test_the_starters_leads_are_all_bought(board):
    bought = list(csv.DictReader(io.StringIO(starter.estimated(board).csv().decode())))
    page = starter.wiring_page(board)
    used = [row for row in table(page, "Number") if row[2] != "thick wire"]
    used += [row for row in table(page, "Mark") if "lead" in row[1]]
    assert sum(int(row["Quantity"]) for row in bought if "Jumper lead" in row["Part"]) == len(used)


def test_only_usb_current_passes_through_the_breadboard(board):
    feeds = [
        row for row in table(starter.wiring_page(board), "Number") if row[4] in ("panel 5V", "panel GND")
    ]
    assert [row[2] == "thick wire" for row in feeds] == [board.circuit.layout.supply == "5v"] * 2


def test_the_starter_shifts_its_data_and_has_a_fuse_and_no_large_capacitor():
    parts = make_circuit(load_layout("matrix-8x32")).components
    pico, shifter, panel = parts["Pico"].nets, parts["U1"].nets, parts["panel"]
    assert (shifter["1"], shifter["2"], shifter["7"]) == (pico["38"], pico["29"], panel.net("GND"))
    assert [*parts["R1"].nets.values()] == [shifter["3"], panel.net("DIN")]
    assert [*parts["F2"].nets.values()] == [pico["40"], panel.net("5V")] == [pico["40"], shifter["14"]]
    assert [part.part.value for name, part in parts.items() if name[0] == "C"] == ["100 nF"]
    for name, sda, scl in (("sensor A", "6", "7"), ("sensor B", "9", "10")):
        assert [parts[name].net(pin) for pin in ("3V3", "SDA", "SCL")] == [pico["36"], pico[sda], pico[scl]]


def test_the_starters_guide_names_the_holes_and_leads_of_its_list():
    board = Breadboard(make_circuit(load_layout("matrix-8x32")))
    guide = " ".join((ROOT / "hardware" / "starter.md").read_text("utf-8").split())
    leads = table(starter.wiring_page(board), "Number")
    to_panel = [row[0] for row in leads if row[4].startswith("panel")]
    assert f"leads {to_panel[0]} to {to_panel[-1]} into" in guide
    assert f"leads 1 to {sum(row[2] != 'for a pad' for row in leads)}." in guide
    assert "JP3, a lead from {} to {},".format(*board.legs["JP3"].values()) in guide


def test_a_name_on_a_panel_stays_text(tmp_path):
    quoted = '"' + ODD_NAME.replace("\\", "\\\\").replace('"', '\\"') + '"'
    names = [('"matrix-8x32"', quoted), ('"near 1"', quoted), *[('"A"', quoted)] * 10]
    files = hardware.build_files(load_layout(edited(tmp_path, *names, base="matrix-8x32")))
    assert [name for name, data in files.items() if "pdf" not in name and b"<b>" in data] == []
    assert b"&lt;b&gt;" in files["wiring.svg"]
