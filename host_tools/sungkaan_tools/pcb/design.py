"""Places and routes the circuit board of a layout."""

from sungkaan_tools.hardware import fit
from sungkaan_tools.layout.model import Layout
from sungkaan_tools.pcb import controller, parts, pours, rings, touch
from sungkaan_tools.pcb.model import Design, Text
from sungkaan_tools.support.errors import BadInput

UNBUILT = "UNBUILT DESIGN: checked by software only"
MOST_MA = 1500  # what the tracks, the switch and the supply's fuse are sized for
FIDUCIALS = {"FID1": (-200.0, -78.0), "FID2": (200.0, -78.0), "FID3": (-200.0, 84.0)}  # for a placing machine


def design_board(layout: Layout) -> Design:
    """The routes are made for the oval's plan. KiCad's check shows whether a changed layout fits them."""
    _check(layout)
    design = Design(layout)
    controller.add_pico(design)
    rings.add_rings(design, controller.add_power(design))
    controller.add_shifter(design)
    controller.add_jumpers_and_piezo(design)
    touch.add_touch(design, controller.add_bus(design))
    for number, hole in enumerate(fit.holes(layout), 1):
        design.add(f"H{number}", parts.HOLE, hole, 0, {})
    for reference, at in FIDUCIALS.items():
        design.add(reference, parts.FIDUCIAL, at, 0, {})
    pours.add_clearings(design)
    pours.add_stitches(design)
    design.texts.append(Text(f"Sungkaan {layout.name}", (135, 104), 3))
    design.texts.append(Text(UNBUILT, (135, 98), 1.5))
    return design


def _check(layout: Layout) -> None:
    needs = {
        'build = "pcb"; start from a copy of oval-pcb': layout.build == "pcb",
        "an outline of 540 x 260 mm with corners of 130": (
            (layout.width_mm, layout.height_mm, layout.corner_mm) == (540, 260, 130)
        ),
        "[leds] switch_pin and [sound] pin": None not in (layout.led_switch_pin, layout.piezo_pin),
        'order = "GRB", as its LEDs have': layout.led_order == "GRB",
        'direction = "anticlockwise" on every ring': not any(ring.clockwise for ring in layout.rings),
        "a ring_mm of 40 or more, for its LEDs to fit": layout.ring_mm >= 40,
        "two MPR121s, at 0x5A and 0x5B on one bus": (
            len(layout.buses) == 1 and sorted(sensor.address for sensor in layout.sensors) == [0x5A, 0x5B]
        ),
        "sensors named by letters and digits": all(
            sensor.name.isascii() and sensor.name.isalnum() for sensor in layout.sensors
        ),
        f"a budget_ma of at most {MOST_MA}": layout.budget_ma <= MOST_MA,
    }
    for need, is_met in needs.items():
        if not is_met:
            raise BadInput(f"layout {layout.name!r} cannot be a circuit board, which needs {need}")
