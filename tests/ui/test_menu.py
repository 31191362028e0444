import pytest

from boards import counts, film, game_of, in_menu, item_pad, item_ring, layout_table, restart
from portable.games import rings_should_show
from sungkaan.board import Board
from sungkaan.rules import Setup
from sungkaan.screens.menu import TOUCH_TRIAL_MS
from sungkaan.screens.menu_items import menu_pads
from sungkaan_sim.player import stones


@pytest.mark.parametrize(
    ("taps", "setup"),
    [
        ({"size": 1}, Setup("sungka", 5)),
        ({"game": 1, "together": 1, "match": 1}, Setup("sungka-modern", together=True, match=True, rounds=3)),
        ({"game": 2}, Setup("kara", finish="brisk")),
        ({"game": 3, "size": 2}, Setup("kara-davies", players=2, finish="brisk")),
        ({"game": 4}, Setup("kalah")),
        ({"game": 5}, Setup("oware", finish="brisk")),
        ({"rules": 1}, Setup("sungka", direction="anticlockwise")),
    ],
)
def test_a_game_is_chosen_on_the_board_and_kept(sit, taps, setup):
    player = sit()
    in_menu(player, **taps)
    player.tap_item("new game")
    restart(player)
    player.setup = setup
    assert player.read() == rings_should_show(setup.start())
    assert game_of(player).setup == setup


def test_a_round_board_offers_every_number_of_players_that_it_seats(sit):
    player = sit(layout="round-8")
    in_menu(player)
    sizes = []
    for _ in range(7):
        sizes.append(item_ring(player, "size").count("w"))
        player.tap_item("size")
    assert sizes == [4, 5, 6, 7, 8, 2, 3]


def test_abandoning_a_game_takes_a_second_tap_soon_after_the_first(sit):
    player = sit()
    player.sow(0, 3)
    playing = player.wait()
    in_menu(player, game=2, new_game=1)
    assert item_ring(player, "new game") == "r" * 12
    player.device.run(4100)
    player.tap_item("new game")
    player.tap(player.board.menu_pad)
    assert player.read() == playing
    in_menu(player, new_game=2)
    assert player.read() == rings_should_show(Setup(first=1).start())


def test_settings_show_their_value_and_survive_a_power_cut(sit):
    player = sit()
    in_menu(player, touch=1, speed=2, light=1, one_tap=1)
    restart(player)
    in_menu(player)
    shown = [item_ring(player, item) for item in ("speed", "light", "touch", "one tap")]
    assert shown == ["wwwww.......", "wbb.........", "wwwwb.......", "w" * 12]


def test_speed_and_light_do_what_they_say(sit):
    light, took_us = [], []
    for level in range(1, 6):
        player = sit(Setup("kalah"), layout_table("oval") | {"budget_ma": 1500}, speed=level, light=level)
        light.append(sum(player.device.frame()))
        player.sow(0, 0, skip=False)
        started_us = player.device.pico.now_us
        player.wait()
        took_us.append(player.device.pico.now_us - started_us)
    assert light == sorted(set(light))
    assert took_us == sorted(set(took_us), reverse=True)


def test_kara_players_can_agree_to_stop_and_can_undo_that(sit):
    player = sit(Setup("kara", players=3))
    player.sow(0, 0)
    playing = player.wait()
    player.stop()
    assert player.wait() == playing | {"choosing": [], "winners": [1, 2, 3]}
    player.tap(player.board.undo_pad)
    assert player.wait() == playing


def test_sungka_cannot_be_stopped(sit):
    player = sit()
    player.sow(0, 0)
    player.stop()
    assert item_ring(player, "stop") == ".r." * 4
    assert not game_of(player).position.is_over()


def test_replay_shows_the_last_move_again_and_changes_nothing(sit):
    player = sit(Setup("kalah"))
    player.sow(0, 0)
    after = counts(player)
    in_menu(player, replay=1)
    last_sown = [stones(frame[player.ring(0, 4)]) for frame in film(player, 2000)]
    assert list(dict.fromkeys(last_sown)) == [4, 5]
    assert (counts(player), game_of(player).length) == (after, 1)


