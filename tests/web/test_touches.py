"""Touches over USB, on a board with no sensors."""

import pytest

from boards import CROSS, film, game_of, layout_table
from questions import ask
from sungkaan.rules import Setup
from sungkaan.screens.self_test import HOLD_MS
from sungkaan.usb.fingers import DRIVEN_MS, LETS_GO_MS
from sungkaan_sim.player import Player
from sungkaan_sim.rig import Rig


@pytest.fixture
def bare(sit):
    player = sit(Setup("kalah"))
    player.device.buses[0].devices.clear()
    player.device.run(600)
    assert ask(player.device, "state")["missing_sensors"] == 3
    return player


def say(player, *questions):
    for question in questions:
        assert list(ask(player.device, question)) == ["ms"]


def shows_crosses(player):
    return any(CROSS in frame for frame in film(player, 3100))


def test_taps_play_and_every_screen_obeys_them(bare):
    say(bare, "tap 2", "press 2", "release 2")
    assert bare.wait()["stores"] == [1, 0]
    say(bare, "tap 21")
    assert ask(bare.device, "state")["screen"] == "menu"
    say(bare, "tap 1")
    bare.device.run(100)
    assert ask(bare.device, "state")["menu"]["game"] == "oware"
    say(bare, "tap 21", "tap 22")
    assert bare.wait()["stores"] == [0, 0]


def test_two_presses_at_once_are_a_sleeve_as_two_fingers_are(bare):
    say(bare, "press 0", "press 1", "release 0")
    assert ask(bare.device, "state")["refusal"] == "sleeve"


def test_a_press_that_is_never_released_lets_go_and_makes_no_tap(bare):
    say(bare, "press 0")
    bare.device.run(LETS_GO_MS - 1000)
    say(bare, "press 0")
    bare.device.run(LETS_GO_MS - 1000)
    assert "c" in bare.look(0)
    bare.device.run(1100)
    say(bare, "release 0")
    assert bare.look(0) == "aaaa........" and ask(bare.device, "state")["chosen"] == [None, None]


def test_crosses_stay_away_only_while_it_is_driven(bare):
    assert shows_crosses(bare)
    say(bare, "drive")
    assert not shows_crosses(bare)
    bare.device.run(DRIVEN_MS)
    assert shows_crosses(bare)


def test_a_hold_opens_the_wizard_and_a_pad_follows_its_calibration(tmp_path):
    rig = Rig(layout_table("oval"), str(tmp_path), power=False)
    rig.pico.grounded_pins.add(rig.board.self_test_pin)
    rig.power_on()
    rig.run(500)
    player = Player(rig, rig.board, Setup())
    say(player, "press 0")
    rig.run(HOLD_MS)
    say(player, "release 0", "tap 1", "tap 0", *(f"tap {pad}" for pad in range(2, 24)), "tap 21")
    rig.run(500)
    assert rig.app.board.pad_inputs[:2] == b"\1\0"
    say(player, "tap 0", "tap 0")
    assert game_of(player).house_of(0) == 6


def test_a_tap_wakes_a_board_whose_leds_are_switched_off(sit):
    player = sit(Setup(), "oval-pcb")
    player.device.app.shell.update(1_200_000)
    player.device.run(2000)
    assert ask(player.device, "state")["switched_off"]
    say(player, "tap 0")
    assert player.wait()["choosing"] == [1]


@pytest.mark.parametrize(
    ("question", "error"),
    [
        ("tap 24", "there is no pad 24, only 0 to 23"),
        ("press 99999999999999999999", "there is no pad 99999999999999999999, only 0 to 23"),
        ("tap", "tap takes one whole number, from 0"),
        ("tap -1", "tap takes one whole number, from 0"),
        ("release menu", "release takes one whole number, from 0"),
        ("tap 1 2", "tap takes one whole number, from 0"),
        ("tap \N{SUPERSCRIPT TWO}", "tap takes one whole number, from 0"),
        ("moves x", "moves takes one whole number, from 0"),
        ("state 1", "state takes nothing after it"),
        ("position 1 2", "ask one of: board state changes"),
    ],
)
def test_a_malformed_question_gets_a_plain_error(sit, question, error):
    assert ask(sit().device, question)["error"].startswith(error)
