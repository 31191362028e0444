"""A simulator's --saves folder."""

import errno
import shutil
import subprocess
import sys

import pytest

from boards import DATA
from sungkaan.drivers.files import Files, seal, unseal
from sungkaan.game import Game
from sungkaan.rules import Setup
from sungkaan_tools.layout import load_layout
from sungkaan_tools.simulator.starting import saves_folder
from sungkaan_tools.support.errors import BadInput, Failure

OVAL, ROUND_8 = load_layout("oval"), load_layout("round-8")
KARA_8 = Setup("kara", players=8)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def start(folder, layout=OVAL, setup=None):
    with saves_folder(folder, layout, setup):
        pass


def test_the_same_options_go_on_with_whatever_is_being_played(tmp_path):
    start(tmp_path, ROUND_8, KARA_8)
    for since in (KARA_8, KARA_8.replace(first=1), Setup("kara-davies", players=3)):
        (tmp_path / "game.sav").write_bytes(seal(Game(since, seed=5).to_bytes()))
        before = contents(tmp_path)
        for options in (KARA_8, since, None):
            start(tmp_path, ROUND_8, options)
        with pytest.raises(BadInput, match=rf"already holds a game \(game: {since.game}, players"):
            start(tmp_path, ROUND_8, Setup("kara", players=5))
        assert contents(tmp_path) == before


def test_a_format_1_folder_goes_on_too(tmp_path):
    shutil.copytree(DATA / "format-1", tmp_path, dirs_exist_ok=True)
    before = contents(tmp_path)
    start(tmp_path, OVAL, Game.from_bytes(unseal(before[tmp_path / "game.sav"])).setup)
    assert contents(tmp_path) == before


@pytest.mark.parametrize("options", [None, Setup()])
def test_a_save_that_does_not_fit_stops_the_start_and_is_untouched(tmp_path, options):
    start(tmp_path, ROUND_8, KARA_8)
    before = contents(tmp_path)
    with pytest.raises(BadInput, match=r"no room for kara with 8 players; try --layout round-8"):
        start(tmp_path, OVAL, options)
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ({"match": True}, {"direction": "anticlockwise", "rounds": 2}),
        ({"match": True, "rounds": 5, "saka": False}, {"direction": "anticlockwise"}),
        ({"direction": "clockwise"}, {}),
        ({"game": "kalah"}, {}),
    ],
)
def test_a_flag_overrides_only_its_own_setting_and_only_for_that_game(tmp_path, sungkaan, flags, expected):
    sungkaan("settings", "--saves", tmp_path, "direction=anticlockwise", "rounds=2")
    stored = (tmp_path / "settings.sav").read_bytes()
    for _ in range(2):
        with saves_folder(tmp_path, OVAL, Setup(**flags), flags):
            assert Game.from_bytes(unseal((tmp_path / "game.sav").read_bytes())).setup == Setup(
                **flags, **expected
            )
    assert (tmp_path / "settings.sav").read_bytes() == stored


def test_a_failed_start_leaves_nothing_behind(tmp_path, sungkaan, monkeypatch):
    with pytest.raises(Failure, match="busy"), saves_folder(tmp_path / "new/deep", OVAL, Setup()):
        raise Failure("busy")
    assert not list(tmp_path.iterdir())
    sungkaan("settings", "--saves", tmp_path, "speed=5")
    before, rename = contents(tmp_path), Files.rename

    def fill_up(files, name, new_name):
        if new_name == "game.sav":
            raise OSError(errno.ENOSPC, "No space left on device")
        rename(files, name, new_name)

    monkeypatch.setattr(Files, "rename", fill_up)
    with pytest.raises(Failure, match="No space left"):
        start(tmp_path, OVAL, Setup(together=True))
    assert contents(tmp_path) == before


def test_a_failure_after_a_move_keeps_the_game(tmp_path):
    played = seal(Game(Setup(), seed=1).to_bytes())
    with pytest.raises(Failure), saves_folder(tmp_path, OVAL, Setup()):
        (tmp_path / "game.sav").write_bytes(played)
        raise Failure("later")
    assert (tmp_path / "game.sav").read_bytes() == played


@pytest.mark.parametrize(("name", "cause"), [("x" * 300, "too long"), ("file", "not a folder")])
def test_a_name_that_cannot_be_a_folder(tmp_path, name, cause):
    (tmp_path / "file").touch()
    with pytest.raises(BadInput, match=cause):
        start(tmp_path / name)


def test_the_lock_keeps_others_out_and_dies_with_its_process(tmp_path, sungkaan):
    holder = (
        "import pathlib, sys; from sungkaan_tools.simulator.starting import locked\n"
        "with locked(pathlib.Path(sys.argv[1])): print(flush=True); sys.stdin.read()"
    )
    command = [sys.executable, "-c", holder, tmp_path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        for _ in range(2):
            with pytest.raises(Failure, match="in use by a simulator"):
                start(tmp_path)
        assert sungkaan("settings", "--saves", tmp_path, "speed=1")[0] == 1
        assert sungkaan("settings", "--saves", tmp_path)[0] == 0
        process.kill()
    start(tmp_path)
    assert not list(tmp_path.iterdir())
