"""What is set aside when a board is flashed with another layout, and comes back with its own."""

import errno
import shutil

import pytest

from boards import DATA, layout_table
from portable.long_games import format_1_save, long_match, moves_of
from sungkaan.board import Board
from sungkaan.drivers.files import Files, seal
from sungkaan.game import Game
from sungkaan.rules import Setup
from sungkaan.saves import Saves


@pytest.fixture
def flash(tmp_path):
    """Starts a board with this layout, and gives its game. It may then begin another, with one move."""

    def flash(layout, begin=None):
        saves = Saves(Board(**layout_table(layout)), str(tmp_path))
        game = saves.load_game()
        if begin:
            replaced, game = game, begin if isinstance(begin, Game) else one_move_of(begin)
            game.previous = replaced
        if begin or (game and saves.due):
            saves.save_game(game)
        return game

    return flash


def one_move_of(setup):
    game = Game(setup)
    game.lift(0, 0)
    while game.position.is_moving():
        game.position.step()
    return game


def test_each_layout_gets_its_own_game_back_with_its_log(flash):
    match = flash("oval", long_match(200))
    moves = moves_of(match)
    assert flash("round-4") is None
    flash("round-4", Setup("kara"))  # which would fit the oval too
    for _ in range(2):
        for _ in range(2):
            game = flash("oval")
            assert (game.position.data, moves_of(game)) == (match.position.data, moves)
        for _ in range(2):
            game = flash("round-4")
            assert (game.setup, game.length) == (Setup("kara"), 1)


def test_of_several_that_fit_each_comes_back_with_its_own_layout(flash):
    for players in (8, 6):
        flash(f"round-{players}", Setup("kara", players=players))
        assert flash("oval") is None
    assert [flash(f"round-{size}").setup.players for size in (8, 8, 6, 6, 8)] == [8, 8, 6, 6, 8]


def test_the_game_played_since_the_first_release_set_one_aside_becomes_the_previous_game(flash, tmp_path):
    match = long_match(100)
    (tmp_path / "game.sav.aside1").write_bytes(format_1_save(moves_of(match), match.position.data))
    shutil.copy(DATA / "format-1/game.sav", tmp_path)
    for _ in range(2):
        game = flash("oval")
        assert (game.position.data, game.previous.length) == (match.position.data, 40)
    assert not list(tmp_path.glob("game.sav.*"))


@pytest.mark.parametrize("renames", [0, 1])
def test_a_return_that_is_cut_short_is_finished_at_the_next_start(flash, monkeypatch, renames):
    flash("oval", Setup())
    flash("round-4", Setup("kara"))
    rename, allowed = Files.rename, iter(range(renames))

    def failing(*arguments):
        if next(allowed, None) is None:
            raise OSError(errno.EIO, "cut")
        rename(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(Files, "rename", failing)
        flash("oval")
    assert [flash(layout).setup.game for layout in ("oval", "round-4")] == ["sungka", "kara"]


def test_a_previous_game_with_no_room_is_kept_until_there_is(flash):
    flash("oval", Setup())
    flash("oval", Setup("kara"))
    game = flash("round-4")
    assert not Board(**layout_table("round-4")).has_room(game.previous.setup)
    assert Game.from_bytes(game.to_bytes()).previous.setup == flash("oval").previous.setup == Setup()


def test_a_save_that_kept_crashing_the_board_does_not_come_back_and_keeps_its_log(flash, tmp_path):
    flash("oval", long_match(200))
    saves = Saves(Board(**layout_table("oval")), str(tmp_path))
    saves.load_game()
    saves.spare_game_and_settings()
    saves.save_game(Game(Setup("kalah")))
    assert flash("oval").setup.game == "kalah"
    (tmp_path / "game.sav.aside1").replace(tmp_path / "game.sav")
    assert len(moves_of(flash("oval"))) == 200


def calibrated(folder, layout, wired_backwards=False):
    """Whether the board takes its pads to be wired backwards."""
    board = Board(**layout_table(layout))
    backwards = board.pad_inputs[::-1]
    saves = Saves(board, str(folder))
    saves.load_calibration()
    if wired_backwards:
        board.pad_inputs = backwards
        saves.save_calibration()
    assert board.pad_inputs in (backwards, backwards[::-1])
    return board.pad_inputs == backwards


def test_a_calibration_serves_only_the_wiring_that_it_was_made_for(tmp_path):
    assert len(layout_table("wooden-16")["pad_inputs"]) == len(layout_table("round-4")["pad_inputs"])
    calibrated(tmp_path, "wooden-16", wired_backwards=True)
    assert not calibrated(tmp_path, "round-4")
    calibrated(tmp_path, "round-4", wired_backwards=True)
    for layout in ("wooden-16", "round-4", "oval", "wooden-16", "wooden-16"):
        assert calibrated(tmp_path, layout) == (layout != "oval")


def test_a_format_1_calibration_is_accepted_and_stamped(tmp_path):
    table = layout_table("wooden-16")
    (tmp_path / "calibration.sav").write_bytes(seal(table["ring_turns"] + table["pad_inputs"][::-1]))
    layouts = ("oval", "wooden-16", "round-4", "wooden-16")
    assert [calibrated(tmp_path, layout) for layout in layouts] == [False, True, False, True]
