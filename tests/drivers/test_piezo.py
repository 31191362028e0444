import pytest

from sungkaan.ui import sounds
from sungkaan_sim.pico import HardwareMisuse, Pico
from sungkaan_sim.standins import import_firmware
from sungkaan_sim.standins.machine import PWM, Pin
from sungkaan_sim.standins.pwm import MOST_TONES

Piezo = import_firmware("sungkaan.drivers.piezo").Piezo
FRAME_MS = 16


@pytest.fixture
def pico():
    Pico.current = Pico()
    return Pico.current


def run(piezo, pico, frames):
    for _ in range(frames):
        before_us = pico.now_us
        piezo.update(FRAME_MS)
        assert pico.now_us == before_us, "a frame was held up"
        pico.pass_time(FRAME_MS * 1000)


def pitches(pico):
    return [hertz for _, hertz in pico.tones]


@pytest.mark.parametrize("figure", [sounds.CLICK, sounds.CAPTURE, sounds.WIN, sounds.REFUSAL])
def test_a_figure_is_played_to_within_a_frame_and_ends_in_silence(pico, figure):
    piezo = Piezo(10)
    piezo.play(figure)
    assert piezo.is_playing()
    run(piezo, pico, 100)
    assert pitches(pico) == [*figure[::2], 0]
    for (start_us, _), (end_us, _), length_ms in zip(pico.tones, pico.tones[1:], figure[1::2], strict=False):
        assert 0 <= (end_us - start_us) // 1000 - length_ms < FRAME_MS
    assert not piezo.is_playing()


def test_a_click_gives_way_to_a_capture_and_a_capture_to_a_win(pico):
    piezo = Piezo(10)
    for figure in (sounds.CLICK, sounds.CAPTURE, sounds.CLICK, sounds.WIN, sounds.CAPTURE):
        piezo.play(figure)
        run(piezo, pico, 1)
    run(piezo, pico, 100)
    assert pitches(pico) == [sounds.CLICK[0], sounds.CAPTURE[0], *sounds.WIN[::2], 0]


def test_clicks_in_every_frame_do_not_run_into_one_tone(pico):
    piezo = Piezo(10)
    for _ in range(6):
        piezo.play(sounds.CLICK)
        run(piezo, pico, 1)
    assert pitches(pico) == [sounds.CLICK[0], 0] * 3


def test_closing_in_mid_note_leaves_it_silent_for_good(pico):
    piezo = Piezo(10)
    piezo.play(sounds.WIN)
    run(piezo, pico, 2)
    piezo.close()
    piezo.play(sounds.WIN)
    run(piezo, pico, 20)
    piezo.close()
    assert pitches(pico) == [sounds.WIN[0], 0]
    assert pico.pin_levels[10] == 0


def test_a_board_without_a_piezo_opens_no_pin(pico):
    piezo = Piezo(None)
    piezo.play(sounds.WIN)
    assert not piezo.is_playing()
    run(piezo, pico, 2)
    piezo.close()
    assert not (pico.tones or pico.opened_pins)


def test_the_stand_in_refuses_what_would_go_wrong_and_keeps_few_tones(pico):
    pwm = PWM(Pin(10), duty_u16=100)
    with pytest.raises(ValueError, match="freq too small"):
        pwm.freq(0)
    with pytest.raises(HardwareMisuse, match="steady voltage"):
        pwm.duty_u16(65535)
    for hertz in range(1000, 1400):
        pwm.freq(hertz)
    assert pitches(pico) == list(range(1400 - MOST_TONES, 1400))
    pwm.deinit()
    with pytest.raises(HardwareMisuse, match="closed"):
        pwm.freq(1000)
