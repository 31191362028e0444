"""Hints, the preview, the adaptive seat and sound."""

import pytest

from boards import CROSS, film, game_of, in_menu, restart
from sungkaan.rules import Setup
from sungkaan.ui import sounds


def ask(player):
    """Whether the hint was given."""
    player.tap(player.board.hint_pad)
    refused = player.look(player.ring(0, player.setup.holes)) == CROSS
    player.device.run(600)
    return not refused


def test_hints_can_be_turned_off(sit):
    assert not ask(sit(hints=0))


def test_each_player_has_their_own_allowance_of_hints_which_outlasts_undo_and_the_plug(sit):
    player = sit(Setup("kalah"), hints=1)
    assert ask(player) and ask(player)  # the same hint again is free
    player.sow(0, 0)
    assert ask(player)
    player.tap(player.board.undo_pad)
    restart(player)
    assert not ask(player)


@pytest.mark.parametrize("house", [3, 7], ids=["a house", "the home"])
def test_when_both_choose_the_hint_is_for_whoever_touched_their_side_last(sit, house):
    player = sit(Setup(together=True), hints=1)
    player.tap(player.ring(1, house))
    assert player.look(player.ring(1, house)) != CROSS
    ask(player)
    assert player.device.app.describe()["hints_left"] == [1, 0]
    player.tap(player.ring(0, house))
    ask(player)
    assert None not in player.device.app.describe()["hinted"]


def test_following_the_usual_hints_does_not_win_before_the_opponent_moves(sit):
    player = sit(Setup(), speed=5)
    while player.wait()["choosing"] == [1]:
        assert ask(player)
        house = player.device.app.shell.home.adviser.hinted(0)
        player.tap(player.ring(0, house))
        player.tap(player.ring(0, 7))
    assert 0 < player.read()["stores"][0] <= 32


@pytest.mark.parametrize(
    ("preview", "marked"), [("none", set()), ("handful", {(0, 2)}), ("path", {(0, 2), (1, 0), (1, 3)})]
)
def test_the_preview_shows_as_much_as_is_set(sit, preview, marked):
    pits = bytes([0, 1, 3, 0, 0, 1, 2, 1, 1, 0, 1, 1])  # house 2 relays twice, and ends in the opponent's 4
    player = sit(Setup(position=pits), preview=preview)
    player.tap(player.ring(0, 1))
    frames = film(player, 500)
    everywhere = [(seat, house) for seat in range(2) for house in range(6)]
    lit = {pit for pit in everywhere for frame in frames if frame[player.ring(*pit)][10] == "c"}
    assert lit == marked | {(0, 1)}
    assert game_of(player).position.data[:12] == pits


def test_a_seats_sixth_tap_is_the_adaptive_computer_which_plays(sit):
    player = sit(Setup("kalah"), speed=5)
    in_menu(player)
    for _ in range(6):
        player.tap(player.ring(1, 6))
    assert player.look(player.ring(1, 6)) == "v." * 6
    player.tap(player.board.menu_pad)
    player.sow(0, 0)
    player.device.run(4000)
    assert game_of(player).player_of(1) == 1


def notes(*figures):
    return [hertz for figure in figures for hertz in figure[::2] if hertz]


def heard(player):
    return [hertz for _, hertz in player.device.pico.tones if hertz]


def test_each_stone_clicks_and_a_capture_and_a_win_have_their_figures(sit):
    player = sit(Setup("kara", position=bytes([0, 2, 0, 0, 1, 0, 0, 0])))
    player.sow(0, 1, skip=False)
    player.wait()
    player.device.run(1500)
    assert heard(player) == notes(sounds.CLICK, sounds.CLICK, sounds.CAPTURE, sounds.WIN)


def test_the_menu_mutes_it_for_good(sit):
    player = sit(Setup("kalah"))
    in_menu(player, sound=1)
    restart(player)
    player.sow(0, 0, skip=False)
    player.wait()
    assert heard(player) == []
