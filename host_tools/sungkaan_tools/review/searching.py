"""Scores every house in the positions of a game, on all the computer's cores."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from multiprocessing.pool import IMapIterator
from multiprocessing.process import BaseProcess
from typing import Any

from sungkaan.engine import LEVELS, Thinker
from sungkaan.engine.tables import TABLE_BYTES, Tables
from sungkaan.rules import Position, Setup
from sungkaan_tools.games.notation import Move
from sungkaan_tools.support.errors import Failure

_MOST_TABLE_BYTES = 1 << 24
_WORK_A_TABLE_BYTE = 4
_MOST_WORKERS = 8
_PATIENCE_S = 0.5
_WORK_A_WORKER = 1_000_000  # less would be done before a new process had started


@dataclass(frozen=True)
class Question:
    """What is each house worth to this player, after so many moves of the game?"""

    moves: int
    player: int
    budget: int


@dataclass(frozen=True)
class Scores:
    """By house from 0, the stones by which the player leads the best of the others at the end."""

    stones: dict[int, float]
    proved: frozenset[int]

    @property
    def best(self) -> float:
        return max(self.stones.values())

    @property
    def is_exact(self) -> bool:
        return self.proved == self.stones.keys()


def thinker_for(budget: int) -> Thinker:
    """With a table to suit. Each choice clears it, so one that is too large only wastes time."""
    tables = Tables()
    wanted = 1 << (budget // _WORK_A_TABLE_BYTE).bit_length()
    tables.table = bytearray(min(max(wanted, TABLE_BYTES), _MOST_TABLE_BYTES))
    return Thinker(tables)


def scores_of(thinker: Thinker) -> Scores:
    stones = dict(sorted(thinker.scores().items()))
    return Scores(stones, frozenset(filter(thinker.proved, stones)))


def positions_of(setup: Setup, moves: Sequence[Move]) -> list[Position]:
    """The start, and the position after each of these legal moves."""
    positions = [setup.start()]
    for move in moves:
        positions.append(position := positions[-1].copy())
        if move.house is None:
            position.stop()
        else:
            position.play(move.house, move.player)
    return positions


def search(setup: Setup, moves: Sequence[Move], questions: Sequence[Question]) -> Iterator[Scores]:
    """In the questions' order. No search knows of another, so the number of cores changes no score."""
    work = sum(question.budget for question in questions)
    workers = min(_cores(), _MOST_WORKERS, len(questions), work // _WORK_A_WORKER)
    if workers < 2:
        positions = positions_of(setup, moves)
        yield from (_answer(positions, question) for question in questions)
        return
    # A position cannot be pickled, since a match's class is made on demand, so each worker replays the game.
    others = set(multiprocessing.active_children())
    with _deaf_to_ctrl_c():
        pool = multiprocessing.get_context("spawn").Pool(workers, _join, (setup.arguments(), moves))
    with pool:
        processes = set(multiprocessing.active_children()) - others
        answers = pool.imap(_answer_as_worker, questions)
        yield from (_next_answer(answers, processes) for _ in questions)


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """Workers inherit this, and so print no traceback if Ctrl-C comes while they start."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def _next_answer(answers: "IMapIterator[Scores]", processes: set[BaseProcess]) -> Scores:
    """A pool would wait for ever for the answer of a worker that has died."""
    while all(process.is_alive() for process in processes):
        with suppress(multiprocessing.TimeoutError):
            return answers.next(_PATIENCE_S)
    raise Failure("one of the review's processes was ended, perhaps for lack of memory")


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _answer(positions: list[Position], question: Question) -> Scores:
    thinker = thinker_for(question.budget)
    thinker.start(positions[question.moves], question.player, LEVELS, seed=0)
    thinker.weighs_all, thinker.budget = True, question.budget
    while not thinker.think():
        pass
    return scores_of(thinker)


_workers_positions: list[Position] = []


def _join(arguments: dict[str, Any], moves: Sequence[Move]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which ends its workers
    _workers_positions[:] = positions_of(Setup(**arguments), moves)


def _answer_as_worker(question: Question) -> Scores:
    return _answer(_workers_positions, question)
