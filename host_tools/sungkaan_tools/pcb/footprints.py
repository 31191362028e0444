"""Land patterns, as KiCad's libraries draw them: seen from the part's side, in mm, with y downwards.

A test compares the standard ones with KiCad's library. A model has compared each with the source that is
named above it, as a GitHub repository and a path in that.
"""

from collections.abc import Iterable

from sungkaan_tools.hardware.drawing import Box, Point
from sungkaan_tools.hardware.fit import HOLE_MM
from sungkaan_tools.hardware.part import Footprint, Land

PITCH_MM = 2.54
LED_WINDOW_MM = (3.8, 3.8)  # its round corners clear the largest body, 3.3 x 2.9, by the cutter's 0.2
LED_WINDOW_CORNER_MM = 0.5  # what a 1 mm cutter leaves


def _around(half_width: float, half_height: float) -> Box:
    return -half_width, -half_height, half_width, half_height


def _two_ends(
    name: str, x: float, size: Point, courtyard: Point, marks: tuple[tuple[Point, ...], ...] = ()
) -> Footprint:
    return Footprint(name, (Land("1", (-x, 0), size), Land("2", (x, 0), size)), _around(*courtyard), marks)


def _sot_23(right_rows: Iterable[float]) -> Footprint:
    places = [(-1.1375, y) for y in (-0.95, 0, 0.95)] + [(1.1375, y) for y in right_rows]
    lands = tuple(Land(str(number), at, (1.325, 0.6)) for number, at in enumerate(places, 1))
    return Footprint(f"SOT-23-{len(lands)}", lands, _around(2.05, 1.7), (((-1.8, -1.6), (0.8, -1.6)),))


def _uqfn_20() -> Footprint:
    lands = []
    for index in range(20):
        side, place = divmod(index, 5)
        length = 0.8 if place in (0, 4) else 0.925  # a corner's two lands would all but touch
        x, y, size = length / 2 - 1.85, 0.4 * (place - 2), (length, 0.2)
        for _ in range(side):
            x, y, size = y, -x, (size[1], size[0])
        lands.append(Land(str(index + 1), (x, y), size))
    mark = ((-2.0, -1.25), (-2.0, -2.0), (-1.25, -2.0))
    return Footprint("UQFN-20_3x3mm_P0.4mm", tuple(lands), _around(2.1, 2.1), (mark,))


def _strip(name: str, numbers: range, tail_mm: float) -> Footprint:
    """A strip's tails point to left and right by turns, and makers differ on which comes first.

    So each pin has a land on both sides, joined under the solder mask, and either kind fits.
    """
    lands = []
    for place, number in enumerate(numbers):
        y = PITCH_MM * (place - (len(numbers) - 1) / 2)
        lands.append(Land(str(number), (0, y), (2.0, 1.0), "covered"))
        lands += [Land(str(number), (x, y), (tail_mm, 1.0)) for x in (-1.65, 1.65)]
    return Footprint(name, tuple(lands), _around(1.9 + tail_mm / 2, PITCH_MM * len(numbers) / 2 + 0.3))


def _usb_c() -> Footprint:
    wide = {"A1": -3.25, "B12": -3.25, "A4": -2.45, "B9": -2.45}
    wide |= {"A9": 2.45, "B4": 2.45, "A12": 3.25, "B1": 3.25}
    narrow = ("B8", "A5", "B7", "A6", "A7", "B6", "A8", "B5")
    lands = [Land(number, (x, -4.045), (0.6, 1.45)) for number, x in wide.items()]
    lands += [Land(number, (place / 2 - 1.75, -4.045), (0.3, 1.45)) for place, number in enumerate(narrow)]
    for side in (-1, 1):
        lands.append(Land("S1", (4.32 * side, -3.13), (1, 2.1), "slot", (0.6, 1.7)))
        lands.append(Land("S1", (4.32 * side, 1.05), (1, 1.6), "slot", (0.6, 1.2)))
        lands.append(Land("", (2.89 * side, -2.6), (0.65, 0.65), "hole", (0.65, 0.65)))
    return Footprint("USB_C_Receptacle_HRO_TYPE-C-31-M-12", tuple(lands), (-5.32, -5.27, 5.32, 4.15))


def electrode(diameter_mm: float) -> Footprint:
    disc = Land("1", (0, 0), (diameter_mm, diameter_mm), "disc")
    return Footprint("Touch_Pad", (disc,), _around(diameter_mm / 2, diameter_mm / 2), on_top=True)


