"""`sungkaan bench strength`, at sizes that show only that it measures the right thing."""

import re
import sys
from dataclasses import replace
from random import Random

import pytest

from sungkaan.rules import Setup
from sungkaan_tools.bench import strength
from sungkaan_tools.bench.strength_matches import Share, match, points_by_seat
from sungkaan_tools.bench.strength_players import (
    Game,
    at_random,
    beginner,
    greedy,
    open_engine,
    openspiel_mcts,
)
from sungkaan_tools.review import scoring


def test_the_interval_is_wilsons():
    assert str(Share(81, 263)) == "30.8% (25.5-36.6)"
    assert Share(0, 20).interval()[0] == 0


def test_greedy_banks_the_most_and_breaks_ties_at_random():
    start = Setup("kalah").start()
    assert {greedy(Game(start, Random(seed)), 0) for seed in range(40)} == {2, 3, 4, 5}


def test_the_beginner_takes_an_extra_turn():
    start = Setup("kalah").start()
    assert {beginner(Game(start, Random(seed)), 0) for seed in range(10)} == {2}


def test_a_match_opens_at_random_and_rotates_the_seats():
    first_seen = []

    def watcher(game, seat):
        if not any(game is seen for seen, _, _ in first_seen):
            first_seen.append((game, seat, game.history[:3]))
        return at_random(game, seat)

    list(match(Setup("kara", players=3), watcher, at_random, 9))
    assert [seat for _, seat, _ in first_seen] == [0, 1, 2] * 3
    openings = [tuple(opening) for _, _, opening in first_seen]
    assert openings[0::3] == openings[1::3] == openings[2::3]
    assert len(set(openings)) > 1


def test_a_player_shares_the_points_evenly_with_itself():
    assert sum(outcome.points for outcome in match(Setup("sungka", 5), greedy, greedy, 10)) == 5


def test_the_seats_share_each_games_point():
    setup = Setup("kara", position=bytes((1, 1, 0, 0, 1, 0, 0, 9, 0, 1, 0, 9)))
    games = list(points_by_seat(setup, at_random, 10))
    assert {sum(points) for points in games} == {1}
    assert {points[0] for points in games} == {0}
    assert [0, 0.5, 0.5] in games


def test_the_engine_is_told_the_moves_that_a_repetition_looks_back_over():
    position = Setup("oware", position=bytes((1, 1, 0, 0, 1, 2, 20, 0, 0, 0, 0, 0, 0, 23)), finish="brisk")
    position = position.start()
    for house in (6, 2, 5, 1, 2, 3, 3, 2, 1, 3, 2, 4, 3, 5, 4):
        position.play(house - 1)
    with open_engine(None) as engine:
        answer = replace(engine, level=3).analyse(position, 1)
    assert (answer["score"], answer["exact"]) == (-2, True)


def test_variety_can_be_turned_off():
    start = Setup("kalah", 4, stones=1).start()  # soon solved
    with open_engine(None) as engine:
        varied, strict = (
            {replace(engine, tolerance=it).analyse(start, 0, seed)["score"] for seed in range(8)}
            for it in (1000, 0)
        )
    assert strict == {max(varied)} != varied


def test_openspiel_plays_the_same_kalah():
    pyspiel = pytest.importorskip("pyspiel")
    for seed in range(20):
        game, state = (
            Game(Setup("kalah").start(), Random(seed)),
            pyspiel.load_game("mancala").new_initial_state(),
        )
        while (seat := game.position.turn()) is not None:
            assert state.legal_actions() == [7 * seat + house + 1 for house in game.position.legal_moves()]
            game.play(openspiel_mcts(5), seat)
            state.apply_action(7 * seat + game.history[-1][1] + 1)
        assert game.position.winners() == [seat for seat in (0, 1) if state.returns()[seat] >= 0]


