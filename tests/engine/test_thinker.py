"""The levels, and what the board relies on: legal moves, repeatable choices, no allocation."""

import json

import pytest

from portable.engine import SETUPS, choices_in_a_game, choose, describe, first_turn_store, transcript
from sungkaan.engine import ADAPTIVE, LEVELS, Thinker, modesty
from sungkaan.rules import Setup


@pytest.mark.parametrize("setup", SETUPS, ids=describe)
def test_every_level_chooses_a_legal_move_and_leaves_the_position_alone(thinker, setup):
    for number, (position, player, _) in enumerate(choices_in_a_game(setup, 5, 80)):
        if number < 3 or number % 16 == 0:
            before = bytes(position.data)
            house = choose(thinker, position, player, number % ADAPTIVE + 1, number, 1000)
            assert position.is_legal(house, player)
            assert position.data == before


def test_cpython_and_viper_say_the_same(thinker, micropython):
    said = micropython(
        "import json\n"
        "from portable.engine import transcript\n"
        "from sungkaan.engine import Thinker\n"
        "print(json.dumps(transcript(Thinker(), 8000)))"
    )
    assert json.loads(said) == transcript(thinker, 8000)


def test_thinking_allocates_nothing(micropython):
    choices = micropython(
        """
import micropython
from portable.engine import SETUPS, choices_in_a_game
from sungkaan.engine import Thinker, new_opinion

opinion = new_opinion()

def locked(thinker, position, player, level):
    micropython.heap_lock()
    try:
        thinker.start(position, player, level, 2**29, 0, opinion)
        while not thinker.think():
            pass
    finally:
        micropython.heap_unlock()

thinker = Thinker()
choices = 0
for setup in SETUPS:
    thinker.load(setup)
    for position, player, _ in choices_in_a_game(setup, 0, 15):
        locked(thinker, position, player, choices % 6 + 1)
        assert position.is_legal(thinker.move, player)
        choices += 1
print(choices)
"""
    )
    assert int(choices) > 200


@pytest.mark.slow
def test_levels_1_to_3_do_not_win_in_their_first_turn_but_level_4_does(micropython):
    wins = micropython(
        """
from portable.engine import first_turn_store, later_round
from sungkaan.engine import Thinker
from sungkaan.rules import Setup

thinker = Thinker()
for level in range(1, 5):
    print(sum(
        first_turn_store(thinker, start, level, seed) > holes * holes
        for game in ("sungka", "sungka-modern")
        for holes in (5, 7)
        for seed in range(30 if level < 4 else 2)
        for start in (
            Setup(game, holes).start(),
            Setup(game, holes, together=True).start(),
            later_round(game, holes, seed),
        )
    ))
"""
    )
    *modest, strong = map(int, wins.split())
    assert modest == [0, 0, 0]
    assert strong > 0


def test_level_3_holds_back_from_a_first_turn_win_on_cpython_too(thinker):
    assert 15 < first_turn_store(thinker, Setup("sungka-modern").start(), 3, 0) <= 49


def test_level_5_banks_80_in_its_first_turn_of_sungka_modern(micropython):
    banked = micropython(
        "from portable.engine import Setup, first_turn_store\n"
        "from sungkaan.engine import Thinker\n"
        "print(first_turn_store(Thinker(), Setup('sungka-modern').start(), 5, 0))"
    )
    assert int(banked) >= 80


def test_each_level_searches_more_than_the_one_below(thinker):
    nodes = []
    for level in range(1, LEVELS):
        choose(thinker, Setup("kalah").start(), 0, level, 0)
        nodes.append(thinker.nodes)
    assert nodes == sorted(set(nodes))


def test_the_seed_varies_the_play(thinker):
    start = Setup("kalah").start()
    assert len({choose(thinker, start, 0, 1, seed) for seed in range(30)}) == 6


@pytest.mark.parametrize("game", ["kalah", "oware"])
def test_the_seed_varies_the_opening_of_a_searching_level(thinker, game):
    def opening(seed):
        position, houses = Setup(game).start(), []
        while len(houses) < 4:
            houses.append(choose(thinker, position, position.turn(), 3, seed))
            position.play(houses[-1])
        return tuple(houses)

    assert len({opening(seed) for seed in range(12)}) >= 3


def test_an_abandoned_choice_leaves_no_trace(thinker):
    def said(one):
        choose(one, Setup("kalah").start(), 0, 3, 7)
        return one.line(), one.score(), one.nodes

    expected = said(Thinker())
    for slices in range(1, 9):
        thinker.start(Setup("sungka", together=True).start(), 1, 3, 0)
        for _ in range(slices):
            assert not thinker.think()
        assert said(thinker) == expected


def test_the_tables_fit_in_48_kb(thinker):
    assert thinker.table_bytes <= 48_000


@pytest.mark.parametrize(("player", "level"), [(1, 3), (2, 3), (-1, 3), (0, 0), (0, ADAPTIVE + 1)])
def test_an_impossible_request_is_refused(thinker, player, level):
    with pytest.raises(ValueError, match=r"no such level|has no choice"):
        thinker.start(Setup("kalah").start(), player, level, 0)


def test_the_moves_of_a_turn_share_ten_seconds(thinker):
    """A unit of work is about a microsecond, and each extra move banks one of Sungka's 98 stones."""
    budgets = []
    for moves in range(98):
        thinker.start(Setup().start(), 0, LEVELS, 0, moves)
        budgets.append(thinker.budget)
    assert budgets == sorted(budgets, reverse=True)
    assert budgets[0] == 1_600_000
    assert sum(budgets) < 8_500_000


def test_loading_another_game_leaves_a_choice_alone(thinker):
    start = Setup("kalah").start()
    choose(thinker, start, 0, 3, 7)
    expected = thinker.line()
    thinker.start(start, 0, 3, 7)
    while not thinker.think():
        thinker.load(Setup("kara"))
    assert thinker.line() == expected


def test_only_the_kernel_of_the_game_in_play_is_loaded(micropython):
    loaded = micropython(
        "import sys\n"
        "from sungkaan.engine import Thinker\n"
        "from sungkaan.rules import Setup\n"
        "Thinker().load(Setup('oware'))\n"
        "print(*[name for name in sys.modules if '.kernel_' in name or 'adaptive' in name])"
    )
    assert loaded.split() == ["sungkaan.engine.kernel_oware"]


@pytest.mark.parametrize(
    ("setup", "allowed"),
    [
        (Setup("sungka"), 32),
        (Setup("sungka", 5, stones=3), 10),
        (Setup("sungka", position=bytes([4] * 5 + [10] + [6] * 5 + [0])), 23),  # a handicap
        (Setup("sungka", position=bytes([1] * 5 + [20] + [1] * 5 + [20])), None),  # an ending
        (Setup("kalah"), None),
    ],
)
def test_what_may_be_banked_in_a_first_turn(setup, allowed):
    assert modesty.allowance(setup.start(), 0) == allowed
