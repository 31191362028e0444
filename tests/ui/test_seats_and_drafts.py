"""Where the menu, the seats, undo and the lessons meet."""

import pytest

from boards import CROSS, game_of, in_menu, item_pad, item_ring, restart
from portable.learner import follow_the_green
from sungkaan.engine.adaptive import Opinion
from sungkaan.engine.thinker import Thinker
from sungkaan.model.settings import ADAPTIVE
from sungkaan.rules import Setup
from sungkaan.screens.menu import TOUCH_TRIAL_MS


def state(player):
    return player.device.app.describe()


def play_until_a_persons_turn(player, moves):
    for _ in range(moves):
        position = game_of(player).position
        player.sow(position.turn(), position.legal_moves()[0])
        while state(player)["choosing"] != [0] or state(player)["thinking"] is not None:
            player.tap(player.ring(0, player.setup.holes)) if state(player)["moving"] else player.device.run(
                100
            )
        player.device.run(700)


@pytest.fixture
def handed_over(sit):
    """In mid-game against the computer, the person gave it their seat too. With the game's length then."""
    player = sit(Setup("oware"), seats=(0, 1), speed=5)
    play_until_a_persons_turn(player, 2)
    length = game_of(player).length
    in_menu(player)
    player.tap(player.ring(0, 6))
    player.tap(player.board.menu_pad)
    player.device.run(4000)
    assert game_of(player).length > length
    return player, length


@pytest.mark.parametrize("power_is_cut", [False, True])
def test_undo_gives_back_a_seat_and_the_game_as_it_was_then(handed_over, power_is_cut):
    player, length = handed_over
    if power_is_cut:
        restart(player)
    player.tap(player.board.undo_pad)
    assert (state(player)["moves"], state(player)["seats"]) == (length, [0, 1])
    player.tap(player.board.undo_pad)
    restart(player)
    assert (state(player)["moves"], state(player)["seats"]) == (length - 2, [0, 1])


def test_a_new_game_warns_whoever_sits_there_now(sit):
    player = sit(Setup("oware"))
    player.sow(0, 0)
    game = game_of(player)
    in_menu(player)
    player.tap(player.ring(0, 6))
    player.tap(player.board.menu_pad)
    in_menu(player, new_game=1)
    assert state(player)["armed"] == "new game" and game_of(player) is game


@pytest.mark.parametrize("power_is_cut", [False, True])
def test_a_game_that_is_brought_back_brings_its_rules(sit, power_is_cut):
    player = sit(Setup())
    player.sow(0, 0)
    in_menu(player, rules=1, new_game=2)
    assert game_of(player).setup.direction == "anticlockwise"
    if power_is_cut:
        restart(player)
    player.tap(player.board.undo_pad)
    in_menu(player)
    assert state(player)["menu"]["rules"] == "usual" and "direction" not in state(player)["game"]["setup"]


@pytest.mark.slow
def test_rules_and_a_match_that_were_chosen_outlast_the_lessons(sit):
    player = sit(Setup(), speed=5)
    in_menu(player, rules=1, match=1, learn=1)
    follow_the_green(player, lambda: state(player)["screen"] != "lesson")
    player.device.run(100)
    player.tap_item("new game")
    assert game_of(player).setup == Setup(match=True, rounds=3, direction="anticlockwise")


@pytest.mark.slow
def test_each_game_has_its_own_lessons(sit):
    player = sit(Setup("kara"), speed=5)
    in_menu(player, learn=1)
    follow_the_green(player, lambda: state(player)["screen"] != "lesson")
    in_menu(player, game=4, learn=1)
    player.device.run(1000)
    assert (state(player)["game"]["title"], state(player)["screen"]) == ("Sungka", "lesson")
    assert player.device.app.store.session.settings.lessons == 0b100


def test_the_menu_opens_on_a_set_position_with_more_stones_than_a_full_board_could_have(sit):
    player = sit(Setup(position=bytes([7] * 7 + [0]) * 2, stones=20, match=True))
    in_menu(player, new_game=1)
    assert game_of(player).setup == Setup(match=True)


