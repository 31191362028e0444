"""Reads what a layout says about its LEDs: their kind, any panel, and which of them show each pit."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from sungkaan.board import RING_LEDS
from sungkaan.panel import BY_ROWS, NOT_SNAKING
from sungkaan_tools.layout.entry import Entry
from sungkaan_tools.layout.led_kinds import KINDS, LEAST_LIT_BY_CURVE, WS2812B, LedKind
from sungkaan_tools.layout.pads import Pad
from sungkaan_tools.layout.panel import CORNERS, Block, Panel

MOST_LEDS = 1200  # a frame then takes 38 ms, and the pads are read only once a frame
MOST_A_RING = 60
TURN_KEYS = ("first_led_hour", "direction")
KIND_KEYS = ("kind", "dark_ma", "full_ma", "curve", "white")
RING_KEYS = ("per_ring", "count", "ring_mm", *TURN_KEYS)
PIT_KEYS = ("leds", "block", *TURN_KEYS)

_PANEL_KEYS = ("columns", "rows", "first", "lines", "snaking", "pitch_mm", "row_pitch_mm")
_TOO_FEW = f"a pit shows {RING_LEDS} dots, and with fewer LEDs some counts could not be read"

_T = TypeVar("_T")


def led_kind(leds: Entry) -> LedKind:
    kind = KINDS[leds.choice("kind", tuple(KINDS), WS2812B.name)]
    return LedKind(
        kind.name,
        leds.number("dark_ma", 0.01, 5, kind.dark_ma),
        leds.number("full_ma", 1, 100, kind.full_ma),
        leds.choice("curve", tuple(LEAST_LIT_BY_CURVE), kind.curve),
        leds.wholes("white", 3, 64, 255) if "white" in leds else kind.white,
    )


def panel(leds: Entry) -> Panel | None:
    if "panel" not in leds:
        return None
    leds.refuse_any(RING_KEYS, "is for rings, and this layout has a panel")
    entry = Entry("[leds] panel", leds.value("panel"), _PANEL_KEYS)
    wiring = CORNERS[entry.choice("first", tuple(CORNERS), "top left")]
    wiring += BY_ROWS if entry.choice("lines", ("columns", "rows"), "columns") == "rows" else 0
    wiring += 0 if entry.flag("snaking", True) else NOT_SNAKING
    pitch_mm = entry.number("pitch_mm", 2, 100, 10)
    columns, rows = entry.whole("columns", 1, MOST_LEDS), entry.whole("rows", 1, MOST_LEDS)
    return Panel(columns, rows, wiring, pitch_mm, entry.number("row_pitch_mm", 2, 500, pitch_mm))


def per_ring(leds: Entry) -> int:
    if type(count := leds.value("per_ring", RING_LEDS)) is int and count < RING_LEDS:
        leds.refuse(f"per_ring must be {RING_LEDS} or more, not {count}: {_TOO_FEW}")
    return leds.whole("per_ring", RING_LEDS, MOST_A_RING, RING_LEDS)


def lit(pad: Pad, index: int, entry: Entry, leds: Entry, on: Panel | None) -> Pad:
    """The pit that is `index` in the list, with its LEDs."""
    if "leds" in entry:
        entry.refuse_any(("block", *TURN_KEYS), "cannot go with leds, which already gives every dot's place")
        places = entry.wholes("leds", RING_LEDS, 0, MOST_LEDS - 1)
        block = Block.around([on.cell(place) for place in places]) if on else None
        return replace(pad, leds=places, block=block, lists_its_leds=True)
    if on:
        entry.refuse_any(TURN_KEYS, "is for rings, and this layout has a panel")
        block = _block(entry, on)
        return replace(pad, leds=tuple(map(on.place, _twelve_of(block.border()))), block=block)
    entry.refuse_any(("block",), "needs a panel in [leds]")
    hour, direction = _turn(entry, *_turn(leds, 0, "clockwise"))
    size = per_ring(leds)
    places = _twelve_of(range(index * size, (index + 1) * size))
    return replace(pad, leds=places, first_led_hour=hour, clockwise=direction == "clockwise")


def _block(entry: Entry, on: Panel) -> Block:
    block = Block(*entry.wholes("block", 4, 0, MOST_LEDS))
    if block.column + block.columns > on.columns or block.row + block.rows > on.rows:
        entry.refuse(
            f"its block of {block.columns} x {block.rows} at column {block.column}, row {block.row} runs off "
            f"the panel, which has columns 0 to {on.columns - 1} and rows 0 to {on.rows - 1}"
        )
    if (count := len(block.cells()) and len(block.border())) < RING_LEDS:
        entry.refuse(f"its block of {block.columns} x {block.rows} has {count} LEDs at its edge: {_TOO_FEW}")
    return block


def _twelve_of(leds: Sequence[_T]) -> tuple[_T, ...]:
    """The nearest to each hour."""
    return tuple(leds[(hour * len(leds) + RING_LEDS // 2) // RING_LEDS] for hour in range(RING_LEDS))


def _turn(entry: Entry, hour: int, direction: str) -> tuple[int, str]:
    return (
        entry.whole("first_led_hour", 0, RING_LEDS, hour) % RING_LEDS,  # people call the top 12
        entry.choice("direction", ("clockwise", "anticlockwise"), direction),
    )
