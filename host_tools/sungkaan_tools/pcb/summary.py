"""The pages that go with the files: the figures of a design, and the notes for its board house."""

from sungkaan.board import CONTROLLER_MA, DARK_LED_MA, FULL_CHANNEL_MA
from sungkaan_tools.hardware import fit
from sungkaan_tools.hardware.netlist import by_part
from sungkaan_tools.hardware.tables import markdown_table, plain
from sungkaan_tools.layout.model import USB_MA
from sungkaan_tools.pcb import controller, estimates, lists, rings
from sungkaan_tools.pcb.design import MOST_MA, UNBUILT
from sungkaan_tools.pcb.footprints import LED_WINDOW_MM
from sungkaan_tools.pcb.model import STUB_MM, Design
from sungkaan_tools.pcb.pours import PAD_GAP_MM

HEADING = "# Circuit board: "

_PLUGGED_IN = "The board house fits these. You add a Pico with its pins, and three 2.54 mm shunts.\n\n"
_ONE_WAY_ROUND = ("U1", "U2", "U3", "U4", "D1", "D101")
_LEDS_MA = MOST_MA - CONTROLLER_MA
_TRACKS = (
    ("Sources to the switch", controller.POWER_MM, MOST_MA),
    ("The last 2 mm to a land of J1 or the switch", controller.NECK_MM, MOST_MA),
    ("The spine, to the three rows", rings.SPINE_MM, _LEDS_MA),
    ("Between rings", rings.LINK_MM, _LEDS_MA),
    ("Round a ring", rings.RAIL_MM, _LEDS_MA),
    ("To one LED", STUB_MM, 3 * FULL_CHANNEL_MA),
)


def summary(design: Design) -> str:
    sections = (_index(design), _parts(design), _pads(design), _power(design))
    return "\n\n".join(sections) + "\n"


def order_notes(design: Design, digest: str, version: str) -> str:
    first_pins = "\n".join(
        f"  {name:5} {c.part.pins['1']:4} {', '.join(lists.ordered_place(c.pin('1')))}"
        for name, c in ((name, design.components[name]) for name in _ONE_WAY_ROUND)
    )
    window = " x ".join(map(str, LED_WINDOW_MM))
    return f"""Sungkaan {design.layout.name}. {UNBUILT}.

gerbers.zip    Gerber and drill files. Upload it as it is.
parts.csv      The parts list (BOM).
placement.csv  The placement file (CPL). Places are in mm from the Gerber files' origin, seen from the top.
               Turns are anticlockwise, seen from the bottom.

Board: {_size(design)}, 2 layers, {fit.THICKNESS_MM} mm FR-4, 1 oz copper, white mask, tented vias.
The outline layer includes {design.layout.leds} routed windows of {window} mm, not plated.
The round pads on top are touch pads, and stay under the mask. Nothing may stand proud of the top.

Assembly: {len(lists.fitted(design))} parts, all on the bottom.
The LEDs are reverse-mounted: each shines through its window, towards the top. The notched leg is ground,
and goes to the printed corner mark.
PLEASE BAKE THE LEDs before reflow: their moisture sensitivity level is 5a.
PLEASE SEND 20 SPARE LEDs, loose, with the boards. They are not counted in parts.csv.
J1 is surface-mounted but for its four shell tabs, which are pasted, and must not reach the top.
The sockets and headers have a land on both sides of each pin. Only one of the two gets a tail.

Please check the turn of every kind of part. The placement file suits JLCPCB's drawings, so for these
it differs from the KiCad footprints:
{_store_changes(design)}
Pin 1 of these must lie here, and D101 stands for all the LEDs:
{first_pins}

Not in the lists, since the owner plugs them in: a Raspberry Pi Pico with its pins, and three 2.54 mm shunts.

Design {digest}, plotted by KiCad {version}.
"""


def _store_changes(design: Design) -> str:
    lines = []
    for component in lists.fitted(design):
        name, part = component.reference, component.part
        if part.listing.turn:
            lines.append(f"  {name:5} has {part.listing.turn} degrees added")
        if any(part.listing.origin):
            lines.append(
                f"  {name:5} has its body's middle at {', '.join(lists.ordered_place(component.at))}"
            )
    return "\n".join(lines)


