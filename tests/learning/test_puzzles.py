from pathlib import Path

import pytest

from boards import CROSS, film, in_menu, restart
from portable.learner import invitations
from sungkaan.learning import puzzle_book
from sungkaan.learning.puzzles import exercise_from, lines_of
from sungkaan.rules import Setup
from sungkaan_sim.player import stones
from sungkaan_tools.puzzles.proof import flaw, turns


def test_search_proves_every_stored_puzzle(sungkaan):
    code, output, _ = sungkaan("puzzles")
    assert code == 0 and "proves all 80" in output


@pytest.mark.parametrize("game", puzzle_book.BOOK)
def test_there_are_forty_from_one_move_to_six(game):
    moves = [len(exercise_from(line, game).houses) for line in lines_of(game)]
    assert moves == sorted(moves) and (len(moves), moves[0], moves[-1]) == (40, 1, 6)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("03002 01432 2 2", "a turn can bank 3"),
        ("03002 01432 3 5", "reached by 2"),
        ("00021 10000 1 4", "a turn can bank"),
    ],
)
def test_the_proof_rejects_a_wrong_goal_or_answer(line, reason):
    assert reason in flaw(exercise_from(line, "sungka"))


def test_the_command_makes_the_stored_book(sungkaan, tmp_path):
    assert sungkaan("puzzles", "--out", tmp_path / "book.py")[0] == 0
    assert (tmp_path / "book.py").read_text() == Path(puzzle_book.__file__).read_text()


def at_puzzle(sit, number, setup=None, **settings):
    setup = setup or Setup()
    player = sit(setup, lessons=0b11, puzzle=number, speed=5, **settings)
    in_menu(player, learn=1)
    player.setup = setup.replace(holes=5, stones=None)
    player.device.run(600)
    return player


def seen(player):
    """The position and the goal, from the light alone."""
    texts = [player.look(ring) for ring in player.board.seating(player.setup)]
    return bytes(map(stones, texts)), texts[5].count("g") + texts[5].count("a")


def play(player, houses):
    for house in houses:
        for ring in (house, house, 5):
            player.tap(player.ring(0, ring))
        player.device.run(100)


@pytest.mark.parametrize(
    ("number", "setup"),
    [(0, Setup()), (20, Setup("sungka-modern", direction="anticlockwise")), (38, Setup())],
)
def test_a_player_who_sees_only_the_light_solves_one_and_the_board_remembers(sit, number, setup):
    player = at_puzzle(sit, number, setup)
    pits, goal = seen(player)
    position = player.setup.replace(position=pits).start()
    play(player, next(turn.moves_to_bank(goal) for turn in turns(position) if turn.banked[-1] >= goal))
    assert len(invitations(player)) > 3
    player.device.run(3000)
    following = seen(player)
    assert following[0] == exercise_from(lines_of(setup.game)[number + 1], setup.game).setup.position
    restart(player)
    in_menu(player, learn=1)
    player.device.run(600)
    assert seen(player) == following


def test_a_wrong_try_goes_back_to_the_start(sit):
    player = at_puzzle(sit, 0)
    pits, goal = seen(player)
    position = player.setup.replace(position=pits).start()
    play(player, next(turn.houses for turn in turns(position) if turn.banked[-1] < goal))
    assert CROSS in {frame[player.ring(0, 5)] for frame in film(player, 3000)}
    assert seen(player) == (pits, goal)


def test_a_hint_lights_the_next_house_and_undo_leads_back_to_the_lessons(sit):
    player = at_puzzle(sit, 10)
    player.tap(player.board.hint_pad)
    house = exercise_from(lines_of("sungka")[10], "sungka").houses[0]
    assert player.ring(0, house) in invitations(player)
    player.tap(player.board.undo_pad)
    assert player.device.app.shell.screen.name == "lesson"
