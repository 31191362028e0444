"""Holds the review's verdicts on games of Kâra for two against the solver's."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from sungkaan.rules import Setup
from sungkaan_tools.bench.strength_perfect import Margins
from sungkaan_tools.bench.strength_players import Game, Player
from sungkaan_tools.games.notation import Move
from sungkaan_tools.games.records import Record
from sungkaan_tools.review.verdicts import review


@dataclass(frozen=True)
class Checked:
    """A move that was not forced."""

    true_loss: int
    is_flagged: bool


def checked_games(
    setup: Setup, margins: Margins, players: Sequence[Player], games: int, seed: int = 0
) -> Iterator[list[Checked]]:
    """Each move is by any one of the players, so that a game has both gross and subtle mistakes."""
    for number in range(games):
        game = Game(setup.start(), Random(f"{seed} {number}"))
        while (seat := game.position.turn()) is not None:
            game.play(game.dice.choice(players), seat)
        found, checked = review(Record(setup, [Move(house, seat) for seat, house in game.history])), []
        for move in found.moves:
            if not move.forced:
                worth = margins(found.positions[move.number - 1])
                checked.append(Checked(max(worth.values()) - worth[move.move - 1], move.mistake))
        yield checked
