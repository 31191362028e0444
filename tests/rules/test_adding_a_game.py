"""Follows docs/adding-a-game.md on a copy of the firmware, and adds games that outgrow their kernels."""

import json
import os
import re
import shutil
import subprocess
import sys
import textwrap

import pytest

from boards import ROOT
from sungkaan.rules import variant
from sungkaan.rules.admission import UnfitGame, admit

NINES = """
from sungkaan.rules.kalah import Kalah
from sungkaan.rules.oware import Oware
from sungkaan.rules.sungka import Sungka

class NineKalah(Kalah):
    name, holes, stones, sizes, menu_sizes = "nine-kalah", 9, 2, (9,), (9,)

class NineOware(Oware):
    name, holes, stones, sizes, menu_sizes = "nine-oware", 9, 2, (9,), (9,)

class NineSungka(Sungka):
    name, holes, stones, sizes, menu_sizes = "nine-sungka", 9, 2, (9,), (9,)
"""
AT_THE_BOARD = """
import sys, tempfile
from pathlib import Path
from sungkaan.rules import Setup
from sungkaan.settings import Settings
from sungkaan_sim.player import Player
from sungkaan_sim.rig import Rig
from sungkaan_tools.layout import load_layout
from sungkaan_tools.simulator.starting import starting_files, usual_layout, write_files

setup, settings = Setup(%s), Settings()
settings.seats[1], settings.speed, settings.played, settings.opening = 3, 5, True, "turns"
with tempfile.TemporaryDirectory() as folder:
    write_files(Path(folder), starting_files(setup, settings))
    rig = Rig(load_layout(usual_layout(setup)).table(), folder)
    rig.run(2000)
    player = Player(rig, rig.board, setup)
    player.tap(rig.board.hint_pad)
    rig.run(2000)
    player.tap(rig.board.menu_pad)
    player.tap(rig.board.menu_pad)
    for _ in range(5000):
        rig.run(32)
        state = player.read()
        if state and state["winners"]:
            break
        if state and state["choosing"] == [1]:
            player.sow(0, rig.app.store.session.game.position.legal_moves()[0])
    print(state["winners"], rig.app.crashes, sum(state["stores"]) == setup.total_stones())
"""


@pytest.fixture(scope="module")
def firmware(tmp_path_factory):
    page = (ROOT / "docs/adding-a-game.md").read_text("utf-8")
    module, lines = map(textwrap.dedent, re.findall(r"```(?:python|text)\n(.*?) *```", page, re.S)[:2])
    for game in ("Kalah", "Oware", "Sungka"):
        lines += f'("nine-{game.lower()}", "nines", "Nine{game}"),\n'
    folder = tmp_path_factory.mktemp("games") / "firmware"
    shutil.copytree(ROOT / "firmware", folder)
    (folder / "sungkaan/rules/evens.py").write_text(module, "utf-8")
    (folder / "sungkaan/rules/nines.py").write_text(NINES, "utf-8")
    registry = folder / "sungkaan/rules/registry.py"
    registry.write_text(registry.read_text("utf-8").replace("),\n)\n", f"),\n{lines})\n"), "utf-8")
    return folder


def python(firmware, *arguments):
    environment = os.environ | {"PYTHONPATH": str(firmware)}
    result = subprocess.run([sys.executable, *arguments], env=environment, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return result.stdout


@pytest.mark.parametrize(
    "setup",
    [
        "'evens', stones=2",
        "'nine-kalah'",
        pytest.param("'evens', holes=9", marks=pytest.mark.slow),
        pytest.param("'nine-oware', finish='brisk'", marks=pytest.mark.slow),
        pytest.param("'nine-sungka', match=True, rounds=1", marks=pytest.mark.slow),
    ],
)
def test_the_computer_beats_a_careless_person_on_the_board(firmware, setup):
    assert python(firmware, "-c", AT_THE_BOARD % setup) == "[2] 0 True\n"


def test_best_proves_a_move_in_the_ninth_house(firmware):
    # Going home first keeps the turn, and house 1 then takes the five opposite house 2.
    game = ("--game", "nine-kalah", "--position", "1 0 0 0 0 0 0 0 1 (0) / 1 0 0 0 0 0 0 5 0 (0)")
    answer = json.loads(python(firmware, "-m", "sungkaan_tools", "best", *game, "--json"))
    assert (answer["score"], answer["exact"], answer["line"]) == (6, True, ["1:9", "1:1"])


@pytest.mark.parametrize(
    ("parent", "changes", "cause"),
    [
        ("kalah", {"name": "other"}, "calls itself 'other'"),
        ("kalah", {"holes": 9}, "among its sizes"),
        ("kalah", {"sizes": (4, 5, 6, 16)}, "has 16 houses for each of 2 players, and can have 1 to 15"),
        ("kalah", {"stones": 19}, "starts with 266 stones"),
        ("kalah", {"players": 3}, "rows seat 2"),
        ("kalah", {"shape": "square"}, "rows or circle"),
        ("kara", {"holes": 4, "stones": 2}, "has 4 houses for each of 10 players, and can have 1 to 3"),
    ],
)
def test_a_game_that_cannot_work_is_refused(parent, changes, cause):
    with pytest.raises(UnfitGame, match=cause):
        admit("new", type("New", (variant(parent),), {"name": "new"} | changes))


def test_a_command_names_the_fault_of_a_registered_game(sungkaan, monkeypatch):
    monkeypatch.delattr(variant("oware"), "_land")
    error = "sungkaan: game 'oware' cannot be registered: Oware has no _land\n"
    assert sungkaan("best", "--game", "kalah") == (2, "", error)
