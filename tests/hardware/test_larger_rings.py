"""Rings of more than twelve LEDs, and pits that list their own."""

import itertools
import math

import pytest

from layout_samples import edited
from sungkaan_tools.hardware import parts, remarks
from sungkaan_tools.hardware.drawing import Circle, Path, degrees_to
from sungkaan_tools.hardware.exploded import exploded
from sungkaan_tools.hardware.marks import pit_marks
from sungkaan_tools.hardware.plan import make_plan
from sungkaan_tools.hardware.plates import Plates
from sungkaan_tools.layout import load_layout

SUPPLY = ('"usb"\nbudget_ma = 500', '"5v"\nbudget_ma = 2000')


@pytest.fixture(scope="module", params=[(16, 44.5, 9.95), (24, 65.5, 16.95)], ids=["16", "24"])
def larger(request, tmp_path_factory):
    leds, ring_mm, adafruit_usd = request.param
    path = tmp_path_factory.mktemp("rings") / "larger.toml"
    source = load_layout("round-2", ring_mm).source.replace(*SUPPLY)
    path.write_text(source.replace("[leds]", f"[leds]\nper_ring = {leds}"), "utf-8")
    return make_plan(load_layout(str(path))), leds, adafruit_usd


def off_an_led(degrees, leds):
    return abs(math.remainder(degrees - 90, 360 / leds))


def test_no_feed_serves_more_than_150_leds(larger):
    plan, leds, _ = larger
    fed = [plan.layout.rings.index(ring) for ring in plan.fed_rings()]
    assert fed == {16: [0], 24: [0, 6]}[leds]
    assert all((end - start) * leds <= 150 for start, end in itertools.pairwise([*fed, 8]))


def test_the_bridges_and_the_dial_lie_at_leds(larger):
    plan, leds, _ = larger
    ring = plan.layout.rings[0]
    slots = [shape for shape in Plates(plan, 0).seat(ring) if isinstance(shape, Path)]
    for slot, following in itertools.pairwise([*slots, slots[0]]):
        middle = [(a + b) / 2 for a, b in zip(slot.points[1], following.points[0], strict=True)]
        assert off_an_led(degrees_to((0, 0), middle), leds) < 0.01
    ticks = [mark for mark in pit_marks(plan.layout, ring) if isinstance(mark, Path)]
    middles = [[sum(axis) for axis in zip(*tick.points, strict=True)] for tick in ticks]
    assert [off_an_led(degrees_to((0, 0), middle), leds) < 0.01 for middle in middles] == [True] * 12


@pytest.mark.slow
def test_the_parts_and_the_picture_have_every_led(larger):
    plan, leds, adafruit_usd = larger
    page = parts.parts_page(plan).decode()
    assert (
        f"| Ring of {leds} WS2812B LEDs, {plan.layout.ring_mm} mm across | 10 | each | {leds / 8:.2f} |"
        in page
    )
    assert f"| {8 * leds} dark LEDs" in page
    total_usd = float(parts.parts_csv(plan).decode().splitlines()[-1].split(",")[-3])
    assert f"or {total_usd + 10 * (adafruit_usd - leds / 8):.0f} USD with Adafruit's" in page
    assert sum(isinstance(shape, Circle) for shape in exploded(plan).shapes) == 8 * leds


@pytest.mark.slow
def test_a_pit_that_lists_its_leds_is_wired_where_they_are_in_the_chain(tmp_path):
    moved = ('{ name = "near 1",', f'{{ name = "near 1", leds = {[*range(260, 272)]},')
    layout = load_layout(edited(tmp_path, moved))
    plan = make_plan(layout)
    assert [plan.circuit.components[f"ring {n}"].part.value for n in (1, 21)] == ["near 2", "near 1"]
    assert b"in the chain but on no ring | 20 |" in parts.parts_page(plan)
    assert "lists its own LEDs" in remarks(layout)[0]
