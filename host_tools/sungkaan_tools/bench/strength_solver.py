"""Solves Kâra for two with `finish: full`, so that the engine can be measured against perfect play.

A board is the six houses, the mover's first. Its gain is what the mover will yet eat less what the opponent
will. A capture leads to a board with fewer counters, and any other move to one with fewer moves left, so the
solver works up through both. It shares no code with the rules or the kernel, only the class's attributes.
"""

import hashlib
import io
from dataclasses import dataclass
from functools import cache
from math import comb
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy
from numpy.typing import NDArray

from sungkaan.rules import Position, Setup
from sungkaan.rules import position as p
from sungkaan.rules.kara import Kara
from sungkaan_tools.device.cache import cache_path, store

_ROW = 3
_HOUSES = 2 * _ROW
_ILLEGAL = -100  # a gain below any that a move can have

_Array = NDArray[Any]


@dataclass(frozen=True)
class Solution:
    """For each board, its gain just after a capture, and the fewest moves left for which that holds."""

    game: str
    counters: int  # the most that a board may have
    gains: _Array
    moves_needed: _Array

    def margins(self, position: Position) -> dict[int, int]:
        """The mover's final margin after each legal house, if both then play perfectly."""
        setup = position.setup
        if setup.game != self.game or setup.players != 2 or setup.finish != "full":
            raise ValueError(f"this solves only {self.game} for two players with a full finish")
        if position.stones_in_row(0) + position.stones_in_row(1) > self.counters:
            raise ValueError(f"this solves only boards of up to {self.counters} counters")
        known: dict[tuple[int, int, int], int] = {}
        return {house: self._margin(position, house, known) for house in position.legal_moves()}

    def _margin(self, position: Position, house: int, known: dict[tuple[int, int, int], int]) -> int:
        mover, after = position.data[p.TURN], position.copy()
        after.play(house)
        margin = _lead(after, mover)
        if after.is_over():
            return margin
        return margin + self._gain(after, known) * (1 if after.turn() == mover else -1)

    def _gain(self, position: Position, known: dict[tuple[int, int, int], int]) -> int:
        """The table answers unless the end is too near, and then a short search does."""
        assert isinstance(position, Kara)
        mover, moves_left = position.data[p.TURN], position.moves_left()
        board = [position.house(player, house) for player in (mover, 1 - mover) for house in range(_ROW)]
        index = int(_index(numpy.array(board)))
        if moves_left >= self.moves_needed[index]:
            return int(self.gains[index])
        if (key := (index, mover, moves_left)) not in known:
            best = max(self._margin(position, house, known) for house in position.legal_moves())
            known[key] = best - _lead(position, mover)
        return known[key]


def _lead(position: Position, player: int) -> int:
    return position.banked(player) - position.banked(1 - player)


def _boards_below(counters: int) -> int:
    return comb(counters + _HOUSES - 1, _HOUSES)


@cache
def _binomials() -> _Array:
    return numpy.array([[comb(n + house, house + 1) for n in range(64)] for house in range(_HOUSES)], "int32")


def _index(boards: _Array) -> _Array:
    """Numbers boards by the combinatorial number system, which puts those with fewer counters first."""
    index = counters = numpy.zeros(boards.shape[1:], "int32")
    for house in range(_HOUSES):
        counters = counters + boards[house]
        index = index + _binomials()[house][counters]
    return index


def _boards(counters: int) -> _Array:
    """All with this many counters, a row for each house and a column for each board, in `_index`'s order."""
    rest = numpy.arange(_boards_below(counters), _boards_below(counters + 1))
    sums = numpy.zeros((_HOUSES + 1, len(rest)), "int8")  # of the houses before each
    for house in reversed(range(_HOUSES)):
        sums[house + 1] = numpy.searchsorted(_binomials()[house], rest, "right") - 1
        rest -= _binomials()[house][sums[house + 1]]
    return numpy.diff(sums, axis=0)


