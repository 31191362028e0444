"""The parts: who makes each, its land pattern, and what its pins do."""

from dataclasses import dataclass, replace

from sungkaan_tools.layout import pico
from sungkaan_tools.pcb import footprints
from sungkaan_tools.pcb.fit import Point
from sungkaan_tools.pcb.footprints import Footprint


@dataclass(frozen=True)
class Part:
    value: str
    symbol: str
    footprint: Footprint
    pins: dict[str, str]  # number: name
    maker: str = ""
    number: str = ""  # the maker's; what has none is only copper or a hole
    lcsc: str = ""  # the number in JLCPCB's store
    substitute: str = ""
    # JLCPCB places a part by its own drawing of it. These differ by part, even in one package.
    store_turn: int = 0  # what turns that drawing onto the footprint, anticlockwise
    store_origin: Point = (0, 0)  # where that drawing's origin lies in the footprint

    def numbers(self, pin: str) -> list[str]:
        """The pins that have this name, or this number."""
        found = [number for number, name in self.pins.items() if pin in (name, number)]
        if not found:
            raise KeyError(f"{self.value} has no pin {pin}")
        return found


def _numbered(*names: str, first: int = 1) -> dict[str, str]:
    return {str(number): name for number, name in enumerate(names, first)}


_ENDS = _numbered("1", "2")


def _resistor(value: str, code: str, lcsc: str) -> Part:
    return Part(value, "R", footprints.R_0603, _ENDS, "Uni-Royal", f"0603WAF{code}T5E", lcsc, "Any 1% 0603")


def _capacitor(value: str, footprint: Footprint, maker: str, number: str, lcsc: str) -> Part:
    return Part(value, "C", footprint, _ENDS, maker, number, lcsc, "Any X5R or X7R for 16 V or more")


def _fuse(value: str, number: str, lcsc: str) -> Part:
    substitute = "Any resettable 1812 that holds as much"
    return Part(value, "Fuse", footprints.FUSE_1812, _ENDS, "Bourns", number, lcsc, substitute)


def electrode(diameter_mm: float) -> Part:
    return Part("pad", "Touch_Pad", footprints.electrode(diameter_mm), _numbered("1"))


R_10 = _resistor("10", "100J", "C22859")
R_330 = _resistor("330", "3300", "C23138")
R_1K = _resistor("1k", "1001", "C21190")
R_4K7 = _resistor("4.7k", "4701", "C23162")
R_5K1 = _resistor("5.1k", "5101", "C23186")
R_75K = _resistor("75k", "7502", "C23242")
C_100N = _capacitor("100nF", footprints.C_0402, "Samsung", "CL05B104KO5NNNC", "C1525")
C_10U = _capacitor("10uF", footprints.C_0805, "Samsung", "CL21A106KAYNNNE", "C15850")
USB_FUSE = _fuse("0.75A", "MF-MSMF075-2", "C84140")
SUPPLY_FUSE = _fuse("2A", "MF-MSMF200-2", "C210837")
SCHOTTKY = Part("SS14", "Schottky", footprints.SMA, _numbered("K", "A"), "MDD", "SS14", "C2480", "B140")
HOLE = Part("M3", "Hole", footprints.HOLE, {})
FIDUCIAL = Part("mark", "Hole", footprints.FIDUCIAL, {})

LED = Part(
    value="SK6812MINI-E",
    symbol="SK6812MINI-E",
    footprint=footprints.LED,
    pins=_numbered("GND", "DIN", "VDD", "DOUT"),
    maker="Opsco",
    number="SK6812MINI-E",
    lcsc="C5149201",
    substitute="Not the SK6812MINI, which has no legs",
)
SENSOR = Part(
    value="MPR121",
    symbol="MPR121",
    footprint=footprints.UQFN_20,
    pins=_numbered(
        "IRQ", "SCL", "SDA", "ADDR", "VREG", "VSS", "REXT", *(f"ELE{n}" for n in range(12)), "VDD"
    ),
    maker="NXP or Resurgent",
    number="MPR121QR2",
    lcsc="C91322",
    substitute="None",
    store_turn=270,
)
SHIFTER = Part(
    value="SN74LV1T34",
    symbol="SN74LV1T34",
    footprint=footprints.SOT_23_5,
    pins=_numbered("NC", "A", "GND", "Y", "VCC"),
    maker="Texas Instruments",
    number="SN74LV1T34DBVR",
    lcsc="C100024",
    substitute="MC74VHC1GT50 in SOT-23-5",
    store_turn=180,
)
SWITCH = Part(
    value="TPS22810",
    symbol="TPS22810",
    footprint=footprints.SOT_23_6,
    pins=_numbered("VIN", "GND", "EN", "CT", "QOD", "VOUT"),
    maker="Texas Instruments",
    number="TPS22810DBVR",
    lcsc="C205990",
    substitute="None: others with these pins need another C3, or have no thermal cut-out",
    store_turn=270,
)
PIEZO = Part("piezo", "Piezo", footprints.PIEZO, _ENDS, "Murata", "PKMCS0909E4000-R1", "C910763", "Leave out")
SUPPLY_SOCKET = Part(
    value="USB-C",
    symbol="USB-C",
    footprint=footprints.USB_C,
    pins={
        **dict.fromkeys(("A4", "A9", "B4", "B9"), "VBUS"),
        **dict.fromkeys(("A1", "A12", "B1", "B12"), "GND"),
        **{"A5": "CC1", "B5": "CC2", "S1": "SHELL"},
        **{"A6": "D+", "B6": "D+", "A7": "D-", "B7": "D-", "A8": "SBU1", "B8": "SBU2"},
    },
    maker="Korean Hroparts",
    number="TYPE-C-31-M-12",
    lcsc="C165948",
    substitute="Leave out, to run from the Pico's USB only",
    store_origin=(0, -1.42),
)
JUMPER = Part(
    value="jumper",
    symbol="Jumper",
    footprint=footprints.HEADER_3,
    pins=_numbered("1", "2", "3"),
    maker="Samtec",
    number="TSM-103-01-L-SV",
    lcsc="C6886650",
    substitute="Any upright surface-mount 1 x 3 header, 2.54 mm",
)
PICO_LEFT = Part(
    value="Pico socket",
    symbol="Pico_1-20",
    footprint=footprints.PICO_LEFT,
    pins=_numbered(*pico.HEADER[:20]),
    maker="Harwin",
    number="M20-7862042",
    lcsc="C5379059",
    substitute="Any upright surface-mount 1 x 20 socket, 2.54 mm, with no pegs",
)
PICO_RIGHT = replace(
    PICO_LEFT,
    symbol="Pico_21-40",
    footprint=footprints.PICO_RIGHT,
    pins=_numbered(*pico.HEADER[20:], first=21),
)
