"""Where the menu, the computer, hints and lessons meet, nothing is lost between them."""

import pytest

from boards import game_of, in_menu, record_of, restart
from sungkaan.rules import Setup
from sungkaan.rules import position as p
from sungkaan.screens.menu import Menu
from sungkaan.ui.shell import IDLE_MS


def screen_of(player):
    return player.device.app.shell.screen


def play_a_move(player):
    state = player.wait(20_000)
    who = state["choosing"][0] - 1
    player.sow(who, next(house for house, stones in enumerate(state["houses"][who]) if stones))


def finish_the_round(player):
    while game_of(player).position.data[p.PHASE] != p.ROUND_OVER:
        play_a_move(player)
        player.device.run(300)


@pytest.mark.parametrize(("opening", "seats"), [("turns", (0, 0)), ("together", (0, 1))])
def test_new_game_keeps_the_opening_that_was_set(sit, opening, seats):
    player = sit(Setup(), opening=opening, seats=seats)
    in_menu(player, new_game=2 if game_of(player).length else 1)
    if screen_of(player).name == "menu":
        player.tap_item("new game")
    restart(player)
    assert screen_of(player).settings.opening == opening


def test_a_game_that_no_person_has_touched_does_not_displace_the_real_one(sit):
    player = sit(Setup())
    for _ in range(4):
        play_a_move(player)
    real = record_of(player)
    in_menu(player)
    player.tap(player.ring(1, 7))
    player.tap_item("new game", 2)
    player.device.run(3000)  # the computer lifts its first house
    in_menu(player, new_game=2)
    player.device.run(3000)
    seen = []
    for _ in range(4):
        player.tap(player.board.undo_pad)
        seen.append(record_of(player))
    assert real in seen


def test_new_game_on_a_board_that_no_person_has_touched_keeps_the_starter(sit):
    player = sit(Setup("kalah", first=1), seats=(0, 1))
    player.wait()
    while game_of(player).position.turn() != 0 or screen_of(player).is_busy():
        player.device.run(200)
    in_menu(player)
    assert screen_of(player).draft.setup.first == 1


def test_wait_passes_a_round_result_of_a_match_begun_in_the_menu(sit):
    player = sit(Setup(holes=5), speed=5)
    in_menu(player, match=1, new_game=1)
    finish_the_round(player)
    assert player.wait(8000)["choosing"]


def test_a_double_tap_on_a_round_result_does_not_sow(sit):
    player = sit(Setup(holes=5, match=True, rounds=3), speed=5)
    finish_the_round(player)
    screen_of(player).settings.one_tap = True
    player.device.run(2000)
    before = game_of(player).length
    after = game_of(player).position.copy()
    after.step()
    ring = player.ring(after.turn(), next(house for house in range(5) if after.is_legal(house, after.turn())))
    player.tap(ring)
    player.tap(ring)
    assert game_of(player).length == before


def test_a_double_tap_on_undo_brings_the_game_back_whole(sit):
    player = sit(Setup())
    for _ in range(3):
        play_a_move(player)
    in_menu(player, new_game=2)
    for _ in range(2):
        player.device.press(player.board.undo_pad)
        player.device.run(80)
        player.device.release(player.board.undo_pad)
        player.device.run(120)
    player.device.run(500)
    assert game_of(player).length == 3


def test_the_computer_does_not_sow_behind_the_opening_menu(sit, monkeypatch):
    """The chip imports the menu afresh each time. Here that takes 60 ms."""
    player = sit(Setup("kara"), seats=(1, 0))
    made = Menu.__init__
    monkeypatch.setattr(
        Menu, "__init__", lambda *args: (made(*args), player.device.pico.pass_time(60_000))[0]
    )
    play = player.device.app.shell.home
    while play.phase != "showing" or play.phase_ms < 530:
        player.device.run(4)
    in_menu(player, speed=1)
    player.device.run(10_000)
    frozen = not play.is_steady()
    restart(player)
    assert (frozen, screen_of(player).settings.speed) == (False, 4)


def test_lessons_are_offered_until_somebody_has_played(sit):
    player = sit()
    in_menu(player, game=2, new_game=1)
    assert player.device.app.describe()["offers_lessons"]


def test_a_hint_already_paid_for_survives_the_menu(sit):
    player = sit(Setup(), hints=1, hint_level=1)
    player.tap(player.board.hint_pad)
    player.device.run(1000)
    in_menu(player)
    player.tap(player.board.menu_pad)
    player.tap(player.board.hint_pad)
    assert screen_of(player).chosen(0) is not None


def test_thinking_for_three_minutes_keeps_the_puzzle(sit):
    player = sit(Setup(), lessons=1)
    in_menu(player, learn=1)
    player.device.run(1000)
    assert screen_of(player).name == "puzzle"
    player.device.app.shell.update(IDLE_MS)
    player.device.run(500)
    player.tap(player.ring(0, 0))  # wakes it
    assert screen_of(player).name == "puzzle"
