import shutil
import struct
from binascii import crc32

import pytest

from boards import DATA, game_of, layout_table, restart
from portable.games import play_by_touch
from portable.long_games import digest
from sungkaan.board import Board
from sungkaan.drivers.files import FORMAT, seal
from sungkaan.game import Game
from sungkaan.rules import Setup
from sungkaan.saves import Saves
from sungkaan_sim.player import Player
from sungkaan_sim.rig import Rig
from sungkaan_tools.games.notation import play_moves
from sungkaan_tools.games.records import read_record
from sungkaan_tools.layout import load_layout

FORMAT_1 = DATA / "format-1"
NAMES = ("game.sav", "settings.sav", "calibration.sav")


def switch_on(folder, setup=None, layout="oval", built=None):
    rig = Rig(layout_table(layout), str(folder), built)
    rig.run(500)
    return Player(rig, rig.board, setup or Setup())


def test_format_1_opens_whole(tmp_path):
    shutil.copytree(FORMAT_1, tmp_path, dirs_exist_ok=True)
    built = {"ring_turns": bytes(range(21)), "pad_inputs": bytes(range(23, -1, -1))}
    player = switch_on(tmp_path, Setup("sungka-modern", 5), built=built)
    assert player.read() == {
        "houses": [[0] * 5, [0, 2, 0, 0, 0]],
        "stores": [23, 25],
        "choosing": [2],
        "winners": [],
    }
    assert player.look(player.ring(1, 1)) == "aa.........."
    game, settings = game_of(player), player.device.app.store.session.settings
    assert (game.length, game.seed, game.setup.first, game.setup.match) == (40, 1234, 1, True)
    assert game.position_after(40).data == game.position.data
    assert (settings.speed, settings.light, settings.touch, settings.one_tap) == (5, 2, 4, True)
    assert (list(settings.seats[:5]), settings.opens_together()) == ([0, 0, 0, 4, 0], True)
    player.tap(player.ring(1, 1))
    assert game.length == 41
    record = read_record(tmp_path / "games/000001.txt")
    assert play_moves(record.setup, record.moves)[0].winners() == [0]


@pytest.mark.parametrize(
    ("sample", "was_started"), [("format-2", False), ("format-2", True), ("format-3", False)]
)
def test_formats_2_and_3_open_whole(tmp_path, sample, was_started):
    """Format 3 changed only the game's files, and its sample is the same game."""
    for folder in ("format-2", sample):
        shutil.copytree(DATA / folder, tmp_path, dirs_exist_ok=True)
    if was_started:
        switch_on(tmp_path).device.run(3000)
        assert (tmp_path / "game.sav").read_bytes()[3] == FORMAT
    board = Board(**layout_table("oval"))
    saves = Saves(board, str(tmp_path))
    saves.load_calibration()
    assert (board.ring_turns, board.pad_inputs) == (bytes(range(21)), bytes(range(23, -1, -1)))
    settings, game = saves.load_settings(), saves.load_game()
    own = {"direction": "anticlockwise", "saka": False, "hantuk": "always", "ending": "row", "next": "loser"}
    assert (settings.house_rules(), game.setup) == (own, Setup(match=True, **own))
    assert (settings.speed, settings.sound, settings.hints, settings.preview) == (5, False, 2, "path")
    assert (settings.seats[3], settings.played, settings.lessons, settings.puzzle) == (6, True, 5, 7)
    assert (game.length, game.seed, game.hints[1], digest(game)) == (150, 1234, 1, 2825818913)
    assert [game.position.banked(0), game.position.banked(1), game.position.standing(0)] == [32, 34, 50]
    assert game.position_after(150).data == game.position.data
    assert game.previous.record() == (tmp_path / "games/000001.txt").read_text()
    assert (game.previous.position.winners(), game.previous.seats[1]) == ([0], 3)


def test_a_format_1_layout_opens_whole():
    layout = load_layout(str(FORMAT_1 / "layout.toml"))
    board = layout.board()
    assert (layout.width_mm, board.rings, board.led_pin, board.budget_ma) == (540, 21, 22, 500)
    assert list(board.pad_inputs[:6]) == [0, 1, 2, 3, 12, 13]
    assert list(board.seating(Setup("sungka", 5))) == [5, 4, 3, 2, 1, 15, 13, 12, 11, 10, 9, 7]


def relabelled(sound, version):
    body = b"SGK" + bytes([version]) + sound[4:-4]
    return body + struct.pack("<I", crc32(body))


DAMAGE = {
    "empty": lambda sound: b"",
    "cut short": lambda sound: sound[:-1],
    "a flipped bit": lambda sound: sound[:6] + bytes([sound[6] ^ 1]) + sound[7:],
    "erased": lambda sound: b"\xff" * len(sound),
    "from a newer version": lambda sound: relabelled(sound, FORMAT + 1),
    "labelled as the wrong format": lambda sound: relabelled(sound, 2),
    "fields that are cut short": lambda sound: seal(b"n\x05\x09\x00speed3"),
    "sealed nonsense": lambda sound: seal(b"\xee" * (len(sound) - 8)),
    "sealed nothing": lambda sound: seal(b""),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_files_that_cannot_be_used_are_set_aside_and_the_board_starts(tmp_path, damage):
    damaged = {name: DAMAGE[damage]((FORMAT_1 / name).read_bytes()) for name in NAMES}
    for _ in range(2):
        for name, content in damaged.items():
            (tmp_path / name).write_bytes(content)
        player = switch_on(tmp_path)
        player.sow(0, 0)
        assert player.wait()["stores"] == [1, 0]
    for name, content in damaged.items():
        assert [(tmp_path / f"{name}.aside{number}").read_bytes() for number in (1, 2)] == [content] * 2


def test_a_game_that_a_new_layout_cannot_hold_is_set_aside(tmp_path):
    shutil.copy(FORMAT_1 / "game.sav", tmp_path)
    assert switch_on(tmp_path, Setup("kara"), "round-4").read()["houses"] == [[7] * 3] * 4
    assert (tmp_path / "game.sav.aside1").read_bytes() == (FORMAT_1 / "game.sav").read_bytes()


@pytest.mark.parametrize("setup", [Setup("kalah", first=1), Setup("sungka-modern", 5, 2, 1, 0, True, True)])
def test_a_finished_game_leaves_one_record_that_replays_to_its_end(sit, setup, tmp_path):
    player = sit(setup)
    play_by_touch(player, 5)
    game = game_of(player)
    last = game.player_of(game.length - 1), game.house_of(game.length - 1)
    player.tap(player.board.undo_pad)
    player.sow(*last)
    player.wait()
    restart(player)
    (path,) = tmp_path.rglob("*.txt")
    record = read_record(path)
    assert play_moves(record.setup, record.moves)[0].data == game.position.data


def test_the_last_50_games_are_kept(tmp_path):
    saves = Saves(Board(**layout_table("oval")), str(tmp_path))
    for _ in range(53):
        game = Game(Setup("kara"))
        game.stop()
        saves.save_game(game)
    assert sorted(path.stem for path in (tmp_path / "games").iterdir()) == [f"{n:06}" for n in range(4, 54)]
