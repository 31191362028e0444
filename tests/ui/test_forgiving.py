"""No stray tap is final, and none does more than it seems to."""

import pytest

from boards import CROSS, film, game_of, in_menu, item_pad, restart
from portable.games import rings_should_show
from portable.vectors import arranged
from sungkaan.rules import Setup
from sungkaan.storage.store import settings_bytes
from sungkaan_sim.player import stones


def finished(sit, **settings):
    """Three-player Kâra that player 1 has just won."""
    player = sit(Setup("kara", position=bytes([0, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0, 0])), **settings)
    player.sow(0, 2)
    assert player.wait()["winners"] == [1]
    player.device.run(1500)
    return player


def under_way(sit, **settings):
    player = sit(Setup(), **settings)
    for _ in range(1 if settings.get("one_tap") else 2):
        player.tap(player.ring(0, 3))
    player.tap(player.ring(0, 7))
    player.wait()
    return player


def leave_menu(player):
    player.tap(player.board.menu_pad)


@pytest.mark.parametrize("power_cut", [False, True])
def test_undo_brings_back_the_game_that_new_game_replaced_with_its_seats(sit, power_cut):
    player = under_way(sit)
    playing = player.read()
    in_menu(player, game=2)
    player.setup = Setup("kara")
    player.tap(player.ring(1, 3))
    player.tap_item("new game", 2)
    in_menu(player, new_game=1)  # a game with no moves does not take the old one's place
    player.sow(0, 0)
    if power_cut:
        restart(player)
    for _ in range(2):
        player.tap(player.board.undo_pad)
    player.setup = Setup()
    player.device.run(2000)
    assert player.read() == playing
    restart(player)
    player.tap(player.board.undo_pad)
    assert player.wait() == rings_should_show(Setup().start())


@pytest.mark.parametrize("power_cut", [False, True])
def test_undo_brings_back_the_result_that_a_rematch_replaced(sit, power_cut):
    player = finished(sit)
    result = player.read()
    for _ in range(2):
        player.tap(0)
    assert player.wait()["choosing"] == [2]
    player.device.run(400)
    if power_cut:
        restart(player)
    player.tap(player.board.undo_pad)
    assert player.read() == result


def test_a_game_replaced_with_its_stones_in_the_air_comes_back_whole(sit):
    player = sit(Setup("kalah"))
    player.sow(0, 2, skip=False)
    in_menu(player, new_game=2)
    player.tap(player.board.undo_pad)
    assert player.wait()["stores"] == [1, 0]


@pytest.mark.parametrize("item", ["game", "size", "together", "match", "rules"])
@pytest.mark.parametrize(
    "start", [finished, under_way, lambda sit: sit()], ids=["over", "playing", "untouched"]
)
def test_leaving_the_menu_drops_its_draft(sit, start, item):
    player = start(sit)
    shown, settings = player.read(), settings_bytes(player.device.app.store.session.settings)
    in_menu(player, **{item: 1})
    leave_menu(player)
    assert (player.read(), settings_bytes(player.device.app.store.session.settings)) == (shown, settings)


def test_a_result_survives_a_visit_to_the_menu_after_the_computer_took_a_seat(sit):
    player = sit(position=arranged("sungka", [[0, 0, 0, 0, 1], [0] * 5]), seats=(0, 1))
    player.sow(0, 4)
    result = player.wait()
    in_menu(player)
    leave_menu(player)
    assert player.read() == result


def test_the_seats_of_another_game_are_not_the_seats_of_this_one(sit):
    player = under_way(sit)
    playing = player.read()
    in_menu(player, game=2)
    for seat in range(2):
        player.tap(player.board.seating(Setup("kara"))[4 * seat + 3])
    leave_menu(player)
    player.device.run(3000)
    assert player.read() == playing


@pytest.mark.parametrize("item", ["new game", "stop"])
def test_no_run_of_quick_taps_passes_a_warning(sit, item):
    player = sit(Setup("kara"))
    player.sow(0, 0)
    playing = player.wait()
    in_menu(player)
    for _ in range(12):
        player.tap(item_pad(player, item))
    leave_menu(player)
    assert player.read() == playing


@pytest.mark.parametrize("warned", [False, True])
def test_a_double_tap_on_new_game_does_not_sow(sit, warned):
    player = under_way(sit, one_tap=True) if warned else sit(one_tap=True)
    in_menu(player, new_game=int(warned))
    old = game_of(player)
    for _ in range(2):
        player.tap(item_pad(player, "new game"))
    assert game_of(player) is not old
    assert (game_of(player).length, player.device.app.shell.context.refusal) == (0, None)


def test_asking_for_a_rematch_hides_no_score(sit):
    player = finished(sit)
    home = player.ring(0, 3)
    player.tap(home)
    texts = [frame[home] for frame in film(player, 4000)]
    assert "c" in texts[0] and {stones(text) for text in texts} == {2}


def test_a_late_hint_does_not_replace_the_players_own_choice(sit):
    player = sit(Setup("kalah"), hint_level=5)
    player.tap(player.board.hint_pad)
    assert player.device.app.shell.home.adviser.thinking_for == 0
    player.tap(player.ring(0, 0))
    player.device.run(4000)
    player.tap(player.ring(0, 0))
    assert (game_of(player).length, game_of(player).house_of(0)) == (1, 0)


def test_with_a_full_home_the_spark_keeps_out_of_burnt_and_empty_houses(sit):
    position = arranged("sungka", [[1, 1, 0, 0, 0], [1] * 5], [12, 0], match=True)
    position.data[57] = 3  # open houses
    player = sit(position=position)
    frames = film(player, 1000)
    assert {frame[player.ring(0, house)] for frame in frames for house in (3, 4)} == {"." * 12}
    assert all("g" in frame[player.ring(0, 1)] for frame in frames)


def test_with_every_ring_full_the_turn_and_the_counts_can_both_be_read(sit):
    player = sit(Setup("kalah", position=bytes([12, 12, 1, 0])))
    homes = [frame[player.ring(0, 1)] for frame in film(player, 1500)]
    assert set(homes) == {"a" * 12, "g." * 6} and homes.count("a" * 12) > 70
    assert player.wait() == {"houses": [[12], [1]], "stores": [12, 0], "choosing": [1], "winners": []}


def test_quick_undo_taps_all_count(sit):
    player = sit(Setup("kara"))
    for seat in range(4):
        player.sow(seat, 0)
    shell = player.device.app.shell
    for _ in range(3):
        shell.pressed(player.board.undo_pad)
        shell.tapped(player.board.undo_pad, True)
    player.device.run(100)
    assert game_of(player).length == 1


def test_undo_between_computers_is_refused_and_does_not_stop_their_game(sit):
    player = sit(Setup("kalah"), seats=(1, 1), speed=5)
    player.device.run(3000)
    player.tap(player.board.undo_pad)
    assert player.look(player.ring(0, 6)) == CROSS
    length = game_of(player).length
    player.device.run(4000)
    assert game_of(player).length > length > 0


def test_a_hand_that_rests_on_an_unused_pad_does_not_block_play(sit):
    player = sit(Setup("sungka", 5))
    player.device.press(0, 2300)
    for _ in range(3):
        state = player.wait()
        seat = state["choosing"][0] - 1
        player.sow(seat, next(house for house, count in enumerate(state["houses"][seat]) if count))
        player.device.run(3000)
    assert game_of(player).length == 3
