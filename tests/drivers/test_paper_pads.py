"""Copper that is bare or under paper, where a finger adds up to a hundred times more than through acrylic."""

import os

import pytest

from boards import layout_table
from chains import STARTER
from portable.pads import PadBench
from sungkaan_sim.wiring import PALM_FF, PAPER_HOVER_FF

SEEDS = range(10 if os.environ.get("SUNGKAAN_REQUIRE_ALL") else 1)
PAPER = layout_table(STARTER)
FINGERS_FF = (1000, 2000, 5000, 10_000, 30_000, 100_000)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("sizes", [(12_000, 45_000), (43_000, 45_000)])
def test_a_hover_never_taps_and_one_to_a_hundred_picofarads_always_do(sizes, seed):
    bench = PadBench(PAPER, pad_ff=sizes, noise_counts=1, travel_ms=15 + 25 * (seed % 3), seed=seed)
    for pad in range(19):
        for finger_ff in FINGERS_FF[(pad + seed) % 2 :: 2]:
            assert bench.taps_from(pad, finger_ff, PAPER_HOVER_FF, 1000) == 2, (pad, finger_ff)
            assert bench.taps_from(pad, PAPER_HOVER_FF, PAPER_HOVER_FF) == 0
    assert (bench.presses, bench.refusals) == (19 * 6, 0)


def test_thresholds_for_acrylic_would_take_that_hover_for_a_tap():
    assert PadBench(PAPER | {"touch_percent": 100}).taps_from(0, PAPER_HOVER_FF) == 1


def test_a_palm_over_the_pads_beside_a_heavy_finger_is_no_touch():
    bench = PadBench(PAPER, noise_counts=1)
    for pad in range(19):
        bench.pads.shade(pad, PALM_FF)
    assert [bench.taps_from(pad, 100_000) for pad in range(19)] == [1] * 19


@pytest.mark.parametrize("finger_ff", [5000, 20_000, 100_000])
def test_a_heavy_finger_neither_lets_go_by_itself_nor_passes_for_noise(finger_ff):
    bench = PadBench(PAPER)
    for _ in range(3):
        bench.pads.press(0, finger_ff)
        bench.run(4000)
        assert bench.touches.fingers[0] == 0
        assert bench.taps_from(0) == 1
    assert (bench.taps_from(0, 1000), bench.presses) == (1, 4)


def test_the_chip_would_let_go_of_a_heavy_finger_with_its_usual_lower_limit():
    bench = PadBench(PAPER)
    bench.pads.locate(0)[0].registers[0x7E] = 131
    bench.pads.press(0, 100_000)
    bench.run(1000)
    assert bench.taps[0] > 0


@pytest.mark.parametrize("finger_ff", [2000, 10_000, 100_000])
@pytest.mark.parametrize("at_power_on", [True, False])
def test_a_pad_recovers_from_a_hand_that_lay_on_it(finger_ff, at_power_on):
    def lie(pads):
        sensor, channel = pads.locate(0)
        sensor.move_finger(channel, finger_ff * at_power_on, 0)

    bench = PadBench(PAPER, prepare=lie)
    bench.pads.press(0, finger_ff)
    bench.run(15_000)
    bench.pads.press(0, 0)
    bench.run(3000 if at_power_on else 800)
    assert (bench.taps_from(0, PAPER_HOVER_FF), bench.taps_from(0, 1000), sum(bench.taps)) == (0, 1, 1)


def test_a_lead_that_has_moved_is_soon_taken_for_untouched():
    bench = PadBench(PAPER)
    sensor, channel = bench.pads.locate(0)
    sensor.pad_ff[channel] += 2000
    bench.run(9000)
    assert (bench.taps_from(0, 1000), sum(bench.taps)) == (1, 1)
