import os

import pytest

from portable.games import random_move
from portable.vectors import state
from sungkaan.rng import Random
from sungkaan.rules import Setup

OPEN_SPIEL_MOVES = int(os.environ.get("SUNGKAAN_OWARE_MOVES", 10_000))


def oware(ours, theirs, stores=(0, 0)):
    return Setup("oware", position=bytes([*ours, stores[0], *theirs, stores[1]])).start()


def test_a_long_handful_passes_over_its_own_house():
    position = oware([12, 0, 0, 0, 0, 0], [4] * 6)
    assert position.landing(0, 0) == 1
    position.play(0)
    assert state(position)["houses"] == [[0, 2, 1, 1, 1, 1], [5] * 6]


def test_a_capture_runs_backwards_until_a_house_is_not_2_or_3():
    position = oware([9, 0, 0, 0, 0, 4], [1, 3, 2, 1, 1, 9])
    position.play(5)
    assert (state(position)["houses"][1], position.banked(0)) == ([2, 4, 0, 0, 1, 9], 5)


def test_a_grand_slam_takes_nothing():
    position = oware([5, 0, 0, 0, 0, 2], [1, 2, 0, 0, 0, 0])
    position.play(5)
    assert (state(position)["houses"][1], position.banked(0)) == ([2, 3, 0, 0, 0, 0], 0)


def test_an_empty_row_must_be_fed():
    assert oware([5, 5, 0, 2, 0, 1], [0] * 6).legal_moves() == [1, 5]


def test_a_player_who_cannot_feed_banks_their_row():
    position = oware([0, 0, 0, 0, 0, 1], [0, 3, 0, 0, 0, 0], (20, 20))
    position.play(5)
    assert (position.ending(), state(position)["stores"]) == ("starved", [20, 24])


def test_more_than_half_wins_at_once():
    position = oware([1, 0, 0, 0, 0, 1], [1, 0, 0, 0, 9, 0], (23, 13))
    position.play(5)
    assert (position.ending(), state(position)["stores"]) == ("majority", [26, 22])


def test_an_endless_chase_ends_after_a_hundred_moves():
    position = oware([0, 0, 0, 0, 0, 1], [0, 0, 0, 0, 0, 1], (23, 23))
    for move in range(100):
        assert position.rounds_left() == 50 - move // 2
        position.play(position.legal_moves()[-1])
    assert (position.ending(), position.winners()) == ("quiet", [0, 1])


def test_brisk_oware_agrees_with_open_spiel_until_our_hundredth_quiet_move():
    pyspiel = pytest.importorskip("pyspiel")
    random = Random(1)
    moves = 0
    endings = dict.fromkeys(("majority", "starved", "quiet", "repeated"), 0)
    while moves < OPEN_SPIEL_MOVES:
        ours, theirs = Setup("oware", finish="brisk").start(), pyspiel.load_game("oware").new_initial_state()
        while not ours.is_over():
            assert (theirs.current_player(), theirs.legal_actions()) == (ours.turn(), ours.legal_moves())
            assert counts_of(theirs) == list(ours.data[:14])
            house, _ = random_move(ours, random)
            ours.play(house)
            theirs.apply_action(house)
            moves += 1
        endings[ours.ending()] += 1
        if ours.ending() != "quiet":
            assert theirs.is_terminal()
            assert counts_of(theirs) == list(ours.data[:14])
            assert [player for player in range(2) if theirs.returns()[player] >= 0] == ours.winners()
    print(moves, "moves;", endings)
    assert endings["majority"] and endings["starved"] and endings["repeated"]


def counts_of(theirs):
    """OpenSpiel gives twelve houses and then the stores, as shares of the 48 seeds."""
    counts = [round(48 * share) for share in theirs.observation_tensor(0)]
    return [*counts[:6], counts[12], *counts[6:12], counts[13]]
