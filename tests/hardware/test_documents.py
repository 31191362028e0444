"""The wiring, the parts list and the paper template."""

import csv
import io
import re
from xml.etree import ElementTree

import ezdxf
import pypdf
import pytest
import shapely

from boards import ROOT
from layout_samples import EVERY_LAYOUT, ODD_NAME, edited, oddly_named, with_expanders
from sungkaan_sim.rig import Rig
from sungkaan_tools.hardware import build_files, circuit, connections, paper, parts, remarks, render
from sungkaan_tools.hardware.plan import make_plan
from sungkaan_tools.hardware.schematic import schematic
from sungkaan_tools.hardware.tables import plain
from sungkaan_tools.layout import load_layout, pico

pytestmark = pytest.mark.slow

POINTS_A_MM = 72 / 25.4


def texts(svg):
    return [element.text for element in ElementTree.fromstring(svg).iterfind(".//{*}text")]


def rows(data):
    return list(csv.DictReader(io.StringIO(data.decode())))


def test_the_header_matches_the_picos_pinout():
    known = {
        "GP0": 1,
        "GP4": 6,
        "GP15": 20,
        "GP16": 21,
        "GP22": 29,
        "GP28": 34,
        "3V3": 36,
        "VSYS": 39,
        "VBUS": 40,
    }
    assert {signal: pico.physical_pin(signal) for signal in known} == known
    assert [pin for pin, signal in enumerate(pico.HEADER, 1) if signal == "GND"] == list(range(3, 39, 5))


@pytest.mark.parametrize("name", ["oval", "round-8", "round-12", "other pins"])
def test_the_diagrams_pins_are_those_that_the_firmware_opens(tmp_path, name):
    moved = [("pin = 22", "pin = 2"), ("= 4, scl_pin = 5", "= 20, scl_pin = 17"), ("_pin = 14", "_pin = 26")]
    moved.append(("ring_mm", "switch_pin = 3\nring_mm"))
    layout = load_layout(edited(tmp_path, *moved) if name == "other pins" else name)
    rig = Rig(layout.table(), str(tmp_path))
    rig.run(100)
    opened = {gpio: use for gpio, use in rig.pico.opened_pins.items() if gpio != 25}  # the Pico's own LED

    plan = make_plan(layout)
    words = texts(render.svg(schematic(plan)))
    for page in ("\n".join(words), connections.wiring_page(plan).decode()):
        named = {(int(gpio), int(pin)) for gpio, pin in re.findall(r"GP(\d+) \(pin (\d+)\)", page)}
        assert named == {(gpio, pico.physical_pin(f"GP{gpio}")) for gpio in opened}
    meaning = {
        "LED_DATA": "PIO",
        "SAFE_MODE": "input",
        "SELF_TEST": "input",
        "SOUND": "PWM",
        "LED_ON": "output",
    }
    meaning |= {
        f"{line}{bus}": f"I2C{bus[1:] or 0} {line}" for line in ("SDA", "SCL") for bus in ("", "_0", "_1")
    }
    nets = plan.circuit.components["Pico"].nets
    assert {gpio: meaning[nets[str(pico.physical_pin(f"GP{gpio}"))]] for gpio in opened} == opened


