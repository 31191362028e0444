"""Turns a game's scores into a verdict on each move. Players, houses and moves count from 1, as in JSON."""

from dataclasses import dataclass

from sungkaan.rules import Position
from sungkaan_tools.games.notation import Move, play_moves
from sungkaan_tools.games.records import Record
from sungkaan_tools.review.scoring import Progress, choosers_in, round_of, score_game
from sungkaan_tools.review.searching import Scores, positions_of

_MOST_DECIDING = 3
_LEAST_MISTAKE = 2  # stones
_STONES_A_MISTAKE = 12  # where each player starts with many, a mistake loses one in so many


@dataclass(frozen=True)
class Verdict:
    number: int
    round: int
    player: int
    move: int
    best: int  # the move itself, unless another scores higher
    loss: float
    exact: bool
    forced: bool
    mistake: bool
    scores: dict[int, float]
    leads: list[float]  # each player's over the best of the others, after the move

    def outlooks(self) -> tuple[str, str]:
        """What the mover could expect after the best move, and after their own."""
        return _outlook(self.scores[self.best]), _outlook(self.scores[self.move])

    def changes_result(self) -> bool:
        return self.mistake and len(set(self.outlooks())) > 1


@dataclass(frozen=True)
class Review:
    record: Record
    positions: list[Position]  # the start, and one after each move
    moves: list[Verdict]  # an agreed stop has none
    first_leads: list[float]

    def deciding(self) -> list[Verdict]:
        """The last mistake that changed the result, and the costliest others that did; or else any others."""
        turning = [move for move in self.moves if move.changes_result()]
        others = turning[:-1] if turning else [move for move in self.moves if move.mistake]
        chosen = turning[-1:] + sorted(others, key=lambda move: -move.loss)
        return sorted(chosen[:_MOST_DECIDING], key=lambda move: move.number)


def review(record: Record, budget: int | None = None, progress: Progress = lambda share: None) -> Review:
    """`budget` is the work for each position. Raises BadInput at an illegal move."""
    moves = play_moves(record.setup, record.moves)[1]
    positions = positions_of(record.setup, moves)
    has_choices = any(move.house is not None for move in moves)
    scores = score_game(positions, moves, budget, progress) if has_choices else {}
    choosers = choosers_in(positions, moves)
    leads = [
        _leads(position, scores.get(number), choosers.get(number))
        for number, position in enumerate(positions)
    ]
    if moves and moves[-1].house is None:  # what might have followed no longer counts
        leads[-2] = leads[-1]
    verdicts = [
        verdict(number + 1, positions[number], move, scores[number], leads[number + 1])
        for number, move in enumerate(moves)
        if move.house is not None
    ]
    return Review(record, positions, verdicts, leads[0])


def verdict(number: int, position: Position, move: Move, scores: Scores, leads: list[float]) -> Verdict:
    assert move.player is not None and move.house is not None
    stones = {house + 1: _tenths(score) for house, score in scores.stones.items()}
    played = move.house + 1
    best = max(stones, key=lambda house: (stones[house], house == played))
    loss = _tenths(stones[best] - stones[played])
    stones_each = position.setup.total_stones() // position.players
    return Verdict(
        number=number,
        round=round_of(position),
        player=move.player + 1,
        move=played,
        best=best,
        loss=loss,
        exact=scores.is_exact or len(stones) == 1,
        forced=len(stones) == 1,
        mistake=loss >= max(_LEAST_MISTAKE, stones_each // _STONES_A_MISTAKE),
        scores=stones,
        leads=leads,
    )


def _leads(position: Position, scores: Scores | None, chooser: int | None) -> list[float]:
    """Among three or more a score supposes that all are against the mover, so only the stores compare."""
    if scores and position.players == 2:
        return [_tenths(scores.best if player == chooser else -scores.best) for player in range(2)]
    stores = [position.banked(player) for player in range(position.players)]
    return [store - max(stores[:player] + stores[player + 1 :]) for player, store in enumerate(stores)]


def _tenths(stones: float) -> float:
    """A whole number loses its point, and with it any sign on a zero."""
    rounded = round(float(stones), 1)
    return int(rounded) if rounded.is_integer() else rounded


def _outlook(score: float) -> str:
    return "win" if score >= 0.5 else "loss" if score <= -0.5 else "draw"
