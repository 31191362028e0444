import os

import pytest

from boards import layout_table
from portable.monkey import SCREENS, Monkey
from sungkaan_sim.rig import Rig

TOUCHES = int(os.environ.get("SUNGKAAN_TOUCHES", "12000"))


def test_random_touches_reach_every_screen_and_break_nothing(micropython):
    output = micropython(
        f"""
from portable.flash_chip import Flash, mount
from portable.monkey import Monkey
from sungkaan_sim.rig import Rig
mount(Flash(), "/flash", blank=True)
rig = Rig({layout_table("oval")!r}, "/flash/data")
rig.run(500)
monkey = Monkey(rig, 1).run({TOUCHES})
print(monkey.touches, "touches,", monkey.games, "finished games,", monkey.escapes, "escapes,", rig.chain.peak_ma, "mA at most")
print(",".join(monkey.seen))
""",
        timeout=None,
    )
    print(output)
    assert set(output.splitlines()[1].split(",")) == SCREENS


@pytest.mark.parametrize("layout", ["round-2", "round-8", "wooden-16"])
def test_random_touches_on_other_boards(layout, tmp_path):
    rig = Rig(layout_table(layout), str(tmp_path))
    rig.run(500)
    assert Monkey(rig, 2).run(250).seen >= {"menu", "moving", "choosing"}


def test_200_games_in_a_row_on_a_small_heap_leak_nothing(micropython, tmp_path):
    output = micropython(
        f"""
import gc
from portable.games import *
from sungkaan_sim.rig import Rig
rig = Rig({layout_table("oval")!r}, {str(tmp_path)!r})
rig.run(500)
player = Player(rig, rig.board, Setup())
table = rig.app.table
for game in range(200):
    player.setup = table.play.game.setup
    play_by_touch(player, game)
    player.tap(rig.board.menu_pad)
    player.tap_item("game")
    player.tap_item("new game")
    if game % 5 == 4:
        gc.collect()
        print(gc.mem_free())
""",
        heap="300K",  # 150 kB on the Pico, whose pointers are half the size; the shim lives in it too
    )
    free = [int(line) for line in output.split()]
    print(free)
    assert len(free) == 40
    assert max(free[20:]) >= max(free[1:20]) - 512
    assert len(list((tmp_path / "games").iterdir())) == 50
