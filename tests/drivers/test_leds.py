import itertools
import random
import sys
import zlib

import pytest

from boards import layout_table, lit_chain
from simulator_process import running_simulator
from sungkaan.ui.canvas import Canvas
from sungkaan_sim.led_chain import LedChainModel
from sungkaan_sim.pico import HardwareMisuse
from sungkaan_sim.rig import Rig
from sungkaan_sim.standins import import_firmware
from sungkaan_sim.standins.machine import Pin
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
    with running_simulator("--layout", "oval-pcb", "--strip", "NEOPIXEL") as address:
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


@pytest.mark.parametrize(
    ("layout", "released"),
    [("oval", 0x5E336847), ("wooden-16", 0x49A0D7F3), ("round-3", 0x4B4C4DB5), ("round-8", 0xCEAB03E4)],
)
def test_a_released_layout_sends_the_bytes_that_it_always_has(layout, released):
    """The checksums are those of commit 1ffcfec."""
    table, rng, checksum = layout_table(layout), random.Random(layout), 0
    rig, show = lit_chain(table | {"ring_turns": bytes(rng.randrange(24) for _ in table["ring_turns"])})
    canvas = Canvas(rig.board)
    for level in range(18):
        canvas.set_light(level % 6)
        canvas.pixels[:] = bytes(rng.randrange(33, 256) * (rng.random() < level / 17) for _ in canvas.pixels)
        checksum = zlib.crc32(show(canvas.pixels, canvas.palette), checksum)
    assert checksum == released


def test_the_circuit_boards_leds_get_more_light_and_keep_the_budget_at_their_worst():
    kinds = (wired(), wired(led_kind=layout_table("oval-pcb")["led_kind"]))
    frames = [
        lit_chain(table)[1](bytearray([1] * 40 + [0] * 212), bytearray([0] * 3 + [255] * 3))
        for table in kinds
    ]
    assert sum(frames[1]) > 1.5 * sum(frames[0])
    assert 470 < 50 + LEDS * 0.8 + sum(frames[1]) * 14.5 / 255 <= 500


def test_the_model_objects_to_a_one_that_is_too_short_for_the_circuit_boards_leds():
    with pytest.raises(HardwareMisuse, match="667 ns is outside 700"):
        LedChainModel(1, 3, 500).set_pulses_ns([333, 917, 667, 583])


def test_the_model_objects_to_a_pulse_that_only_jitter_spoils(monkeypatch):
    monkeypatch.setattr(import_firmware("sungkaan.drivers.ws2812_pio"), "CLOCK_HZ", 15_430_000)  # 583 ns
    with pytest.raises(HardwareMisuse, match="576 ns is outside 580"):
        Rig(wired())


@pytest.mark.parametrize(("has_radio", "pin"), [(False, 23), (True, "WL_GPIO1")])
@pytest.mark.parametrize(("layout", "level"), [("oval-pcb", 1), ("oval", 0)])
def test_the_circuit_board_quietens_the_picos_regulator(layout, level, has_radio, pin):
    rig = Rig(layout_table(layout), power=False)
    rig.pico.has_radio = has_radio
    rig.power_on()
    assert Pin(pin).value() == level
