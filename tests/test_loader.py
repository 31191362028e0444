"""Screens and games come and go, on real MicroPython with a heap as tight as a Pico W's."""

import ast

import pytest

from boards import CROSS, game_of, layout_table
from sungkaan.rules import Setup
from sungkaan.screens.menu import Menu
from sungkaan.screens.menu_items import menu_pads
from sungkaan_tools.layout import load_layout

W_HEAP = "370K"  # docs/testing.md says how this was found


@pytest.fixture
def run(on_a_small_heap, tmp_path):
    pads = {item: pad for pad, item in menu_pads(load_layout("oval").board()).items()}
    start = f"""
import gc, sys
from sungkaan_sim.rig import Rig
from board_hand import Hand
rig = Rig({layout_table("oval")!r}, {str(tmp_path)!r})
hand = Hand(rig.app, lambda: rig.run(1), {pads!r})
hand.rest()
def loaded(package):
    return sorted(name.split(".")[2] for name in sys.modules if name.startswith("sungkaan." + package + "."))
"""
    return lambda source: [
        ast.literal_eval(line) for line in on_a_small_heap(start + source, W_HEAP).splitlines()
    ]


def test_only_the_current_screen_and_the_games_in_reach_are_loaded(run):
    resting, in_menu, thinking, after = run("""
def show():
    print({package: loaded(package) for package in ("screens", "rules", "engine", "learning")})
show()
hand.tap(rig.board.menu_pad)
show()
for item in ["game"] * 6 + ["learn"]:
    hand.tap_item(item)
hand.tap(rig.board.menu_pad)
hand.tap(rig.board.hint_pad)
hand.rest()
show()
for _ in range(2):
    hand.tap(rig.board.menu_pad)
show()
""")
    core = ["position", "registry", "rows", "setup", "sungka"]
    assert (
        resting
        == after
        == {"screens": ["adviser", "play"], "rules": core, "engine": ["tables"], "learning": []}
    )
    assert set(in_menu["rules"]) == {*core, "options"} and "menu" in in_menu["screens"]
    assert "search" in thinking["engine"] and thinking["screens"] == resting["screens"]


def test_code_that_has_done_its_work_makes_way_for_the_search(run):
    before, after = run("""
hand.sow(0, 2)
hand.rest()
hand.tap(rig.board.undo_pad)
hand.rest()
print(loaded("model"))
hand.tap(rig.board.hint_pad)
hand.rest()
print(loaded("model"))
""")
    assert set(before) - set(after) == {"undo"}


def test_garbage_is_collected_in_a_turn_of_its_own_before_the_heap_fills(run):
    ((scheduled, surprises),) = run("""
from board_asker import Asker
asker, collect, scheduled, surprises = Asker(rig.app.serial), rig.app.loader.collect, 0, 0
def counted():
    global scheduled
    scheduled += 1
    collect()
rig.app.loader.collect = counted
for step in range(4000):
    if step % 20 == 0:
        asker.ask()
    before = scheduled, gc.mem_alloc()
    rig.run(1)
    surprises += scheduled == before[0] and gc.mem_alloc() < before[1] - 10_000
print((scheduled, surprises))
""")
    assert scheduled > 3 and surprises == 0


@pytest.mark.slow
def test_three_tours_while_watch_asks(run):
    """The unix port never frees its note of a viper function, so only the chip can show no growth."""
    *free, answers = run("""
from board_asker import Asker
from board_tour import tour
asker = Asker(rig.app.serial)
hand.tick = lambda: (rig.app.frames % 3 or asker.ask(), rig.run(1))
for _ in range(3):
    for step in tour(hand):
        pass
    print(rig.app.loader.free_bytes())
print(asker.answers)
""")
    print(free, answers)
    assert answers > 300 and min(free) > 20_000


def test_files_open_on_a_heap_with_no_large_hole_and_room_that_was_lost_is_taken_again(run):
    """The unix port's files are small, so these take as much as littlefs's do."""
    assert run("""
from sungkaan import loader
def littlefs_open(path, mode):
    file = (0,) * 280
    if path == "missing":
        file = None
        raise OSError(2)
    return file
loader.open = littlefs_open
def fill(junk):
    try:
        while True:
            junk[junk.index(None)] = bytearray(500)
    except MemoryError:
        pass
def opens(path):
    try:
        return len(loader.open_file(path, "rb")) // 280
    except OSError:
        return 0
junk, opened = [None] * 1000, 0
for path in ("game.sav", "game.sav", "missing", "game.sav"):
    fill(junk)
    opened += opens(path)
    if path == "missing":  # the exception may have spoilt the hole, so the room waits for another
        for place in range(len(junk)):
            junk[place] = None
        rig.app.loader.collect()
junk = None
print(opened)
""") == [3]


def test_code_waits_a_while_for_room_that_something_else_holds(run):
    assert run("""
import builtins
real_import, refusals = builtins.__import__, [0]
def short_of_room(name, *more):
    if refusals[0] and name == "sungkaan.engine.search":
        refusals[0] -= 1
        raise MemoryError
    return real_import(name, *more)
builtins.__import__ = short_of_room
rig.crashes_expected = True
for refusals[0] in (3, 1000):
    hand.tap(rig.board.hint_pad)
    hand.rest()
    print((hand.screen.chosen(0) is not None, b"MemoryError" in rig.app.store.crash_log()))
    hand.tap_item("new game")
""") == [(True, False), (False, True)]


def test_a_compiled_module_is_found_with_one_look_and_a_missing_one_is_still_an_import_error(run):
    assert run("""
import os
from sungkaan import shortcut
looks = []
class Counting:
    def stat(self, path):
        looks.append(path.split("/")[-1])
        return os.stat(path)
shortcut.os = Counting()
import sungkaan.learning.exercise
print(looks[:])
try:
    import sungkaan.learning.chess
except ImportError:
    print(looks[1:])
""") == [["learning"], ["chess", "chess.py", "chess.mpy"]]


@pytest.mark.parametrize("error", [MemoryError, ImportError])
def test_a_screen_that_cannot_be_loaded_refuses_the_tap_and_keeps_the_game(sit, monkeypatch, error):
    def fail(*_):
        raise error("planted")

    player = sit(Setup("kalah"))
    rig = player.device
    rig.crashes_expected = True
    player.sow(0, 0)
    game, shown = game_of(player), player.wait()
    with monkeypatch.context() as patch:
        patch.setattr(Menu, "__init__", fail)
        player.tap(rig.board.menu_pad)
    assert (rig.app.describe()["refusal"], player.look(player.ring(0, 6))) == ("cannot load", CROSS)
    assert (player.wait(), game_of(player)) == (shown, game) and b"planted" in rig.app.store.crash_log()
    player.tap(rig.board.menu_pad)
    assert rig.app.describe()["screen"] == "menu"
