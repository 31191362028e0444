"""Games played by pad touches alone, and read back from LED bytes alone."""

import pytest

from boards import layout_table
from portable.games import SETUPS, play_by_touch, sit_down
from sungkaan_sim.rig import Rig

GAMES = [(options, "round-12" if options[2:3] == (12,) else "oval") for options in SETUPS]


def play(options, layout, folder):
    return play_by_touch(sit_down(Rig(layout_table(layout), str(folder)), options), 5)


@pytest.mark.parametrize(("options", "layout"), GAMES, ids=str)
def test_on_cpython(options, layout, tmp_path):
    assert play(options, layout, tmp_path) > 10


@pytest.mark.parametrize(("options", "layout"), GAMES, ids=str)
def test_on_micropython_with_the_heap_locked_for_every_frame(options, layout, micropython, tmp_path):
    output = micropython(f"""
import micropython
from portable.games import *
from sungkaan_sim.rig import Rig
from sungkaan_sim.standins.time import ticks_ms

class LockedRig(Rig):
    locked_frames = None
    def tick(self):
        if self.locked_frames is None or self.app.has_chores():
            return Rig.tick(self)
        self.locked_frames += 1
        micropython.heap_lock()
        try:
            return self.app._tick(ticks_ms())  # not `tick`, which would survive the MemoryError
        finally:
            micropython.heap_unlock()

rig = LockedRig({layout_table(layout)!r}, {str(tmp_path)!r})
player = sit_down(rig, {options!r})
rig.locked_frames = rig.chain.frames = 0
moves = play_by_touch(player, 5)
rig.run(2000)
print(moves, rig.locked_frames >= rig.chain.frames)
""")
    moves, all_locked = output.split()
    assert int(moves) > 10
    assert all_locked == "True"


def test_a_builders_own_board_plays(tmp_path):
    assert play(("sungka", 7), "wooden-16", tmp_path) > 10
