"""No tick freezes the board. A metered rig prices each by its work, and raises at one over 30 ms."""

from pathlib import Path
from random import Random

import pytest

from boards import game_of, in_menu, layout_table, restart
from portable.games import rings_should_show
from portable.monkey import Monkey
from sungkaan.drivers.files import seal
from sungkaan.game import Game
from sungkaan.rules import Setup
from sungkaan.ui.animation import Animation
from sungkaan_sim.pico import HardwareMisuse
from sungkaan_sim.rig import Rig
from sungkaan_tools.bench.board_games import LONG_RELAY, long_match


def test_the_meter_catches_a_move_that_is_skipped_all_at_once(sit, monkeypatch):
    monkeypatch.setattr(Animation, "skip_a_slice", Animation.finish)
    player = sit(LONG_RELAY[0], metered=True)
    with pytest.raises(HardwareMisuse, match="freeze"):
        player.sow(0, LONG_RELAY[1])


def test_previewing_skipping_replaying_and_undoing_a_move_of_400_drops(sit):
    setup, house = LONG_RELAY
    after, drops = setup.start(), []
    after.listener = lambda event, *_: drops.append(event == 1)
    after.play(house)
    assert sum(drops) >= 400
    player = sit(setup, metered=True, preview="path")
    player.sow(0, house)
    assert player.wait() == rings_should_show(after)
    in_menu(player, replay=1)
    in_menu(player)  # in mid-move
    player.tap(player.board.menu_pad)
    assert player.wait() == rings_should_show(after)
    player.tap(player.board.undo_pad)
    assert player.wait() == rings_should_show(setup.start())


def test_the_first_undo_after_power_on_in_a_long_match(sit):
    game = long_match(999)
    player = sit(game.setup, metered=True)
    Path(player.device.folder, "game.sav").write_bytes(seal(game.to_bytes()))
    restart(player)
    player.tap(player.board.undo_pad)
    assert player.wait() == rings_should_show(game.position_after(998))
    assert game_of(player).length == 998


@pytest.mark.parametrize(("layout", "touches"), [("oval", 250), ("round-12", 60)])
@pytest.mark.slow
def test_random_touches(layout, touches, tmp_path):
    rig = Rig(layout_table(layout), str(tmp_path), metered=True)
    rig.run(500)
    assert Monkey(rig, 3).run(touches).seen >= {"choosing"}
    assert rig.longest_tick_us > 2500


def test_looking_back_over_ninety_quiet_moves_of_oware(sit):
    setup, dice = Setup("oware", finish="brisk"), Random(0)
    game = Game(setup)
    while game.position.moves_remembered() < 96 or game.position.is_over():
        game = Game(setup) if game.position.is_over() else game
        game.lift(dice.choice(game.position.legal_moves()), game.position.turn())
        while game.position.is_moving():
            game.position.step()
    player = sit(setup, metered=True, hints=1)
    Path(player.device.folder, "game.sav").write_bytes(seal(game.to_bytes()))
    restart(player)
    player.tap(player.board.undo_pad)
    assert player.wait() == rings_should_show(game.position_after(game.length - 1))
    player.tap(player.board.hint_pad)
    player.device.run(1500)
    assert any(game_of(player).hints)
