"""`sungkaan review`."""

import json
import multiprocessing
import os
import signal
import subprocess
from contextlib import suppress
from functools import cache
from random import Random

import pytest

from simulator_process import COMMAND
from sungkaan.rules import GAMES, Setup
from sungkaan_tools.games.notation import Move, parse_moves
from sungkaan_tools.games.records import Record
from sungkaan_tools.review import searching, terminal
from sungkaan_tools.review.verdicts import review
from sungkaan_tools.support.errors import Failure


def random_game(setup, seed=0, most_moves=None):
    position, dice, moves = setup.start(), Random(seed), []
    while not position.is_over() and len(moves) != most_moves:
        player = dice.choice([player for player in range(setup.players) if position.may_choose(player)])
        moves.append(Move(dice.choice(position.legal_moves(player)), player))
        position.play(moves[-1].house, player)
    return Record(setup, moves)


def perfect_margins(setup):
    """By plain minimax through the rules, for player 1 after each house."""

    @cache
    def after_each(data):
        margins = {}
        position = setup.start()
        position.data[:] = data
        for house in position.legal_moves():
            (after := position.copy()).play(house)
            if after.is_over():
                margins[house + 1] = after.banked(0) - after.banked(1)
            else:
                margins[house + 1] = (min if after.turn() else max)(after_each(bytes(after.data)).values())
        return margins

    return lambda position: after_each(bytes(position.data))


def test_a_small_games_verdicts_are_those_of_perfect_play():
    setup = Setup("kalah", holes=3, stones=2)
    margins, losses = perfect_margins(setup), set()
    for seed in range(4):
        found = review(random_game(setup, seed), 50_000)
        for move, position in zip(found.moves, found.positions, strict=False):
            sign = 1 if move.player == 1 else -1
            scores = {house: sign * margin for house, margin in margins(position).items()}
            assert (move.scores, move.exact, move.forced) == (scores, True, len(scores) == 1)
            assert scores[move.best] == max(scores.values()) == scores[move.move] + move.loss
            assert (move.best == move.move) == (move.loss == 0) == (not move.mistake)
            assert move.leads == [sign * scores[move.move], -sign * scores[move.move]]
            losses.add(move.loss)
    assert len(losses) > 2


def test_the_command_reads_a_record_and_keeps_its_progress_out_of_the_answer(sungkaan, tmp_path):
    path = tmp_path / "game.txt"
    path.write_text("game: kalah\nholes: 3\nstones: 2\nnames: Ana, {Ben}\nmoves: 1 2 3 3 1 3 2 3")
    code, out, err = sungkaan("review", path, "--budget", "50k", "--json")
    answer = json.loads(out)
    assert code == 0 and "Reviewing" in err
    assert [move["loss"] for move in answer["moves"]] == [12, 0, 2, 0, 6, 0, 0, 0]
    assert (answer["deciding"], answer["stores"], answer["winners"]) == ([1, 5], [6, 6], [1, 2])
    out = sungkaan("review", path, "--budget", "50k")[1]
    assert "Ana and {Ben} shared the win, 6-6." in out and "Every verdict is exact." in out
    assert "Move 5: {Ben} sowed house 1 and lost exactly 6 stones, which turned a win into a draw." in out


@pytest.mark.parametrize(
    "setup",
    [
        Setup(holes=5, together=True),
        Setup(holes=5, stones=2, match=True, rounds=3, together=True),
        Setup("kara", players=12, stones=2, finish="brisk"),
        Setup("oware", finish="brisk", position=bytes([0, 0, 0, 0, 0, 1, 23] * 2)),
        *(pytest.param(Setup(game), marks=pytest.mark.slow) for game in GAMES),
    ],
    ids=lambda setup: " ".join(map(str, setup.arguments())),
)
def test_every_move_of_any_game_gets_a_verdict_and_the_plot_ends_at_the_result(setup):
    record = random_game(setup)
    shares = []
    found = review(record, 100, shares.append)
    assert [(move.player - 1, move.move - 1) for move in found.moves] == [
        (move.player, move.house) for move in record.moves
    ]
    for move, position in zip(found.moves, found.positions, strict=False):
        assert [house - 1 for house in move.scores] == position.legal_moves(move.player - 1)
        assert move.loss >= 0
    end = found.positions[-1]
    assert [player for player, lead in enumerate(found.moves[-1].leads) if lead >= 0] == end.winners()
    assert found.moves[-1].round == getattr(end, "rounds_played", 1)
    assert shares == sorted(shares) and shares[-1] == 1
    assert max(map(len, terminal.text(found).split("\n\n")[2].splitlines())) <= 80


