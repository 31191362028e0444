"""Parts, and the nets that join their pins. Every list and diagram of a circuit is read from one of these."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from sungkaan_tools.hardware.drawing import Point, offset
from sungkaan_tools.hardware.part import Part
from sungkaan_tools.layout.model import Layout

GROUND = "GND"
LED_SUPPLY = "LED_5V"  # after any switch
LOGIC_SUPPLY = "3V3"


@dataclass(frozen=True)
class Component:
    reference: str
    part: Part
    nets: dict[str, str]  # pin number: net
    section: str = ""  # of a hand-wired build's list and diagram
    option: str = ""  # what it is for, if the board works without it
    at: Point = (0, 0)  # on a circuit board
    turn: float = 0  # degrees anticlockwise

    def net(self, pin: str) -> str:
        return self.nets[self.part.numbers(pin)[0]]

    def pin_name(self, number: str) -> str:
        """Such as "Pico GP22 (pin 29)", "ring 2 OUT" or "JP1 pin 3"."""
        name = self.part.pins[number]
        if name.isdigit():
            return f"{self.reference} pin {name}"
        return f"{self.reference} {name}" + f" (pin {number})" * bool(self.part.sides and number != name)

    def place(self, x_mm: float, y_mm: float) -> Point:
        """Where a point of the footprint lies. Turning the part onto the back sets its y the right way up."""
        return offset(self.at, x_mm, y_mm, self.turn)

    def pin(self, pin: str) -> Point:
        return self.place(*self.part.footprint.land(self.part.numbers(pin)[0]).at)


@dataclass
class Netlist:
    layout: Layout
    components: dict[str, Component] = field(default_factory=dict)

    def connect(
        self, reference: str, part: Part, nets: dict[str, str], section: str = "", option: str = ""
    ) -> Component:
        """`nets` goes by the pins' names or numbers. A pin that it leaves out is not connected."""
        assert reference not in self.components, reference
        by_number = {number: net for pin, net in nets.items() for number in part.numbers(pin)}
        self.components[reference] = Component(reference, part, by_number, section, option)
        return self.components[reference]

    def netlist(self) -> dict[str, list[tuple[str, str]]]:
        """Each net's (reference, pin number) pairs, in the order in which they were connected."""
        nets = defaultdict(list)
        for component in self.components.values():
            for number, net in component.nets.items():
                nets[net].append((component.reference, number))
        return dict(nets)

    def pin_name(self, reference: str, number: str) -> str:
        return self.components[reference].pin_name(number)


def by_part(components: Iterable[Component]) -> list[list[Component]]:
    """Those that share a line of a parts list."""
    groups = defaultdict(list)
    for component in components:
        groups[component.option, component.part.name].append(component)
    return list(groups.values())


def ends(first: str, second: str) -> dict[str, str]:
    """The nets of a part with two pins."""
    return {"1": first, "2": second}


def pico_nets(layout: Layout) -> dict[str, str]:
    """The net of each GPIO that the firmware uses, by the pin's name."""
    gpios = {
        layout.led_pin: "LED_DATA",
        layout.led_switch_pin: "LED_ON",
        layout.piezo_pin: "SOUND",
        layout.safe_mode_pin: "SAFE_MODE",
        layout.self_test_pin: "SELF_TEST",
    }
    for bus in layout.buses:
        which = f"_{bus.i2c}" if layout.buses[1:] else ""
        gpios |= {bus.sda_pin: f"SDA{which}", bus.scl_pin: f"SCL{which}"}
    return {f"GP{gpio}": net for gpio, net in gpios.items() if gpio is not None}
