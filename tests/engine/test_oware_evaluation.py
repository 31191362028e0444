"""Oware's evaluation knows a weak house from a strong one, from either side of the board."""

from array import array

import pytest

from sungkaan.engine import kernel, search
from sungkaan.rules import Setup


def appraisal(own, theirs, seat):
    """Beyond the stores, and in seeds, for the player who has just sown one seed to leave these rows."""
    rows = [(own[0] + 1, own[1] - 1, *own[2:], 0), (*theirs, 0)]
    setup = Setup("oware", position=bytes(rows[seat] + rows[1 - seat]), first=seat)
    module, state = kernel.module_for(setup), array("I", range(kernel.STATE_WORDS))
    play = module.prepare(state, setup.start(), seat, module.style(setup)[2])
    module.load(state, setup.start())
    state[kernel.MOVE] = setup.holes
    play(state)
    return (state[search.SCORE] - state[search.BANKED]) / search.STONE


@pytest.mark.parametrize("seat", [0, 1])
def test_a_house_is_weak_when_empty_or_open_and_strong_when_it_can_lap(seat):
    empty, open_to_capture, safe, overfull = (
        appraisal((0, 4, 4, seeds, 4, 4), (0, 4, 4, 4, 4, 4), seat) for seeds in (0, 1, 4, 14)
    )
    assert empty < open_to_capture < safe == 0 < overfull


@pytest.mark.parametrize("seat", [0, 1])
def test_a_heap_beyond_the_table_counts_as_its_last_column(seat):
    assert appraisal((0, 4, 150, 4, 4, 15), (0, 4, 15, 4, 4, 16), seat) == 0
    assert appraisal((0, 4, 15, 4, 4, 16), (0, 4, 150, 4, 4, 15), seat) == 0
