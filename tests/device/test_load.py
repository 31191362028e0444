"""`sungkaan load`, on the stand-in's real littlefs."""

import pytest

from boards import DATA, game_of, layout_table
from sungkaan.rules import Setup
from sungkaan_sim.player import Player
from sungkaan_sim.rig import Rig
from sungkaan_tools.layout import load_layout
from sungkaan_tools.support.resources import FIRMWARE_PACKAGE

MAILED = DATA / "format-1/record-with-players.txt"
OWNERS = {f"data/{path.name}": path.read_bytes() for path in (DATA / "format-3").iterdir()}


@pytest.fixture
def flashed(board):
    """With as much of the firmware as handles files."""
    names = ("__init__", "compat", "drivers/__init__", "drivers/files")
    files = {f"lib/sungkaan/{name}.py": (FIRMWARE_PACKAGE / f"{name}.py").read_bytes() for name in names}
    files["lib/sungkaan/board_table.py"] = load_layout("oval").table_source().encode()
    board.write(files | {"lib/sungkaan/usb/fingers.mpy": b""})
    board.outside("setattr(board_sys, 'implementation', Namespace(name='micropython'))")
    return board


def started(files, folder):
    folder.mkdir()
    for path, content in files.items():
        if path.startswith("data/"):
            (folder / path.removeprefix("data/")).write_bytes(content)
    rig = Rig(layout_table("oval"), str(folder))
    rig.run(600)
    return Player(rig, rig.board, Setup("kalah"))


def moves_of(game):
    return game.setup, game.length, bytes(game.position.data), bytes(game.seats)


def test_it_plays_on_and_undo_brings_back_a_long_game_whole_wherever_the_power_is_cut(
    flashed, sungkaan, tmp_path
):
    flashed.write(OWNERS)
    owners = moves_of(game_of(started(OWNERS, tmp_path / "before")))
    flashed.outside("start_recording()")
    code, out, _ = sungkaan("load", MAILED, "--seats", "person", "--device", flashed.port)
    assert code == 0 and "Kalah after move 2. Tap undo" in out and flashed.outside("resets") == 1
    saves = {files["data/game.sav"] for _, files in flashed.outside("distinct_cuts()")}
    assert saves == {OWNERS["data/game.sav"], flashed.files()["data/game.sav"]}
    player = started(flashed.files(), tmp_path / "after")
    assert player.wait()["stores"] == [2, 0]
    player.tap(player.board.undo_pad)
    assert moves_of(game_of(player)) == owners and game_of(player).earliest == 0


def test_a_save_that_cannot_be_read_is_set_aside(flashed, sungkaan):
    flashed.write({"data/game.sav": b"from the future"})
    assert sungkaan("load", MAILED, "--device", flashed.port)[0] == 0
    assert flashed.files()["data/game.sav.aside1"] == b"from the future"


@pytest.mark.slow
def test_a_full_board_keeps_its_game(flashed, sungkaan):
    flashed.write(OWNERS)
    for name in range(2):  # with large files, and then with the last blocks
        fill = (
            f"with open('/filler{name}%d' % number, 'wb') as file: file.write(bytes({(30_000, 600)[name]}))"
        )
        flashed.link.exec(f"try:\n for number in range(99):\n  {fill}\nexcept OSError: pass")
    code, _, error = sungkaan("load", MAILED, "--device", flashed.port)
    assert (code, error) == (1, "sungkaan: the board kept its own game: its flash is full\n")
    assert OWNERS.items() <= flashed.files().items()


@pytest.mark.parametrize(
    ("text", "complaint"),
    [("game: kara\nplayers: 8", "layout 'oval' has no room for kara"), ("game: kalah\nmoves: 3 3", "move 2")],
)
def test_a_record_that_will_not_do_changes_nothing(text, complaint, flashed, sungkaan, tmp_path):
    (tmp_path / "game.txt").write_text(text)
    before = flashed.files()
    code, _, error = sungkaan("load", tmp_path / "game.txt", "--device", flashed.port)
    assert code == 2 and complaint in error and flashed.files() == before


@pytest.mark.parametrize(
    "command", [("load", MAILED), ("replay", MAILED, "--on", "pico")], ids=["load", "replay"]
)
def test_a_board_needs_firmware_that_is_new_enough(command, board, sungkaan):
    assert "has no Sungkaan firmware" in sungkaan(*command, "--device", board.port)[2]
    board.write({"lib/sungkaan/board_table.py": b"TABLE = {}"})
    assert "too old for this; run 'sungkaan flash'" in sungkaan(*command, "--device", board.port)[2]
