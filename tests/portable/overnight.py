"""A very long match under the whole firmware, on real littlefs. MicroPython only."""

import os

import vfs

from portable.flash_chip import FlashInAFile, mount
from portable.games import rings_should_show, sit_down
from portable.long_games import MATCH, digest, endless_move, free_bytes, play_on, save
from sungkaan.rng import Random
from sungkaan_sim.player import CALIBRATION_MS, Player
from sungkaan_sim.rig import Rig

UNDO_REACH = 256  # on a heap as small as a Pico W's


def restart(rig, flash):
    rig.app = None
    flash.operations_left = None
    vfs.umount("/flash")
    mount(flash, "/flash")
    rig.power_on()
    rig.run(CALIBRATION_MS)
    return rig.app.store.session.game


def long_match(table, folder, moves):
    """Gives the free heap and the erases at each tenth, and leaves the record in `folder`."""
    flash = FlashInAFile(folder + "/flash")
    mount(flash, "/flash", blank=True)
    os.mkdir("/flash/data")
    rig = Rig(table, "/flash/data")
    player = sit_down(rig, MATCH)
    random = Random(1)
    free, erases = [0] * 10, [0] * 10
    game = rig.app.store.session.game
    game.position.listener = None  # by touch, and animated, these moves would take days
    for tenth in range(10):
        flash.erases = 0
        for _ in range(moves // 10):
            play_on(game, 1, random)
            assert save(rig.app.store) == 1 + (game.length % 64 == 0)
        free[tenth], erases[tenth] = free_bytes(), flash.erases
    before, whole = game.position.copy(), digest(game, rig.app.store.files)
    del game
    assert restart(rig, flash).position.data == before.data

    house, mover = endless_move(before, random)
    player.sow(mover, house)
    assert player.wait() != rings_should_show(before)
    player.tap(rig.board.undo_pad)
    assert player.wait() == rings_should_show(before)
    rig.run(1000)

    flash.operations_left = 1
    player.sow(mover, house)
    player.wait()
    rig.run(1000)
    assert flash.operations_left < 0
    game = restart(rig, flash)
    assert player.wait() == rings_should_show(before)
    assert (game.length, digest(game, rig.app.store.files)) == (moves, whole)
    assert game.earliest <= moves - UNDO_REACH
    assert game.position_after(moves).data == before.data and game.position_after(moves - UNDO_REACH)

    player.stop()
    while rig.app.store.is_due():
        rig.run(200)
    assert not rig.app.store.failing
    copy("/flash/data/games/000001.txt", folder + "/record.txt")
    return free, erases, player.wait()["stores"]


def old_match(table, folder):
    """Starts on the format 1 save in `folder`, and plays a move. Gives the length, and the free heap."""
    flash = FlashInAFile(folder + "/flash")
    mount(flash, "/flash", blank=True)
    os.mkdir("/flash/data")
    copy(folder + "/game.sav", "/flash/data/game.sav.aside1")
    rig = Rig(table, "/flash/data")
    while rig.app.has_chores():
        rig.run(CALIBRATION_MS)
    game = rig.app.store.session.game
    player = Player(rig, rig.board, game.setup)
    assert player.wait() == rings_should_show(game.position)
    rig.run(1000)
    house, mover = endless_move(game.position, Random(1))
    player.sow(mover, house)
    player.wait()
    rig.run(1000)
    del game
    game = restart(rig, flash)
    return game.length, digest(game, rig.app.store.files, game.length - 1), free_bytes()


def copy(source, target):
    with open(source, "rb") as reading, open(target, "wb") as writing:
        while piece := reading.read(1024):
            writing.write(piece)
