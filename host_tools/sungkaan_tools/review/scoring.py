"""Shares a review's work among a game's positions, and lets each learn from the next."""

from collections.abc import Callable, Sequence

from sungkaan.engine import kernels
from sungkaan.rules import Position, Setup
from sungkaan_tools.games.notation import Move, choosing
from sungkaan_tools.review.searching import Question, Scores, search

Progress = Callable[[float], object]  # is told the share of the work that is done

# In the search's units of work. CPython takes twice as long over a unit of a game with relays.
_WORK_A_GAME = 32_000_000
_WORK_A_GAME_WITH_RELAYS = 18_000_000
_MOST_WORK = 1_600_000  # for one position
_LEAST_WORK = 20_000
_GAIN_WITHOUT_A_KERNEL = 30  # what is slow on the chip, next to viper, is not slow here


def score_game(
    positions: list[Position], moves: Sequence[Move], budget: int | None, progress: Progress
) -> dict[int, Scores]:
    """By the number of moves before it, each position in which a house was chosen, or is yet to be."""
    setup, choosers = positions[0].setup, choosers_in(positions, moves)
    free = {number for number, player in choosers.items() if len(positions[number].legal_moves(player)) > 1}
    budget = budget or _usual_budget(setup, len(free))
    questions = [
        Question(number, player, budget if number in free else min(budget, _LEAST_WORK))
        for number, player in choosers.items()
    ]
    scores, done, work = {}, 0, sum(question.budget for question in questions)
    for question, answer in zip(questions, search(setup, moves, questions), strict=True):
        scores[question.moves] = answer
        done += question.budget
        progress(done / work)
    if setup.players == 2:
        _use_hindsight(scores, positions, moves, choosers)
    return scores


def choosers_in(positions: list[Position], moves: Sequence[Move]) -> dict[int, int]:
    """Who chose in each position. Where the moves end or the players stop, it is whoever had the turn."""
    players = [move.player for move in moves] + [positions[-1].turn()]
    return {number: player for number, player in enumerate(players) if player is not None}


def round_of(position: Position) -> int:
    """From 1. A game that is not a match has one."""
    return getattr(position, "rounds_played", 0) + 1


def _usual_budget(setup: Setup, choices: int) -> int:
    work = _WORK_A_GAME_WITH_RELAYS if setup.variant.relays else _WORK_A_GAME
    budget = max(_LEAST_WORK, min(_MOST_WORK, work // max(1, choices)))
    return budget if kernels.name_for(setup) else budget * _GAIN_WITHOUT_A_KERNEL


def _use_hindsight(
    scores: dict[int, Scores], positions: list[Position], moves: Sequence[Move], choosers: dict[int, int]
) -> None:
    """What came after a move may show that it was better than it looked, as a deep combination is.

    It may not show that a choice was worse, since the other houses have had no such trial.
    """
    for number, move in reversed(list(enumerate(moves))):
        own, following, after = scores[number], scores.get(number + 1), positions[number + 1]
        if move.house is None or move.house in own.proved or following is None:
            continue
        if round_of(after) != round_of(positions[number]) or len(choosing(after)) > 1:
            continue  # the next scores answer another question
        worth = following.best if choosers[number + 1] == move.player else -following.best
        if worth >= own.stones[move.house] or len(own.stones) == 1:
            proved = own.proved | {move.house} if following.is_exact else own.proved
            scores[number] = Scores(own.stones | {move.house: worth}, proved)
