"""A thing to buy: its line in a parts list, its pins, and what a schematic or a circuit board needs of it."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from sungkaan_tools.hardware.drawing import Box, Point


@dataclass(frozen=True)
class Land:
    number: str
    at: Point
    size: Point
    kind: Literal["soldered", "covered", "disc", "slot", "hole", "fiducial"] = "soldered"
    drill: Point | None = None


@dataclass(frozen=True)
class Footprint:
    name: str
    lands: tuple[Land, ...]
    courtyard: Box
    marks: tuple[tuple[Point, ...], ...] = ()  # printed lines, which show which way round the part goes
    has_window: bool = False
    on_top: bool = False

    def land(self, number: str) -> Land:
        return next(land for land in self.lands if land.number == number)


class Listing(NamedTuple):
    """In JLCPCB's store, which places a part by its own drawing of it. These differ even in one package."""

    maker: str = ""
    number: str = ""  # the maker's
    lcsc: str = ""  # the store's
    turn: int = 0  # what turns that drawing onto the footprint, anticlockwise
    origin: Point = (0, 0)  # where that drawing's origin lies in the footprint


NO_FOOTPRINT, NOT_LISTED = Footprint("", (), (0, 0, 0, 0)), Listing()


@dataclass(frozen=True)
class Part:
    name: str
    quantity: int = 1  # of a part in a netlist: one, and any spares
    each_usd: float = 0  # a rough guess
    notes: str = ""  # and substitutes
    unit: str = "each"
    legs: int = 0  # that each has to be soldered by
    pins: dict[str, str] = field(default_factory=dict)  # number: name
    symbol: str = ""
    sides: tuple[str, str] | None = None  # a box's pins, down its left and its right. A dot leaves a gap
    value: str = ""  # what a schematic shows in place of a long name
    footprint: Footprint = NO_FOOTPRINT
    listing: Listing = NOT_LISTED

    @property
    def cost_usd(self) -> float:
        return self.quantity * self.each_usd

    def row(self) -> tuple[object, ...]:
        return self.name, self.quantity, self.unit, f"{self.each_usd:.2f}", f"{self.cost_usd:.2f}", self.notes

    def numbers(self, pin: str) -> list[str]:
        """The pins that have this name, or this number."""
        found = [number for number, name in self.pins.items() if pin in (name, number)]
        if not found:
            raise KeyError(f"{self.name} has no pin {pin}")
        return found


def numbered(*names: str, first: int = 1) -> dict[str, str]:
    return {str(number): name for number, name in enumerate(names, first)}
