"""Games played by pad touches alone, and read back from LED bytes alone."""

import os

import pytest

from boards import layout_table, slow_except
from portable.games import SETUPS, play_by_touch, sit_down
from sungkaan.board import Board
from sungkaan.drivers.files import seal
from sungkaan.settings import Settings
from sungkaan_sim.light import SK6812, V5
from sungkaan_sim.rig import Rig
from sungkaan_sim.wiring import Pads

GAMES = [(options, "round-12" if options[2:3] == (12,) else "oval") for options in SETUPS]
SHORT_GAMES = (("sungka", 5), ("sungka-modern", 5, 2, 1, 0, True, True), ("kara", 3, 2), ("kalah", 6))


def play(options, layout, folder):
    return play_by_touch(sit_down(Rig(layout_table(layout), str(folder)), options), 5)


@pytest.mark.parametrize("game", slow_except(GAMES, *((options, "oval") for options in SHORT_GAMES)), ids=str)
def test_on_cpython(game, tmp_path):
    assert play(*game, tmp_path) > 10


@pytest.mark.parametrize(("options", "layout"), GAMES, ids=str)
@pytest.mark.slow
def test_on_micropython_with_the_heap_locked_for_every_frame(options, layout, micropython, tmp_path):
    output = micropython(f"""
import micropython
from portable.games import *
from sungkaan.board import Board
from sungkaan.drivers.files import seal
from sungkaan.settings import Settings
from sungkaan_sim.light import SK6812, V5
from sungkaan_sim.rig import Rig
from sungkaan_sim.wiring import Pads

class LockedRig(Rig):
    locked_frames = None
    def tick(self):
        if self.locked_frames is None or self.app.has_chores():
            return Rig.tick(self)
        self.locked_frames += 1
        micropython.heap_lock()
        try:
            return Rig.tick(self)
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


@pytest.mark.slow
def test_a_builders_own_board_plays(tmp_path):
    assert play(("sungka", 7), "wooden-16", tmp_path) > 10


@pytest.mark.parametrize("seed", range(int(os.environ.get("SUNGKAAN_SWEEP", "2"))))  # CI plays 48
@pytest.mark.slow
def test_on_real_leds_pads_and_fingers(seed, tmp_path):
    """Each seed draws the pads' sizes, the touches, the noise, a game, a curve and a light."""
    options, layout = GAMES[seed * 5 % len(GAMES)]
    table = layout_table(layout)
    pads = Pads(
        Board(**table),
        pad_ff=(12_000, 45_000),
        finger_ff=(600, 2300),
        noise_counts=1,
        travel_ms=40,
        seed=seed,
    )
    settings = Settings()
    settings.light = 1 + seed % 5
    (tmp_path / "settings.sav").write_bytes(seal(settings.to_bytes()))
    rig = Rig(table, str(tmp_path), curve=(V5, SK6812)[(seed + seed // len(GAMES)) % 2], pads=pads)
    assert play_by_touch(sit_down(rig, options), seed) > 5
