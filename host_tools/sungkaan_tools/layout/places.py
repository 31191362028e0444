"""Where a board's LEDs lie, in millimetres from its centre."""

import math

from sungkaan.board import RING_LEDS
from sungkaan_tools.layout.model import Layout, Pad

Point = tuple[float, float]

_LED_CIRCLE = 0.8  # of a ring's outer diameter


def dots_mm(layout: Layout, ring: Pad) -> list[Point]:
    """A pit's twelve, from its zero mark. Without a panel, LEDs that are listed are taken to be a ring."""
    if layout.panel:
        return [layout.panel.centre_mm(*layout.panel.cell(place)) for place in ring.leds]
    if ring.lists_its_leds:
        return [_on_ring(layout, ring, hour / RING_LEDS) for hour in range(RING_LEDS)]
    way = 1 if ring.clockwise else -1
    places = (ring.leds[way * (hour - ring.first_led_hour) % RING_LEDS] for hour in range(RING_LEDS))
    return [_led_mm(layout, ring, place) for place in places]


def unused_mm(layout: Layout) -> list[Point]:
    """The LEDs that no pit names, but for those in gaps, whose places the layout does not give."""
    named = {place for ring in layout.rings for place in ring.leds}
    if panel := layout.panel:
        return [panel.centre_mm(*panel.cell(place)) for place in range(panel.leds) if place not in named]
    return [
        _led_mm(layout, ring, place)
        for ring in layout.rings
        for place in range(ring.leds[0], ring.leds[0] + layout.per_ring)
        if place not in named and not ring.lists_its_leds
    ]


def spacing_mm(layout: Layout) -> float:
    """From one LED to the next."""
    if layout.panel:
        return min(layout.panel.pitch_mm, layout.panel.row_pitch_mm)
    return math.pi * _LED_CIRCLE * layout.ring_mm / layout.per_ring


def zero_mark_mm(layout: Layout, ring: Pad) -> tuple[Point, Point]:
    """The tip and the tail of a pointer to the first dot: inside the pit, if that has room."""
    x_mm, y_mm = dots_mm(layout, ring)[0]
    is_narrow = ring.block and min(ring.block.columns, ring.block.rows) <= 2
    tip, tail = (0.62, 0.97) if is_narrow else (-0.4, -0.72)
    return (x_mm, y_mm + tip * spacing_mm(layout)), (x_mm, y_mm + tail * spacing_mm(layout))


def _led_mm(layout: Layout, ring: Pad, place: int) -> Point:
    turns = (place - ring.leds[0]) / layout.per_ring
    return _on_ring(layout, ring, ring.first_led_hour / RING_LEDS + (turns if ring.clockwise else -turns))


def _on_ring(layout: Layout, ring: Pad, turns: float) -> Point:
    radius_mm, angle = _LED_CIRCLE * layout.ring_mm / 2, math.tau * turns
    return ring.x_mm + radius_mm * math.sin(angle), ring.y_mm + radius_mm * math.cos(angle)
