import random

import pytest

from boards import film, layout_table
from portable.games import play_by_touch
from sungkaan.rules import Setup
from sungkaan.screens.self_test import HOLD_MS
from sungkaan.settings import Settings
from sungkaan_sim.player import Player
from sungkaan_sim.rig import Rig
from sungkaan_tools.simulator.starting import starting_files, write_files

MARK = "wrgb........"


def self_test(folder, layout="oval", built=None, prepare=lambda rig: None):
    rig = Rig(layout_table(layout), str(folder), built, power=False)
    rig.pico.grounded_pins.add(rig.board.self_test_pin)
    prepare(rig)
    rig.power_on()
    rig.pico.grounded_pins.clear()
    rig.run(500)
    return Player(rig, rig.board, Setup())


def lit_ring(player):
    (ring,) = [ring for ring in range(player.board.rings) if player.look(ring) == "w" * 12]
    return ring


def learn_pads(player):
    player.tap(0)
    player.tap(0, HOLD_MS + 100)
    for _ in range(player.board.rings):
        player.tap(lit_ring(player))
    for dots, pad in enumerate((player.board.menu_pad, player.board.undo_pad, player.board.hint_pad), 1):
        assert player.look(0).count("w") == dots
        player.tap(pad)


def test_the_self_test_walks_the_chain_and_then_shows_the_colour_order(tmp_path):
    player = self_test(tmp_path)
    walk = [text.index("w") for frame in film(player, 9400) if (text := "".join(frame)).count(".") == 251]
    assert list(dict.fromkeys(walk)) == list(range(walk[0], walk[-1] + 1))
    assert walk[-1] - walk[0] > 230
    assert set(film(player, 500)[-1]) == {MARK}


def test_leds_of_another_colour_order_show_it(tmp_path):
    player = self_test(tmp_path, built={"led_order": "RGB"})
    player.tap(0)
    assert player.look(0) == "wgrb........"


def test_it_works_with_one_pit_and_one_sensor_wired(tmp_path):
    player = self_test(tmp_path, prepare=lambda rig: rig.buses[0].devices.pop(0x5B))
    player.device.press(0)
    player.device.run(100)
    assert [player.look(ring) for ring in (0, 1, 4)] == ["wrgbgggggggg", MARK, "wrgb..rrr..."]
    player.device.release(0)
    player.device.run(100)
    assert player.look(0) == MARK


@pytest.mark.parametrize(
    ("layout", "setup"), [("oval", Setup()), ("round-3", Setup("kara", players=3, finish="brisk"))]
)
@pytest.mark.slow
def test_a_board_with_shuffled_pads_and_turned_rings_plays_correctly_after_the_wizard(
    tmp_path, layout, setup
):
    table, rng = layout_table(layout), random.Random(7)
    built = {
        "pad_inputs": bytes(rng.sample(range(12 * len(table["sensors"])), len(table["pad_inputs"]))),
        "ring_turns": bytes(rng.randrange(24) for _ in table["ring_turns"]),
    }
    player = self_test(tmp_path, layout, built)
    player.setup = setup
    learn_pads(player)
    for ring in range(player.board.rings):
        player.tap(ring)
        while player.look(ring)[0] != "w":
            player.tap(ring)
        if player.look(ring) != MARK:
            player.tap(player.board.undo_pad)
        assert player.look(ring) == MARK
    player.tap(player.board.menu_pad)
    player.device.power_on()
    player.device.run(500)
    assert player.look(player.ring(1, 1)) == "aaaaaaa....."
    assert play_by_touch(player, 1) > 10


def test_hint_turns_every_ring_like_the_last_one_tapped(tmp_path):
    player = self_test(tmp_path, built={"ring_turns": bytes([11] * 21)})
    learn_pads(player)
    player.tap(5)
    assert player.look(5) == MARK != player.look(6)
    player.tap(player.board.hint_pad)
    assert set(film(player, 16)[0]) == {MARK}


def test_a_slip_in_the_wizard_can_be_taken_back(tmp_path):
    player = self_test(tmp_path)
    player.tap(0)
    player.tap(0, HOLD_MS + 100)
    player.tap(0)
    player.tap(9)
    player.tap(0)
    assert player.look(2) == ".r." * 4
    player.tap(9, HOLD_MS + 100)
    assert lit_ring(player) == 1


