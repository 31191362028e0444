"""Cuts the power inside every flash operation of a whole game, and starts a board on what is left."""

import os

import vfs

from portable.flash_chip import Flash, mount
from portable.games import random_move, rings_should_show
from portable.long_games import digest, format_1_save, long_match, moves_of, open_store, play_on, save
from sungkaan.board import Board
from sungkaan.drivers.files import Files, seal
from sungkaan.game import Game
from sungkaan.rng import Random
from sungkaan.rules import Setup
from sungkaan.storage import archive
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
    def __init__(self, table, blocks=16):
        self.table = table
        self.flash = Flash(blocks)
        self.spare = Flash(blocks)
        self.changes = []
        self.operations = self.restarts = 0
        mount(self.flash, "/live", blank=True)
        self.before = bytes(self.flash.memory)
        self.flash.before_change = lambda start, content: self.changes.append((start, bytes(content)))

    def cuts(self):
        """Mounts at /cut, in turn, what each cut since the last call would have left."""
        for image in torn_images(self.before, self.changes):
            self.spare.memory[:] = image
            mount(self.spare, "/cut")
            yield
            vfs.umount("/cut")
            self.restarts += 1
        self.operations += len(self.changes)
        self.before = bytes(self.flash.memory)
        self.changes.clear()

    def check(self, positions, speeds):
        """Each cut since the last check must leave one of these positions and one of these settings."""
        live = Pico.current
        allowed = [rings_should_show(position) for position in positions]
        has_changed = bool(self.changes)
        for _ in self.cuts():
            rig = Rig(self.table, "/cut/data")
            shown = Player(rig, rig.board, positions[0].setup).wait()
            assert shown in allowed, shown
            assert rig.app.store.session.settings.speed in speeds
            assert not rig.app.store.failing
            names = os.listdir("/cut/data") if "data" in os.listdir("/cut") else []
            assert not [name for name in names if "aside" in name], names
            if shown["winners"]:
                rig.run(500)
                assert os.listdir("/cut/data/games") == ["000001.txt"]
        if has_changed:
            assert shown == allowed[-1] and rig.app.store.session.settings.speed == speeds[-1]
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
    speed = 3
    while not position.is_over():
        before = position.copy()
        house, mover = random_move(position, random)
        player.sow(mover, house)
        position.play(house, mover)
        player.wait()
        rig.run(400)
        assert witness.changes
        witness.check([before, position], [speed])
        moves += 1
        if moves == 5:
            player.tap(rig.board.menu_pad)
            player.tap_item("speed")
            player.tap(rig.board.menu_pad)
            speed = 4
            witness.check([position], [3, 4])
    return moves, witness.operations, witness.restarts


def summary(store):
    """All that must survive."""
    return [
        (game.setup.game, bytes(game.position.data), digest(game, store.files))
        for game in store.session.games()
    ]


def cut_long_games(table):
    """The same for all that a long game adds: its upgrade, its log and its record. Gives the operations."""
    witness = Witness(table, 24)
    board = Board(**table)
    random = Random(1)
    match = long_match(2300)
    os.mkdir("/live/data")
    files = Files("/live/data")
    files.write("game.sav.aside1", format_1_save(moves_of(match), match.position.data))
    files.write("game.sav", seal(Game(Setup("kalah")).to_bytes()))
    witness.changes.clear()
    witness.before = bytes(witness.flash.memory)
    store = open_store(board, "/live/data")
    session, game = store.session, store.session.game
    assert [each.length for each in session.games()] == [
        2300,
        0,
    ] and game.position.data == match.position.data
    last = summary(store)

    def save_and_cut():
        nonlocal last
        save(store)
        allowed = [last, summary(store)]
        for _ in witness.cuts():
            restarted = open_store(board, "/cut/data")
            outcome = summary(restarted)
            assert outcome in allowed
            save(restarted)
            if restarted.session.game.position.is_over():
                record = "".join(archive.pieces(restarted.session.game, restarted.files))
                assert restarted.files.read("games/000001.txt", 10_000) == record.encode()
            assert not restarted.failing
        assert outcome == allowed[-1]
        last = allowed[-1]

    save_and_cut()
    for back, forward in ((0, 5), (0, 64), (70, 80), (0, 1), (2000, 0), (0, 400)):
        game.rewind(game.length - back)
        play_on(game, forward, random)
        save_and_cut()
    game.stop()
    save_and_cut()
    for _ in range(2):
        play_on(session.game, not session.game.length, random)
        session.start(Setup(), 0, session.settings)
        save_and_cut()
    assert sorted(os.listdir("/live/data")) == ["game.sav", "games"]
    return witness.operations
