"""Plays matches, and says how sure their results are."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from sungkaan.rules import Setup
from sungkaan.rules.position import FINISHED
from sungkaan_tools.bench.strength_players import Game, Player, at_random

_Z_95 = 1.96


@dataclass(frozen=True)
class Outcome:
    """One game, as the player on trial saw it."""

    points: float  # 1 for a win, shared equally among those who tie for it
    won_alone: bool
    margin: int  # over the best of the others


@dataclass(frozen=True)
class Share:
    """A mean of results from 0 to 1, with Wilson's 95% interval, which draws only make cautious."""

    total: float
    games: int

    @property
    def mean(self) -> float:
        return self.total / self.games

    def interval(self) -> tuple[float, float]:
        pull = _Z_95**2 / self.games
        centre = self.mean + pull / 2
        reach = _Z_95 * math.sqrt((self.mean * (1 - self.mean) + pull / 4) / self.games)
        return max(0.0, (centre - reach) / (1 + pull)), min(1.0, (centre + reach) / (1 + pull))

    def __str__(self) -> str:
        low, high = self.interval()
        return f"{100 * self.mean:.1f}% ({100 * low:.1f}-{100 * high:.1f})"


def _opened(setup: Setup, seed: str) -> Game:
    """A game in which each player has had one random turn."""
    game = Game(setup.start(), Random(seed))
    for step in range(setup.players):
        seat = (setup.first + step) % setup.players
        while game.position.turn() == seat and not game.position.data[FINISHED] >> seat & 1:
            game.play(at_random, seat)
    return game


def match(setup: Setup, player: Player, others: Player, games: int, seed: int = 0) -> Iterator[Outcome]:
    """`player` takes each seat in turn after the same opening, and `others` plays all the rest."""
    for number in range(games):
        opening, own_seat = divmod(number, setup.players)
        game = _opened(setup, f"{seed} {opening}")
        position = game.position
        while (seat := position.turn()) is not None:
            game.play(player if seat == own_seat else others, seat)
        winners = position.winners()
        stores = [position.data[position.store(seat)] for seat in range(setup.players)]
        margin = stores.pop(own_seat) - max(stores)
        yield Outcome((own_seat in winners) / len(winners), winners == [own_seat], margin)


def points_by_seat(setup: Setup, player: Player, games: int, seed: int = 0) -> Iterator[list[float]]:
    """Games from the start, with `player` in every seat."""
    for number in range(games):
        game = Game(setup.start(), Random(f"{seed} {number}"))
        while (seat := game.position.turn()) is not None:
            game.play(player, seat)
        winners = game.position.winners()
        yield [(seat in winners) / len(winners) for seat in range(setup.players)]


def first_turns(setup: Setup, player: Player, other: Player, games: int, seed: int = 0) -> Iterator[int]:
    """What `player` banks in their first turn of Sungka, from the start and in each seat in turn."""
    for number in range(games):
        own_seat = number % 2
        game = Game(setup.start(), Random(f"{seed} {number}"))
        position = game.position
        while (seat := position.turn()) is not None and not position.data[FINISHED] >> own_seat & 1:
            game.play(player if seat == own_seat else other, seat)
        yield position.data[position.store(own_seat)]