@pytest.mark.parametrize(
    ("game", "moves", "judged", "sentence"),
    [
        (("--game", "kara", "--players", 3), "1 2 3 1 stop", 4, "the players agreed to stop"),
        (("--match", "--opening", "together"), "2:3 stop", 1, "the players agreed to stop"),
        (("--game", "kara", "--players", 2), "stop", 0, "shared the win, 0-0"),
        (("--opening", "together"), "2:3", 1, "unfinished"),
        (("--game", "oware"), "", 0, "unfinished"),
    ],
)
def test_a_game_may_be_stopped_or_unfinished(sungkaan, game, moves, judged, sentence):
    argv = ("review", *game, "--moves", moves, "--budget", 100)
    assert len(json.loads(sungkaan(*argv, "--json")[1])["moves"]) == judged
    assert sentence in sungkaan(*argv)[1]


def test_an_estimate_is_marked_as_one(sungkaan):
    argv = ("review", "--game", "kalah", "--moves", "1", "--budget", "5k")
    [move] = json.loads(sungkaan(*argv, "--json")[1])["moves"]
    assert move["loss"] > 0 and not move["exact"]
    assert f"~{move['loss']}" in sungkaan(*argv)[1]


def test_a_long_turn_that_wins_is_not_blamed_for_being_deeper_than_the_search():
    found = review(Record(Setup(holes=5), parse_moves("1 5 5 3 5 2 2 5")), budget=1)
    assert [(move.player, move.loss) for move in found.moves] == [(1, 0)] * 8


@pytest.mark.slow
def test_the_number_of_cores_changes_nothing(monkeypatch):
    record = random_game(Setup(holes=5, match=True, together=True), most_moves=40)
    monkeypatch.setattr(searching, "_WORK_A_WORKER", 1)
    reviews = []
    for cores in (1, 3):
        monkeypatch.setattr(searching, "_cores", lambda cores=cores: cores)
        reviews.append(review(record, 10_000).moves)
    assert reviews[0] == reviews[1]


@pytest.mark.slow
def test_a_worker_that_dies_ends_the_review_and_the_other_workers(monkeypatch):
    monkeypatch.setattr(searching, "_cores", lambda: 2)
    others = set(multiprocessing.active_children())

    def end_a_worker(share):
        (set(multiprocessing.active_children()) - others).pop().kill()

    with pytest.raises(Failure, match="processes was ended"):
        review(random_game(Setup("kalah")), 200_000, end_a_worker)
    assert set(multiprocessing.active_children()) == others


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="signals a process group, as a terminal does")
def test_ctrl_c_ends_it_without_a_traceback():
    argv = [*COMMAND, "review", "--moves", "1 2 3", "--budget", "1G"]

    def listen():  # a background job hands down its deafness to Ctrl-C
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with subprocess.Popen(argv, stderr=subprocess.PIPE, start_new_session=True, preexec_fn=listen) as process:
        try:
            assert b"Reviewing" in process.stderr.read(10)
            while process.poll() is None:  # it is deaf for the instant in which it starts its workers
                os.killpg(process.pid, signal.SIGINT)
                with suppress(subprocess.TimeoutExpired):
                    process.wait(2)
            assert process.returncode == 130 and b"Traceback" not in process.stderr.read()
        finally:
            process.kill()


@pytest.mark.slow
def test_it_flags_the_costly_moves_of_kara_and_spares_the_perfect():
    pytest.importorskip("numpy")
    from sungkaan_tools.bench.strength_players import at_random
    from sungkaan_tools.bench.strength_review import checked_games
    from sungkaan_tools.bench.strength_solver import solve

    games = checked_games(Setup("kara", players=2), solve("kara").margins, [at_random], games=2)
    moves = [move for game in games for move in game]
    costly = [move.is_flagged for move in moves if move.true_loss >= 6]
    perfect = [move.is_flagged for move in moves if not move.true_loss]
    assert sum(costly) >= 0.9 * len(costly) > 5
    assert sum(perfect) <= 0.05 * len(perfect)


@pytest.mark.parametrize(
    ("argv", "cause"),
    [
        ((), "give a record FILE"),
        (("no-such-file.txt",), "no-such-file.txt"),
        (("--moves", "1 1"), "move 2 is illegal"),
        (("--moves", "1", "--budget", "much"), "not an amount of work"),
    ],
)
def test_bad_input_gets_one_line(sungkaan, argv, cause):
    code, out, err = sungkaan("review", *argv)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert cause in err and "Reviewing" not in err
