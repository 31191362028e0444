"""The wiring as lists, to tick off at the bench. `parts` counts the joints from them."""

from collections import defaultdict
from typing import NamedTuple

from sungkaan_tools.hardware.circuit import Circuit
from sungkaan_tools.hardware.plan import Plan
from sungkaan_tools.hardware.tables import csv_table, markdown_page, markdown_table, plain
from sungkaan_tools.hardware.wires import NOISE_GAP_MM

_PAD_HEADING = ("Ring", "Pad", "Role", "Sensor", "I2C", "Address", "Channel", "Wire (mm)")


class Link(NamedTuple):
    """A wire from the source to the first target, and one from each target to the next."""

    net: str
    source: str
    targets: list[str]
    is_optional: bool = False


def links(circuit: Circuit) -> dict[str, list[Link]]:
    """Every wire, by section. Each section's wires start from the net's first pin."""
    nets, sections = circuit.netlist(), defaultdict(list)
    for net, (source, *others) in nets.items():
        targets = defaultdict(list)
        for reference, number in others:
            component = circuit.components[reference]
            targets[component.section, bool(component.option)].append(component.pin_name(number))
        for (section, is_optional), names in targets.items():
            sections[section].append(Link(net, circuit.pin_name(*source), names, is_optional))
    for reference, number in circuit.feeds:
        fed = circuit.components[reference]
        net = fed.nets[number]
        sections[fed.section].append(Link(net, circuit.pin_name(*nets[net][0]), [fed.pin_name(number)]))
    return {component.section: sections[component.section] for component in circuit.components.values()}


def pad_csv(plan: Plan) -> bytes:
    return csv_table(_PAD_HEADING, _pad_rows(plan))


def wiring_page(plan: Plan) -> bytes:
    blocks = [
        f"# Wiring: {plain(plan.layout.name)}",
        "![The circuit](wiring.svg)",
        "![The wires, from below](underside.svg)",
        "Where a row names several pins, go from each to the next. Resistors, fuses, ceramic capacitors "
        "and a piezo fit either way round.",
    ]
    if plan.wires.strays:
        blocks.append(
            f"**The grey wires ({len(plan.wires.strays)}) have no way that keeps the rules.** Lift each on "
            f"{NOISE_GAP_MM} mm of foam where it nears another, or give each sensor the pads nearest to it."
        )
    sections = links(plan.circuit)
    del sections["Pads"]  # they have a fuller table
    for name, found in sections.items():
        rows = [(net + " (optional)" * is_extra, start, ", ".join(to)) for net, start, to, is_extra in found]
        blocks += [f"## {name}", *plan.circuit.notes[name], markdown_table(("Wire", "From", "To"), rows)]
    blocks += ["## Pads", "Rings are numbered along the LED chain. Wire lengths include slack."]
    if any(sensor.inputs for sensor in plan.layout.sensors):
        blocks.append("On an MCP23017, channels 0 to 5 are GPA0 to GPA5, and 6 to 11 are GPB0 to GPB5.")
    return markdown_page(*blocks, markdown_table(_PAD_HEADING, _pad_rows(plan)))


def _pad_rows(plan: Plan) -> list[tuple[object, ...]]:
    rows: list[tuple[object, ...]] = []
    for place, pad in enumerate(plan.layout.pads, 1):
        where = pad.sensor.name, pad.sensor.i2c, f"0x{pad.sensor.address:X}", pad.channel
        rows.append((place if pad.has_ring else "", pad.name, pad.role, *where, plan.pad_wire_mm(pad)))
    return rows
