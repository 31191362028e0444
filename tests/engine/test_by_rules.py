"""The search through a game's own class, which plays whatever no kernel can."""

import pytest

from portable.engine import choices_in_a_game, choose, describe, minimax
from sungkaan.engine import ADAPTIVE, Thinker, kernels
from sungkaan.rules import Setup, variant

SETUPS = (
    Setup("kalah", 3, stones=2),
    Setup("sungka", 5, stones=1, together=True, match=True),
    Setup("kara", players=3, stones=2, finish="brisk"),
    Setup("oware", finish="brisk", position=bytes((1, 1, 0, 0, 1, 2, 20, 0, 0, 0, 0, 0, 0, 23))),
)


@pytest.fixture
def no_kernels(monkeypatch):
    monkeypatch.setattr(kernels, "name_for", lambda setup: None)


@pytest.mark.parametrize("setup", SETUPS, ids=describe)
@pytest.mark.usefixtures("no_kernels")
def test_its_scores_are_those_of_minimax(setup):
    thinker = Thinker()
    for position, player, _ in choices_in_a_game(setup, 1, 12):
        if position.turn() == player:
            thinker.start(position, player, 5, 0)
            thinker.budget, thinker.weighs_all = 60_000, True
            while not thinker.think():
                pass
            assert list(thinker.scores()) == position.legal_moves(player)
            assert thinker.score() == minimax(position, player, thinker.depth, {})


@pytest.mark.usefixtures("no_kernels")
def test_it_proves_what_the_kernel_proves(monkeypatch):
    position, by_rules, by_kernel = Setup("kalah", 3, stones=2).start(), Thinker(), Thinker()
    choose(by_rules, position, 0, 5, 0)
    monkeypatch.undo()
    choose(by_kernel, position, 0, 5, 0)
    assert (by_rules.score(), by_rules.exact) == (by_kernel.score(), True)


@pytest.mark.usefixtures("no_kernels")
def test_every_level_plays_and_the_higher_look_further():
    position, thinker, nodes = Setup("oware").start(), Thinker(), []
    for level in range(1, ADAPTIVE + 1):
        assert position.is_legal(choose(thinker, position, 0, level, level), 0)
        nodes.append(thinker.nodes)
    assert nodes[:5] == sorted(set(nodes[:5]))


def test_as_on_a_board_it_thinks_without_allocating(micropython):
    moves = micropython(
        """
import micropython
from sungkaan.engine import Thinker
from sungkaan.rules import Setup, variant
variant("oware").kernel_holes = ()
position, thinker, moves = Setup("oware", stones=1, finish="brisk").start(), Thinker(), 0
thinker.load(position.setup)
while not position.is_over():
    micropython.heap_lock()
    thinker.start(position, position.turn(), 3, 0)
    while not thinker.think():
        pass
    position.play(thinker.move)
    micropython.heap_unlock()
    moves += 1
print(moves)
"""
    )
    assert int(moves) > 10


@pytest.mark.parametrize(
    ("changes", "name"),
    [
        ({"captured_counts": (2,)}, "kernel_oware"),
        ({"holes": 8}, None),
        ({"skips_origin": False}, None),
        ({"can_lift": lambda position, house, player: True}, None),
    ],
)
def test_a_variant_keeps_its_parents_kernel_only_while_that_knows_its_rules(changes, name):
    setup = Setup("oware")
    setup.variant = type("Variant", (variant("oware"),), changes)
    setup.holes = setup.variant.holes
    assert kernels.name_for(setup) == name
