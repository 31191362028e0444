import pytest

from boards import layout_table


@pytest.mark.slow
def test_a_cut_inside_any_flash_operation_loses_at_most_the_move_in_progress(micropython):
    output = micropython(f"""
from portable.power_cuts import cut_everywhere
print(*cut_everywhere({layout_table("oval")!r}, 3))
""")
    moves, operations, restarts = map(int, output.split())
    print(f"{moves} moves, {operations} flash operations, {restarts} restarts")
    assert operations > 2 * moves > 40
    assert restarts == 4 * operations


@pytest.mark.slow
def test_nor_in_a_migration_a_log_an_undo_or_a_long_record(micropython):
    output = micropython(f"""
from portable.power_cuts import cut_long_games
print(cut_long_games({layout_table("oval")!r}))
""")
    print(f"{int(output)} flash operations")
    assert int(output) > 60


def test_a_full_filesystem_does_not_stop_play_or_harm_the_last_save(micropython):
    output = micropython(f"""
import os
from portable.flash_chip import Flash, mount
from portable.games import *
from sungkaan_sim.rig import Rig
mount(Flash(12), "/flash", blank=True)
os.mkdir("/flash/data")
rig = Rig({layout_table("oval")!r}, "/flash/data")
player = sit_down(rig, ("kara", 3, 3))
try:
    for number in range(100):
        with open("/flash/junk%d" % number, "wb") as file:
            file.write(bytes(4000))
except OSError as error:
    print(error.errno)
play_by_touch(player, 1)
rig.run(50)
print(rig.app.store.failing)
result = player.read()
for name in os.listdir("/flash"):
    if name.startswith("junk"):
        os.remove("/flash/" + name)
rig.power_on()
print(player.wait() == result, os.listdir("/flash/data/games"))
""")
    assert output.splitlines() == ["28", "True", "True ['000001.txt']"]
