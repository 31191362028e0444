"""Lays a circuit on a solderless breadboard: where each part sits, and every lead that joins them."""

import itertools
import math
from collections import defaultdict
from typing import NamedTuple

from sungkaan_tools.hardware.circuit import Circuit
from sungkaan_tools.hardware.drawing import Point
from sungkaan_tools.hardware.netlist import GROUND, LED_SUPPLY, LOGIC_SUPPLY, Component

# In holes from the middle. The Pico's USB socket is on the left.
ROWS = {row: index - 5.5 + 2 * (row > "e") for index, row in enumerate("abcdefghij")}
RAILS = {"top +": 10.0, "top -": 9.0, "bottom +": -9.0, "bottom -": -10.0}
RAIL_NETS = {"top +": LED_SUPPLY, "top -": GROUND, "bottom +": LOGIC_SUPPLY, "bottom -": GROUND}
SEATS = {"Pico": (1, "cba", "hij"), "U1": (23, "edcba", "fghij")}  # pin 1's column, and each side's rows

_SPARE_COLUMN = 30
_BODY, _REACH = 3, 8  # the least and the most between a part's legs, in holes
_HEAVY = ("J1", "F1", "C1", "Q1", "panel")  # a 5 V supply's current is too much for a breadboard's contacts


class Hole(NamedTuple):
    column: int
    row: str

    def __str__(self) -> str:
        return f"{self.row} rail" if self.row in RAILS else f"{self.row}{self.column}"

    @property
    def at(self) -> Point:
        return self.column, (ROWS | RAILS)[self.row]


_GAP = Hole(21, "a")  # between the Pico and U1, where leads cross from top to bottom


class Lead(NamedTuple):
    """An end that is no hole is a (reference, pin number) of a part that lies off the breadboard."""

    net: str
    start: Hole | tuple[str, str]
    end: Hole | tuple[str, str]
    is_heavy: bool = False


def holes(row: str, columns: int) -> list[Hole]:
    """A rail's holes come in fives."""
    return [Hole(column, row) for column in range(1, columns + 1) if row in ROWS or column % 6 != 1]


class Breadboard:
    def __init__(self, circuit: Circuit) -> None:
        self.circuit = circuit
        self.legs: dict[str, dict[str, Hole]] = {}  # by reference, and then by pin number
        self.leads: list[Lead] = []
        self._free: dict[str, list[Hole]] = defaultdict(list)  # the holes that each net has reached
        strips = itertools.product(("abcde", "fghij"), (*range(_SPARE_COLUMN, 64, 2), *range(31, 64, 2)))
        self._spares = ([Hole(column, row) for row in rows] for rows, column in strips)
        for row, net in RAIL_NETS.items():
            self._annex(net, holes(row, 30))
        components = list(circuit.components.values())
        for component in (component for component in components if component.reference in SEATS):
            self._seat(component)
        for component in (c for c in components if c.part.legs == 2 and c.reference not in _HEAVY):
            self._plant(component)
        loose = [lead for net, pins in circuit.netlist().items() for lead in self._loose_leads(net, pins)]
        loose.sort(key=lambda lead: list(circuit.components).index(str(lead.end[0])))
        self.leads += sorted(loose, key=self.is_for_a_pad)

    @property
    def columns(self) -> int:
        """Of a half-size breadboard if that will do, or else of a full one."""
        ends = [lead.start for lead in self.leads] + [h for legs in self.legs.values() for h in legs.values()]
        return 30 if all(end.column <= 30 for end in ends if isinstance(end, Hole)) else 63

    def is_for_a_pad(self, lead: Lead) -> bool:
        return not isinstance(lead.end, Hole) and self.circuit.components[lead.end[0]].section == "Pads"

    def _take(self, among: list[Hole], near: Hole) -> Hole:
        """The nearest. The other rail's hole beside it is given up too, so that no lead lies over another."""
        hole = min(among, key=lambda hole: math.dist(hole.at, near.at))
        used = [hole, *(Hole(hole.column, hole.row[:-1] + sign) for sign in "+-")]
        for free in self._free.values():
            free[:] = [other for other in free if other not in used]
        return hole

    def _reach(self, net: str, near: Hole) -> Hole:
        """A hole for a lead to end in: on a rail, if the net has one."""
        return self._take([hole for hole in self._free[net] if hole.row in RAILS] or self._free[net], near)

    def _annex(self, net: str, strip: list[Hole]) -> Hole:
        """Joins a strip to the net, by a lead unless the net is new. Gives its last hole."""
        is_crossing = strip[0].row in RAILS or net == LOGIC_SUPPLY
        target = self._reach(net, _GAP if is_crossing else strip[0]) if self._free[net] else None
        self._free[net] += strip
        if target:
            self.leads.append(Lead(net, self._take(strip, target), target))
        return strip[-1]

    def _seat(self, component: Component) -> None:
        """Its pins count anticlockwise from the bottom left."""
        first, bottom, top = SEATS[component.reference]
        legs, count = self.legs.setdefault(component.reference, {}), len(component.part.pins)
        for index, number in enumerate(component.part.pins):
            column, rows = (first + index, bottom) if index < count / 2 else (first + count - 1 - index, top)
            legs[number] = Hole(column, rows[0])
            if net := component.nets.get(number):
                self._annex(net, [Hole(column, row) for row in rows[:0:-1]])

    def _plant(self, component: Component) -> None:
        """Beside the last pin that is on its first net, or on spare strips if its legs would not reach."""
        one, other = component.nets["1"], component.nets["2"]
        for net in (net for net in (one, other) if len(self._free[net]) < 2):  # one must be left, to go on
            self._annex(net, next(self._spares))
        near = self._free[one][-1]
        if min(math.dist(near.at, hole.at) for hole in self._free[other]) > _REACH:
            near = self._annex(one, next(self._spares))
            self._annex(other, next(self._spares))
        first = self._take(self._free[one], near)
        roomy = [hole for hole in self._free[other] if _BODY <= math.dist(hole.at, first.at) <= _REACH]
        self.legs[component.reference] = {"1": first, "2": self._take(roomy or self._free[other], first)}

    def _loose_leads(self, net: str, pins: list[tuple[str, str]]) -> list[Lead]:
        loose = [pin for pin in pins if pin[0] not in self.legs]
        heavy = [pin for pin in loose if pin[0] in _HEAVY and self.circuit.layout.supply != "usb"]
        if len(loose) == len(pins) == 2:
            return [Lead(net, pins[0], pins[1], heavy == pins)]
        leads = [Lead(net, heavy[0], pin, True) for pin in heavy[1:]]
        waiting = [pin for pin in loose if pin not in heavy[1:]]
        while len(self._free[net]) < len(waiting):
            self._annex(net, next(self._spares))
        near = {pin: Hole(16, "j" if pin[0] in _HEAVY else "a") for pin in waiting}
        return leads + [Lead(net, self._reach(net, near[pin]), pin) for pin in waiting]
