"""The rules core as it is shipped, on the chip's own MicroPython. test_engine.py holds the kernel to it."""

import json
from pathlib import Path

import pytest

from any_pico import at_its_repl
from boards import DATA, VECTORS
from portable import vectors
from sungkaan_tools.device.build import compile_module
from sungkaan_tools.device.link import BoardError

pytestmark = pytest.mark.chip


@pytest.fixture(scope="module")
def chip(pico):
    with at_its_repl(pico) as target:
        target.put("checks.mpy", compile_module(Path(vectors.__file__).read_bytes(), "checks.py"))
        target.exec("from checks import *")
        yield target


@pytest.mark.parametrize(
    ("kind", "check"),
    [
        ("worked_moves", "check_worked_move({})"),
        ("games", "check_game({})"),
        ("perft_from_depth_1", "check_perft({}, 3)"),
    ],
    ids=["worked moves", "games", "perft to depth 3"],
)
def test_vectors(chip, kind, check):
    assert VECTORS[kind]
    for vector in VECTORS[kind]:
        chip.exec(check.format(vector))


def test_a_sample_of_the_house_rule_games(chip):
    for vector in json.loads((DATA / "house-rule-vectors.json").read_text())[::7]:
        chip.exec(f"check_house_rule_game({vector})")


def test_a_wrong_vector_would_be_noticed(chip):
    with pytest.raises(BoardError, match="AssertionError"):
        chip.exec(f"check_perft({VECTORS['perft_from_depth_1'][0] | {'leaves': [8]}}, 1)")