# The middles of these three's lands are within 0.2 mm of sparkfun/SparkFun-Eagle-Libraries and of
# adafruit/Adafruit-Eagle-Library, whose 0402 and 0603 lands are larger.
C_0402 = _two_ends("C_0402_1005Metric", 0.48, (0.56, 0.62), (0.91, 0.46))
C_0805 = _two_ends("C_0805_2012Metric", 0.95, (1.0, 1.45), (1.7, 0.98))
R_0603 = _two_ends("R_0603_1608Metric", 0.825, (0.8, 0.95), (1.48, 0.73))
# Style 1 in the text of Bourns's MF-MSMF sheet, which is F2's: meshsat/meshsat-fieldkit,
# v2/vendor/power/pdftext/bourns-mf-msmf-pptc.layout.txt. It lists F1 only as MF-MSMF200/8X, whose ends lie on
# these lands too. F1's resistance is from an older edition.
FUSE_1812 = _two_ends("Fuse_1812_Bourns_MF-MSMF", 2.1, (1.5, 3.2), (3.1, 1.95))
# Murata's catalogue P37E, page 5: mad73923/wordclock2PCB_mechanics, datasheets/p37e.pdf.
PIEZO = _two_ends("Buzzer_Murata_PKMCS0909E", 4.35, (1.3, 3.4), (5.25, 4.75))
# These cover the lands of Vishay's data sheet (nic/nic-av-switch, datasheets/SS14.pdf), and of JLCPCB's
# drawing of MDD's part (tscircuit/arduino-uno, imports/SS14.tsx).
SMA = _two_ends(
    "D_SMA", 2.0, (2.5, 1.8), (3.5, 1.75), (((2, -1.65), (-3.55, -1.65), (-3.55, 1.65), (2, 1.65)),)
)
# The SN74LV1T34's pins and lands in whowechina/mai_pico, PCB/IO/mai_io.kicad_pcb at commit 328d0b8, and its
# pins in AdrianPietrzak1998/rpm_meter_pcb, rpm_meter.kicad_pcb.
SOT_23_5 = _sot_23((0.95, -0.95))
# TI's SLVSDH0C: chipmc/Particle-Boron-Carrier-v1.4, Datasheets/tps22810.pdf. These lands are 0.3 mm longer at
# the heel, and 0.05 mm shorter at the toe.
SOT_23_6 = _sot_23((0.95, 0, -0.95))
# Freescale's data sheet, revision 4, table 1 and page 23: mcauser/micropython-mpr121, docs/MPR121.pdf.
UQFN_20 = _uqfn_20()
# Within 0.03 mm of whowechina/chu_pico, PCB/main/Type-C.pretty/HRO-TYPE-C-31-M-12.kicad_mod. JLCPCB's drawing
# has the pins within 0.16 mm, and holes up to 0.2 mm wider: eigenlucy/femtofox-mppt,
# elec/footprints/footprints.pretty/USB-C_SMD-TYPE-C-31-M-12.kicad_mod.
USB_C = _usb_c()
# The pins of Raspberry Pi's data sheet, figures 2 to 4: itsmeterada/pico, docs/pico-datasheet.pdf. The lands
# are within 0.02 mm of "SMD Sockets" in mjrgh/PinscapePico,
# ExpansionBoards/DIY-Friendly/MainBoard/deprecated, and of Galm007/KiCad-Pixy-M2,
# Pixy-M2.pretty/ESP32-S3-DevKitC-1_SMD_Sockets.kicad_mod.
PICO_LEFT = _strip("Socket_1x20_SMD_Pins_1-20", range(1, 21), 1.9)
PICO_RIGHT = _strip("Socket_1x20_SMD_Pins_40-21", range(40, 20, -1), 1.9)
# Samtec's TSM sheet, style SV, draws no lands, and tails 0.64 mm wide that reach 2.41 mm:
# andriy-bilynskyy/sdr-trx, datasheets/tsm.pdf.
HEADER_3 = _strip("Header_1x03_SMD", range(1, 4), 2.5)
HOLE = Footprint(
    "Hole_M3", (Land("", (0, 0), (HOLE_MM, HOLE_MM), "hole", (HOLE_MM, HOLE_MM)),), _around(3.5, 3.5)
)
FIDUCIAL = Footprint("Fiducial_1mm", (Land("", (0, 0), (1, 1), "fiducial"),), _around(1.25, 1.25))
# The LED faces into its window, so this is the view of its back. The mark is at ground, the notched leg.
# The lands keep 0.3 mm from the window, for the cutter's tolerance, so 0.74 mm of each leg lies on copper.
# OPSCO's SK6812MINI-E-012, sections 4 to 6: conol-ai/cohdl, lib/led/docs/opsco-sk6812mini-e.pdf.
LED = Footprint(
    "LED_SK6812MINI-E_Reverse",
    (
        Land("1", (-2.775, 0.75), (1.15, 0.82)),
        Land("2", (-2.775, -0.75), (1.15, 0.82)),
        Land("3", (2.775, -0.75), (1.15, 0.82)),
        Land("4", (2.775, 0.75), (1.15, 0.82)),
    ),
    _around(3.65, 2.0),
    marks=(((-3.7, 0.7), (-3.7, 1.5), (-2.9, 1.5)),),
    has_window=True,
)
