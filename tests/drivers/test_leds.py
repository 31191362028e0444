import itertools
import random
import sys

import pytest

from boards import layout_table, lit_chain
from simulator_process import running_simulator
from sungkaan_sim.led_chain import LedChainModel
from sungkaan_sim.pico import HardwareMisuse
from sungkaan_sim.rig import Rig
from sungkaan_sim.wiring import ring_colours
from sungkaan_tools.simulator.strip import Strip
from sungkaan_tools.support.errors import BadInput

ORDERS = ["".join(order) for order in itertools.permutations("RGB")]
ORDERS += [order + "W" for order in ORDERS]
LEDS = 252


def wired(**changes):
    return layout_table("oval") | changes


def random_picture(seed, brightest=255):
    rng = random.Random(seed)
    levels = [0, *range(3, max(3, brightest) + 1)]
    return bytearray(rng.randbytes(LEDS)), bytearray(rng.choices(levels, k=768))


@pytest.fixture
def adafruit(monkeypatch):
    """Adafruit's driver, and the frames that it would have sent."""
    monkeypatch.setenv("BLINKA_OS_AGNOSTIC", "1")
    import neopixel

    sent = []
    monkeypatch.setattr(neopixel, "neopixel_write", lambda pin, frame: sent.append(bytes(frame)))
    return neopixel, sent


@pytest.mark.parametrize("order", ORDERS)
def test_wire_bytes_equal_adafruits(order, adafruit):
    neopixel, sent = adafruit
    pixels, palette = random_picture(order)
    reference = neopixel.NeoPixel(sys.modules["board"].NEOPIXEL, LEDS, pixel_order=order, auto_write=False)
    for led, ink in enumerate(pixels):
        reference[led] = (*palette[3 * ink : 3 * ink + 3], 0)[: len(order)]
    reference.show()
    _, show = lit_chain(wired(led_order=order, budget_ma=20_000))
    assert show(pixels, palette) == sent[-1]


@pytest.mark.parametrize("order", ["GRB", "BRG", "GRBW"])
def test_a_strip_gets_the_simulators_bytes_and_is_left_dark(order, adafruit):
    rig = Rig(wired(led_order=order))
    rig.run(300)
    strip = Strip("neopixel", rig.board)
    strip.show(rig.frame())
    strip.close()
    assert any(rig.frame())
    assert adafruit[1][-2:] == [rig.frame(), bytes(len(rig.frame()))]


def test_a_strip_on_a_pin_that_the_host_lacks(adafruit):
    with pytest.raises(BadInput, match="no pin 'D999'"):
        Strip("D999", Rig(wired()).board)


def test_the_simulator_starts_with_a_strip(monkeypatch):
    monkeypatch.setenv("BLINKA_OS_AGNOSTIC", "1")
    with running_simulator("--strip", "NEOPIXEL") as address:
        assert address.startswith("http://127.0.0.1:")


@pytest.mark.parametrize(("turn", "led_at_one_oclock"), [(0, 1), (1, 0), (5, 8), (12, 11), (15, 2)])
def test_each_ring_follows_its_own_first_led_and_direction(turn, led_at_one_oclock):
    rig, show = lit_chain(wired(ring_turns=bytes([0, turn] + [0] * 19)))
    pixels = bytearray(LEDS)
    pixels[12 + 1] = 1
    frame = show(pixels, bytearray([0, 0, 0, 9, 9, 9]))
    assert frame.index(9) // 3 == 12 + led_at_one_oclock
    assert ring_colours(rig.board, frame, 1)[1] == (9, 9, 9)


@pytest.mark.parametrize("brightest", [1, 8, 40, 255])
def test_the_limiter_holds_the_budget_and_puts_no_light_out(brightest):
    rig, limited = lit_chain(wired())
    for seed in range(20):
        picture = random_picture(seed, brightest)
        frame = limited(*picture)
        wanted = lit_chain(wired(budget_ma=20_000))[1](*picture)
        assert [level > 0 for level in frame] == [level > 0 for level in wanted]
        assert 50 + LEDS + sum(frame) * 20 / 255 <= 500
        if 50 + LEDS + sum(wanted) * 20 / 255 <= 499:
            assert frame == wanted
        else:
            assert rig.chain.current_ma > 440


def test_the_model_objects_to_a_frame_over_budget():
    rig = Rig(wired(budget_ma=20_000), built={"budget_ma": 310})
    with pytest.raises(HardwareMisuse, match="budget of 310"):
        rig.run(300)


def test_two_frames_at_once_wait_for_the_latch():
    rig, _ = lit_chain(wired())
    rig.app.leds.show(*random_picture(1))
    started_us = rig.pico.now_us
    rig.app.leds.show(*random_picture(2))
    assert rig.pico.now_us - started_us >= LEDS * 30 + 280
    assert rig.chain.frames == 1


def test_twenty_interruptions_leak_nothing_and_leave_the_leds_dark():
    rig = Rig(wired())
    for attempt in range(20):
        rig.run(140 + attempt)
        assert any(rig.frame())
        rig.interrupt()
        assert not (
            rig.pico.dma_channels or rig.pico.running_machines or rig.pico.programs or any(rig.frame())
        )
        rig.start_firmware()


def test_no_palette_makes_the_driver_send_a_colour_at_1_or_2():
    _, show = lit_chain(wired(budget_ma=20_000))
    assert set(show(bytearray(LEDS), bytearray([1, 2, 4]))) == {3, 4}


@pytest.mark.parametrize("level", [1, 2])
def test_the_model_objects_to_a_colour_at_1_or_2(level):
    with pytest.raises(HardwareMisuse, match="at 1 or 2"):
        LedChainModel(1, 3, 500).begin_frame(bytearray([9, level, 0]), 3, 0)


def test_a_budget_that_leaves_nothing_for_light_gives_none():
    _, show = lit_chain(wired(budget_ma=310))
    assert not any(show(*random_picture(0)))
