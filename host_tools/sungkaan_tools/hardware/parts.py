"""The parts and the work of a build with a cut case. Prices are rough guesses in US dollars."""

from sungkaan_tools.hardware import connections, estimate
from sungkaan_tools.hardware.case_parts import case_parts
from sungkaan_tools.hardware.catalogue import RING_LED_USD
from sungkaan_tools.hardware.drawing import length_mm
from sungkaan_tools.hardware.estimate import MINUTES_A_JOINT, MINUTES_A_PIECE, Estimate, Task, by_the_metre
from sungkaan_tools.hardware.layers import Cutter, Sheet
from sungkaan_tools.hardware.marks import disc_count
from sungkaan_tools.hardware.part import Part
from sungkaan_tools.hardware.plan import CONTROLLER_MM, Plan
from sungkaan_tools.hardware.walls import Wall

_ADAFRUIT_RING_USD = {12: 8.95, 16: 9.95, 24: 16.95}
_LEAD_MM = 250  # from the controller to the riser: enough to stand the shelf on its edge


def parts_csv(plan: Plan, sheets: list[Sheet] | None = None) -> bytes:
    return _estimate(plan, sheets).csv()


def parts_page(plan: Plan, sheets: list[Sheet] | None = None) -> bytes:
    return _estimate(plan, sheets).page()


def _estimate(plan: Plan, sheets: list[Sheet] | None) -> Estimate:
    layout, case = plan.layout, case_parts(plan, sheets or Cutter(plan, 0).sheets)
    if not plan.build.is_wired:
        remark = " for the case. The circuit board, the Pico and its cable are in the guide, pcb.md."
        return Estimate(layout, {"": case}, _tasks(plan, 0), remark)
    groups, remark = estimate.circuit_parts(plan.circuit), "."
    needed, beyond = groups[""], max(0, layout.leds - len(layout.rings) * layout.per_ring)
    perfboard = f"Perfboard, {CONTROLLER_MM[0]} x {CONTROLLER_MM[1]} mm, and two 20-pin sockets"
    needed += [
        Part("LED of the same kind, in the chain but on no ring", beyond, RING_LED_USD, "Cut from a strip"),
        Part(perfboard, 1, 2, "Stripboard", legs=40),
        estimate.copper_tape(disc_count(layout) * (layout.pad_mm + 5), 25),
        *_wire(plan),
        *case,
    ]
    if dear_usd := _ADAFRUIT_RING_USD.get(layout.per_ring):
        rings = next(part for part in needed if part.name.startswith("Ring of"))
        dear_usd = estimate.total_usd(needed) + rings.quantity * dear_usd - rings.cost_usd
        remark = f", or {dear_usd:.0f} USD with Adafruit's rings."
    return Estimate(layout, groups, _tasks(plan, sum(p.quantity * p.legs for p in needed)), remark)


def _wire(plan: Plan) -> list[Part]:
    layout, wires = plan.layout, plan.wires
    chain_mm = sum(map(length_mm, wires.chain)) + len(layout.rings) * layout.ring_mm  # to reach their joints
    feeds_mm = _LEAD_MM + sum(map(length_mm, wires.feeds.values()))
    buses_mm = len(layout.buses) * _LEAD_MM + sum(map(length_mm, wires.buses.values()))
    strands = {None: 1, "buttons": 2, "ttp223": 3}
    pads_mm = sum(plan.pad_wire_mm(pad) * strands[pad.sensor.inputs] for pad in layout.pads)
    power = f"Power wire, {22 if layout.budget_ma <= 3000 else 20} AWG, half red and half black"
    signal_mm = chain_mm + _LEAD_MM + 4 * buses_mm
    return [
        by_the_metre(power, 2 * (chain_mm + feeds_mm), 0.5, "Thicker"),
        by_the_metre("Signal wire, 26 AWG, several colours", signal_mm, 0.3, "24 to 28 AWG"),
        by_the_metre("Pad wire, 30 AWG", pads_mm, 0.2, "Wire-wrap or enamelled. Not ribbon or shielded"),
    ]


def _tasks(plan: Plan, legs: int) -> list[Task]:
    """`legs` is the number of the parts' own legs that are soldered to the controller."""
    layout, wall = plan.layout, Wall(plan)
    bricks = sum(len(wall.bricks(course)) for course in range(1, plan.build.courses + 1))
    case = [
        Task("Glue a piece of the wall", bricks, MINUTES_A_PIECE),
        Task("Fit a screw, with its nut or foot", len(plan.screws) + len(plan.legs), MINUTES_A_PIECE),
        Task("Fill the cover's engraving with paint", 1, 20),
    ]
    if not plan.build.is_wired:
        return case
    joints = {"the controller's parts": legs}
    for name, links in connections.links(plan.circuit).items():
        joints[name] = 2 * sum(len(link.targets) for link in links if not link.is_optional)
    drilling = [Task("Measure and drill a pit", len(layout.pads), 8)] if layout.build == "wooden" else []
    return [
        *(Task(f"Solder joints: {name}", n, MINUTES_A_JOINT, True) for name, n in joints.items() if n),
        *drilling,
        Task("Glue a ring, and its wires", len(layout.rings), 4),
        Task("Fit a pad, and glue its wire", len(layout.pads), 6),
        *case,
        Task("Flash, try one pit, test and tune", 1, 120),
    ]
