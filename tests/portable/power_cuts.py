"""Cuts the power inside every flash operation of a whole game, and starts a board on what is left."""

import os

import vfs

from portable.flash_chip import Flash, mount
from portable.games import random_move, rings_should_show
from sungkaan.rng import Random
from sungkaan.rules import Setup
from sungkaan_sim.pico import Pico
from sungkaan_sim.player import CALIBRATION_MS, Player
from sungkaan_sim.rig import Rig


def torn_images(before, changes):
    """What the flash holds if a change is cut off at its start, part of the way through, or at its end."""
    image = bytearray(before)
    for start, content in changes:
        for done in (0, 9, len(content) // 2, len(content)):
            image[start : start + done] = content[:done]
            yield image


class Witness:
    def __init__(self, table):
        self.table = table
        self.flash = Flash(16)
        self.spare = Flash(16)
        self.changes = []
        self.operations = self.restarts = 0
        mount(self.flash, "/live", blank=True)
        self.before = bytes(self.flash.memory)
        self.flash.before_change = lambda start, content: self.changes.append((start, bytes(content)))

    def check(self, positions, lights):
        """Each cut since the last check must leave one of these positions and one of these settings."""
        live = Pico.current
        allowed = [rings_should_show(position) for position in positions]
        for image in torn_images(self.before, self.changes):
            self.spare.memory[:] = image
            mount(self.spare, "/cut")
            rig = Rig(self.table, "/cut/data")
            shown = Player(rig, rig.board, positions[0].setup).wait()
            assert shown in allowed, shown
            assert rig.app.table.settings.light in lights
            assert not rig.app.saves.failing
            names = os.listdir("/cut/data") if "data" in os.listdir("/cut") else []
            assert not [name for name in names if "aside" in name], names
            if shown["winners"]:
                assert os.listdir("/cut/data/games") == ["000001.txt"]
            vfs.umount("/cut")
            self.restarts += 1
        if self.changes:
            assert shown == allowed[-1] and rig.app.table.settings.light == lights[-1]
        self.operations += len(self.changes)
        self.before = bytes(self.flash.memory)
        self.changes.clear()
        Pico.current = live


def cut_everywhere(table, seed):
    """Gives (moves, flash operations, restarts)."""
    witness = Witness(table)
    rig = Rig(table, "/live/data")
    rig.run(CALIBRATION_MS)
    player = Player(rig, rig.board, Setup())
    position = player.setup.start()
    random = Random(seed)
    moves = 0
    light = 4
    while not position.is_over():
        before = position.copy()
        house, mover = random_move(position, random)
        player.sow(mover, house)
        position.play(house, mover)
        player.wait()
        assert witness.changes
        witness.check([before, position], [light])
        moves += 1
        if moves == 5:
            player.tap(rig.board.menu_pad)
            player.tap_item("light")
            player.tap(rig.board.menu_pad)
            light = 5
            witness.check([position], [4, 5])
    return moves, witness.operations, witness.restarts
