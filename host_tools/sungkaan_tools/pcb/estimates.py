"""What can be worked out from the copper, in place of measurements on a board."""

import itertools
import math
from dataclasses import dataclass

import networkx
from shapely import MultiLineString
from shapely import Point as Spot

from sungkaan.board import CONTROLLER_MA
from sungkaan_tools.hardware import fit
from sungkaan_tools.hardware.netlist import LED_SUPPLY
from sungkaan_tools.layout.model import Pad
from sungkaan_tools.pcb import parts
from sungkaan_tools.pcb.model import Design, Track, snapped
from sungkaan_tools.pcb.pours import PAD_GAP_MM
from sungkaan_tools.pcb.touch import pad_net

TESTED_PF = (12, 45)  # the pads that the firmware is tested with
# The MPR121's data sheet gives its pin only a maximum (table 5). The lower figure is an assumption.
PIN_PF = (10.0, 15.0)

_VACUUM_PF_MM = 0.008854
_FR4 = 4.5
_ACRYLIC = 3.0
_VIA_PF = 0.3

_COPPER_MM = 0.035
_SQUARE_OHMS = 0.0005  # of that copper, at room temperature
_VIA_OHMS = 0.002
_GROUND_OHMS = 10 * _SQUARE_OHMS  # the pours are some 2 squares long, and 10 allows for their slots
_SWITCH_OHMS = 0.13  # the most in the TPS22810's data sheet (7.5), at any supply and temperature
_SHUNT_OHMS = 0.04  # two contacts
_FUSE_OHMS = {"usb": 0.45, "5v": 0.08}  # R1max in Bourns's data sheet: just after soldering or a trip
_FEEDS = {"usb": ("VBUS", "VBUS_FUSED"), "5v": ("SUPPLY", "SUPPLY_FUSED")}
_FARADS = {parts.C_100N.name: 100e-9, parts.C_10U.name: 10e-6}

LOWEST_SOURCE_V = 4.75
LEAST_LED_V = 3.7


def trace_mm(design: Design, pad: Pad) -> float:
    return sum(track.length_mm for track in design.tracks if track.net == pad_net(pad))


def copper_pf(design: Design, pad: Pad) -> float:
    """The pad and its trace, without the sensor's pin."""
    traces = [track for track in design.tracks if track.net == pad_net(pad)]
    return _disc_pf(design.layout.pad_mm / 2) + _VIA_PF + sum(_trace_pf(track) for track in traces)


def _disc_pf(radius_mm: float) -> float:
    """A disc in a round hole in a ground plane, with the board below it and the cover above.

    Both are thin beside the gap, so they carry about half of the field, and air the rest.
    """
    permittivity = (1 + (_FR4 + _ACRYLIC) / 2) / 2
    middle_mm = radius_mm + PAD_GAP_MM / 2
    return 4 * _VACUUM_PF_MM * permittivity * middle_mm * (math.log(16 * middle_mm / PAD_GAP_MM) - 1)


def _trace_pf(track: Track) -> float:
    """As a narrow microstrip (Hammerstad), and a quarter more for the traces and the pour beside it."""
    ratio = track.width_mm / fit.THICKNESS_MM
    permittivity = (_FR4 + 1) / 2 + (_FR4 - 1) / 2 / math.sqrt(1 + 12 / ratio)
    per_mm = 2 * math.pi * _VACUUM_PF_MM * permittivity / math.log(8 / ratio + ratio / 4)
    return 1.25 * per_mm * track.length_mm


def data_gaps_mm(design: Design) -> list[float]:
    """From each pad's edge to the nearest LED data, seen from above."""
    data = MultiLineString([track.points for track in design.tracks if "DATA" in track.net])
    return [data.distance(Spot(pad.centre)) - design.layout.pad_mm / 2 for pad in design.layout.pads]


def rated_ma(width_mm: float) -> float:
    """The current that warms an outer track by 10 K (IPC-2221)."""
    square_mils = width_mm * _COPPER_MM / 0.0254**2
    return float(48 * 10**0.44 * square_mils**0.725)


def _ohms(length_mm: float, width_mm: float) -> float:
    return _SQUARE_OHMS * length_mm / width_mm


def rail_ohms(design: Design) -> float:
    """From the switch to the LED that is farthest along the copper."""
    copper = networkx.Graph()
    for track in (track for track in design.tracks if track.net == LED_SUPPLY):
        steps = itertools.pairwise(track.points)
        copper.add_weighted_edges_from((a, b, _ohms(math.dist(a, b), track.width_mm)) for a, b in steps)
    switch = snapped(design.components["U2"].pin("VOUT"))
    reached = networkx.single_source_dijkstra_path_length(copper, switch)
    leds = (component for component in design.components.values() if component.part is parts.LED)
    return float(max(reached[snapped(led.pin("VDD"))] for led in leds)) + 2 * _VIA_OHMS / 3


@dataclass(frozen=True)
class Drop:
    """In volts, with all of the LEDs' current drawn at the farthest one, which is worse than any picture."""

    fuse: float
    switch: float  # and JP1
    copper: float

    @property
    def left_v(self) -> float:
        return LOWEST_SOURCE_V - self.fuse - self.switch - self.copper


def drop(design: Design, supply: str, budget_ma: int) -> Drop:
    amps = (budget_ma - CONTROLLER_MA) / 1000
    feeds = (track for track in design.tracks if track.net in (*_FEEDS[supply], "LED_SOURCE"))
    copper = sum(_ohms(track.length_mm, track.width_mm) for track in feeds) + rail_ohms(design) + _GROUND_OHMS
    return Drop(amps * _FUSE_OHMS[supply], amps * (_SWITCH_OHMS + _SHUNT_OHMS), amps * copper)


def rail_farads(design: Design) -> float:
    on_rail = (component for component in design.components.values() if LED_SUPPLY in component.nets.values())
    return sum(_FARADS.get(component.part.name, 0) for component in on_rail)


def rise_ms(design: Design) -> float:
    """To 5 V. The TPS22810 rises at 46.62 V/us divided by the pF on CT (its data sheet, 9.3.4)."""
    return 5 * _FARADS[design.components["C3"].part.name] * 1e12 / 46.62 / 1000


def inrush_ma(design: Design) -> float:
    """What charges the rail's capacitors, on top of what the dark LEDs draw."""
    return rail_farads(design) * 5 / rise_ms(design) * 1e6
