import os

import pytest

from boards import layout_table
from portable.monkey import SCREENS, Monkey
from sungkaan_sim.rig import Rig

pytestmark = pytest.mark.slow

TOUCHES = int(os.environ.get("SUNGKAAN_TOUCHES", "6000"))
GAMES = int(os.environ.get("SUNGKAAN_GAMES", "12"))  # CI plays 200


def test_random_touches_reach_every_screen_and_break_nothing(micropython):
    output = micropython(
        f"""
from portable.flash_chip import Flash, mount
from portable.monkey import SCREENS, Monkey
from sungkaan_sim.rig import Rig
mount(Flash(), "/flash", blank=True)
rig = Rig({layout_table("oval")!r}, "/flash/data")
rig.run(500)
monkey = Monkey(rig, 1).run({TOUCHES}, SCREENS)
print(monkey.touches, "touches,", monkey.games, "finished games,", monkey.escapes, "escapes")
print(",".join(monkey.seen))
""",
        timeout=None,
    )
    print(output)
    assert set(output.splitlines()[1].split(",")) >= SCREENS


@pytest.mark.parametrize("layout", ["round-3", "wooden-16"])
def test_random_touches_on_other_boards(layout, tmp_path):
    rig = Rig(layout_table(layout), str(tmp_path))
    rig.run(500)
    assert Monkey(rig, 2).run(250).seen >= {"menu", "moving", "choosing"}


def test_games_in_a_row_on_a_small_heap_leak_nothing(on_a_small_heap, tmp_path):
    output = on_a_small_heap(
        f"""
import gc
from portable.games import *
from sungkaan_sim.rig import Rig
rig = Rig({layout_table("oval")!r}, {str(tmp_path)!r})
rig.run(500)
# The unix port, unlike a Pico, keeps a block for each viper function that it has ever loaded.
list(rig.app.loader.load(["rules.oware"], stays=True))
player = Player(rig, rig.board, Setup())
for game in range({GAMES}):
    player.setup = rig.app.store.session.game.setup
    play_by_touch(player, game)
    player.tap(rig.board.menu_pad)
    player.tap_item("game")
    player.tap_item("new game")
    if game % 6 == 5:
        gc.collect()
        print(gc.mem_free())
""",
    )
    free = [int(line) for line in output.split()]
    print(free)
    assert len(free) == GAMES // 6
    assert min(free) >= free[0] - 256
    assert len(list((tmp_path / "games").iterdir())) == min(GAMES, 50)
