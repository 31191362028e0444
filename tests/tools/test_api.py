"""docs/api.md's examples run in test_docs.py, and from an installed wheel in test_installed.py."""

import re
from contextlib import closing

import pytest

from boards import ROOT
from cable import Cable
from sungkaan_tools import api
from sungkaan_tools.api import BadInput, Failure, Setup, attached, best_move, position_of, simulated
from sungkaan_tools.device import remote

PAGE = (ROOT / "docs/api.md").read_text("utf-8")


def test_the_page_describes_every_name():
    with simulated() as board:
        members = [name for name in dir(board) if not name.startswith("_")]
    assert [name for name in (*api.__all__, *members) if not re.search(rf"`{name}\b", PAGE)] == []


@pytest.mark.slow
def test_an_attached_board_does_what_a_simulated_one_does(sit):
    def play(board):
        with board:
            state = board.sow(2)
            board.press("near 1")
            board.run(100)
            is_pressed = board.light()[0][-1] != (0, 0, 0)
            board.release(0)
            return state["pits"], is_pressed, board.sow(0)["choosing"], board.counts(), board.record()

    rig = sit(Setup("kalah")).device
    rig.buses[0].devices.clear()
    with closing(Cable(rig)) as cable, cable.running():
        played = play(attached(cable.name))
    assert played == play(simulated("Kalah"))
    assert played[1:3] == (True, [1]) and played[3][:8] == [0, 5, 1, 6, 6, 5, 0, 1]


def test_a_record_is_played_on_with_its_names_on_a_board_that_fits_it():
    with simulated("game: kara\nplayers: 8\nnames: A,B,C,D,E,F,G,H\nmoves: 1 2") as board:
        assert board.sow(0)["choosing"] == [3]
        assert board.record().endswith("names: A, B, C, D, E, F, G, H\nmoves: 1 2 1\n")


def test_an_ogn_game_is_played_on():
    with simulated('[Variant "Oware Abapa"]\n\n1. F f') as board:
        assert "finish: brisk" in board.record()
        assert board.record().endswith("moves: 6 6\n")


def test_a_simultaneous_opening_and_a_match():
    with simulated(
        Setup("sungka", holes=5, stones=1, together=True, match=True, rounds=2), "matrix-8x32"
    ) as board:
        assert board.sow(1, player=1)["choosing"] == [0]
        state, rounds = board.state(), 1
        while not state.get("winners"):
            if "round_winners" in state:
                board.run(1500)
                board.tap(0)
                state, rounds = board.wait(), rounds + 1
            else:
                state = board.sow(position_of(board.record()).legal_moves()[0])
        assert rounds == position_of(board.record()).rounds_played


@pytest.mark.slow
def test_it_wakes_a_sleeping_board_to_sow(sit):
    rig = sit(Setup("kalah")).device
    rig.app.shell.update(200_000)
    with closing(Cable(rig)) as cable, cable.running(), attached(cable.name) as board:
        assert board.state()["asleep"] and board.sow(2)["moves"] == 1


@pytest.mark.parametrize(
    ("mistake", "complaint"),
    [
        (lambda: simulated("chess"), "chess"),
        (lambda: simulated(seats="person,9"), "seats must be"),
        (lambda: simulated("kalah", "round-4"), "no room for kalah"),
        (lambda: simulated().tap("exit"), "there is no pad 'exit'"),
        (lambda: simulated().tap(24), "there is no pad 24"),
        (lambda: simulated().sow(7), "there is no house 7"),
        (lambda: simulated().sow(0, player=1), "not the turn of player 1"),
        (lambda: simulated("game: kalah\nmoves: 3").sow(2), "refuses house 2: empty"),
        (lambda: simulated(seats=(0, 3)), "seats must be of type str"),
        (lambda: position_of(ROOT), "must be of type str"),
        (lambda: best_move("game: kalah"), "must be of type Position"),
        (lambda: simulated("game: kara\nplayers: 2\nmoves: 1 stop").sow(0), "the game is over"),
        (lambda: best_move(Setup().start(), 6), "level must be"),
        (lambda: best_move(position_of("game: kara\nplayers: 2\nmoves: 1 stop")), "over"),
    ],
)
def test_a_mistake_is_named(mistake, complaint):
    with pytest.raises(BadInput, match=complaint):
        mistake()


def test_a_closed_board_is_not_played_on():
    with simulated() as board:
        board.tap("menu")
        with pytest.raises(BadInput, match="'menu'"):
            board.sow(0)
    with pytest.raises(BadInput, match="closed"):
        board.state()


def test_sit_takes_what_simulated_takes_and_checks_its_settings(sit):
    player = sit("kalah", seats="person,1", one_tap=True, speed=5)
    player.tap(player.ring(0, 0))
    player.device.run(4000)
    assert player.wait()["choosing"] == [1] and player.read()["houses"][1] != [4] * 6
    player.tap("undo")
    assert player.wait()["houses"] == [[4] * 6] * 2
    with pytest.raises(BadInput, match="speed=9"):
        sit(speed=9)


def test_a_board_that_is_silent_or_pulled_out(sit, monkeypatch):
    rig = sit().device
    with closing(Cable(rig)) as cable:
        with cable.running():
            board = attached(cable.name)
        cable.pull_out()
        with pytest.raises(Failure, match="lost the board"), board:
            board.state()
        monkeypatch.setattr(remote, "EMULATED_PATIENCE_S", 0.02)
        with pytest.raises(Failure, match="does not answer"):
            attached(cable.name)
