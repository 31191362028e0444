"""Updates that lose their power. tests/device/test_install.py also cuts it inside each flash operation."""

import pytest

from sungkaan.drivers.files import seal
from sungkaan.game import Game
from sungkaan.rules import Setup
from sungkaan.saves import GAME
from sungkaan_sim.player import Player
from sungkaan_tools.chip import ChipBoard
from sungkaan_tools.chip.board import with_data
from sungkaan_tools.chip.emulator import Chip
from sungkaan_tools.chip.port import serve
from sungkaan_tools.device.build import compile_module
from sungkaan_tools.device.install import install
from sungkaan_tools.device.link import Link, connect
from sungkaan_tools.games.notation import describe
from sungkaan_tools.layout import load_layout

pytestmark = pytest.mark.chip

MAIN = b"""
import time
from sungkaan import first, second
while True:
    print("playing", first.VERSION, second.VERSION)
    time.sleep_ms(10)
"""


def tiny_firmware(version):
    """One that says which version each of its parts is, and takes seconds to install."""
    module = compile_module(f"VERSION = {version}".encode(), "part")
    return {"lib/sungkaan/first.mpy": module, "lib/sungkaan/second.mpy": module, "main.py": MAIN}


class FilmedChip(Chip):
    """Keeps each content that its flash has had, with the `stage` that the update was in."""

    def __init__(self, flash):
        super().__init__(flash)
        self.stage = "copying"
        self.cuts = [(self.stage, self.flash())]

    def run(self, duration_ms):
        super().run(duration_ms)
        if (flash := self.flash()) != self.cuts[-1][1]:
            self.cuts.append((self.stage, flash))


def versions_played(chip):
    chip.run_until(lambda: chip.usb.connected, "starting USB")
    chip.run(200)
    assert b"Traceback" not in chip.usb.received
    lines = chip.usb.received.decode().splitlines(keepends=True)
    return {line.strip() for line in lines if line.startswith("playing") and line.endswith("\n")}


def test_a_cut_anywhere_leaves_one_version_or_none_and_can_be_mended(bare_image, monkeypatch):
    chip = Chip(bare_image)
    with serve(chip) as port, connect(port) as link:
        install(link, tiny_firmware(1))
        link.exec("os.mkdir('/data')")
        link.put("/data/game.sav", b"a game")

    filmed = FilmedChip(chip.flash())
    send = Link.exec

    def note_the_stage(link, source, *options):
        if source.startswith("swap("):
            filmed.stage = "swapping"
        return send(link, source, *options)

    monkeypatch.setattr(Link, "exec", note_the_stage)
    with serve(filmed) as port, connect(port) as link:
        install(link, tiny_firmware(2))
    copying, swapping = (
        [flash for at, flash in filmed.cuts if at == stage] for stage in ("copying", "swapping")
    )

    played = []
    for flash in (*copying[1::4], *swapping):
        chip = Chip(flash)
        played.append(versions_played(chip))
        with serve(chip) as port, connect(port) as link:
            install(link, tiny_firmware(2))
            assert link.get("/data/game.sav") == b"a game"
            assert sorted(link.eval("os.listdir('/')")) == ["data", "lib", "main.py"]
            assert link.get("/lib/sungkaan/second.mpy") == tiny_firmware(2)["lib/sungkaan/second.mpy"]
    changes = [now for now, before in zip(played, [None, *played], strict=False) if now != before]
    assert changes == [{"playing 1 1"}, set(), {"playing 2 2"}]


def test_the_real_firmware_keeps_its_game_through_a_cut_and_a_new_layout(
    oval, oval_image, sungkaan, monkeypatch
):
    game = Game(Setup("kara", players=4))
    game.position.play(2)
    saved = describe(game.position)
    chip = Chip(with_data(oval, oval_image, {GAME: seal(game.to_bytes())}))
    put = Link.put

    def pull_the_plug_part_way(link, path, data):
        if path.endswith("board.mpy"):
            link.exec(f"file = open({path!r}, 'wb'); file.write({data[:600]!r})")
            raise KeyboardInterrupt
        put(link, path, data)

    def shows_the_saved_game(layout, flash):
        board = ChipBoard(layout, flash)
        board.run_to_next_frame()
        shown = Player(board, board.board, game.setup).wait()
        return (shown["houses"], shown["stores"]) == (saved["houses"], saved["stores"])

    with monkeypatch.context() as patch, serve(chip) as port:
        patch.setattr(Link, "put", pull_the_plug_part_way)
        assert sungkaan("flash", "--device", port, "--layout", "round-8")[0] == 130
    assert shows_the_saved_game(oval, chip.flash())

    chip = Chip(chip.flash())
    with serve(chip) as port:
        code, out, error = sungkaan("flash", "--device", port, "--layout", "round-8")
    assert code == 0 and "verified" in out, error
    assert shows_the_saved_game(load_layout("round-8"), chip.flash())
