"""Refuses a layout whose entries are sound one by one but cannot be built or played together."""

import itertools
import math
from collections.abc import Iterable

from sungkaan.ui.menu_map import ITEMS, menu_pads
from sungkaan_tools.layout.chain import MOST_LEDS
from sungkaan_tools.layout.model import SHEET_MARGIN_MM, USB_MA, Layout, Pad
from sungkaan_tools.layout.panel import Panel
from sungkaan_tools.layout.seating import MOST_PLAYERS, rows, with_role
from sungkaan_tools.support.errors import BadInput

# The baffle's windows are wider than the rings, and these leave it some wall.
GAP_MM = 3
EDGE_MM = 3
LEAST_SHEET_MM = 200  # for a board that is cut in pieces
# Adafruit's 12-LED ring is 36.8 mm across and 23.4 mm inside; larger ones have much the same width.
RING_BAND_MM = 6.7


def check(layout: Layout) -> None:
    _check_wiring(layout)  # first, since it also bounds the number of pads
    _check_chain(layout)
    _check_build(layout)
    _check_geometry(layout)
    _check_games(layout)
    _check_power(layout)


def _label(pad: Pad) -> str:
    return f"{'ring' if pad.has_ring else 'pad'} {pad.name!r}"


def _refuse_sharing(claims: Iterable[tuple[str, str]]) -> None:
    owners: dict[str, str] = {}
    for thing, owner in claims:
        if thing in owners:
            raise BadInput(f"{owners[thing]} and {owner} share {thing}")
        owners[thing] = owner


def _check_wiring(layout: Layout) -> None:
    _refuse_sharing((f"I2C {bus.i2c}", f"bus entry {place}") for place, bus in enumerate(layout.buses, 1))
    _refuse_sharing((f"GPIO {gpio}", use) for gpio, use in layout.pin_uses())
    _refuse_sharing((f"address 0x{s.address:X} on I2C {s.i2c}", f"sensor {s.name!r}") for s in layout.sensors)
    _refuse_sharing((f"the name {pad.name!r}", f"pad {place}") for place, pad in enumerate(layout.pads, 1))
    _refuse_sharing((f"channel {p.channel} of sensor {p.sensor.name!r}", _label(p)) for p in layout.pads)
    for sensor in layout.sensors:
        if all(bus.i2c != sensor.i2c for bus in layout.buses):
            raise BadInput(f"sensor {sensor.name!r} is on I2C {sensor.i2c}, which is not in buses")
        if all(pad.sensor != sensor for pad in layout.pads):
            raise BadInput(f"sensor {sensor.name!r} has no pads; give it some or remove it")
    for bus in layout.buses:
        if all(sensor.i2c != bus.i2c for sensor in layout.sensors):
            raise BadInput(f"bus {bus.i2c} has no sensors; give it one or remove it")


def _check_chain(layout: Layout) -> None:
    if layout.leds > MOST_LEDS:
        raise BadInput(f"{layout.leds} LEDs would take too long to send; a chain has at most {MOST_LEDS}")
    for ring in layout.rings:
        if (last := max(ring.leds)) >= layout.leds:
            whole = "panel" if layout.panel else "chain"
            raise BadInput(f"{_label(ring)}: LED {last} is off the {whole}, which has 0 to {layout.leds - 1}")
        if twice := [place for place in ring.leds if ring.leds.count(place) > 1]:
            raise BadInput(f"{_label(ring)}: leds has {twice[0]} more than once")
    _refuse_sharing(
        (f"the LED at column {column}, row {row}", _label(ring))
        for ring in layout.rings
        if ring.block and not ring.lists_its_leds
        for column, row in ring.block.cells()
    )
    _refuse_sharing((f"LED {place}", _label(ring)) for ring in layout.rings for place in ring.leds)


def _check_build(layout: Layout) -> None:
    if layout.panel and layout.build != "cardboard":
        raise BadInput(f'a panel goes with build = "cardboard", not "{layout.build}"')
    if layout.build == "cardboard" and not layout.panel:
        raise BadInput('build = "cardboard" needs a panel in [leds]')
    if layout.build == "pcb" and not layout.has_plain_chain:
        raise BadInput('build = "pcb" has rings of 12 in order: take out per_ring, count and leds')


