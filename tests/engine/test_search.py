"""Pruning, the table and pausing must not change what plain minimax would find."""

from random import Random

import pytest

from portable.engine import (
    choices_in_a_game,
    choose,
    describe,
    margin,
    minimax,
    round_is_over,
    within_the_round,
)
from sungkaan.engine import thinker as thinking
from sungkaan.rules import Setup
from sungkaan.rules import position as p

ENDLESS = 10**9
NO_WEIGHTS = (0,)


def small_position(setup, dice, stones):
    """A few stones strewn over the open houses, and the rest shared between the stores."""
    position = setup.start()
    data = position.data
    data[:48] = bytes(48)
    if setup.match:
        data[p.OPEN + dice.randrange(2)] = dice.randint(1, setup.holes - 1)
    for stone in range(stones):
        player = stone if stone < 2 else dice.randrange(2)
        data[position.pit(player, dice.randrange(data[p.OPEN + player]))] += 1
    banked = 2 * setup.holes * setup.stones - stones
    data[position.store(0)] = dice.randint(0, banked)
    data[position.store(1)] = banked - data[position.store(0)]
    data[p.TURN] = data[p.FIRST] = dice.randrange(2)
    return position


def value_to_the_end(position, hero, known):
    return minimax(position, hero, -1, known)


SMALL_GAMES = [
    *(Setup(game, 5) for game in ("sungka", "sungka-modern", "kalah")),
    *(Setup(game, players=2) for game in ("kara", "kara-davies")),
    Setup("sungka", 5, hantuk="always", ending="row"),
    *(Setup(game, 5, match=True) for game in ("sungka", "sungka-modern")),
    *(Setup(game, 5, together=True) for game in ("sungka", "sungka-modern")),
]


@pytest.mark.parametrize("setup", SMALL_GAMES, ids=describe)
@pytest.mark.slow
def test_endings_are_played_exactly(thinker, setup):
    dice = Random(describe(setup))
    for seed in range(12):
        position = small_position(setup, dice, dice.randint(3, 5))
        hero, known = position.turn(), {}
        value = value_to_the_end(position, hero, known)
        house = choose(thinker, position, hero, 5, seed)
        assert value_to_the_end(within_the_round(position, house, hero), hero, known) == value
        if len(position.legal_moves()) > 1:  # a forced move gets only a glance
            assert (thinker.score(), thinker.exact) == (value, True)


@pytest.mark.parametrize(
    "setup",
    [
        Setup("sungka"),
        Setup("sungka-modern", 5),
        Setup("kalah"),
        Setup("oware"),
        Setup("oware", position=bytes((1, 3, 0, 1, 2, 1, 19, 0, 0, 0, 0, 0, 0, 21))),
        *(Setup(game, players=players) for game in ("kara", "kara-davies") for players in (2, 3, 5)),
    ],
    ids=describe,
)
def test_a_search_of_fixed_depth_equals_minimax(thinker, setup, monkeypatch):
    depth = 5 if setup.family == "kara" else 3
    monkeypatch.setattr(thinking, "_DEEPEST", depth)
    for number, (position, player, _) in enumerate(choices_in_a_game(setup, 1, 12)):
        if number % 3 or len(position.legal_moves()) == 1:
            continue
        thinker.start(position, player, 5, number)
        thinker.style = (1, 1, NO_WEIGHTS)
        while not thinker.think():
            pass
        assert thinker.score() == minimax(position, player, depth, {})


@pytest.mark.parametrize(
    ("holes", "stones", "known"), [(4, 1, 2), (4, 2, 6), (5, 1, 0), (5, 2, 2), (6, 1, 2)]
)
def test_small_games_of_kalah_have_their_known_margins(thinker, holes, stones, known):
    choose(thinker, Setup("kalah", holes, stones=stones).start(), 0, 5, 0, ENDLESS)
    assert (thinker.score(), thinker.exact) == (known, True)


@pytest.mark.slow
def test_kalah_is_solved_where_the_table_overflows(micropython):
    margins = micropython(
        """
from portable.engine import Setup, choose
from sungkaan.engine import Thinker
thinker = Thinker()
for holes, stones in ((4, 3), (4, 4), (5, 3), (6, 2)):
    choose(thinker, Setup("kalah", holes, stones=stones).start(), 0, 5, 0, 10**9)
    print(thinker.score() if thinker.exact else None)
"""
    )
    assert margins.split() == ["6.0", "2.0", "6.0", "6.0"]


@pytest.mark.slow
def test_every_move_of_a_solved_game_keeps_its_value(micropython):
    """A wrong bound in the table shows as a position whose value is not that of its best move."""
    positions = micropython(
        """
from portable.engine import Setup, choices_in_a_game, choose, margin
from sungkaan.engine import Thinker
thinker = Thinker()

def value(position, hero):
    if position.is_over():
        return margin(position, hero)
    mover, houses = position.turn(), position.legal_moves()
    if len(houses) == 1:
        return value_after(position, houses[0], hero)
    choose(thinker, position, mover, 5, 0, 10**9)
    assert thinker.exact
    return thinker.score() if mover == hero else -thinker.score()

def value_after(position, house, hero):
    after = position.copy()
    after.play(house)
    return value(after, hero)

count = 0
for setup in (Setup("kalah", 5, stones=2), Setup("sungka", 5, stones=1), Setup("sungka-modern", 5, stones=1)):
    for seed in range(12):
        for position, hero, _ in choices_in_a_game(setup, seed, 6):
            best = max(value_after(position, house, hero) for house in position.legal_moves())
            assert value(position, hero) == best, list(position.data)
            count += 1
print(count)
"""
    )
    assert int(positions) > 150


def test_solved_play_reaches_the_margin_that_it_promised(thinker):
    position = Setup("kalah", 4, stones=2).start()
    while not round_is_over(position):
        position.play(choose(thinker, position, position.turn(), 5, 0))
    assert margin(position, 0) == 6


@pytest.mark.parametrize("setup", [Setup("sungka", together=True), Setup("kara")], ids=describe)
def test_the_length_of_a_slice_changes_nothing(thinker, setup, monkeypatch):
    said = set()
    for work in (1, 700, 10**6):
        monkeypatch.setattr(thinking, "_SLICE_WORK", work)
        choose(thinker, setup.start(), 0, 4, 3, 20_000)
        said.add((tuple(thinker.line()), thinker.score(), thinker.depth, thinker.nodes))
    assert len(said) == 1


def test_a_line_longer_than_the_stack_is_guessed_and_not_called_exact(thinker):
    position = Setup("kara", players=12).start()
    position.data[:48] = bytes([0, 0, 0, 21] * 12)
    position.data[:4] = bytes([1, 0, 1, 19])  # two counters, which have 48 quiet moves to run
    position.data[24:28] = bytes([0, 1, 0, 20])  # and a third makes it 72
    house = choose(thinker, position, 0, 5, 0, 150_000)
    assert position.is_legal(house, 0)
    assert not thinker.exact