def _move(rules: type[Kara], boards: _Array, origin: int) -> tuple[_Array, _Array, _Array]:
    """Gives what each move eats, the next board's index, and -1 if the turn passes, or else 1."""
    hand, after = boards[origin], boards.copy()
    after[origin] = 0
    last = (origin + hand) % _HOUSES
    eats = (last >= _ROW) | numpy.isin(last, rules.own_eating_houses)
    eaten = numpy.zeros_like(hand)
    for house in range(_HOUSES):
        steps = (house - origin - 1) % _HOUSES + 1
        sown = (hand + _HOUSES - steps) // _HOUSES
        after[house] += sown
        if house >= _ROW:
            is_eaten = eats & numpy.isin(after[house], rules.eaten_counts) & ((sown > 0) | rules.eats_unsown)
            eaten += after[house] * is_eaten
            after[house] *= ~is_eaten
    passes = after[_ROW:].any(axis=0)
    after = numpy.where(passes, numpy.roll(after, _ROW, axis=0), after)
    return eaten, _index(after), numpy.where(passes, -1, 1).astype("int8")


def _solve_boards(rules: type[Kara], counters: int, gains: _Array, moves_needed: _Array) -> None:
    """Fill in the boards with this many counters, given all those with fewer."""
    boards = _boards(counters)
    here = slice(_boards_below(counters), _boards_below(counters + 1))
    best_capture = numpy.full(boards.shape[1], _ILLEGAL, "int8")
    quiet_moves = []
    for origin in range(_ROW):
        eaten, index, sign = _move(rules, boards, origin)
        is_legal = boards[origin] > 0
        capture = numpy.where(is_legal & (eaten > 0), eaten + sign * gains[index], _ILLEGAL)
        best_capture = numpy.maximum(best_capture, capture)
        is_quiet = is_legal & (eaten == 0)
        quiet_moves.append((index, sign * is_quiet, (_ILLEGAL * ~is_quiet).astype("int8")))
    for moves_left in range(1, 2 * min(rules.rounds_per_counter * counters, rules.most_quiet_rounds) + 1):
        best = best_capture
        for index, sign, penalty in quiet_moves:
            best = numpy.maximum(best, sign * gains.take(index) + penalty)
        has_changed = best != gains[here]
        if not has_changed.any():
            break
        moves_needed[here][has_changed] = moves_left
        gains[here] = best


def work_out(game: str, counters: int) -> Solution:
    """Solves every board of up to this many counters afresh."""
    rules = Setup(game, players=2).variant
    assert issubclass(rules, Kara)
    gains, moves_needed = numpy.zeros((2, _boards_below(counters + 1)), "int8")
    for some in range(rules.fewest_counters, counters + 1):
        _solve_boards(rules, some, gains, moves_needed)
    return Solution(game, counters, gains, moves_needed)


def _cache_file(setup: Setup) -> Path:
    """Named for all that the answer depends on, so that a stale one is never read."""
    names = "eaten_counts own_eating_houses eats_unsown fewest_counters rounds_per_counter most_quiet_rounds"
    rules = repr([setup.total_stones(), *(getattr(setup.variant, name) for name in names.split())])
    digest = hashlib.sha256(Path(__file__).read_bytes() + rules.encode()).hexdigest()
    return cache_path(f"{setup.game}-solved-{digest[:12]}.npz")


def solve(game: str) -> Solution:
    """Solves the whole game, or reads the answer from the user's cache."""
    setup = Setup(game, players=2)
    counters, path = setup.total_stones(), _cache_file(setup)
    try:
        with numpy.load(path) as saved:
            return Solution(game, counters, saved["gains"], saved["moves_needed"])
    except (OSError, ValueError, EOFError, BadZipFile):
        solution = work_out(game, counters)
    packed = io.BytesIO()
    numpy.savez(packed, gains=solution.gains, moves_needed=solution.moves_needed)
    store(path, packed.getvalue())
    return solution
