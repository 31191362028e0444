"""One page of a schematic, in steps from its top left corner. Its wires follow from the netlist."""

import itertools
from collections import Counter
from dataclasses import dataclass, field

from sungkaan_tools.hardware.drawing import Point, offset
from sungkaan_tools.hardware.netlist import GROUND, Component, Netlist
from sungkaan_tools.hardware.symbols import DOWN, LEFT, RIGHT, UP, Pin, Symbol, Way, symbol

Places = dict[str, tuple[float, float, int]]  # by reference: x, y and degrees anticlockwise

_LONGEST_WIRE = 24


@dataclass(frozen=True)
class End:
    """A pin on the page."""

    reference: str
    pin: Pin
    net: str
    at: Point
    way: Way

    @property
    def joint(self) -> Point:
        """Where it meets a level wire. An upright pin is a step away."""
        return self.at[0], self.at[1] + self.way[1]

    def faces(self, other: "End") -> bool:
        """Whether a level wire should run from it to the next pin on its right."""
        in_reach = self.joint[1] == other.joint[1] and other.at[0] - self.at[0] <= _LONGEST_WIRE
        is_shared = self.net == other.net and self.net not in ("", GROUND)
        return in_reach and is_shared and self.way != LEFT and other.way != RIGHT


@dataclass(frozen=True)
class Placed:
    component: Component
    symbol: Symbol
    at: Point
    turn: int

    def place(self, point: Point) -> Point:
        x, y = offset(self.at, *point, -self.turn)
        return round(x, 6), round(y, 6)

    def ends(self) -> list[End]:
        found = []
        for pin in (pin for pin in self.symbol.pins if not pin.hidden):
            dx, dy = offset((0, 0), *pin.way, -self.turn)
            reference, net = self.component.reference, self.component.nets.get(pin.number, "")
            found.append(End(reference, pin, net, self.place(pin.at), (round(dx), round(dy))))
        return found

    def captions(self) -> tuple[Point, Point]:
        """The middles of the reference and of the value."""
        first = offset(self.at, *((2.6, -0.45) if self.turn % 180 else self.symbol.caption))
        return first, offset(first, 0, 0.9)


@dataclass(frozen=True)
class Label:
    """Joins all wires of its name. A port joins only its own block's pin."""

    net: str
    at: Point
    way: Way
    is_port: bool = False

    @property
    def is_ground(self) -> bool:
        return self.net == GROUND and self.way == DOWN


@dataclass
class Sheet:
    design: Netlist
    placed: dict[str, Placed] = field(default_factory=dict)
    wires: dict[tuple[Point, Point], str] = field(default_factory=dict)  # each with its net, if known
    labels: list[Label] = field(default_factory=list)
    unused: list[Point] = field(default_factory=list)  # pins that are meant to be unconnected
    notes: list[tuple[str, Point]] = field(default_factory=list)

    def put(self, places: Places) -> None:
        for reference, (x, y, turn) in places.items():
            component = self.design.components[reference]
            self.placed[reference] = Placed(component, symbol(component.part), (x, y), turn)

    def ends(self) -> list[End]:
        return [end for placed in self.placed.values() for end in placed.ends()]

    def wire(self, *points: Point, net: str = "") -> None:
        """It goes across before it goes up or down."""
        for start, end in itertools.pairwise(points):
            corner = (end[0], start[1])
            self.wires |= {(a, b): net for a, b in ((start, corner), (corner, end)) if a != b}

    def label(self, net: str, at: Point, way: Way, is_port: bool = False) -> None:
        """On a wire of one step."""
        self.labels.append(Label(net, offset(at, *way), way, is_port))
        self.wire(at, self.labels[-1].at, net=net)

    def note(self, x: float, y: float, *lines: str) -> None:
        self.notes += [(line, (x, y + 1.2 * row)) for row, line in enumerate(lines)]

    def finish(self) -> None:
        """Joins the pins that face each other along a row, and labels what is joined to others elsewhere."""
        wired, nets = set(itertools.chain.from_iterable(self.wires)), self.design.netlist()
        runs: list[list[End]] = []
        for end in sorted((end for end in self.ends() if end.at not in wired), key=lambda e: e.joint[::-1]):
            if runs and runs[-1][-1].faces(end):
                runs[-1].append(end)
            else:
                runs.append([end])
        for run in runs:
            first, net = run[0], run[0].net
            if not net:
                self.unused.append(first.at)
            elif len(run) == 1:
                self.label(net, first.at, first.way)
            else:
                self._join(run, is_named=len(run) < len(nets[net]))

    def _join(self, run: list[End], is_named: bool) -> None:
        net, stops = run[0].net, [end.joint for end in run]
        for end in run:
            self.wire(end.joint, end.at, net=net)
        if is_named and run[0].way != RIGHT:
            self.label(net, stops[0], LEFT)
        elif is_named and run[-1].way != LEFT:
            self.label(net, stops[-1], RIGHT)
        elif is_named:
            stops.insert(1, ((stops[0][0] + stops[1][0]) / 2, stops[0][1]))
            self.labels.append(Label(net, stops[1], UP))
        self.wire(*stops, net=net)

    def junctions(self) -> dict[Point, str]:
        """Each with its net."""
        meetings = Counter([*itertools.chain.from_iterable(self.wires), *(end.at for end in self.ends())])
        return {at: net for wire, net in self.wires.items() for at in wire if meetings[at] > 2}
