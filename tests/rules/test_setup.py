"""The registry, and what a Setup takes, refuses and gives back."""

import inspect
import itertools

import pytest

from portable.games import random_move
from sungkaan.rng import Random
from sungkaan.rules import GAMES, Setup, variant
from sungkaan.rules.record import record_lines
from sungkaan_tools.games.records import parse_record

PUZZLE = bytes([0, 3, 1, 9, 0, 2, 7, 31, 1, 0, 0, 4, 4, 2, 6, 28])
HOUSE_RULED = [
    Setup(
        holes=5,
        stones=3,
        together=True,
        match=True,
        saka=saka,
        hantuk=hantuk,
        ending=ending,
        next=next,
        rounds=3,
    )
    for saka, hantuk, (ending, next) in itertools.product(
        (True, False), ("opposite", "both", "always"), (("empty", "winner"), ("row", "loser"))
    )
]
SETUPS = [
    *map(Setup, GAMES),
    *HOUSE_RULED,
    Setup("sungka-modern", direction="anticlockwise", saka=True, first=1),
    Setup(position=PUZZLE, stones=20, match=True, rounds=4),
    Setup("kara", position=bytes([1, 2, 3, 4] * 3), first=2),
]


def label(setup):
    return " ".join(record_lines(setup).split())


def test_the_registry_keeps_the_order_that_saves_rely_on():
    assert GAMES[:6] == ("sungka", "sungka-modern", "kara", "kara-davies", "kalah", "oware")


@pytest.mark.parametrize("name", GAMES)
def test_a_game_describes_itself(name):
    game = variant(name)
    assert game.name == name
    assert game.__doc__, "a game's docstring is its rules, for the card and the page"
    assert [other for other in GAMES if variant(other).title == game.title] == [name]
    assert getattr(game, game.size_option) in game.menu_sizes
    assert set(game.menu_sizes) <= set(game.sizes) <= set(variant(game.family).sizes)
    assert set(game.options) <= set(inspect.signature(Setup).parameters)
    assert game.shape == variant(game.family).shape


def test_only_the_game_that_is_played_is_loaded(micropython):
    program = "import sys, sungkaan.rules as r; r.Setup('kara').start().play(0); print(*sys.modules)"
    modules = micropython(program).split()
    loaded = {name.split(".")[2] for name in modules if name.startswith("sungkaan.rules.")}
    assert loaded == {"registry", "position", "setup", "kara"}


@pytest.mark.parametrize("setup", SETUPS, ids=label)
def test_a_setup_survives_its_arguments_and_its_record(setup):
    assert Setup(**setup.arguments()) == setup
    assert vars(parse_record(record_lines(setup)).setup) == vars(setup)
    assert SETUPS.count(setup) == 1


def test_a_key_overrides_its_preset_and_the_games_own_values_are_left_out():
    modern = Setup("sungka-modern", 5, 2, 5, saka=False, hantuk="always", match=True, next="winner")
    assert (modern.saka, modern.hantuk, modern.ending, modern.rounds) == (False, "always", "empty", None)
    assert modern.arguments() == {"game": "sungka-modern", "holes": 5, "match": True, "hantuk": "always"}
    assert modern.replace(holes=7, hantuk=None) == Setup("sungka-modern", match=True)


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"saka": "no"}, "takes saka True or False"),
        ({"match": "no"}, "takes match True or False"),
        ({"together": "no"}, "takes together True or False"),
        ({"position": b""}, "must give 7 houses and a store"),
        ({"position": PUZZLE + b"\1"}, "must give 7 houses and a store"),
        ({"position": PUZZLE, "holes": 5}, "must give 5 houses and a store"),
        ({"position": bytes(12)}, "already over"),
        ({"position": bytes([1] + [0] * 11), "ending": "row"}, "already over"),
        ({"position": bytes([1] + [0] * 11), "first": 1}, "gives player 2, who is to move, no move"),
        ({"position": bytes([1] + [0] * 11), "together": True}, "gives player 2, who is to move, no move"),
        ({"position": bytes([9] + [0] * 11), "match": True}, "enough for two houses of 5"),
        ({"game": "kara", "position": bytes([1, 0, 0, 9, 0, 0, 0, 9])}, "already over"),
        ({"game": "oware", "position": bytes([1] * 13 + [14])}, "already over"),
    ],
)
def test_refusals(options, complaint):
    with pytest.raises(ValueError, match=complaint):
        Setup(**options)


def test_setups_behave_alike_on_micropython(micropython):
    output = micropython(f"""
from sungkaan.rules import Setup
from sungkaan.rules.record import record_lines
for arguments in {[setup.arguments() for setup in SETUPS]}:
    setup = Setup(**arguments)
    assert setup == setup.replace() and not setup != setup.replace() and setup != Setup(first=1)
    print(record_lines(setup), end="")
try:
    Setup(rounds=3)
except ValueError as error:
    print(error)
""")
    records = "".join(record_lines(setup) for setup in SETUPS)
    assert output == records + "game 'sungka' takes 'rounds' only in a match\n"


@pytest.mark.parametrize("setup", SETUPS, ids=label)
def test_a_move_is_the_same_watched_or_not_and_can_be_resumed_from_any_beat(setup):
    for seed in range(4):
        random = Random(seed)
        unwatched, watched, spare = setup.start(), setup.start(), setup.start()
        while not unwatched.is_over():
            house, player = random_move(unwatched, random)
            unwatched.play(house, player)
            watched.lift(house, player)
            while watched.is_moving():
                spare.data[:] = watched.data
                watched, spare = spare, watched
                watched.step()
                owned = [
                    watched.stones_in_row(p) + watched.banked(p) + watched.hand(p)
                    for p in range(setup.players)
                ]
                assert sum(owned) == setup.total_stones()
            assert watched.data == unwatched.data
        assert unwatched.ending() not in (None, "stopped")


def test_accessors_allocate_nothing(micropython):
    micropython(f"""
import micropython
from sungkaan.rules import Setup
from sungkaan.rules.record import record_lines
def ask(position):
    micropython.heap_lock()
    for _ in range(30):
        position.house(1, 1) + position.banked(1)
        position.hand(1) + position.hand_pit(1) + position.open_houses(1) + position.landing(1, 1)
        position.setup.match and position.standing(1) + position.rounds_played
        position.has_landed() or position.rounds_left() or position.ending()
        for house in range(position.holes):
            if position.is_legal(house, position.turn() or 0):
                position.play(house)
    if position.can_stop():
        position.stop()
    position.ending()
    micropython.heap_unlock()
for arguments in {[setup.arguments() for setup in SETUPS]}:
    ask(Setup(**arguments).start())
""")
