"""What a review says, in the terminal and on the page alike."""

from collections.abc import Sequence

from sungkaan_sim.web.words import count
from sungkaan_tools.games.notation import describe
from sungkaan_tools.review.verdicts import Review, Verdict


def names_in(review: Review) -> Sequence[str]:
    return review.record.names or [f"Player {player + 1}" for player in range(review.record.setup.players)]


def result(review: Review, names: Sequence[str]) -> str:
    end = review.positions[-1]
    score = "-".join(map(str, describe(end)["stores"]))
    if not end.is_over():
        return f"The game is unfinished, at {score}."
    *others, last = (names[player] for player in end.winners())
    won = f"{', '.join(others)} and {last} shared the win" if others else f"{last} won"
    return f"{won}, {score}{', when the players agreed to stop' if end.ending() == 'stopped' else ''}."


def loss(move: Verdict) -> str:
    """For a list, in which ~ marks an estimate."""
    return "forced" if move.forced else f"{'' if move.exact else '~'}{move.loss:g}"


def judgement(move: Verdict, names: Sequence[str]) -> str:
    sowed = f"{names[move.player - 1]} sowed house {move.move}"
    if move.forced:
        return f"{sowed}, the only move."
    if not move.loss:
        return f"{sowed}, {'a perfect move' if move.exact else 'and the search found nothing better'}."
    cost = f"{'exactly' if move.exact else 'about'} {move.loss:g} stone{'' if move.loss == 1 else 's'}"
    sentence = f"{sowed} and lost {cost}"
    if move.changes_result():
        before, after = move.outlooks()
        sentence += f", which turned a {'' if move.exact else 'likely '}{before} into a {after}"
    return f"{sentence}. House {move.best} was better."


def deciding_title(review: Review) -> str:
    deciding = review.deciding()
    if not deciding:
        return "No mistake was found"
    if not deciding[0].changes_result():
        return "The costliest moves"
    if review.record.setup.match:
        return "The moves that decided a round"
    return f"The moves that {'decided' if review.positions[-1].is_over() else 'turned'} the game"


def plot_title(review: Review) -> str:
    if review.record.setup.players > 2:
        return "The lead in the stores"
    return f"The lead to expect at the end{' of the round' if review.record.setup.match else ''}"


def exactness(review: Review) -> str:
    exact, moves = sum(move.exact for move in review.moves), len(review.moves)
    if exact == moves:
        sentence = "Every verdict is exact."
    else:
        sentence = f"The verdict is exact for {exact} of {count(moves, 'move')}, and ~ marks an estimate."
    if review.record.setup.players > 2:
        sentence += " Each supposes that all the others play against the mover."
    return sentence
