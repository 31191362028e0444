"""The parts, hours and wiring list of a cardboard board: a panel, a breadboard and copper tape."""

import math
from collections import Counter

from sungkaan_tools.hardware import catalogue, estimate
from sungkaan_tools.hardware.breadboard import SEATS, Breadboard, Hole, Lead
from sungkaan_tools.hardware.estimate import MINUTES_A_JOINT, MINUTES_A_PIECE, Estimate, Task, by_the_metre
from sungkaan_tools.hardware.part import Part
from sungkaan_tools.hardware.sheet_drawing import DATA, LOGIC_POWER, POWER, SCL, SDA, colour
from sungkaan_tools.hardware.tables import markdown_page, markdown_table, plain

_COLOURS = {POWER: "red", LOGIC_POWER: "orange", DATA: "green", SDA: "blue", SCL: "purple"}
_PIN_TO_PIN, _PIN_TO_SOCKET, _PAD_LEAD, _THICK = "pin to pin", "pin to socket", "for a pad", "thick wire"
_THICK_NOTE = "Thick wires meet in lever connectors, and go to the panel's own pair of power wires."
_BEHIND_MM = 20  # the modules lie this far behind the middle of the far edge
_SLACK_MM = 100
_DEAR_PANEL = 0.5  # costs this much more than a low-cost one
_PIECES = 8  # the cardboard and its feet, the panel, and two halves of each sheet


def _kind(board: Breadboard, lead: Lead) -> str:
    if lead.is_heavy:
        return _THICK
    if isinstance(lead.end, Hole) or lead.end[0] in ("panel", "J1", "F1"):
        return _PIN_TO_PIN
    return _PAD_LEAD if board.is_for_a_pad(lead) else _PIN_TO_SOCKET


def estimated(board: Breadboard) -> Estimate:
    layout, groups, lead = board.circuit.layout, estimate.circuit_parts(board.circuit), catalogue.LEAD
    kinds = Counter(_kind(board, each) for each in board.leads)
    squares = sum(pad.sensor.inputs != "buttons" for pad in layout.pads)
    reach_mm = max(math.dist(pad.centre, (0, layout.height_mm / 2 + _BEHIND_MM)) for pad in layout.pads)
    pad_lead = f"Jumper lead, socket at one end or both, {10 * math.ceil((reach_mm + _SLACK_MM) / 100)} cm"
    base = f"Cardboard, {layout.width_mm:g} x {layout.height_mm:g} mm and scraps, paper, tape and glue"
    thick_nets = {each.net for each in board.leads if each.is_heavy}
    groups[""] += [
        Part(f"Solderless breadboard, {board.columns} columns", 1, board.columns // 15, "With power rails"),
        Part(lead.name, kinds[_PIN_TO_PIN], lead.each_usd, "20 cm. A mixed pack of leads costs about 4 USD"),
        Part("Jumper lead, pin to socket", kinds[_PIN_TO_SOCKET], lead.each_usd, "20 cm"),
        Part(pad_lead, kinds[_PAD_LEAD], lead.each_usd, "For the pads"),
        by_the_metre("Power wire, 20 AWG", 150 * kinds[_THICK], 0.5, "Thicker"),
        Part("Lever connector, 5-way", len(thick_nets), 0.8, "A block of screw terminals"),
        estimate.copper_tape(2 * squares * layout.pad_mm, layout.pad_mm),
        Part(base, 1, 1, "From a box. Plain white paper"),
    ]
    tasks = [
        Task("Cut and stick a piece of cardboard or paper, or the panel", _PIECES, MINUTES_A_PIECE),
        Task("Cut and stick a copper square", squares, MINUTES_A_PIECE),
        Task("Strip a lead and fix it", kinds[_PAD_LEAD] + 2 * kinds[_THICK], MINUTES_A_JOINT),
        Task("Push in a part, or a lead's end", len(board.legs) + 2 * kinds.total() - kinds[_PAD_LEAD], 0.5),
        Task("Flash and test", 1, 30),
    ]
    dear_usd = estimate.total_usd(groups[""]) + _DEAR_PANEL * catalogue.lights(layout).each_usd
    return Estimate(layout, groups, tasks, f" with a low-cost panel, or {dear_usd:.0f} USD with a dear one.")


def wiring_page(board: Breadboard) -> bytes:
    circuit = board.circuit

    def name(end: Hole | tuple[str, str]) -> str:
        return str(end) if isinstance(end, Hole) else circuit.pin_name(*end)

    parts = []
    for reference, legs in board.legs.items():
        part, last = circuit.components[reference].part, str(len(legs))
        where = (f"pin {n} in {legs[n]}" if reference in SEATS else f"{legs[n]}" for n in ("1", last))
        polarity = f", with its {part.pins['1']} towards the first" * (part.symbol == "Schottky")
        parts.append((reference, part.name, " and ".join(where) + polarity))
    leads = []
    for number, lead in enumerate(board.leads, 1):
        ink = "black" if lead.net.startswith("GND") else _COLOURS.get(colour(lead.net), "any")
        leads.append((number, ink, _kind(board, lead), name(lead.start), name(lead.end)))
    return markdown_page(
        f"# Wiring: {plain(circuit.layout.name)}",
        "![The breadboard, wired](wiring.svg)",
        "Work with the USB cable out. Turn the breadboard so that column 1 is on the left and row a is "
        "nearest. Any hole of a rail will do. Modules differ, so go by the names printed beside their pins.",
        "## Parts on the breadboard",
        markdown_table(("Mark", "Part", "Holes"), parts),
        *dict.fromkeys(note for notes in circuit.notes.values() for note in notes),
        "## Leads",
        *[_THICK_NOTE] * any(lead.is_heavy for lead in board.leads),
        markdown_table(("Number", "Colour", "Kind", "From", "To"), leads),
    )