def hold(player, pad, hold_ms=HOLD_MS + 100):
    """Gives what every ring showed just before the finger let go."""
    player.device.press(pad)
    player.device.run(hold_ms)
    (sign,) = {player.look(ring) for ring in range(player.board.rings)}
    player.device.release(pad)
    player.device.run(100)
    return sign


def asked(player):
    return player.device.app.describe()["wizard"]["asked"]


@pytest.mark.parametrize("hold_ms", [HOLD_MS + 100, 20_000])
def test_a_hold_of_a_few_seconds_or_many_works_and_every_ring_says_when_to_let_go(tmp_path, hold_ms):
    player = self_test(tmp_path, "round-2")
    player.tap(0, HOLD_MS - 100)
    assert asked(player) is None
    assert (hold(player, 0, hold_ms), asked(player)) == ("c." * 6, 0)
    player.tap(0)
    player.tap(1)
    assert (hold(player, 0, hold_ms), asked(player)) == ("c." * 6, 0)


@pytest.mark.parametrize("slips", [1, 2, 3])
@pytest.mark.parametrize("held", ["menu_pad", "undo_pad"])
def test_menu_and_undo_tapped_in_the_wrong_order_are_mended_by_holding_either(tmp_path, slips, held):
    player = self_test(tmp_path, "round-2")
    board = player.board
    hold(player, 0)
    for pad in (*range(board.rings), *(board.undo_pad, board.menu_pad, board.hint_pad)[:slips]):
        player.tap(pad)
    while asked(player) != board.menu_pad:
        hold(player, getattr(board, held))
        assert asked(player) in (board.menu_pad, board.undo_pad)
    for pad in (board.menu_pad, board.undo_pad, board.hint_pad, board.menu_pad):
        player.tap(pad)
    app = player.device.app
    assert (app.shell.screen.name, app.board.pad_inputs) == ("play", board.pad_inputs)


@pytest.mark.parametrize(
    ("finger_ff", "gauge"),
    [(360, "rrr....."), (480, "aaaa...."), (700, "gggggg.."), (2300, "gggggggg")],
)
def test_each_pad_shows_its_margin_on_its_own_ring_whatever_the_stored_setting(tmp_path, finger_ff, gauge):
    firmest = Settings()
    firmest.touch = 1
    write_files(tmp_path, starting_files(Setup(), firmest))
    player = self_test(tmp_path)
    for pad, ring, others in ((3, 3, MARK), (player.board.undo_pad, 20, "wrgbcc......")):
        player.device.press(pad, finger_ff)
        player.device.run(100)
        assert (player.look(ring), player.look(5)) == ("wrgb" + gauge, others)
        player.device.release(pad)
        player.device.run(100)


def test_holding_undo_in_the_self_test_resets_the_settings(tmp_path):
    strange = Settings()
    strange.touch = strange.light = 1
    write_files(tmp_path, starting_files(Setup(), strange))
    player = self_test(tmp_path)
    player.tap(player.board.undo_pad)
    assert player.device.app.store.session.settings.touch == 1
    assert hold(player, player.board.undo_pad) == "r." * 6
    assert player.look(0) == "g." * 6
    player.device.run(1000)
    assert player.look(0) == MARK
    player.device.power_on()
    player.device.run(500)
    settings = player.device.app.store.session.settings
    assert (settings.touch, settings.light) == (Settings().touch, Settings().light)


def test_random_touches_cannot_break_the_builders_screens(tmp_path):
    player, rng = self_test(tmp_path, "round-2"), random.Random(1)
    stages = set()
    while player.device.app.shell.screen.name == "self-test":
        stages.add(player.device.app.shell.screen.phase)
        player.tap(rng.randrange(player.board.hint_pad + 1), HOLD_MS + 100 if rng.random() < 0.02 else 64)
    assert stages == {"walk", "test", "learn pads", "turn rings"}
    assert sorted(player.device.app.board.pad_inputs) == sorted(player.board.pad_inputs)


def test_the_safe_mode_jumper_leaves_everything_alone(tmp_path):
    rig = Rig(layout_table("oval"), str(tmp_path), power=False)
    rig.pico.grounded_pins.add(rig.board.safe_mode_pin)
    rig.power_on()
    assert (rig.app, list(rig.pico.opened_pins)) == (None, [rig.board.safe_mode_pin])
    assert not list(tmp_path.iterdir())
