"""The fast kernels make the same moves as the rules core."""

import re
from array import array
from pathlib import Path
from random import Random

import pytest

from portable.engine import SETUPS, check_kernel, choices_in_a_game, describe, random_setup
from sungkaan.engine import kernel, kernel_oware, kernel_rows, search
from sungkaan.rules import GAMES, Setup, position, rows, variant
from sungkaan_tools.bench import kernel_perft


@pytest.mark.parametrize("setup", SETUPS, ids=describe)
def test_kernel_equals_the_rules_core(setup):
    assert sum(check_kernel(setup, seed, most=100) for seed in range(2)) > 0


def test_kernel_equals_the_rules_core_as_viper(micropython):
    moves = micropython(
        "from portable.engine import SETUPS, check_kernel\n"
        "print(sum(check_kernel(setup, seed) for setup in SETUPS for seed in range(8)))"
    )
    assert int(moves) > 10_000


def test_kernel_equals_the_rules_core_under_every_mix_of_house_rules(micropython):
    mixes, moves = micropython(
        """
from portable.engine import check_kernel, house_rule_mixes, random_setup
mixes = house_rule_mixes()
print(len(mixes), sum(
    check_kernel(random_setup("sungka", 100 * number + seed, **mix), seed, 40)
    for number, mix in enumerate(mixes)
    for seed in range(6)
))
"""
    ).split()
    assert int(mixes) == 2 * 2 * 2 * 3 * 2
    assert int(moves) > 5000


@pytest.mark.parametrize("game", GAMES)
def test_kernel_equals_the_rules_core_from_any_position(micropython, game):
    moves = micropython(
        "from portable.engine import check_kernel, random_setup\n"
        f"print(sum(check_kernel(random_setup({game!r}, seed), seed, 120) for seed in range(40)))"
    )
    assert int(moves) > 300


def odd_landing(position, mover, owner, house):
    """Any flag on any house."""
    if house == position.holes:
        return rows.SOWN if owner == mover else 0
    rule = Random(f"{mover} {owner} {house}").randrange(128) | rows.SOWN
    return rule & ~rows.BANKS if rule & rows.RELAYS else rule


@pytest.mark.parametrize(
    ("game", "changes"),
    [
        ("kalah", {"landing_rule": odd_landing}),
        ("kara", {"eaten_counts": (1, 3), "own_eating_houses": (0, 1), "fewest_counters": 9}),
        ("kara", {"rounds_per_counter": 1, "most_quiet_rounds": 2}),
        ("oware", {"captured_counts": (2, 3, 4), "grand_slam_captures": True, "most_quiet_moves": 9}),
    ],
)
def test_a_kernel_follows_a_variant_that_it_has_not_met(monkeypatch, game, changes):
    for name, value in changes.items():
        monkeypatch.setattr(variant(game), name, value)
    assert sum(check_kernel(random_setup(game, seed), seed, 30) for seed in range(6)) > 30


def test_kernel_equals_the_rules_core_when_the_hands_meet(micropython):
    """Both hands seldom run out in one house, so this takes many openings."""
    moves = micropython(
        """
from portable.engine import Setup, check_kernel
print(sum(
    check_kernel(Setup(game, 5, stones=1 + seed % 9, first=seed & 1, together=True), seed, 4)
    for game in ("sungka", "sungka-modern")
    for seed in range(400)
))
"""
    )
    assert int(moves) == 2 * 400 * 4


def test_the_random_games_reach_burnt_houses_and_hands_in_the_air():
    seen = set()
    for setup in SETUPS:
        for seed in range(2):
            for reached, _, _ in choices_in_a_game(setup, seed, 100):
                data = reached.data
                if setup.match and min(data[position.OPEN : position.OPEN + 2]) < setup.holes:
                    seen.add((setup.game, "burnt"))
                if data[position.PHASE] == position.TOGETHER and data[position.HAND] > 1:
                    seen.add((setup.game, "in the air"))
    assert seen == {(game, what) for game in ("sungka", "sungka-modern") for what in ("burnt", "in the air")}


@pytest.mark.parametrize(
    "setup", [setup for setup in SETUPS if not (setup.match or setup.together)], ids=describe
)
def test_the_benchmarks_perft_equals_the_rules_core(setup):
    assert kernel_perft.KernelPerft(setup).leaves(3) == kernel_perft.core_leaves(setup.start(), 3)


def test_the_bytecode_baseline_counts_the_same_game():
    start = Setup("sungka-modern").start()
    assert kernel_perft.plain_leaves(start.data[:16], 0, 4) == kernel_perft.core_leaves(start, 4)


def test_a_position_can_be_given_as_its_bytes():
    setup = Setup("kalah")
    state = array("I", range(kernel.STATE_WORDS))
    play = kernel.prepare(state, setup, setup.start().data, 0, (0,) * 6)
    kernel.load(state, setup, setup.start().data)
    state[kernel.MOVE] = 4
    play(state)
    assert (state[kernel.BANKED], state[kernel.SWITCHED]) == (kernel.ZERO + kernel.STONE, 0)


@pytest.mark.parametrize(
    ("pits", "houses_ahead"),
    [
        ((1, 1, 1, 1, 0, 0, 0, 9, 0, 0, 0, 0, 0, 0), 2),  # houses with stones: three against one
        ((9, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 0), -1),
    ],
)
def test_kalahs_evaluation_favours_the_side_with_more_good_houses(pits, houses_ahead):
    setup = Setup("kalah", position=bytes(pits))
    module, state = kernel.module_for(setup), array("I", range(kernel.STATE_WORDS))
    (weight,) = module.style(setup)[2]
    play = module.prepare(state, setup.start(), 0, (weight,))
    module.load(state, setup.start())
    state[kernel.MOVE] = setup.holes
    play(state)
    assert weight > 0
    assert state[search.SCORE] - state[search.BANKED] == weight * houses_ahead


def test_the_state_has_room_for_the_laps_and_for_oware_with_the_longest_trail():
    """Viper checks no bounds."""
    deepest = (search.STACK_WORDS - search.ROOT) // (search.FRAME_BOARD + 4)
    assert kernel_rows._ENTRIES + 2 * kernel_rows._SIDE_BYTES <= 4 * search._LAST_BUCKET
    assert kernel_oware._BOARDS + 4 * (255 + deepest) <= search._LAST_BUCKET


def test_repeated_constants_agree():
    """A viper module has to define its own, and a wrong one would corrupt memory without a word."""
    for module in {kernel_perft, *(kernel.module_for(Setup(game)) for game in GAMES)}:
        source = Path(module.__file__).read_text(encoding="utf-8")
        block = source.split("# As in search.py\n")[1].split("\n\n")[0]
        repeated = re.findall(r"^_(\w+) = const\(", block, re.MULTILINE)
        assert len(repeated) == len(block.splitlines())
        assert [getattr(module, "_" + name) for name in repeated] == [getattr(search, n) for n in repeated]
        assert {name for name in vars(search) if name.isupper() and hasattr(module, "_" + name)} == set(
            repeated
        )