def _size(design: Design) -> str:
    xs, ys = zip(*fit.outline(design.layout), strict=True)
    return f"{max(xs) - min(xs):g} x {max(ys) - min(ys):g} mm"


def _index(design: Design) -> str:
    return f"""{HEADING}{plain(design.layout.name)}

**{UNBUILT}.** Every figure here is worked out from the copper, and none is measured.
`sungkaan pcb` writes this folder, and the project's `hardware/pcb.md` is the guide.

| File | Holds |
| --- | --- |
| [order.zip](order.zip) | For a board house: Gerber and drill files, parts list, placement file and notes |
| [back.svg](back.svg) | The back of the board, with the marks that show which way round parts go |
| [schematic.pdf](schematic.pdf) | The schematic |
| `kicad/` | The KiCad project, wherever the command has been run |

The board is {_size(design)}, with {len(lists.fitted(design))} parts."""


def _parts(design: Design) -> str:
    rows = []
    for group in by_part(lists.fitted(design)):
        part, names = group[0].part, [component.reference for component in group]
        where = ", ".join(names if len(names) < 8 else [*names[:6], "...", names[-1]])
        rows.append((len(group), part.name, where, f"{part.listing.maker} {part.listing.number}", part.notes))
    return (
        "## Parts\n\n"
        + _PLUGGED_IN
        + markdown_table(("Quantity", "Part", "References", "Maker's number", "Substitute"), rows)
    )


def _pads(design: Design) -> str:
    rows = []
    for pad in design.layout.pads:
        copper = estimates.copper_pf(design, pad)
        whole = " to ".join(f"{copper + pin:.0f}" for pin in estimates.PIN_PF)
        trace = f"{estimates.trace_mm(design, pad):.0f}"
        rows.append((pad.name, f"{pad.sensor.name} {pad.channel}", trace, f"{copper:.1f}", whole))
    (least, most), (low_pin, high_pin) = estimates.TESTED_PF, estimates.PIN_PF
    return f"""## Pads

The firmware is tested from {least} to {most} pF. Each pad is taken as a disc in a ground plane, and its trace
as a microstrip. The sensor's pin adds at most {high_pin:g} pF, by its data sheet. The low figure assumes
{low_pin:g} pF, for which there is no source. Ground pours keep {PAD_GAP_MM} mm from a pad's edge, and
LED data {min(estimates.data_gaps_mm(design)):.1f} mm.

{markdown_table(("Pad", "Channel", "Trace (mm)", "Copper (pF)", "With the pin (pF)"), rows)}"""


def _power(design: Design) -> str:
    drops = []
    for name, supply, budget_ma in (("The Pico's USB", "usb", USB_MA), ("A supply at J1", "5v", MOST_MA)):
        drop = estimates.drop(design, supply, budget_ma)
        volts = (drop.fuse, drop.switch, drop.copper, drop.left_v)
        drops.append((name, budget_ma, *(f"{value:.2f}" for value in volts)))
    widths = [(*track, f"{estimates.rated_ma(track[1]):.0f}") for track in _TRACKS]
    rail_uf, dark_ma = estimates.rail_farads(design) * 1e6, design.layout.leds * DARK_LED_MA
    return f"""## Power

The drops take {estimates.LOWEST_SOURCE_V} V at the board's socket, each part at its highest resistance, and
all of the LEDs' current at the farthest LED. An LED needs {estimates.LEAST_LED_V} V.

{markdown_table(("Source", "Budget (mA)", "Fuse (V)", "Switch and JP1 (V)", "Copper (V)", "Left (V)"), drops)}

{markdown_table(("Track", "Width (mm)", "Carries at most (mA)", "Warms by 10 K at (mA, IPC-2221)"), widths)}

The switch raises the LEDs' rail in {estimates.rise_ms(design):.0f} ms. Charging its {rail_uf:.0f} uF takes
{estimates.inrush_ma(design):.0f} mA, on top of the {dark_ma} mA of the dark LEDs."""
