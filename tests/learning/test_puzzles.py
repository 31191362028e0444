from pathlib import Path

import pytest

from boards import CROSS, film, in_menu, restart
from portable.learner import invitations
from sungkaan.learning import puzzle_book
from sungkaan.learning.puzzles import book_name, exercise_from, lines_of
from sungkaan.rules import Setup
from sungkaan_sim.player import stones
from sungkaan_tools.puzzles.proof import flaw, turns


def test_search_proves_every_stored_puzzle(sungkaan):
    code, output, _ = sungkaan("puzzles")
    assert code == 0 and "proves all 160" in output


@pytest.mark.parametrize("book", puzzle_book.BOOK)
def test_there_are_forty_from_one_move_to_six(book):
    moves = [len(exercise_from(line, Setup()).houses) for line in lines_of(book)]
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
    assert reason in flaw(exercise_from(line, Setup()))


@pytest.mark.slow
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
    [
        (0, Setup(saka=False)),
        (10, Setup(hantuk="always", ending="row")),
        (20, Setup("sungka-modern", direction="anticlockwise")),
        (38, Setup()),
    ],
)
def test_a_player_who_sees_only_the_light_solves_one_and_the_board_remembers(sit, number, setup):
    player = at_puzzle(sit, number, setup)
    pits, goal = seen(player)
    position = player.setup.replace(position=pits).start()
    play(player, next(turn.moves_to_bank(goal) for turn in turns(position) if turn.banked[-1] >= goal))
    player.device.run(1000)
    assert [ring for ring in range(player.board.rings) if player.look(ring) != "." * 12] == [
        player.ring(0, 5)
    ]
    player.device.run(2500)
    following = seen(player)
    assert following[0] == exercise_from(lines_of(book_name(setup))[number + 1], setup).setup.position
    restart(player)
    in_menu(player, learn=1)
    player.device.run(600)
    assert seen(player) == following


def solve(player):
    screen = player.device.app.shell.screen
    play(player, screen.exercise.houses)
    assert screen.phase == "solved"


def test_each_book_has_its_own_place(sit):
    def number_in(game_taps):
        player.tap("menu")
        restart(player)
        in_menu(player, game=game_taps, learn=1)
        player.device.run(600)
        return player.device.app.describe()["lesson"]["number"]

    player = at_puzzle(sit, 7)
    assert number_in(1) == 1
    solve(player)
    player.device.run(2000)
    assert [number_in(0), number_in(1)] == [8, 2]


def test_the_last_puzzle_ends_with_every_ring_green_and_the_book_begins_again(sit):
    player = at_puzzle(sit, 39)
    solve(player)
    assert ["g" * 12] * player.board.rings in film(player, 6000)
    assert player.device.app.describe()["screen"] == "play"
    assert player.device.app.store.session.settings.puzzle == 0


def test_a_game_without_puzzles_has_its_lessons_again(sit):
    player = sit(Setup("kara"), lessons=0b111)
    in_menu(player, learn=1)
    assert player.device.app.describe()["screen"] == "lesson"


def test_a_wrong_try_goes_back_to_the_start(sit):
    player = at_puzzle(sit, 0)
    pits, goal = seen(player)
    position = player.setup.replace(position=pits).start()
    play(player, next(turn.houses for turn in turns(position) if turn.banked[-1] < goal))
    assert CROSS in {frame[player.ring(0, 5)] for frame in film(player, 3500)}
    assert seen(player) == (pits, goal)


def test_a_hint_lights_the_next_house_and_undo_leads_back_to_the_lessons(sit):
    player = at_puzzle(sit, 10)
    player.tap(player.board.hint_pad)
    house = exercise_from(lines_of("saka")[10], Setup()).houses[0]
    assert player.ring(0, house) in invitations(player)
    player.tap(player.board.undo_pad)
    assert player.device.app.shell.screen.name == "lesson"
