"""Plays won positions of Kâra for two against perfect defence, and marks each move against the solver."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from random import Random

from sungkaan.rules import Position, Setup
from sungkaan_tools.bench.strength_players import Game, Player, at_random

Margins = Callable[[Position], dict[int, int]]

_RANDOM_MOVES = (4, 12)  # from the start to a position; fewer would give too few different ones


@dataclass(frozen=True)
class Trial:
    """One won position, played to the end."""

    kept: bool  # whether it was won
    losses: list[int]  # in counters, at each choice between moves that are not all equal


def _won_position(setup: Setup, margins: Margins, dice: Random) -> Game:
    """A game of a few random moves, which whoever is to move can win."""
    while True:
        game = Game(setup.start(), dice)
        for _ in range(dice.randint(*_RANDOM_MOVES)):
            if (seat := game.position.turn()) is not None:
                game.play(at_random, seat)
        if max(margins(game.position).values(), default=0) > 0:
            return game


def trials(setup: Setup, margins: Margins, player: Player, games: int, seed: int = 0) -> Iterator[Trial]:
    def perfect(game: Game, seat: int) -> int:
        worth = margins(game.position)
        return game.dice.choice([house for house in worth if worth[house] == max(worth.values())])

    for number in range(games):
        game = _won_position(setup, margins, Random(f"{seed} {number}"))
        own_seat, losses = game.position.turn(), []
        while (seat := game.position.turn()) is not None:
            if seat != own_seat:
                game.play(perfect, seat)
                continue
            worth = margins(game.position)
            game.play(player, seat)
            if len(set(worth.values())) > 1:
                losses.append(max(worth.values()) - worth[game.history[-1][1]])
        yield Trial(game.position.winners() == [own_seat], losses)
