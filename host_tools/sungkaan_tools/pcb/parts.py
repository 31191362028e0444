"""The parts: who makes each, its land pattern, and what its pins do. One with no maker is only copper."""

from dataclasses import replace

from sungkaan_tools.hardware.catalogue import PICO_SIDES
from sungkaan_tools.hardware.part import Footprint, Listing, Part, numbered
from sungkaan_tools.layout import pico
from sungkaan_tools.pcb import footprints

_ELECTRODES = [f"ELE{channel}" for channel in range(12)]


def _two_ended(name: str, symbol: str, footprint: Footprint, listing: Listing, notes: str) -> Part:
    pins = numbered("K", "A") if symbol == "Schottky" else numbered("1", "2")
    return Part(name, notes=notes, pins=pins, symbol=symbol, footprint=footprint, listing=listing)


def _resistor(value: str, code: str, lcsc: str) -> Part:
    listing = Listing("Uni-Royal", f"0603WAF{code}T5E", lcsc)
    return _two_ended(value, "R", footprints.R_0603, listing, "Any 1% 0603")


def _capacitor(value: str, footprint: Footprint, number: str, lcsc: str) -> Part:
    notes = "Any X5R or X7R for 16 V or more"
    return _two_ended(value, "C", footprint, Listing("Samsung", number, lcsc), notes)


def _fuse(value: str, number: str, lcsc: str) -> Part:
    notes = "Any resettable 1812 that holds as much"
    return _two_ended(value, "Fuse", footprints.FUSE_1812, Listing("Bourns", number, lcsc), notes)


def electrode(diameter_mm: float) -> Part:
    return Part("pad", pins=numbered("1"), symbol="Touch_Pad", footprint=footprints.electrode(diameter_mm))


R_10 = _resistor("10", "100J", "C22859")
R_330 = _resistor("330", "3300", "C23138")
R_1K = _resistor("1k", "1001", "C21190")
R_4K7 = _resistor("4.7k", "4701", "C23162")
R_5K1 = _resistor("5.1k", "5101", "C23186")
R_75K = _resistor("75k", "7502", "C23242")
C_100N = _capacitor("100nF", footprints.C_0402, "CL05B104KO5NNNC", "C1525")
C_10U = _capacitor("10uF", footprints.C_0805, "CL21A106KAYNNNE", "C15850")
USB_FUSE = _fuse("0.75A", "MF-MSMF075-2", "C84140")
SUPPLY_FUSE = _fuse("2A", "MF-MSMF200-2", "C210837")
SCHOTTKY = _two_ended("SS14", "Schottky", footprints.SMA, Listing("MDD", "SS14", "C2480"), "B140")
PIEZO = _two_ended(
    "piezo", "Piezo", footprints.PIEZO, Listing("Murata", "PKMCS0909E4000-R1", "C910763"), "Leave out"
)
HOLE = Part("M3", symbol="Hole", footprint=footprints.HOLE)
FIDUCIAL = Part("mark", symbol="Hole", footprint=footprints.FIDUCIAL)

LED = Part(
    name="SK6812MINI-E",
    sides=("DIN . GND", "DOUT . VDD"),
    footprint=footprints.LED,
    pins=numbered("GND", "DIN", "VDD", "DOUT"),
    listing=Listing("Opsco", "SK6812MINI-E", "C5149201"),
    notes="Not the SK6812MINI, which has no legs",
)
SENSOR = Part(
    name="MPR121",
    sides=("VDD . SCL SDA ADDR IRQ . VREG . . . REXT . . VSS", " . ".join(_ELECTRODES)),
    footprint=footprints.UQFN_20,
    pins=numbered("IRQ", "SCL", "SDA", "ADDR", "VREG", "VSS", "REXT", *_ELECTRODES, "VDD"),
    # The turn of JLCPCB's drawing in dpaola2/Harmony, hardware/mark-8/slab-rev-a/lib/easyeda/lcsc.pretty.
    # matthewlai/JLCKicadTools, jlc_kicad_tools/cpl_rotations_db.csv, agrees.
    listing=Listing("NXP or Resurgent", "MPR121QR2", "C91322", turn=270),
    notes="None",
)
SHIFTER = Part(
    name="SN74LV1T34",
    sides=("A . NC", "Y . VCC GND"),
    footprint=footprints.SOT_23_5,
    pins=numbered("NC", "A", "GND", "Y", "VCC"),
    # The turn is not settled. For SOT-23, bennymeg/Fabrication-Toolkit has this and JLCKicadTools has 270.
    listing=Listing("Texas Instruments", "SN74LV1T34DBVR", "C100024", turn=180),
    notes="MC74VHC1GT50 in SOT-23-5",
)
SWITCH = Part(
    name="TPS22810",
    sides=("VIN . . . . . . EN . GND", "VOUT . QOD . . . . CT"),
    footprint=footprints.SOT_23_6,
    pins=numbered("VIN", "GND", "EN", "CT", "QOD", "VOUT"),
    # The turn in YUAXI/HomeAssistant-PWM-Fan-Controlx4, JLC/PickAndPlace_PCB1_2026_05_14.xlsx.
    listing=Listing("Texas Instruments", "TPS22810DBVR", "C205990", turn=270),
    notes="None: others with these pins need another C3, or have no thermal cut-out",
)
SUPPLY_SOCKET = Part(
    name="USB-C",
    sides=("", "VBUS . . . CC1 . . . CC2 . D+ D- SBU1 SBU2 SHELL GND"),
    footprint=footprints.USB_C,
    pins={
        **dict.fromkeys(("A4", "A9", "B4", "B9"), "VBUS"),
        **dict.fromkeys(("A1", "A12", "B1", "B12"), "GND"),
        **{"A5": "CC1", "B5": "CC2", "S1": "SHELL"},
        **{"A6": "D+", "B6": "D+", "A7": "D-", "B7": "D-", "A8": "SBU1", "B8": "SBU2"},
    },
    # The origin of JLCPCB's drawing, which footprints.py names. An old JLCKicadTools entry turns it by 180.
    listing=Listing("Korean Hroparts", "TYPE-C-31-M-12", "C165948", origin=(0, -1.42)),
    notes="Leave out, to run from the Pico's USB only",
)
JUMPER = Part(
    name="jumper",
    sides=("1 . . . 3", ". . 2"),
    footprint=footprints.HEADER_3,
    pins=numbered("1", "2", "3"),
    listing=Listing("Samtec", "TSM-103-01-L-SV", "C6886650"),
    notes="Any upright surface-mount 1 x 3 header, 2.54 mm",
)
PICO_LEFT = Part(
    name="Pico socket",
    symbol="Pico_1-20",
    sides=(PICO_SIDES[0], ""),
    footprint=footprints.PICO_LEFT,
    pins=numbered(*pico.HEADER[:20]),
    listing=Listing("Harwin", "M20-7862042", "C5379059"),
    notes="Any upright surface-mount 1 x 20 socket, 2.54 mm, with no pegs",
)
PICO_RIGHT = replace(
    PICO_LEFT,
    symbol="Pico_21-40",
    sides=("", PICO_SIDES[1]),
    footprint=footprints.PICO_RIGHT,
    pins=numbered(*pico.HEADER[20:], first=21),
)