@pytest.mark.parametrize("name", ["oval", "round-8"])
def test_the_channel_table_is_the_firmwares(files_for, name):
    board = load_layout(name).board()
    listed = [
        (int(r["I2C"]), int(r["Address"], 16), int(r["Channel"]))
        for r in rows(files_for(name)["pad-channels.csv"])
    ]
    assert listed == [
        (*board.sensors[sensor_input // 12], sensor_input % 12) for sensor_input in board.pad_inputs
    ]


def test_each_address_has_its_strap():
    parts = circuit.make_circuit(load_layout("round-8")).components.values()
    straps = {
        module.part.value[-4:]: next(pin for pin, net in module.nets.items() if net == module.net("ADDR"))
        for module in parts
        if "MPR121" in module.part.name
    }
    assert straps == {"0x5A": "GND", "0x5B": "3V3", "0x5C": "SDA", "0x5D": "SCL"}


def test_only_a_usb_board_takes_power_from_usb(files_for):
    oval, circle = (files_for(name)["wiring.md"].decode() for name in ("oval", "round-8"))
    for link in (
        "Pico VBUS (pin 40) | F2",
        "F2 pin 2 | JP1 pin 3",
        "JP1 pin 1 | F1 pin 2, C1 plus, D1 anode",
    ):
        assert link in oval
    assert "Pico VBUS" not in circle
    assert "Pico VSYS (pin 39) | D1 band |" in oval
    assert "D1 band | Pico VSYS (pin 39) |" in circle


@pytest.mark.parametrize("name", EVERY_LAYOUT)
def test_the_fuse_holds_the_budget_and_the_supply_can_blow_it(name):
    layout = load_layout(name)
    assert layout.budget_ma * 1.25 <= circuit.fuse_a(layout) * 1000 < circuit.supply_a(layout) * 1000


@pytest.mark.parametrize(
    ("name", "rings", "sensors", "supply"), [("oval", 21, 2, "optional"), ("round-8", 32, 4, "yes")]
)
def test_the_parts_list_counts_and_adds_up(files_for, name, rings, sensors, supply):
    *parts, total = rows(files_for(name)["parts.csv"])

    def part(word):
        (found,) = (row for row in parts if word in row["Part"])
        return found

    assert int(part("Ring of 12")["Quantity"]) == rings + 2
    assert int(part("MPR121")["Quantity"]) == sensors
    assert part("5 V supply")["Needed"] == supply
    cost = sum(int(row["Quantity"]) * float(row["Each (USD)"]) for row in parts if row["Needed"] == "yes")
    assert float(total["Cost (USD)"]) == pytest.approx(cost)
    assert f"About {cost:.0f} USD" in files_for(name)["parts.md"].decode()


@pytest.mark.parametrize("name", ["oval", "round-8"])
@pytest.mark.parametrize(("paper", "page_mm"), [("a4", (210, 297)), ("letter", (215.9, 279.4))])
def test_the_template_is_full_size_and_its_tiles_cover_the_board(files_for, name, paper, page_mm):
    layout = load_layout(name)
    *tiles, _ = pypdf.PdfReader(io.BytesIO(files_for(name)[f"template-{paper}.pdf"])).pages
    windows = []
    for tile in tiles:
        assert sorted(side / POINTS_A_MM for side in tile.mediabox[2:]) == pytest.approx(page_mm, abs=0.01)
        operations = [(name, operands) for operands, name in tile.get_contents().operations]
        before_board = operations[: [name for name, _ in operations].index(b"Do")]
        *_, scale, shift = (operands for name, operands in before_board if name == b"cm")
        assert scale[:4] == pytest.approx([POINTS_A_MM, 0, 0, POINTS_A_MM], abs=1e-5)
        ((left, bottom, width, height),) = (operands for name, operands in before_board if name == b"re")
        windows.append(
            shapely.box(
                left - shift[4], bottom - shift[5], left + width - shift[4], bottom + height - shift[5]
            )
        )
    half_x, half_y = layout.width_mm / 2, layout.height_mm / 2
    assert shapely.union_all(windows).contains(shapely.box(-half_x, -half_y, half_x, half_y))

    (form,) = tiles[0]["/Resources"]["/XObject"].values()
    drawn = pypdf.generic.ContentStream(form.get_object(), None).operations
    starts = {(round(operands[0], 2), round(operands[1], 2)) for operands, name in drawn if name == b"m"}
    assert {(round(ring.x_mm + 18.9, 2), ring.y_mm) for ring in layout.rings} <= starts  # each window's edge
    assert (half_x, 0) in starts


def test_a_layouts_text_stays_text(tmp_path):
    files = build_files(load_layout(oddly_named(tmp_path)))
    for name, data in files.items():
        if name.endswith(".svg"):
            root = ElementTree.fromstring(data)
            assert root.findtext("{*}title").startswith(ODD_NAME)
            assert {element.tag.split("}")[1] for element in root.iter()} <= {
                "svg",
                "title",
                "g",
                "path",
                "circle",
                "text",
            }
        elif name.endswith(".md"):
            assert not re.search(r"<b>|\[a\]", data.decode())
    assert ODD_NAME in texts(files["wiring.svg"])
    assert rows(files["pad-channels.csv"])[0]["Pad"] == "'" + ODD_NAME
    (label,) = ezdxf.read(io.StringIO(files["cover.dxf"].decode())).modelspace().query("TEXT")
    assert label.dxf.text == ODD_NAME + "!"


def test_a_name_that_the_pdf_cannot_print_is_a_blank_and_is_owned_up_to(tmp_path):
    name = "\u0642\u0627\u0626\u0645\u0629"
    layout = load_layout(edited(tmp_path, ("menu = { ", f'menu = {{ name = "{name}", '), base="round-2"))
    page = pypdf.PdfReader(io.BytesIO(paper.template(make_plan(layout), "a4"))).pages[0]
    fonts = {font.get_object()["/BaseFont"] for font in page["/Resources"]["/Font"].values()}
    assert fonts == {"/Helvetica", "/Helvetica-Bold"}  # black squares come from ZapfDingbats
    (remark,) = remarks(layout)
    assert f"no {' '.join(name)}, so {name!r}" in remark
    assert remarks(load_layout("oval")) == []


def test_a_carved_board_has_its_own_parts_and_guide(files_for):
    files = files_for("wooden-16")
    assert {"cover.svg", "shelf.svg", "base.svg"} <= set(files)
    assert not [
        name
        for name, data in files.items()
        if name.endswith(".md") and re.search(b"baffle|carrier|M3 nut", data)
    ]
    assert b"Wood screw" in files["parts.md"]
    assert b"hardware/wooden.md" in files["README.md"]


def test_the_joints_are_counted_and_the_hours_follow(files_for):
    page = files_for("oval")["parts.md"].decode()
    tasks = re.findall(r"^\| ([^|]+) \| (\d+) \| ([\d.]+) \| [\d.]+ \|$", page, re.MULTILINE)
    joints = {name.split(": ")[1]: int(count) for name, count, _ in tasks if name.startswith("Solder")}
    sockets, shifter, two_legged, jumpers = 40, 14, 4 * 2, 2 + 2 + 3
    assert joints["the controller's parts"] == sockets + shifter + two_legged + jumpers
    assert joints["Pads"] == 2 * 24
    assert joints["Rings"] == 2 * (3 * 20 + 2 * 2 + 2 + 3)  # links, feeds, R1 and J2
    hours = sum(int(count) * float(minutes) for _, count, minutes in tasks) / 60
    assert f"About {hours:.0f} hours, with {sum(joints.values())} solder joints" in page


@pytest.mark.parametrize(
    ("name", "guide"),
    [
        ("oval", "README.md"),
        ("round-8", "README.md"),
        ("wooden-16", "wooden.md"),
        ("matrix-8x32", "README.md"),
        ("matrix-8x32", "starter.md"),
    ],
)
def test_the_guides_quote_the_parts_lists(files_for, name, guide):
    page = files_for(name)["parts.md"].decode()
    figures = re.search(r"About (\d+) USD.*About ([\d.]+) hours, with (\d+)?", page, re.DOTALL)
    text = (ROOT / "hardware" / guide).read_text("utf-8")
    for figure, unit in zip(figures.groups(), ("USD", "hours", "joints"), strict=True):
        assert figure is None or f"{figure} {unit}" in text


def test_expanders_and_the_switch_reach_the_wiring_and_the_parts(tmp_path):
    plan = make_plan(load_layout(with_expanders(tmp_path)))
    listed = {row["Part"].split(",")[0].split(":")[0]: row for row in rows(parts.parts_csv(plan))}
    counts = {
        "MCP23017 module": 2,
        "TTP223 touch module": 12,
        "Tactile button": 12,
        "Touch spring": 12 + 3,
        "Q1": 1,
    }
    assert {name: int(listed[name]["Quantity"]) for name in counts} == counts
    assert "MPR121 touch module" not in listed
    assert (listed["Q1"]["Needed"], listed["BZ1"]["Needed"]) == ("yes", "optional")
    wired = plan.circuit.components
    assert [wired["sensor B"].net(pin) for pin in ("A2", "A1", "RESET")] == ["3V3", "GND_8", "3V3"]
    assert (
        wired["JP1"].net("2")
        == wired["Q1"].net("source")
        != wired["Q1"].net("drain")
        == wired["U1"].net("VCC")
    )
    pins = {net: pin for pin, net in wired["sensor A"].nets.items()}
    assert [pins[f"pad {name}"] for name in ("near 1", "far 2", "far 1", "menu")] == [
        "GPA0",
        "GPA5",
        "GPB0",
        "GPB5",
    ]


def test_markdown_is_escaped():
    assert plain("<i>a|b</i> & [c](http://d) *e*") == r"&lt;i&gt;a\|b&lt;/i&gt; &amp; \[c\](http\://d) \*e\*"