def _check_panel(layout: Layout, panel: Panel) -> None:
    width_mm, height_mm = panel.size_mm
    if layout.edge_distance_mm(width_mm / 2, height_mm / 2) < 0:
        raise BadInput(f"the {width_mm:g} x {height_mm:g} mm panel does not fit in the outline")
    for pad in layout.pads:
        clear_mm = max(abs(pad.x_mm) - width_mm / 2, abs(pad.y_mm) - height_mm / 2) - layout.pad_mm / 2
        if GAP_MM - clear_mm > 1e-6:
            raise BadInput(
                f"the pad of {_label(pad)} is on the panel or within {GAP_MM} mm of it, where the panel's "
                f"copper would hide a finger; move it {_rounded_up(GAP_MM - clear_mm)} mm outwards"
            )


def _check_geometry(layout: Layout) -> None:
    if layout.sheet_mm and not layout.fits(layout.sheet_mm) and min(layout.sheet_mm) < LEAST_SHEET_MM:
        raise BadInput(
            f"the {layout.width_mm:g} x {layout.height_mm:g} mm outline is off the "
            f"{layout.sheet_mm[0]:g} x {layout.sheet_mm[1]:g} mm sheet, "
            f"which keeps {SHEET_MARGIN_MM} mm all round; to be split over several, it needs "
            f"sheets of at least {LEAST_SHEET_MM} mm each way"
        )
    hole_mm = layout.ring_mm - 2 * RING_BAND_MM
    if layout.panel:
        _check_panel(layout, layout.panel)
    elif layout.pad_mm > hole_mm:
        raise BadInput(
            f"pad_mm {layout.pad_mm:g} would cover the LEDs: these rings leave {hole_mm:g} mm inside"
        )
    for pad in layout.pads:
        short_mm = layout.diameter_mm(pad) / 2 + EDGE_MM - layout.edge_distance_mm(*pad.centre)
        if short_mm > 1e-6:
            raise BadInput(
                f"{_label(pad)} is off the board or within {EDGE_MM} mm of its edge; "
                f"move it {_rounded_up(short_mm)} mm inwards"
            )
    for one, other in itertools.combinations(layout.pads, 2):
        least_mm = (layout.diameter_mm(one) + layout.diameter_mm(other)) / 2 + GAP_MM
        apart_mm = math.dist(one.centre, other.centre)
        if least_mm - apart_mm > 1e-6:
            raise BadInput(
                f"{_label(one)} and {_label(other)} overlap or lie within {GAP_MM} mm: "
                f"their centres are {apart_mm:.1f} mm apart and need {_rounded_up(least_mm)}"
            )


def _rounded_up(length_mm: float) -> float:
    return math.ceil(round(length_mm * 10, 6)) / 10


def _check_games(layout: Layout) -> None:
    houses, homes, stores = (with_role(layout.rings, role) for role in ("house", "home", "store"))
    if len(homes) not in (0, 2):
        raise BadInput(f"a board has two homes or none, not {len(homes)}: {_names(homes)}")
    if len(stores) > MOST_PLAYERS:
        raise BadInput(f"a board has at most {MOST_PLAYERS} stores, not {len(stores)}")
    if not houses or not (homes or (len(stores) >= 2 and len(houses) >= 6)):
        raise BadInput(
            "no game fits: a board needs two homes and two rows of houses, or two stores and six houses"
        )
    if homes:
        if not homes[0].x_mm < houses[0].x_mm <= houses[-1].x_mm < homes[1].x_mm:
            raise BadInput(
                f"the homes {_names(homes)} must lie to the left and to the right of all the houses"
            )
        near, far = rows(layout.rings)
        if len(near) != len(far):
            raise BadInput(
                f"the rows must be equal, but the near one is {_names(near)} and the far one {_names(far)}"
            )
    if ITEMS[-1] not in menu_pads(layout.board()).values():
        raise BadInput(f"{len(houses)} houses are too few to hold the menu for this board's games")


def _names(pads: list[Pad]) -> str:
    return ", ".join(repr(pad.name) for pad in pads) or "empty"


def _check_power(layout: Layout) -> None:
    idle_ma = layout.budget_ma - layout.board().light_ma()
    least_ma = idle_ma + layout.least_light_ma()
    if layout.budget_ma < least_ma:
        advice = ', so it needs supply = "5v"' if layout.supply == "usb" and least_ma > USB_MA else ""
        raise BadInput(
            f"budget_ma {layout.budget_ma} is too low: with its {layout.leds} LEDs dark the board idles at "
            f"{idle_ma} mA, and the faintest picture takes {least_ma} mA{advice}"
        )
    if layout.supply == "usb" and layout.budget_ma > USB_MA:
        raise BadInput(f'budget_ma {layout.budget_ma} is more than the {USB_MA} mA of USB; use supply = "5v"')