def test_lessons_are_offered_until_somebody_has_played_whatever_is_saved(sit):
    player = sit(Setup("kalah"), played=False)
    assert state(player)["offers_lessons"]
    player.sow(0, 0)
    restart(player)
    assert not state(player)["offers_lessons"]


def test_a_menu_that_overtakes_an_undo_offers_only_what_is_left(sit):
    player = sit(Setup("kalah"))
    player.sow(0, 0)
    shell = player.device.app.shell
    for pad in (player.board.undo_pad, player.board.menu_pad):
        shell.pressed(pad)
        shell.tapped(pad, True)
    player.device.run(400)
    player.tap(item_pad(player, "replay"))
    assert (game_of(player).length, item_ring(player, "replay")) == (0, CROSS)


def test_a_touch_setting_that_is_not_confirmed_falls_back_to_where_the_stepping_began(sit):
    player = sit()
    in_menu(player, touch=3)
    assert state(player)["menu"]["touch"] == 1
    player.device.run(TOUCH_TRIAL_MS)
    assert state(player)["menu"]["touch"] == 3


def test_a_seat_for_the_next_game_outlasts_a_step_through_the_game_in_play(sit):
    player = sit(Setup())
    in_menu(player, size=1)
    player.tap(player.ring(1, 7))
    player.tap_item("size")
    assert state(player)["seats"] == [0, 0]
    player.tap_item("size")
    assert state(player)["seats"] == [0, 1] and not any(game_of(player).seats)


def test_stop_is_offered_only_after_a_move(sit):
    player = sit(Setup("kara"))
    in_menu(player)
    assert "stop" not in state(player)["menu"]
    player.tap(player.board.menu_pad)
    player.sow(0, 0)
    in_menu(player)
    assert "stop" in state(player)["menu"]


def test_a_game_of_twelve_can_be_stopped_again_after_each_undo(sit):
    player = sit(Setup("kara", players=12), "round-12")
    player.sow(0, 0)
    for _ in range(2):
        player.stop()
        assert player.wait()["winners"]
        player.tap(player.board.undo_pad)


def test_a_tap_that_overtakes_the_start_of_a_new_game_does_not_keep_the_menu_up(sit):
    player = sit(Setup())
    in_menu(player, match=1)
    for item in ("new game", "speed"):
        player.device.app.shell.tapped(item_pad(player, item), True)
    player.device.run(400)
    assert (state(player)["screen"], game_of(player).setup.match) == ("play", True)


def test_with_one_tap_a_touch_beside_another_only_chooses(sit):
    player = sit(Setup(together=True), one_tap=True)
    rig, pads = player.device, (player.ring(0, 1), player.ring(1, 1))
    for act in (rig.press, rig.release):
        for pad in pads:
            act(pad)
            rig.run(64)
    assert (state(player)["moves"], state(player)["chosen"]) == (0, [1, 1])


@pytest.fixture
def choices(monkeypatch):
    """The arguments of each `Thinker.start`, from the player on."""
    seen, start = [], Thinker.start
    monkeypatch.setattr(Thinker, "start", lambda *given: (seen.append(given[2:]), start(*given))[1])
    return seen


def test_the_computer_is_told_how_many_moves_its_turn_has_had(sit, choices):
    pits = bytes([0, 0, 0, 0, 2, 1, 0, 4, 4, 4, 4, 4, 4, 0])  # three moves in a row can end at home
    player = sit(Setup("kalah", position=pits), seats=(4, 0), speed=5)
    player.device.run(12_000)
    assert [choice[3] for choice in choices] == [0, 1, 2]


def test_an_adaptive_seat_keeps_one_opinion_and_learns_from_a_turn_once(sit, choices):
    player = sit(Setup("oware"), seats=(0, ADAPTIVE), speed=5)
    play_until_a_persons_turn(player, 2)
    opinion = choices[0][4]
    assert isinstance(opinion, Opinion) and opinion._risked > 0
    learnt = opinion._given, opinion._risked
    for _ in range(2):
        player.tap(player.board.undo_pad)
    play_until_a_persons_turn(player, 2)
    assert (opinion._given, opinion._risked) == learnt
    play_until_a_persons_turn(player, 1)
    assert opinion._risked > learnt[1] and all(choice[4] is opinion for choice in choices)
