"""Play, the menu and the wizard, on a panel, on larger rings and on a shuffled chain."""

import random

import pytest

from boards import film, game_of, in_menu, item_pad, layout_table, restart
from chains import CHAINS, STARTER, as_built, starter_places
from layout_samples import edited
from portable.games import play_by_touch, sit_down
from sungkaan.rules import Setup
from sungkaan.screens.menu_items import menu_pads
from sungkaan.screens.self_test import HOLD_MS
from sungkaan_sim.player import Player
from sungkaan_sim.rig import Rig
from sungkaan_tools.layout import load_layout

MARK = "wrgb........"
STARTERS_GAMES = [("sungka", 7), ("sungka", 5), ("kalah", 6), ("oware", 6)]
STARTERS_GAMES += [("kara", 3, players) for players in (2, 3, 4)]


def rig_of(chain, folder):
    path, places = CHAINS[chain](folder)
    return Rig(load_layout(path).table(), str(folder), as_built(places), power=False), places


def lit_leds(rig):
    frame = rig.frame()
    return {at // 3 for at, byte in enumerate(frame) if byte}


@pytest.mark.parametrize(
    ("chain", "options"),
    [
        ("starter", ("kara", 3, 2)),
        *(pytest.param(chain, ("sungka", 7), marks=pytest.mark.slow) for chain in ("16", "24", "shuffled")),
        *(pytest.param(chain, ("kara", 3, 5), marks=pytest.mark.slow) for chain in ("16", "24", "shuffled")),
        *(pytest.param("starter", options, marks=pytest.mark.slow) for options in STARTERS_GAMES),
    ],
    ids=str,
)
def test_a_whole_game_by_touch_and_light(chain, options, tmp_path):
    rig, places = rig_of(chain, tmp_path)
    assert play_by_touch(sit_down(rig, options), 5) > 10
    assert lit_leds(rig) <= set(places)


@pytest.mark.parametrize("chain", ["starter", "shuffled"])
@pytest.mark.slow
def test_a_whole_game_on_micropython(chain, micropython, tmp_path):
    path, places = CHAINS[chain](tmp_path)
    output = micropython(f"""
from portable.games import *
from sungkaan_sim.rig import Rig
rig = Rig({load_layout(path).table()!r}, {str(tmp_path)!r}, {as_built(places)!r})
print(play_by_touch(sit_down(rig, ("kalah", 6)), 5))
""")
    assert int(output) > 10


def in_self_test(rig):
    rig.pico.grounded_pins.add(rig.board.self_test_pin)
    rig.power_on()
    rig.pico.grounded_pins.clear()
    rig.run(500)
    return Player(rig, rig.board, Setup())


def shows_marks(player):
    """And nothing else."""
    rig = player.device
    return set(film(player, 16)[0]) == {MARK} and len(lit_leds(rig)) == 4 * rig.board.rings


def learn_pads(player):
    for _ in range(player.board.rings):
        player.tap(film(player, 16)[0].index("w" * 12))
    for pad in (player.board.menu_pad, player.board.undo_pad, player.board.hint_pad):
        player.tap(pad)


@pytest.mark.parametrize("chain", CHAINS)
@pytest.mark.slow
def test_the_self_test_walks_over_every_dot_and_no_other_led(chain, tmp_path):
    rig, places = rig_of(chain, tmp_path)
    player = in_self_test(rig)
    walked = []
    while len(lit := lit_leds(rig)) <= 1:
        walked += lit
        rig.run(8)
    walked = list(dict.fromkeys(walked))
    assert walked == places[-len(walked) :] and len(walked) > len(places) - 12
    assert shows_marks(player)


@pytest.mark.parametrize("chain", ["16", "24", "shuffled"])
@pytest.mark.slow
def test_the_wizard_turns_any_ring(chain, tmp_path):
    path, places = CHAINS[chain](tmp_path)
    built = as_built(places) | {"ring_turns": bytes([12 + 3] * 21)}
    player = in_self_test(Rig(load_layout(path).table(), str(tmp_path), built, power=False))
    player.tap(0)
    player.tap(0, HOLD_MS + 100)
    learn_pads(player)
    player.tap(player.board.undo_pad)
    for _ in range(9):
        player.tap(0)
    player.tap(player.board.hint_pad)
    assert shows_marks(player)


@pytest.mark.parametrize(
    ("wiring", "taps"),
    [
        ({"first": "bottom right"}, 3),
        pytest.param({}, 0, marks=pytest.mark.slow),
        pytest.param({"first": "top right"}, 1, marks=pytest.mark.slow),
        pytest.param({"first": "bottom left"}, 2, marks=pytest.mark.slow),
        pytest.param(
            {"first": "bottom right", "lines": "rows", "snaking": False}, 15, marks=pytest.mark.slow
        ),
    ],
    ids=str,
)
def test_the_wizard_puts_a_panel_and_its_pads_right_and_that_is_kept(wiring, taps, tmp_path):
    inputs = bytes(random.Random(taps).sample(range(24), 19))
    built = as_built(starter_places(**wiring)) | {"pad_inputs": inputs}
    player = in_self_test(Rig(layout_table(STARTER), str(tmp_path), built, power=False))
    house = next(
        pad for pad in range(7) if inputs[pad] != layout_table(STARTER)["pad_inputs"][17]
    )  # not undo
    player.tap(house)
    player.tap(house, HOLD_MS + 100)
    for _ in range(taps):
        assert not shows_marks(player)
        player.tap(4)
    assert shows_marks(player)
    player.tap(9, HOLD_MS + 100)
    learn_pads(player)
    player.tap(2)
    assert shows_marks(player)
    player.tap(player.board.menu_pad)
    player.device.run(500)
    restart(player)
    player.sow(0, 0)
    assert player.wait()["houses"] == [[0, 8, 8, 8, 8, 8, 8], [7] * 7]


def test_a_hold_at_the_first_question_goes_back_to_the_panel(tmp_path):
    player = in_self_test(Rig(layout_table(STARTER), str(tmp_path), power=False))
    player.tap(0)
    stages = []
    for _ in range(3):
        player.tap(0, HOLD_MS + 100)
        stages.append(player.device.app.describe()["wizard"]["stage"])
    assert stages == ["turn panel", "learn pads", "turn panel"]


def test_a_calibration_is_not_laid_over_a_layout_whose_leds_have_moved(tmp_path):
    rig = Rig(layout_table(STARTER), str(tmp_path))
    rig.run(500)
    rig.app.board.panel = (32, 8, 1)
    rig.run(500)
    corrected = load_layout(edited(tmp_path, ('"top left"', '"bottom left"'), base=STARTER)).table()
    for table, wiring in ((corrected, 2), (layout_table(STARTER), 1)):
        rig = Rig(table, str(tmp_path))
        rig.run(500)
        assert rig.app.board.panel[2] == wiring


@pytest.mark.parametrize("layout", [STARTER, "wooden-16"])
def test_all_four_seats_of_kara_can_be_set_where_houses_are_stores(sit, layout):
    player = sit(Setup("kara", players=4), layout)
    in_menu(player)
    for seat in range(4):
        assert player.look(player.ring(seat, 3)).count("a") >= 11
        if seat:
            player.tap(player.ring(seat, 3))
            assert "v" in player.look(player.ring(seat, 3))
    assert list(game_of(player).seats[:4]) == [0, 1, 1, 1]


def test_kara_can_be_stopped_and_learnt_on_the_starter(sit):
    player = sit(Setup("kara", players=3), STARTER)
    player.sow(0, 0)
    player.wait()
    player.stop()
    assert player.wait()["winners"]
    in_menu(player)
    player.tap(item_pad(player, "learn"))
    player.device.run(500)
    assert player.device.app.describe()["screen"] == "lesson"


def test_kara_moves_no_caption_on_a_cover_that_was_engraved_without_it():
    board = load_layout("wooden-16").board()
    captions = [menu_pads(board).get(ring) for ring in (*board.house_rings, board.hint_pad)]
    near = ["new game", "game", "size", "together", "match", "replay", "speed"]
    assert captions == [*near, "light", "one tap", "touch", "learn", "rules", None, None, "stop"]