@pytest.mark.usefixtures("micropython")
@pytest.mark.slow
def test_every_part_reports(sungkaan, monkeypatch):
    pytest.importorskip("numpy")
    from sungkaan_tools.bench import strength_solver

    small = Setup("kara", players=2, stones=3)  # so that it is soon solved
    solution = strength_solver.work_out(small.game, small.total_stones())
    monkeypatch.setattr(strength_solver, "solve", lambda game: solution)
    monkeypatch.setattr(strength, "_SOLVED_GAMES", [small])
    monkeypatch.setattr(strength, "KALAH_MARGINS", {4: (2, 6, 7)})
    monkeypatch.setattr(strength, "_TWO_PLAYER_GAMES", [Setup("kalah")])
    monkeypatch.setattr(strength, "_ADAPTIVE_GAMES", [Setup("kalah")])
    monkeypatch.setattr(strength, "_VARIETY_GAMES", [Setup("kalah")])
    monkeypatch.setattr(scoring, "_MOST_WORK", 20_000)
    monkeypatch.setattr(strength, "_CROWD_SIZES", (3,))
    monkeypatch.setattr(strength, "openspiel_mcts", lambda simulations: at_random)
    code, out, _ = sungkaan("bench", "strength", "--games", 1)
    assert code == 0
    parts = out.split("\n\n")[1:]
    assert len(parts) == len(strength._PARTS)
    assert all(re.search(r"% \(\d+\.\d-\d+\.\d\) +\d games", part) for part in parts[:-1])
    assert re.findall(r"target \+\d: (\w+)", parts[-1]) == ["met", "met", "MISSED"]


@pytest.mark.usefixtures("micropython")
def test_both_interpreters_give_the_same_figures(sungkaan, monkeypatch):
    monkeypatch.setattr(strength, "_TWO_PLAYER_GAMES", [Setup("kalah"), Setup("sungka", 5)])
    viper, plain = (
        sungkaan("bench", "strength", "novice", "--games", 2, *flag)[1] for flag in ((), ["--cpython"])
    )
    assert "on MicroPython" in viper
    assert "on CPython" in plain
    assert viper.split("\n\n")[1] == plain.split("\n\n")[1]


@pytest.mark.usefixtures("micropython")
@pytest.mark.slow
def test_tuning_raises_a_weight_that_is_too_low(sungkaan, monkeypatch):
    monkeypatch.setattr(strength, "style_for", lambda setup: (2, 1, (0,)))
    code, out, _ = sungkaan("bench", "strength", "--tune", 20, "--game", "kalah", "--games", 2)
    before, after = re.findall(r"Weights \w+: +(.*)", out)
    assert code == 0
    assert before == "(0,)" != after


@pytest.mark.parametrize(("part", "library"), [("mcts", "pyspiel"), ("perfect", "numpy")])
def test_a_part_whose_library_is_missing_is_left_out(sungkaan, monkeypatch, part, library):
    monkeypatch.setitem(sys.modules, library, None)
    code, out, _ = sungkaan("bench", "strength", part, "--cpython")
    assert code == 0
    assert "left out" in out


def test_an_interpreter_that_cannot_run_the_engine_is_named(sungkaan, monkeypatch):
    monkeypatch.setenv("SUNGKAAN_MICROPYTHON", "false")
    code, _, err = sungkaan("bench", "strength", "solve")
    assert (code, err.count("\n")) == (1, 1)
    assert "cannot run the engine" in err


@pytest.mark.parametrize(
    ("argv", "cause"),
    [
        (("strength", "chess"), "no part 'chess'"),
        (("strength", "--games", 0), "at least 1"),
        (("strength", "--tune", 0), "at least 1 step"),
        (("strength", "solve", "--tune"), "not both"),
        (("strength", "--game", "kalah"), "go with --tune"),
        (("strength", "--tune", "--game", "kalah", "--holes", 9), "1 to 7 holes"),
        (("strength", "--tune", "--game", "kara"), "no evaluation to tune"),
        (("kernel", "--emulate", "--device", "none"), "not both"),
    ],
)
def test_bad_input_gets_one_line(sungkaan, argv, cause):
    code, out, err = sungkaan("bench", *argv)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert cause in err