RELEASED_ITEMS = [
    "new game",
    "game",
    "size",
    "together",
    "match",
    "stop",
    "replay",
    "speed",
    "light",
    "one tap",
    "touch",
]


@pytest.mark.parametrize(
    ("layout", "missing", "on_undo_and_hint", "added"),
    [
        ("oval", [], [None, None], ["learn", "rules", "sound"]),
        ("wooden-16", ["stop"], [None, "stop"], ["learn", "rules"]),
        ("round-2", ["size", "together", "match", "stop", "replay"], ["replay", "stop"], []),
        ("round-3", ["together", "match"], [None, "learn"], []),
        ("round-8", ["together", "match"], [None, None], ["learn", "sound"]),
    ],
)
def test_engraved_items_keep_their_pads_and_others_take_what_is_left(
    layout, missing, on_undo_and_hint, added
):
    board = Board(**layout_table(layout))
    shipped = (*RELEASED_ITEMS, "learn", "rules", "sound")  # a builder may add more
    pads = {pad: item for pad, item in menu_pads(board).items() if item in shipped}
    assert [pads[ring] for ring in board.house_rings if ring in pads] == [
        item for item in RELEASED_ITEMS if item not in missing
    ] + added
    assert [pads.get(board.undo_pad), pads.get(board.hint_pad)] == on_undo_and_hint


def test_it_offers_only_what_the_board_and_the_game_can_play(sit):
    player = sit(layout="round-8")
    in_menu(player)
    for dots in ("wb", "ww", "wb"):
        assert item_ring(player, "game") == dots + "." * 10
        player.tap_item("game")
    player = sit()
    in_menu(player, game=5)
    assert {item_ring(player, item) for item in ("size", "together", "match", "rules")} == {"." * 12}


def starter(player):
    homes = [player.look(player.ring(seat, player.setup.holes)) for seat in range(player.setup.players)]
    (seat,) = [seat for seat, text in enumerate(homes) if "g" in text]
    return seat + 1


def test_it_shows_who_will_start(sit):
    player = sit()
    for played, expected in ((False, 1), (False, 1), (True, 2), (False, 2), (True, 1)):
        if played:
            player.sow(player.read()["choosing"][0] - 1, 0)
        in_menu(player)
        assert starter(player) == expected
        player.tap_item("new game", 1 + played)
        assert player.read()["choosing"] == [expected]


def test_the_familys_own_rules_apply_from_the_next_game(sit):
    player = sit()
    settings = player.device.app.store.session.settings
    settings.hantuk, settings.ending = "always", "row"
    in_menu(player, rules=5)
    assert (item_ring(player, "rules"), game_of(player).setup) == ("w" * 6 + "." * 6, Setup())
    player.tap_item("new game")
    assert game_of(player).setup == Setup(hantuk="always", ending="row")


def test_an_anticlockwise_game_has_its_homes_on_the_right(sit):
    player = sit(Setup(direction="anticlockwise"))
    player.sow(0, 0)
    player.wait()
    near_left, right_home = 0, 7
    assert (stones(player.look(near_left)), stones(player.look(right_home))) == (0, 1)


def light_tap(player, pad):
    player.device.press(pad, 600)
    player.device.run(100)
    player.device.release(pad)
    player.device.run(400)


def test_a_change_of_touch_acts_at_once_and_is_undone_if_no_tap_follows(sit):
    player = sit(touch=5)
    in_menu(player)
    light_tap(player, item_pad(player, "touch"))
    assert item_ring(player, "touch").count("w") == 1
    light_tap(player, item_pad(player, "speed"))
    assert item_ring(player, "speed").count("w") == 3  # level 1 does not feel this finger
    player.device.run(TOUCH_TRIAL_MS)
    light_tap(player, item_pad(player, "speed"))
    assert [item_ring(player, item).count("w") for item in ("touch", "speed")] == [5, 4]


def test_a_change_of_touch_that_nothing_confirmed_does_not_outlast_the_plug(sit):
    player = sit(touch=5)
    in_menu(player, touch=1)
    restart(player)
    in_menu(player)
    assert item_ring(player, "touch").count("w") == 5
