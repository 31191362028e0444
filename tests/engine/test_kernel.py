"""The fast kernels make the same moves as the rules core."""

import re
from pathlib import Path

import pytest

from portable.engine import SETUPS, check_kernel, choices_in_a_game, describe
from sungkaan.engine import kernel, kernel_kara, kernel_rows, search
from sungkaan.rules import Setup, position
from sungkaan_tools.bench import kernel_perft, strength_maxn


@pytest.mark.parametrize("setup", SETUPS, ids=describe)
def test_kernel_equals_the_rules_core(setup):
    assert sum(check_kernel(setup, seed, most=100) for seed in range(2)) > 0


def test_kernel_equals_the_rules_core_as_viper(micropython):
    moves = micropython(
        "from portable.engine import SETUPS, check_kernel\n"
        "print(sum(check_kernel(setup, seed) for setup in SETUPS for seed in range(12)))"
    )
    assert int(moves) > 10_000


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


def test_repeated_constants_agree():
    """Each viper module has to define its own, and a wrong one would corrupt memory without a word."""
    values = {}
    for module in (kernel, kernel_rows, kernel_kara, search, kernel_perft, strength_maxn):
        for name in re.findall(r"^(\w+) = const\(", Path(module.__file__).read_text(), re.MULTILINE):
            values.setdefault(name.lstrip("_"), set()).add(getattr(module, name))
    assert values["TURN"] == {kernel.TURN}
    assert {name: found for name, found in values.items() if len(found) > 1} == {}
