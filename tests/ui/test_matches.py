"""A match can be followed from the rings."""

import pytest

from boards import film, game_of, in_menu, restart
from sungkaan.rules import Setup
from sungkaan_sim.player import stones

LAST_STONE = bytes([0, 0, 0, 0, 1, 26, 0, 0, 0, 0, 0, 23])


def after_27_to_23(sit, rounds=3, **settings):
    player = sit(Setup(position=LAST_STONE, match=True, rounds=rounds), **settings)
    player.sow(0, 4)
    return player


def homes(player):
    return [stones(player.look(player.ring(seat, 5))) for seat in range(2)]


def leaders(player):
    return [seat + 1 for seat in range(2) if player.look(player.ring(seat, 0)).count("c") > 2]


def test_a_rounds_result_stays_until_somebody_taps_even_across_a_power_cut(sit):
    player = after_27_to_23(sit)
    player.tap(0)  # meant to skip
    player.device.run(8000)
    restart(player)
    assert (player.sees_round_result(), homes(player), leaders(player)) == (True, [27, 23], [1])
    assert player.look(player.ring(1, 2)).count("r") == 2  # rounds left
    player.device.run(1500)
    player.tap(player.ring(1, 1))
    assert player.read()["houses"] == [[5] * 5, [5, 5, 5, 5, 0]]


def test_a_tap_on_a_home_shows_the_standing_for_a_moment(sit):
    player = after_27_to_23(sit)
    playing = player.wait()
    assert playing["stores"] == [2, 3]
    player.tap(player.ring(1, 5))
    assert homes(player) == [27, 23]
    assert any("c" in frame[player.ring(0, 0)] for frame in film(player, 1000))
    assert player.wait(2000) == playing


def test_two_computers_need_nobody_to_tap(sit):
    player = sit(Setup(position=LAST_STONE, match=True), seats=(1, 1), speed=5)
    player.device.run(9000)
    assert game_of(player).length > 1


@pytest.mark.parametrize("layout", ["oval", "wooden-16"])
@pytest.mark.parametrize("at_the_result", [False, True])
def test_a_match_can_be_stopped_and_scored_and_that_can_be_undone(sit, layout, at_the_result):
    player = after_27_to_23(sit, layout=layout)
    if not at_the_result:
        player.wait()
    player.stop()
    result = player.wait()
    assert (result["stores"], result["winners"]) == ([27, 23], [1])
    player.tap(player.board.undo_pad)
    assert player.wait()["stores"] == [2, 3]


def test_the_last_round_ends_the_match(sit):
    assert after_27_to_23(sit, rounds=1).wait()["winners"] == [1]


@pytest.mark.parametrize(("setting", "rounds"), [(None, 3), (5, 5), (0, None)])
def test_a_match_from_the_menu_has_three_rounds_unless_the_settings_differ(sit, setting, rounds):
    player = sit()
    if setting is not None:
        player.device.app.store.session.settings.rounds = setting
    in_menu(player, match=1, new_game=1)
    assert game_of(player).setup.rounds == rounds


@pytest.mark.parametrize("rounds", [1, 2, 3])
def test_the_rounds_that_are_left_show_even_on_a_full_house(sit, rounds):
    player = sit(Setup(match=True, rounds=rounds))
    player.tap(player.ring(0, 7))
    assert player.look(player.ring(1, 3)).count("r") == rounds
