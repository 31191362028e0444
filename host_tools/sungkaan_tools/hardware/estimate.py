"""A build's parts list, hours and power budget, as a page and a spreadsheet. Minutes are guesses."""

import math
from collections import defaultdict
from dataclasses import dataclass, replace

from sungkaan.board import CONTROLLER_MA
from sungkaan_tools.hardware.circuit import Circuit, supply_a
from sungkaan_tools.hardware.netlist import by_part
from sungkaan_tools.hardware.part import Part
from sungkaan_tools.hardware.stack import NOTCH_MM
from sungkaan_tools.hardware.tables import csv_table, markdown_page, markdown_table, plain
from sungkaan_tools.layout.model import Layout

Groups = dict[str, list[Part]]  # optional parts by their purpose, and those that are needed under ""

MINUTES_A_JOINT = 2.5  # to cut, strip, tin, solder and check
MINUTES_A_PIECE = 2  # to fit and glue

_HEADING = ("Part", "Quantity", "Unit", "Each (USD)", "Cost (USD)", "Substitutes and notes")
_SLACK = 1.3  # on lengths of wire and tape


@dataclass(frozen=True)
class Task:
    name: str
    count: int
    minutes_each: float
    is_soldering: bool = False

    @property
    def hours(self) -> float:
        return self.count * self.minutes_each / 60


def circuit_parts(circuit: Circuit) -> Groups:
    """A line for each kind of part in the netlist, and for what plugs into it."""
    groups: Groups = defaultdict(list)
    for first, *others in by_part(each for each in circuit.components.values() if each.part.name):
        marks = [c.reference for c in (first, *others) if c.reference.isalnum() and c.reference.isupper()]
        name = f"{' and '.join(marks)}: {first.part.name}" if marks else first.part.name
        quantity = first.part.quantity + len(others)
        groups[first.option].append(replace(first.part, name=name, quantity=quantity))
    groups[""].append(Part("USB cable, micro-B", 1, 3, f"Short, for data, and under {NOTCH_MM} mm thick"))
    if jack := circuit.components.get("J1"):
        amps = supply_a(circuit.layout)
        name = f"Regulated 5 V supply, {amps:g} A, safety-approved"
        groups[jack.option].append(Part(name, 1, 6 + 2 * amps, "More current is fine. Never above 5.3 V"))
    return groups


def by_the_metre(name: str, run_mm: float, each_usd: float, notes: str) -> Part:
    return Part(name, math.ceil(run_mm * _SLACK / 1000), each_usd, notes, "m")


def copper_tape(run_mm: float, width_mm: float) -> Part:
    name = f"Self-adhesive copper tape, {width_mm:g} mm wide"
    return by_the_metre(name, run_mm, 2, "Slug tape, if it is not lacquered")


def total_usd(parts: list[Part]) -> float:
    return sum(part.cost_usd for part in parts)


@dataclass(frozen=True)
class Estimate:
    layout: Layout
    groups: Groups
    tasks: list[Task]
    remark: str  # follows the total

    def csv(self) -> bytes:
        listed = ((part, purpose) for purpose, parts in sorted(self.groups.items()) for part in parts)
        rows = [(*part.row(), "optional" if purpose else "yes") for part, purpose in listed if part.quantity]
        total = ("Total, without optional parts", "", "", "", f"{total_usd(self.groups['']):.2f}", "", "")
        return csv_table((*_HEADING, "Needed"), [*rows, total])

    def page(self) -> bytes:
        cost = f"**About {total_usd(self.groups['']):.0f} USD**{self.remark} Prices are rough estimates"
        laser = "" if self.layout.panel else " or laser time"
        blocks = [f"# Parts: {plain(self.layout.name)}", f"{cost}, without postage{laser}."]
        for purpose, parts in sorted(self.groups.items()):
            blocks += [f"## {purpose}", f"About {total_usd(parts):.0f} USD more."] if purpose else []
            blocks.append(markdown_table(_HEADING, (part.row() for part in parts if part.quantity)))
        return markdown_page(*blocks, *self._work(), *self._power_budget() * (self.layout.build != "pcb"))

    def _work(self) -> list[str]:
        joints = sum(task.count for task in self.tasks if task.is_soldering)
        soldering = f"{joints} solder joints" if joints else "no soldering"
        rows = [(task.name, task.count, f"{task.minutes_each:g}", f"{task.hours:.1f}") for task in self.tasks]
        return [
            "## Work",
            f"**About {sum(task.hours for task in self.tasks):.2g} hours, with {soldering}.** The counts "
            "come from the drawings and lists, without the optional parts. The minutes are guesses, and "
            "leave out laser cutting and drying.",
            markdown_table(("Task", "Count", "Minutes each", "Hours"), rows),
        ]

    def _power_budget(self) -> list[str]:
        layout, kind = self.layout, self.layout.led_kind
        light_ma, white_ma = layout.board().light_ma(), layout.leds * len(layout.led_order) * kind.full_ma
        source = "a USB port" if layout.supply == "usb" else f"a {supply_a(layout):g} A supply"
        rows = [
            ("Pico and sensors", CONTROLLER_MA),
            (f"{layout.leds} dark LEDs at {kind.dark_ma:g} mA", layout.budget_ma - CONTROLLER_MA - light_ma),
            ("Left for light", light_ma),
            (f"Budget, from {source}", layout.budget_ma),
        ]
        return [
            "## Power budget",
            markdown_table(("Load", "mA"), rows),
            f"These figures come from the firmware's current model ({kind.full_ma:g} mA for one colour of "
            "one LED at full), not from a meter. The firmware dims any frame that would pass the budget. "
            f"Other software will not: full white would draw about {white_ma / 1000:.0f} A, which is what "
            "the fuse is for.",
        ]
